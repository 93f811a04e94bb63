// The empty cells of a table that is made of plain boxes. Without them, its figures would slide into other columns.
/* global dom, sight, textRuns */
/* exported blanks */
const blanks = (() => {
  const MARK = "[empty]";
  const LEAST_WIDTH_PX = 40;
  const TRANSPARENT = "rgba(0, 0, 0, 0)";
  const CELLS_AHEAD = 12;
  /** A number, perhaps after a sign or a currency. */
  const FIGURE = /^\s*(\p{L}{1,3}\.?\s?)?[^\p{L}\d#]{0,3}\d/u;

  /**
   * A bar, a swatch or a rule holds no text either, but is painted unlike a cell.
   * @param {Element} el
   * @param {Element} cell
   */
  function isPaintedLike(el, cell) {
    const [own, other] = [el, cell].map((each) => getComputedStyle(each));
    const hasShape = ["::before", "::after"].some((pseudo) => getComputedStyle(el, pseudo).content !== "none");
    const hasPicture = own.backgroundImage !== "none" || own.maskImage !== "none";
    const hasOwnColour = ![TRANSPARENT, other.backgroundColor].includes(own.backgroundColor);
    return !hasShape && !hasPicture && !hasOwnColour && own.borderTopWidth === other.borderTopWidth;
  }

  /**
   * Whether a figure follows on the same line, in a box of the same kind and width.
   * @param {Element} el
   */
  function precedesFigure(el) {
    const own = dom.rect(el);
    if (own.width < LEAST_WIDTH_PX) return false;
    let next = dom.after(el);
    for (let ahead = 0; next && ahead < CELLS_AHEAD; ahead++) {
      const { width, top, bottom, left } = dom.rect(next);
      const isBeside = left !== own.left && top <= own.bottom && bottom > own.top;
      const isColumn = isBeside && dom.tag(next) === dom.tag(el) && Math.abs(width - own.width) < 1;
      if (isColumn && FIGURE.test(next.textContent)) return isPaintedLike(el, next);
      next = dom.after(next);
    }
    return false;
  }

  /**
   * Call it as the walk leaves an element.
   * @param {Place} place
   */
  function mark(place) {
    const { el, outer, node, control, nodes, emptyPseudos } = place;
    if (node || control || emptyPseudos < 2 || !outer || !/flex|grid/.test(outer.display)) return;
    const isEmpty = nodes.every((child) => child instanceof Comment || (child instanceof Text && !child.data.trim()));
    if (!isEmpty || !precedesFigure(el)) return;
    if (sight.isVisible(place) && !sight.ofBox(dom.rect(el), place.view)) textRuns.append(place.items, MARK);
  }

  return { mark };
})();
