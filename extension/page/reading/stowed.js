// What a page has put away until it is wanted: in a panel folded to no height, or a drawer off the screen.
// A wait takes such things for gone, so what people may still reach by scrolling or panning is not among them.
/* global boxes, dom, sight */
/* exported stowed */
const stowed = (() => {
  const SPECK_PX = 2;
  /** A label for screen readers is parked further off than a drawer slides. */
  const PARKED_PX = 900;
  /** A closed drawer may leave its edge in view. */
  const EDGE_PX = 16;
  const PARTS = "a[href], button, input, select, textarea, [role]";
  /** @type {WeakMap<Place, boolean>} */
  const holdsSeveral = new WeakMap();

  /** @param {Element} el */
  const layoutSize = (el) => (el instanceof HTMLElement ? [el.offsetWidth, el.offsetHeight] : [0, 0]);

  /**
   * Folded, clipped or scaled to nothing, or faded out and deaf to the pointer.
   * @param {Place} place
   */
  function isClosed({ el, view, style }) {
    // Transparency alone is also how fields are restyled, and how buttons wait for the pointer.
    if (view.concealed) return view.concealed === "aside" || style.pointerEvents === "none";
    const rect = dom.rect(el);
    if (!sight.isSpeck(rect)) return false;
    const isScaledAway = Math.min(rect.width, rect.height) === 0 && Math.min(...layoutSize(el)) > SPECK_PX;
    return isScaledAway || view.area === sight.NOWHERE;
  }

  /**
   * @param {Box} box
   * @param {Box} area
   */
  function isBeside({ left, right }, area) {
    const edge = Math.min(EDGE_PX, (right - left) / 10);
    return right <= area.left + edge || left >= area.right - edge;
  }

  /** @param {Place} place */
  function isOutside({ el, view: { area } }) {
    if (area === sight.NOWHERE) return true;
    const rect = dom.rect(el);
    return !sight.isSpeck(rect) && (isBeside(rect, area) || !boxes.overlap(rect, area));
  }

  /**
   * The outermost box that is out of sight along with an element, which may be its own.
   * @param {Place} place
   */
  function hiderOf(place) {
    let hider = null;
    /** @type {Place | null} */
    let around = place;
    for (; around && !around.view.isFallback && (isOutside(around) || isClosed(around)); around = around.outer) {
      hider = around;
    }
    return hider;
  }

  /**
   * Whether a box that lies outside the view was slid there, and not scrolled or panned there with its neighbours.
   * @param {Place} hider
   */
  function isDrawer({ el, view, style, outer }) {
    if (view.fixed) return true;
    const isMoved = style.position === "absolute" || style.transform !== "none" || parseFloat(style.marginLeft) < 0;
    if (!isMoved || !outer) return false;
    const { area } = outer.view;
    const rect = dom.rect(el);
    const isInPane = area.bottom !== Infinity;
    return !isInPane || (isBeside(rect, area) && rect.height >= innerHeight / 2);
  }

  /**
   * Whether a box hides one thing, and is no panel.
   * @param {Place} hider
   */
  function hidesOneThing(hider) {
    if (!holdsSeveral.has(hider)) {
      const parts = Element.prototype.querySelectorAll.call(hider.el, PARTS).length;
      holdsSeveral.set(hider, parts > 1 || dom.is(hider.el, "dialog, [role$=dialog], [role=menu], [role=listbox]"));
    }
    return !holdsSeveral.get(hider);
  }

  /**
   * Labels, headings and skip links that are there for screen readers and the keyboard.
   * @param {Place} hider
   * @param {Place} place
   */
  function isAssistive(hider, place) {
    if (layoutSize(hider.el).every((px) => px > 0 && px <= SPECK_PX)) return true;
    const { position } = hider.style;
    if ((position !== "absolute" && position !== "fixed") || !hidesOneThing(hider)) return false;
    const { left, right, top } = dom.rect(hider.el);
    const isParked = Math.max(-left, right - innerWidth, -top - scrollY) > PARKED_PX;
    return isParked || hider.view.concealed === "aside" || place.tag === "a";
  }

  /**
   * The box that puts an element away, if one does.
   * @param {Place | undefined} place
   */
  function stowerOf(place) {
    const hider = place && hiderOf(place);
    return hider && (isClosed(hider) || isDrawer(hider)) && !isAssistive(hider, place) ? hider : null;
  }

  /**
   * Whether a field is hidden only because something else is drawn in its place.
   * @param {Exposed} exposed
   * @param {Place} stower
   * @param {Survey} survey
   */
  function hasStandIn({ el, node }, stower, survey) {
    // A code editor draws its text itself, and takes keys in a field that nobody sees.
    if (node.role === "textbox" && !node.editor) return true;
    if (!dom.is(el, "select, input")) return false;
    const labels = survey.labels.get(el) ?? el.ariaLabelledByElements ?? [];
    if (!labels.length) return hidesOneThing(stower);
    return labels.some((label) => !stowerOf(survey.places.get(label)));
  }

  /**
   * A menu may fold each entry to no height and hide its words, with no box to clip them.
   * @param {Exposed} exposed
   */
  function isFlattened({ node, place: { el, style } }) {
    if (!node.attrs?.unseen || style.position === "absolute" || style.position === "fixed") return false;
    const { width, height } = dom.rect(el);
    // A link with no height of its own can still cover its card with one of these.
    const isDrawn = (/** @type {string} */ pseudo) => getComputedStyle(el, pseudo).position === "absolute";
    return height === 0 && width > SPECK_PX && !["::before", "::after"].some(isDrawn);
  }

  /**
   * @param {Exposed} exposed
   * @param {Survey} survey
   */
  function isStowed(exposed, survey) {
    const stower = stowerOf(exposed.place);
    return stower ? !hasStandIn(exposed, stower, survey) : isFlattened(exposed);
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
      typeof item === "string" ? /[^\s\p{Cc}]/u.test(item) : showing.has(item) || (!item.isStowed && anyShows(item));
    const anyShows = (/** @type {PageNode} */ { children }) => children?.some(shows) ?? false;
    // Inner ones first, since what is positioned can show outside a folded box.
    for (const exposed of named.toReversed()) {
      const { node } = exposed;
      if (anyShows(node) || !isStowed(exposed, survey)) {
        showing.add(node);
        continue;
      }
      node.isStowed = true;
      if (node.name || node.control) node.attrs = { ...node.attrs, unseen: true };
    }
  }

  /**
   * The words of a name that are put away or faded out, as the "Copied" that waits behind a button's "Copy".
   * @param {Text[]} borrowed the hidden text in the name
   * @param {Survey} survey
   */
  function wordsAmong(borrowed, survey) {
    const texts = borrowed.filter(({ parentElement }) => {
      const place = parentElement ? survey.places.get(parentElement) : undefined;
      return place?.view.concealed === "faint" || stowerOf(place);
    });
    return texts.map((text) => text.data).join(" ");
  }

  /** @param {Place} cell */
  function holdsTableOf(cell) {
    let table = cell;
    while (table.tag !== "table" && table.outer) table = table.outer;
    return stowerOf(table) !== null;
  }

  return { mark, wordsAmong, holdsTableOf };
})();
