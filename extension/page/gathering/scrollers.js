// Which box to scroll in order to see all of an element, or of the page.
/* global boxes, dom, pump, refs, undrawn */
/* exported scrollers */
const scrollers = (() => {
  /** A box that takes less of a target or of the viewport is only a part of it, as a block of code is. */
  const MAIN_SHARE = 0.35;
  const LIST_SHARE = 0.15;
  /** A page that is longer than its window by less than this share is no feed. */
  const SLIGHT_SCROLL = 0.25;
  const WRAPPERS = 5;
  const TABLE = "table, [role=table], [role=grid], [role=treegrid]";

  const root = () => document.scrollingElement ?? document.documentElement;
  /** @param {Element} box */
  const slackOf = (box, across = false) =>
    across ? box.scrollWidth - box.clientWidth : box.scrollHeight - box.clientHeight;

  /**
   * What can be seen of a box's content, in the viewport.
   * @param {Element} box
   */
  function paneOf(box) {
    if (box === root()) return new DOMRect(0, 0, innerWidth, innerHeight);
    const { left, top } = dom.rect(box);
    return new DOMRect(left + box.clientLeft, top + box.clientTop, box.clientWidth, box.clientHeight);
  }

  /** @param {Element} el */
  function areaOf(el) {
    const { width, height } = el === root() ? paneOf(el) : dom.rect(el);
    return Math.min(width, innerWidth) * Math.min(height, innerHeight);
  }

  /**
   * Grids that draw their own scrollbars hide the overflow of a box that still scrolls.
   * @param {Element} box
   */
  function scrolls(box, across = false) {
    if (box === root() || slackOf(box, across) <= 1) return slackOf(box, across) > 1;
    const overflow = getComputedStyle(box)[across ? "overflowX" : "overflowY"];
    if (overflow !== "hidden") return /auto|scroll/.test(overflow);
    if (undrawn.unnamedLists().includes(box)) return true;
    return dom.closest(box, "[aria-rowcount]") !== null && dom.find(box, "[role=row]") !== null;
  }

  /**
   * @param {Iterable<Element>} els
   * @param {number} leastArea
   */
  function largest(els, leastArea, across = false) {
    const fitting = [...els].filter((el) => scrolls(el, across) && areaOf(el) >= leastArea);
    const worth = (/** @type {Element} */ el) => areaOf(el) * (getComputedStyle(el).overflow === "hidden" ? 0.1 : 1);
    return fitting.sort((a, b) => worth(b) - worth(a))[0];
  }

  /**
   * A canvas is scrolled by an empty box that lies over it.
   * @param {Element} canvas
   */
  function layersOver(canvas) {
    const wrapper = dom.lineage(canvas).slice(0, WRAPPERS).at(-1) ?? canvas;
    return dom.descendants(wrapper).filter((el) => boxes.overlap(dom.rect(el), dom.rect(canvas)));
  }

  /** @param {Element} el */
  function forElement(el, across = false) {
    const canvas = dom.closest(el, "canvas");
    const inside = canvas ? layersOver(canvas) : [el, ...dom.descendants(el)];
    const own = largest(inside, areaOf(canvas ?? el) * MAIN_SHARE, across);
    // A grid's own box may be far wider than what it draws.
    const holdsRows = (/** @type {Element} */ box) => scrolls(box, across) && dom.find(box, "[role=row]");
    const ofRows = () => (dom.is(el, TABLE) ? dom.descendants(el).find(holdsRows) : undefined);
    return own ?? ofRows() ?? dom.lineage(el).find((around) => scrolls(around, across));
  }

  /**
   * The page itself, unless a box that fills much of it has more to show.
   * @param {Element[]} lists that draw only a part of themselves
   */
  function forPage(lists) {
    const viewport = innerWidth * innerHeight;
    const sizeOf = (/** @type {Element} */ list) => areaOf(dom.closest(list, "canvas") ?? list);
    const [list] = lists.toSorted((a, b) => sizeOf(b) - sizeOf(a));
    const box = largest(
      dom.descendants(document).filter((el) => el !== root()),
      scrolls(root()) ? viewport * MAIN_SHARE : 0,
    );
    const isListMain =
      list && (sizeOf(list) >= viewport * LIST_SHARE || (slackOf(root()) < innerHeight * SLIGHT_SCROLL && !box));
    if (isListMain) return list;
    return box && slackOf(box) > slackOf(root()) ? box : root();
  }

  /** @param {Pick<GatheringAim, "lists">} aim */
  const listsOf = ({ lists }) => [...lists.flatMap((id) => refs.element(id) ?? []), ...undrawn.unnamedLists()];

  /**
   * Whether a box scrolls a list that is known to draw only a part of itself.
   * @param {Element} box
   * @param {GatheringAim} aim
   */
  function isVirtual(box, aim) {
    const scrollsWithPage = aim.isPageVirtual && !undrawn.unnamedLists().length;
    return (scrollsWithPage && box === root()) || listsOf(aim).some((list) => (forElement(list) ?? root()) === box);
  }

  /**
   * @param {GatheringAim} aim
   * @returns {{isWholePage: boolean, subject: Element, down: Element, across: Element | undefined, part: Element | undefined}} `part` holds all that can change
   */
  function choose({ id, lists }) {
    const subject = (id === undefined ? null : refs.element(id)) ?? forPage(listsOf({ lists }));
    const down = (subject === root() ? subject : forElement(subject)) ?? root();
    const across = subject === root() ? undefined : forElement(subject, true);
    // A grid's header may lie outside the box that scrolls its rows.
    const table = dom.closest(subject, TABLE) ?? dom.closest(down, TABLE);
    const isLeaf = !dom.find(subject, "*") || dom.is(subject, "h1, h2, h3, h4, h5, h6, [role=heading]");
    const whole = table && dom.holds(table, subject) ? table : subject;
    const part = isLeaf ? down : whole;
    return { isWholePage: id === undefined || isLeaf, subject, down, across, part: part === root() ? undefined : part };
  }

  /**
   * How much there is to scroll through, for choosing among a tab's documents.
   * @type {GatheringApi["scrollers.measure"]}
   */
  function measure(aim) {
    const { subject, down } = choose(aim);
    const isList = listsOf(aim).includes(subject);
    return scrolls(down)
      ? areaOf(down) * (isList ? 1 / LIST_SHARE : Math.min(slackOf(down) / down.clientHeight, 1))
      : 0;
  }

  /**
   * @param {Element} box
   * @param {ScrollToOptions} to
   */
  function move(box, to) {
    box.scrollTo({ ...to, behavior: "instant" });
    if (document.hidden) pump.noteScrolled(box);
  }

  return { root, paneOf, slackOf, choose, isVirtual, measure, move };
})();
