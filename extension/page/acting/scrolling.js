// `scroll`: finding the box that really scrolls.
/* global aim, camera, dom, events */
/* exported scrolling */
const scrolling = (() => {
  /** Of the box, so that some of the last view stays. */
  const PAGE = 0.85;

  const root = () => document.scrollingElement ?? document.documentElement;

  /**
   * @param {Element} el
   * @param {boolean} vertical
   */
  function scrolls(el, vertical) {
    const slack = vertical ? el.scrollHeight - el.clientHeight : el.scrollWidth - el.clientWidth;
    if (slack <= 1) return false;
    if (el === root()) return true;
    const style = getComputedStyle(el);
    const handsOver = el === document.body && getComputedStyle(document.documentElement).overflow === "visible";
    return !handsOver && /auto|scroll/.test(vertical ? style.overflowY : style.overflowX);
  }

  /**
   * @param {Element | null} el
   * @param {boolean} vertical
   */
  function boxFor(el, vertical) {
    const start = el ?? dom.at(innerWidth / 2, innerHeight / 2);
    const around = dom.lineage(start).filter((box) => scrolls(box, vertical));
    if (el) {
      return around[0] === el
        ? el
        : ([...dom.descendants(el)].find((box) => scrolls(box, vertical)) ?? around[0] ?? root());
    }
    // The page, unless a dialog or pane in the middle has taken its place.
    const pinned = dom.lineage(start).some((box) => getComputedStyle(box).position === "fixed");
    return (pinned && around[0]) || (vertical ? camera.mainScroller() : (around.at(-1) ?? root()));
  }

  /**
   * Scroll events come with a drawn frame, which a background tab never has.
   * @param {Element} box
   */
  async function announce(box) {
    if (!document.hidden) return;
    for (const type of ["scroll", "scrollend"]) {
      await events.send(box === root() ? document : box, new Event(type, { bubbles: box === root() }));
    }
  }

  /**
   * @param {Element | null} el
   * @param {NonNullable<Step["direction"]>} direction
   * @returns {Promise<StepOutcome>}
   */
  async function scroll(el, direction) {
    const vertical = direction !== "left" && direction !== "right";
    const box = boxFor(el, vertical);
    const [size, whole] = vertical ? [box.clientHeight, box.scrollHeight] : [box.clientWidth, box.scrollWidth];
    const onward = /down|right|bottom/.test(direction);
    const distance = (onward ? 1 : -1) * (direction === "top" || direction === "bottom" ? whole : size * PAGE);
    const position = () => Math.round(vertical ? box.scrollTop : box.scrollLeft);
    const before = position();

    const wheel = new WheelEvent("wheel", {
      ...events.BUBBLING,
      view: window,
      [vertical ? "deltaY" : "deltaX"]: distance,
    });
    if (!(await events.send(el ?? box, wheel))) return { note: "the page handled the wheel itself" };
    box.scrollBy({ [vertical ? "top" : "left"]: distance, behavior: "instant" });
    const moved = Math.abs(position() - before);
    if (moved) await announce(box);
    const what = box === root() ? "the page" : "the box";
    const end = vertical ? (onward ? "bottom" : "top") : `${direction} end`;
    if (!moved) {
      return { note: whole <= size + 1 ? "nothing here scrolls that way" : `${what} is already at the ${end}` };
    }
    const offset = Math.abs(position());
    const atEnd = offset === 0 || offset >= whole - size - 1;
    return {
      note: `${what} moved ${moved} px and is ${atEnd ? `at the ${end}` : `at ${offset} of ${whole - size} px`}`,
    };
  }

  /**
   * @param {Element} el
   * @returns {Promise<StepOutcome>}
   */
  async function intoView(el) {
    aim.reveal(el, "center");
    for (const box of dom.lineage(dom.parent(el))) if (scrolls(box, true) || scrolls(box, false)) await announce(box);
    return {};
  }

  return { scroll, intoView };
})();
