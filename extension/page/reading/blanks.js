// Empty boxes that tell something: the gaps that keep a table's figures in their columns, and stand-ins for content
// that is still to come, without which a list that is loading would pass for an empty one.
/* global colours, dom, pseudoText, sight, textRuns */
/* exported blanks */
const blanks = (() => {
  const EMPTY = "[empty]";
  const LOADING = "[loading]";
  const SKELETON = /skeleton/i;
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
    const hasShape = pseudoText.hasBox(el);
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

  /** @param {Place} place */
  const isGap = ({ el, outer, emptyPseudos }) =>
    emptyPseudos === 2 && /flex|grid/.test(outer?.display ?? "") && precedesFigure(el);

  /** @param {Place} place */
  function isSkeleton(place) {
    const { el, tag, style } = place;
    if (tag === "img") return false; // which may keep the class once it has loaded
    if (!["class", "data-slot"].some((name) => SKELETON.test(dom.attr(el, name) ?? ""))) return false;
    const isPainted = colours.standsOut(place) || style.backgroundImage.includes("gradient");
    return isPainted && !sight.isSpeck(dom.rect(el));
  }

  /**
   * Whether a mark is the last thing said, as after the first of a paragraph's grey bars.
   * @param {Item[]} items
   */
  function saysLoading(items) {
    const last = items.at(-1);
    return typeof last === "string" && last.trimEnd().endsWith(LOADING);
  }

  /**
   * Call it as the walk leaves an element.
   * @param {Place} place
   * @param {Survey} survey
   */
  function mark(place, survey) {
    const { el, node, control, nodes, items } = place;
    if (node || control || !nodes.every(dom.isVoid)) return;
    const isLoading = isSkeleton(place);
    if (!isLoading && !isGap(place)) return;
    if (!sight.isVisible(place) || sight.ofBox(dom.rect(el), place.view)) return;
    if (isLoading && saysLoading(items)) return;
    // A target must find the word, or a wait for it to go would end at once.
    textRuns.append(items, isLoading ? textRuns.takeGenerated(LOADING, place, survey) : EMPTY);
  }

  return { mark, isSkeleton };
})();
