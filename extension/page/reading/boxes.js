// Rectangles, in the coordinates of the viewport.
/* exported boxes */
const boxes = (() => {
  /** Such a page grows to the left, and has its scrollbar there. */
  const isPageRightToLeft = () => getComputedStyle(document.body ?? document.documentElement).direction === "rtl";

  /**
   * Without its scrollbar, under which a panel that is parked beside the page would begin.
   * @returns {Box}
   */
  function viewport() {
    const root = document.scrollingElement;
    const hasBarOnRight = root && !isPageRightToLeft();
    return { left: 0, top: 0, right: hasBarOnRight ? root.clientWidth : innerWidth, bottom: innerHeight };
  }

  /**
   * @param {Box} a
   * @param {Box} b
   */
  const overlap = (a, b) => a.right > b.left && a.left < b.right && a.bottom > b.top && a.top < b.bottom;

  /**
   * The part of a box that is in the viewport.
   * @param {Box} box
   * @returns {Box}
   */
  const onScreen = (box) => ({
    left: Math.max(box.left, 0),
    top: Math.max(box.top, 0),
    right: Math.min(box.right, innerWidth),
    bottom: Math.min(box.bottom, innerHeight),
  });

  /** @param {Box} box */
  const centre = (box) => ({ x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 });

  return { isPageRightToLeft, viewport, overlap, onScreen, centre };
})();
