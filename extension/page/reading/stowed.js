// What a page has put away until it is wanted: in a panel folded to no height, or a drawer off the screen.
/* global boxes, dom, sight */
/* exported stowed */
const stowed = (() => {
  const SPECK_PX = 2;
  /** A label for screen readers is parked further off than anything slides. */
  const PARKED_PX = 900;

  /**
   * Transparency is left aside, since that is also how fields are restyled and buttons wait for the pointer.
   * @param {Place} place
   */
  function isAway({ el, view }) {
    if (view.isFallback) return false;
    if (view.concealed === "aside" || view.area === sight.NOWHERE) return true;
    const rect = dom.rect(el);
    if (!sight.isSpeck(rect)) return !boxes.overlap(rect, view.area);
    // It has a size, but is scaled to nothing.
    return el instanceof HTMLElement && Math.min(el.offsetWidth, el.offsetHeight) > SPECK_PX;
  }

  /**
   * The outermost box that is away along with an element, which may be its own.
   * @param {Place} place
   */
  function hiderOf(place) {
    let hider = null;
    for (let around = /** @type {Place | null} */ (place); around && isAway(around); around = around.outer) {
      hider = around;
    }
    return hider;
  }

  /**
   * @param {Place} hider
   * @param {Place} place
   */
  function isForScreenReaders(hider, place) {
    if (hider.style.position !== "absolute") return false;
    const { width, height, left, top } = dom.rect(hider.el);
    if (Math.max(width, height) <= SPECK_PX) return true;
    const isParked = Math.max(Math.abs(left), -top - scrollY) > PARKED_PX;
    return hider === place && (hider.view.concealed === "aside" || isParked);
  }

  /** @param {Place | undefined} place */
  function holds(place) {
    const hider = place && hiderOf(place);
    if (!hider) return false;
    const isRestyledField = hider === place && dom.is(place.el, "select, input");
    return !isRestyledField && !isForScreenReaders(hider, place);
  }

  /**
   * @param {Exposed} exposed
   * @param {Survey} survey
   */
  function hasStandIn({ el, node }, survey) {
    // A code editor draws its text itself, and takes keys in a field that nobody sees.
    if (node.role === "textbox" && !node.editor) return true;
    const labels = survey.labels.get(el)?.flatMap((label) => survey.places.get(label) ?? []) ?? [];
    return labels.some((label) => !isAway(label));
  }

  /**
   * Mark the elements that are put away with all that they hold.
   * @param {Exposed[]} named in the order of the page
   * @param {Survey} survey
   */
  function mark(named, survey) {
    /** @type {Set<PageNode>} */
    const showing = new Set();
    /** @type {(item: Item) => boolean} */
    const shows = (item) =>
      typeof item === "string" ? /\S/.test(item) : showing.has(item) || (!item.isStowed && anyShows(item));
    const anyShows = (/** @type {PageNode} */ { children }) => children?.some(shows) ?? false;
    // Inner ones first, since what is positioned can show outside a folded box.
    for (const exposed of named.toReversed()) {
      const { node, place } = exposed;
      if (anyShows(node) || !holds(place) || hasStandIn(exposed, survey)) {
        showing.add(node);
        continue;
      }
      node.isStowed = true;
      if (node.name || node.control) node.attrs = { ...node.attrs, unseen: true };
    }
  }

  /**
   * Whether a name has words that are put away, as the "Copied" that waits behind a button's "Copy".
   * @param {Text[]} borrowed the hidden text in the name
   * @param {Survey} survey
   */
  const isAmong = (borrowed, survey) =>
    borrowed.some(({ parentElement }) => parentElement && holds(survey.places.get(parentElement)));

  return { mark, isAmong };
})();
