// Cheap looks at what a document shows. They tell whether it has changed, and are no reading.
/* global dom */
/* exported glance */
const glance = (() => {
  const FRAMES = "iframe, frame, object, embed";
  /** What says something with no text of its own. */
  const SPEAKING = `input, select, textarea, canvas, [alt], [aria-label], [title], ${FRAMES}`;
  const NAMING = ["alt", "aria-label", "title", "placeholder"];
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
  function isRendered(el) {
    /** @type {Element | null} */
    let boxed = el;
    while (boxed && !Element.prototype.checkVisibility.call(boxed)) {
      boxed = getComputedStyle(boxed).display === "contents" ? dom.parent(boxed) : null;
    }
    return boxed !== null;
  }

  /** @param {Element} el */
  const isVisible = (el) => isRendered(el) && getComputedStyle(el).visibility === "visible";

  /** @param {Node} node */
  function isShownText(node) {
    const holder = node instanceof Text && !dom.isVoid(node) && dom.parent(node);
    return Boolean(holder && isVisible(holder) && getComputedStyle(holder).contentVisibility !== "hidden");
  }

  /**
   * What an element says with no text of its own.
   * @param {Element} el
   */
  function wordsOf(el) {
    const names = NAMING.map((name) => dom.attr(el, name) ?? "").join("");
    if (el instanceof HTMLInputElement) return `${names} ${el.checked} ${el.indeterminate} ${el.value}`;
    if (el instanceof HTMLSelectElement) return names + Array.from(el.selectedOptions, ({ label }) => label).join();
    if (el instanceof HTMLTextAreaElement) return names + el.value;
    const inner = el instanceof HTMLCanvasElement ? el : dom.child(el, "title");
    return names + (inner ? dom.text(inner).trim() : "");
  }

  /** @param {Element} el */
  const speaks = (el) => dom.is(el, SPEAKING);

  return {
    elementsFrom,
    isRendered,
    isVisible,
    isShownText,
    speaks,
    wordsOf,
    /** @param {Element} el */
    isFrame: (el) => dom.is(el, FRAMES),
    /**
     * A styled one is often hidden, and its label shows its state.
     * @param {Element} el
     */
    isToggle: (el) => dom.is(el, "input:is([type=checkbox], [type=radio])"),
    /** @param {Element} el that has a box of its own */
    isDrawn: (el) => Element.prototype.checkVisibility.call(el, { visibilityProperty: true }),
    /** @param {Element} el */
    showsText: (el) => hasOwnText(el) || dom.is(el, FRAMES),
    /** @param {Node} node */
    holdsFrame: (node) => node instanceof Element && (dom.is(node, FRAMES) || dom.find(node, FRAMES) !== null),
    /**
     * Whether it says nothing, as a spinner or a bar does.
     * @param {Element} outer
     */
    isOrnament: (outer) =>
      elementsFrom(outer).every((el, index) => index < MOST_IN_ORNAMENT && !hasOwnText(el) && !speaks(el)),
  };
})();
