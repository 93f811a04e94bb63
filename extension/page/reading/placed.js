// Virtual grids that declare one row around all that they draw: their real rows, or cells that a script places one by one.
/* global dom, roles */
/* exported placed */
const placed = (() => {
  const GRID = "[role=grid], [role=treegrid], [role=table]";
  const ROW = "[role=row]";
  const CELL = "[role=cell], [role=gridcell], [role=columnheader], [role=rowheader]";

  /** @param {Element | null} el */
  const isRow = (el) => el !== null && dom.attr(el, "role") === "row";

  /**
   * @param {Element | null} el
   * @returns {el is HTMLElement}
   */
  const isPlaced = (el) => el instanceof HTMLElement && el.style.top !== "" && el.style.position === "absolute";

  /** @param {Element} row */
  function isOnlyRow(row) {
    const grid = dom.closest(row, GRID);
    return grid !== null && dom.find(grid, ROW) === row && grid.querySelectorAll(ROW).length === 1;
  }

  /**
   * Whether an element that claims to be a row holds a whole grid's content.
   * @param {Place} place
   */
  function holdsGrid({ el, attrs }) {
    if (attrs.some((name) => name.startsWith("aria-")) || isRow(dom.before(el)) || isRow(dom.after(el))) return false;
    const { firstElementChild: first, lastElementChild: last } = el;
    if (isRow(first)) return true;
    return (
      isPlaced(first) && isPlaced(last) && isOnlyRow(el) && (first.style.top !== last.style.top || !dom.find(el, CELL))
    );
  }

  /**
   * @param {Place} place
   * @returns {boolean} whether it lies directly in such an element
   */
  const isLoose = ({ outer }) => outer?.holdsGrid ?? false;

  /**
   * The role that an element has for what it does in its grid.
   * @param {Place} place
   * @param {string} role by its markup
   */
  function roleOf(place, role) {
    if (role === "row" && place.attrs.includes("role") && holdsGrid(place)) {
      place.holdsGrid = true;
      return "";
    }
    return !role && isLoose(place) && !isRow(place.el.firstElementChild) ? "cell" : role;
  }

  /**
   * Give a cell that is in no row its place, which does not change as the grid scrolls.
   * @param {PageNode} node
   * @param {Place} place
   */
  function locate(node, place) {
    if (!isLoose(place) || !roles.CELLS.has(node.role)) return;
    const { offsetLeft, offsetTop } = /** @type {HTMLElement} */ (place.el);
    node.at = { left: place.outer?.style.direction === "rtl" ? -offsetLeft : offsetLeft, top: offsetTop };
  }

  /**
   * Whether two placed siblings are cells: by the role around them, or since one's row has a box in the other's column.
   * @param {HTMLElement} one
   * @param {HTMLElement} other
   */
  function areCells(one, other) {
    const holder = one.parentElement;
    if (!holder) return false;
    const around = dom.closest(holder, "[role]:not([role=presentation], [role=none])");
    if (around && (dom.is(around, `${GRID}, [role=rowgroup]`) || (isRow(around) && isOnlyRow(around)))) return true;
    const isAtCrossing = (/** @type {HTMLElement} */ { offsetTop, offsetLeft }) =>
      offsetTop === one.offsetTop && offsetLeft === other.offsetLeft;
    return [...holder.children].some((box) => box !== one && isPlaced(box) && isAtCrossing(box));
  }

  /**
   * Whether two boxes in one grid are placed in different rows.
   * @param {Element} one
   * @param {Element} other
   */
  function areInOtherRows(one, other) {
    if (!isPlaced(one) || !isPlaced(other) || !areCells(one, other)) return false;
    const [a, b] = [one, other].map(dom.rect);
    return Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) < Math.min(a.height, b.height) / 2;
  }

  return { roleOf, locate, areInOtherRows };
})();
