// Scrolling something into view, as Chrome does for the mouse's target, the focus and the caret.
/* global dom, editing, pump */
/* exported revealing */
const revealing = (() => {
  /**
   * A hidden tab gets no scroll events, so the boxes that move are noted.
   * @param {Element} el
   * @param {() => void} scroll
   */
  function noting(el, scroll) {
    const boxes = document.hidden ? dom.lineage(el) : [];
    const positionOf = (/** @type {Element} */ box) => `${box.scrollLeft} ${box.scrollTop}`;
    const before = boxes.map(positionOf);
    scroll();
    for (const box of boxes.filter((each, index) => positionOf(each) !== before[index])) pump.noteScrolled(box);
  }

  /**
   * @param {Element} el
   * @param {ScrollLogicalPosition} block
   */
  function element(el, block) {
    noting(el, () => Element.prototype.scrollIntoView.call(el, { block, inline: "nearest", behavior: "instant" }));
  }

  /**
   * To the middle if it is out of view, and by as little as will do if a part of it shows.
   * @param {Element} el
   */
  function focused(el) {
    const { top, bottom } = dom.rect(el);
    element(el, bottom <= 0 || top >= innerHeight ? "center" : "nearest");
  }

  /** @param {Element} el that has the focus */
  function caret(el) {
    const { focusNode, focusOffset = 0 } = getSelection() ?? {};
    const isInText = focusNode && !editing.isTextField(el) && !(/** @type {HTMLElement} */ (el).editContext);
    const range = new Range();
    if (isInText) range.setStart(focusNode, focusOffset);
    const block = isInText && (focusNode instanceof Element ? focusNode : dom.parent(focusNode));
    const { top, bottom } = range.getClientRects()[0] ?? dom.rect(block || el);
    if (bottom <= 0 || top >= innerHeight || (block && (top < 0 || bottom > innerHeight))) {
      element(block || el, "nearest");
    }
  }

  return { element, focused, caret, noting };
})();
