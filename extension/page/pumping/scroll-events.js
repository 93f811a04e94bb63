// The scroll events that the boxes of a hidden document are owed.
/* global echoes */
/* exported scrollEvents */
const scrollEvents = (() => {
  /** @type {Set<Element>} */
  const scrolled = new Set();
  /**
   * Where each box was at its last event. Chrome moves it back when its content shrinks, as under a filter.
   * @type {Map<Element, {left: number, top: number}>}
   */
  const positions = new Map();

  function noteMovedByLayout() {
    for (const [box, { left, top }] of positions) {
      if (!box.isConnected) positions.delete(box);
      else if (box.scrollLeft !== left || box.scrollTop !== top) scrolled.add(box);
    }
  }

  /**
   * @param {() => unknown} askStandIn which tells by an event of each box that the page's scripts have scrolled
   * @returns {boolean} whether any was owed
   */
  function sendOwed(askStandIn) {
    const onScrolled = (/** @type {Event} */ event) => scrolled.add(/** @type {Element} */ (event.composedPath()[0]));
    addEventListener("bmcp-scrolled", onScrolled, true);
    askStandIn();
    removeEventListener("bmcp-scrolled", onScrolled, true);
    noteMovedByLayout();
    const boxes = [...scrolled];
    scrolled.clear();
    for (const box of boxes) {
      positions.set(box, { left: box.scrollLeft, top: box.scrollTop });
      echoes.sendScroll(box);
    }
    return boxes.length > 0;
  }

  // A tab that is shown gets them from Chrome.
  document.addEventListener("visibilitychange", () => positions.clear());

  return { sendOwed, note: (/** @type {Element} */ box) => scrolled.add(box) };
})();
