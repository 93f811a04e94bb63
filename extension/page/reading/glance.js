// Cheap looks at what a document shows. They tell whether it has changed, and are no reading.
/* global dom */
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

  return {
    SPEAKING,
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
  };
})();
