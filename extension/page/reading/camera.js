// Getting a page into position for a screenshot, and putting it back.
/* global dom, refs, subframes */
/* exported camera */
const camera = (() => {
  /** If the worker never comes back, the page mends itself. */
  const LEASE_MS = 10_000;
  /** @type {(() => void)[]} */
  const undo = [];
  let lease = 0;

  function restore() {
    clearTimeout(lease);
    for (const step of undo.splice(0).reverse()) step();
  }

  /** @param {() => void} step */
  function later(step) {
    undo.push(step);
    clearTimeout(lease);
    lease = setTimeout(restore, LEASE_MS);
  }

  /** @param {Element} box */
  function remember(box) {
    const { scrollLeft: left, scrollTop: top } = box;
    later(() => box.scrollTo({ left, top, behavior: "instant" }));
  }

  /** Resolves once the page as it is now has been drawn; a capture before that can be stale. */
  async function drawn() {
    await new Promise((resolve) => {
      requestAnimationFrame(() => requestAnimationFrame(resolve));
      setTimeout(resolve, 500); // a hidden page draws nothing
    });
    return { visible: isShowing(), width: innerWidth, height: innerHeight };
  }

  /**
   * Keep what stays on screen from repeating down the page. Animations leave the DOM as it is.
   * @param {Element | null} subject
   */
  function unpin(subject) {
    for (const el of dom.descendants(document)) {
      const { position } = getComputedStyle(el);
      if ((position !== "fixed" && position !== "sticky") || dom.holds(el, subject)) continue;
      const still = position === "fixed" ? { opacity: [0, 0] } : { top: ["auto", "auto"], bottom: ["auto", "auto"] };
      const animation = el.animate(still, { duration: 1, fill: "both" });
      later(() => animation.cancel());
    }
  }

  /** The box that holds the page's content: in many apps, not the document. */
  function mainScroller() {
    const root = document.scrollingElement ?? document.documentElement;
    if (root.scrollHeight > innerHeight + 1) return root;
    const scrolls = (/** @type {Element} */ el) =>
      el.scrollHeight > el.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(el).overflowY);
    const size = (/** @type {Element} */ el) => el.clientWidth * el.clientHeight;
    return [...dom.descendants(document)].filter(scrolls).sort((a, b) => size(b) - size(a))[0] ?? root;
  }

  /**
   * Scroll so that the subject (an element, or the whole page) shows from `offset` px below its top.
   * @param {{id?: number, offset: number}} order
   * @returns {{box: Box, height: number, reached: number} | null} the part in view, the whole height, and the next offset
   */
  function frame({ id, offset }) {
    const el = id === undefined ? null : refs.element(id);
    if (id !== undefined && !el) return null;
    const root = document.scrollingElement ?? document.documentElement;
    const around = el ? dom.lineage(dom.parent(el)) : [];
    const clipping = around.filter(
      (box) => box !== root && box !== document.body && getComputedStyle(box).overflowY !== "visible",
    );
    const scroller = el ? (clipping.find((box) => box.scrollHeight > box.clientHeight + 1) ?? root) : mainScroller();
    if (offset === 0) new Set([root, scroller, ...around]).forEach(remember);
    if (offset === 0) el?.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });

    const pane =
      scroller === root ? { left: 0, top: 0, right: root.clientWidth, bottom: root.clientHeight } : dom.rect(scroller);
    const [paneTop, paneBottom] = [Math.max(pane.top, 0), Math.min(pane.bottom, innerHeight)];
    const subject = () =>
      el ? dom.rect(el) : new DOMRect(0, pane.top - scroller.scrollTop, root.clientWidth, scroller.scrollHeight);
    if (offset > 0 || subject().top < paneTop || subject().bottom > paneBottom) {
      scroller.scrollBy({ top: subject().top + offset - paneTop, behavior: "instant" });
    }
    if (offset > 0 || el) unpin(el ?? scroller);
    const { left, top, right, bottom, height } = subject();
    // The page's first part includes what stands above its scrolling box.
    const above = el || offset ? 0 : paneTop;
    const box = {
      left: Math.max(left, 0),
      top: Math.max(top + offset, paneTop) - above,
      right: Math.min(right, innerWidth),
      bottom: Math.min(bottom, paneBottom),
    };
    return { box, height, reached: box.bottom - top };
  }

  /**
   * Bring a frame into view, and tell where its viewport is.
   * @param {number} id
   */
  function locateFrame(id) {
    const el = refs.element(id);
    el?.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    return el && subframes.boxOf(el);
  }

  /**
   * Showing an element in a frame scrolls the documents around it too.
   * @param {number} id
   */
  function rememberAround(id) {
    dom.lineage(refs.element(id)).forEach(remember);
  }

  const isShowing = () => document.visibilityState === "visible";

  return { drawn, isShowing, frame, locateFrame, rememberAround, restore, mainScroller };
})();
