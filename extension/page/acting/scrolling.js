// `scroll`: finding the box that really scrolls.
/* global camera, dom, events, pump, revealing */
/* exported scrolling */
const scrolling = (() => {
  /** Of the box, so that some of the last view stays. */
  const PAGE = 0.85;
  /** A page that scrolls by script does not tell how far its end is. */
  const FAR_PX = 1e7;
  /** Whether each direction is vertical, its sign, whether it goes all the way, and what its end is called. */
  const DIRECTIONS = {
    up: { vertical: true, sign: -1, toEnd: false, end: "top" },
    down: { vertical: true, sign: 1, toEnd: false, end: "bottom" },
    top: { vertical: true, sign: -1, toEnd: true, end: "top" },
    bottom: { vertical: true, sign: 1, toEnd: true, end: "bottom" },
    left: { vertical: false, sign: -1, toEnd: false, end: "left end" },
    right: { vertical: false, sign: 1, toEnd: false, end: "right end" },
  };
  /** Chrome's own distances for keys. */
  const LINE_PX = 40;
  const KEY_PAGE = 0.875;
  /** @type {Record<string, Direction>} */
  const BY_KEY = {
    ...{ ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" },
    ...{ PageUp: "up", PageDown: "down", " ": "down", Home: "top", End: "bottom" },
  };

  const root = () => document.scrollingElement ?? document.documentElement;

  /**
   * @param {Element} box
   * @param {boolean} vertical
   */
  function measure(box, vertical) {
    const size = vertical ? box.clientHeight : box.clientWidth;
    const slack = (vertical ? box.scrollHeight : box.scrollWidth) - size;
    return { size, slack, position: Math.round(vertical ? box.scrollTop : box.scrollLeft) };
  }

  /**
   * @param {Element} el
   * @param {boolean} vertical
   */
  function scrolls(el, vertical) {
    if (measure(el, vertical).slack <= 1) return false;
    if (el === root()) return true;
    const style = getComputedStyle(el);
    const handsOver = el === document.body && getComputedStyle(document.documentElement).overflow === "visible";
    return !handsOver && /auto|scroll/.test(vertical ? style.overflowY : style.overflowX);
  }

  /**
   * The element itself, else a box in it, else one around it.
   * @param {Element} el
   * @param {boolean} vertical
   */
  function boxOf(el, vertical) {
    const canScroll = (/** @type {Element} */ box) => scrolls(box, vertical);
    if (canScroll(el)) return el;
    return dom.descendants(el).find(canScroll) ?? dom.lineage(el).find(canScroll) ?? root();
  }

  /**
   * The page, unless a dialog or pane in the middle has taken its place.
   * @param {boolean} vertical
   */
  function boxOfPage(vertical) {
    const middle = dom.lineage(dom.at(innerWidth / 2, innerHeight / 2));
    const around = middle.filter((box) => scrolls(box, vertical));
    if (around.length && middle.some((box) => getComputedStyle(box).position === "fixed")) return around[0];
    return vertical ? camera.mainScroller() : (around.at(-1) ?? root());
  }

  /**
   * @param {StepRun} run
   * @param {Element | null} el
   * @param {Direction} direction
   */
  async function scroll(run, el, direction) {
    const { vertical, sign, toEnd, end } = DIRECTIONS[direction];
    const box = el ? boxOf(el, vertical) : boxOfPage(vertical);
    const { size, slack, position: before } = measure(box, vertical);
    const distance = sign * (toEnd ? Math.max(size + slack, FAR_PX) : size * PAGE);
    const wheel = new WheelEvent("wheel", {
      ...events.BUBBLING,
      view: window,
      [vertical ? "deltaY" : "deltaX"]: distance,
      // The older measure counts the other way, but Chrome would fill it in with the same sign.
      [vertical ? "wheelDeltaY" : "wheelDeltaX"]: -distance,
    });
    if (!(await run.send(el ?? box, wheel))) {
      run.tell("the page handled the wheel itself");
      return;
    }
    box.scrollBy({ [vertical ? "top" : "left"]: distance, behavior: "instant" });
    const { position } = measure(box, vertical);
    const what = box === root() ? "the page" : "the box";
    if (position === before) {
      run.cameToEnd = true;
      run.tell(slack <= 1 ? "nothing here scrolls that way" : `${what} is already at the ${end}`);
      return;
    }
    if (document.hidden) pump.noteScrolled(box);
    const offset = Math.abs(position);
    const place = offset === 0 || offset >= slack - 1 ? `at the ${end}` : `at ${offset} of ${slack} px`;
    run.tell(`${what} moved ${Math.abs(position - before)} px and is ${place}`);
    // A visible page hears of it with the next frame, and its observers just after.
    if (!document.hidden) await camera.drawn();
  }

  /**
   * @param {StepRun} run
   * @param {Element} el
   */
  async function intoView(run, el) {
    run.begin();
    revealing.element(el, "center");
  }

  /**
   * The default action of a key that nothing else wants: the nearest box that can still go that way does.
   * @param {Element} from
   * @param {string} key
   * @param {Held} held
   */
  function byKey(from, key, { shift, command }) {
    const direction = key === " " && shift ? "up" : BY_KEY[key];
    if (!direction || (shift && key !== " ") || (command && !/^(Home|End)$/.test(key))) return;
    const { vertical, sign, toEnd } = DIRECTIONS[direction];
    const inner = from === document.body ? [boxOfPage(vertical)] : dom.lineage(from);
    for (const box of [...inner, root()].filter((each) => scrolls(each, vertical))) {
      const { size, slack, position } = measure(box, vertical);
      const step = key.startsWith("Arrow") ? LINE_PX : Math.floor(size * KEY_PAGE);
      const distance = sign * (toEnd ? size + slack : step);
      revealing.noting(box, () => box.scrollBy({ [vertical ? "top" : "left"]: distance, behavior: "instant" }));
      if (measure(box, vertical).position !== position) return;
    }
  }

  return { scroll, intoView, byKey };
})();
