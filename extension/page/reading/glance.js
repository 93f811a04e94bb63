// Cheap looks at what a document shows. They tell whether it has changed, and are no reading.
/* global dom, sight */
/* exported glance */
const glance = (() => {
  const FRAMES = "iframe, frame";
  /** What says something with no text of its own. */
  const SPEAKING = `input, select, textarea, [alt], [aria-label], [title], ${FRAMES}`;
  const MOST_IN_ORNAMENT = 100;

  /**
   * An element and all that it holds, in its own shadow root too.
   * @param {Element} outer
   */
  function* elementsFrom(outer) {
    yield outer;
    const root = dom.shadow(outer);
    if (root) yield* dom.descendants(root);
    yield* dom.descendants(outer);
  }

  /** @param {Element} el */
  const hasOwnText = (el) => dom.children(el).some((node) => node instanceof Text && !dom.isVoid(node));

  /**
   * `checkVisibility` is false for an element with no box of its own, such as a slot, though its text is drawn.
   * @param {Element} el
   */
  function isVisible(el) {
    const boxed = dom.lineage(el).find((each) => getComputedStyle(each).display !== "contents") ?? el;
    return Element.prototype.checkVisibility.call(boxed) && getComputedStyle(el).visibility === "visible";
  }

  /** @param {Element} el */
  function stateOf(el) {
    if (el instanceof HTMLSelectElement) return Array.from(el.selectedOptions, ({ index }) => index);
    if (el instanceof HTMLInputElement) return [el.value, el.checked, el.indeterminate];
    return el instanceof HTMLTextAreaElement ? el.value : "";
  }

  /** @param {Document | ShadowRoot} root */
  function drawnIn(root) {
    const texts = Array.from(root.children, (el) => /** @type {HTMLElement} */ (el).innerText);
    const speaking = [...root.querySelectorAll(SPEAKING)];
    const isDrawn = (/** @type {Element} */ el) =>
      Element.prototype.checkVisibility.call(el, { visibilityProperty: true });
    return [texts, speaking.map((el) => isDrawn(el) && stateOf(el))];
  }

  /**
   * A place as it lies now.
   * @param {Place} place
   * @param {Map<Place | null, Place>} renewed
   */
  function renew(place, renewed) {
    const stale = [];
    for (let each = /** @type {Place | null} */ (place); each && !renewed.has(each); each = each.outer) {
      stale.push(each);
    }
    for (const each of stale.reverse()) {
      const outer = renewed.get(each.outer) ?? null;
      const view = sight.within(each.el, each.style, each.display, outer?.view ?? sight.ofPage());
      renewed.set(each, { ...each, outer, view, box: { inView: false }, background: undefined });
    }
    return /** @type {Place} */ (renewed.get(place));
  }

  /**
   * Which of the texts that were transparent, clipped or off screen still are. A label for screen readers is read anyway.
   * @param {Survey} survey
   */
  function concealment({ concealed, places }) {
    const renewed = new Map();
    const verdicts = Array.from(concealed.keys(), (text) => {
      const place = places.get(/** @type {Element} */ (text.parentElement));
      const control = place?.control?.node;
      if (!place || (control?.name && !control.attrs?.unseen)) return true;
      return Boolean(sight.ofText(text, renew(place, renewed)));
    });
    sight.release();
    return verdicts;
  }

  /** @param {Survey} survey */
  const generatedTexts = ({ runs }) =>
    runs
      .filter(({ node }) => !node)
      .flatMap(({ place }) => ["::before", "::after"].map((pseudo) => getComputedStyle(place.el, pseudo).content));

  /**
   * What a document can change with no mutation and no event, as through a field's value, a style sheet or an animation.
   * Two of these differ if it shows something else.
   * @param {Survey} survey its last
   */
  function fingerprint(survey) {
    const drawn = [document, ...survey.shadowRoots].map(drawnIn);
    const hosts = [...survey.places.values()].filter(({ el, tag }) => dom.shadow(el, tag)).length;
    return JSON.stringify([location.href, drawn, hosts, concealment(survey), generatedTexts(survey)]);
  }

  return {
    elementsFrom,
    isVisible,
    /** @param {Element} el */
    showsText: (el) => hasOwnText(el) || dom.is(el, FRAMES),
    /** @param {Node} node */
    holdsFrame: (node) => node instanceof Element && (dom.is(node, FRAMES) || dom.find(node, FRAMES) !== null),
    /**
     * Whether it says nothing, as a spinner or a bar does.
     * @param {Element} outer
     */
    isOrnament: (outer) =>
      elementsFrom(outer).every((el, index) => index < MOST_IN_ORNAMENT && !hasOwnText(el) && !dom.is(el, SPEAKING)),
    fingerprint,
  };
})();
