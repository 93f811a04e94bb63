// Getting a page into position for a screenshot, and putting it back.
/* global boxes, dom, pdf, refs, subframes */
/* exported camera */
const camera = (() => {
  const UNDRAWN_MS = 500;
  /** A frame is laid out, then painted, then sent to the screen. On a busy machine, each may take a frame of its own. */
  const FRAMES_TO_SCREEN = 3;
  /** @type {Set<() => void>} */
  const undos = new Set();

  /**
   * @param {() => void} undo to run at `restore`, or else when the lease ends
   * @param {PageLease} lease
   */
  function hold(undo, lease) {
    undos.add(undo);
    lease.hold(() => {
      if (undos.delete(undo)) undo();
    });
  }

  function restore() {
    for (const undo of [...undos].reverse()) undo();
    undos.clear();
  }

  /**
   * @param {Iterable<Element>} boxes
   * @param {PageLease} lease
   */
  function rememberScroll(boxes, lease) {
    for (const box of boxes) {
      const { scrollLeft: left, scrollTop: top } = box;
      hold(() => box.scrollTo({ left, top, behavior: "instant" }), lease);
    }
  }

  /** @returns {CameraView} */
  function view() {
    const { offsetLeft: left, offsetTop: top, scale } = /** @type {VisualViewport} */ (visualViewport);
    return {
      visible: document.visibilityState === "visible",
      shown: { left, top, right: left + innerWidth / scale, bottom: top + innerHeight / scale },
      pdf: pdf.whereShown(),
      pinched: scale !== 1,
    };
  }

  async function afterFrames() {
    for (let frame = 0; frame < FRAMES_TO_SCREEN; frame++) await new Promise(requestAnimationFrame);
  }

  /**
   * Wait until the page as it is now has been drawn; a capture before that can be stale. A hidden page draws nothing.
   * @param {number | void} patienceMs
   */
  async function drawn(patienceMs) {
    const giveUp = performance.now() + (patienceMs ?? 0);
    const frames = afterFrames().then(() => true);
    let isDrawn;
    do {
      isDrawn = await Promise.race([frames, new Promise((resolve) => setTimeout(resolve, UNDRAWN_MS, false))]);
    } while (!isDrawn && !document.hidden && performance.now() < giveUp);
    return { ...view(), isDrawn };
  }

  /**
   * Whether an absolute box lies in front of a scrolling one, and does not move with its content.
   * @param {Element} el
   * @param {Element} scroller
   */
  function staysOver(el, scroller) {
    const { offsetParent } = /** @type {HTMLElement} */ (el);
    if (scroller === rootScroller() || !offsetParent || dom.holds(scroller, offsetParent)) return false;
    // One that fills the pane is a background.
    return boxes.overlap(dom.rect(el), dom.rect(scroller)) && dom.rect(el).height < scroller.clientHeight;
  }

  /**
   * Keep what stays on screen from repeating down the page. Animations leave the DOM as it is.
   * @param {Element} subject
   * @param {Element} scroller
   * @param {PageLease} lease
   */
  function unpin(subject, scroller, lease) {
    for (const el of dom.descendants(document)) {
      const { position } = getComputedStyle(el);
      const liesOver = position === "fixed" || (position === "absolute" && staysOver(el, scroller));
      if ((!liesOver && position !== "sticky") || dom.holds(el, subject)) continue;
      const still = liesOver ? { opacity: [0, 0] } : { top: ["auto", "auto"], bottom: ["auto", "auto"] };
      const animation = el.animate(still, { duration: 1, fill: "both" });
      hold(() => animation.cancel(), lease);
    }
  }

  const rootScroller = () => document.scrollingElement ?? document.documentElement;
  /** @param {Element} el */
  const overflows = (el) => el.scrollHeight > el.clientHeight + 1;

  /** The box that holds the page's content: in many apps, not the document. */
  function mainScroller() {
    const root = rootScroller();
    if (root.scrollHeight > innerHeight + 1) return root;
    const scrolls = (/** @type {Element} */ el) => overflows(el) && /auto|scroll/.test(getComputedStyle(el).overflowY);
    const size = (/** @type {Element} */ el) => el.clientWidth * el.clientHeight;
    return [...dom.descendants(document)].filter(scrolls).sort((a, b) => size(b) - size(a))[0] ?? root;
  }

  /**
   * The innermost box that can scroll an element.
   * @param {Element} el
   */
  function scrollerAround(el) {
    const root = rootScroller();
    const clips = (/** @type {Element} */ box) =>
      box !== root && box !== document.body && getComputedStyle(box).overflowY !== "visible";
    return dom.lineage(dom.parent(el)).filter(clips).find(overflows) ?? root;
  }

  /**
   * Scroll so that the subject (an element, or the whole page) shows from `offset` px below its top.
   * @type {ReadingApi["camera.frame"]}
   */
  function frame({ element, offset }, lease) {
    const el = element ? dom.lineage(refs.element(element.id))[element.levelsUp] : null;
    if (element && !el) return null;
    const root = rootScroller();
    const scroller = el ? scrollerAround(el) : mainScroller();
    if (offset === 0) {
      rememberScroll(new Set([root, scroller, ...dom.lineage(el).slice(1)]), lease);
      el?.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    }

    const pane = scroller === root ? new DOMRect(0, 0, root.clientWidth, root.clientHeight) : dom.rect(scroller);
    const paneTop = Math.max(pane.top, 0);
    const paneBottom = Math.min(pane.bottom, innerHeight);
    const subject = () =>
      el ? dom.rect(el) : new DOMRect(0, pane.top - scroller.scrollTop, root.clientWidth, scroller.scrollHeight);
    if (offset > 0 || subject().top < paneTop || subject().bottom > paneBottom) {
      scroller.scrollBy({ top: subject().top + offset - paneTop, behavior: "instant" });
    }
    if (offset > 0 || el) unpin(el ?? scroller, scroller, lease);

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
   * @type {ReadingApi["camera.rememberAround"]}
   */
  const rememberAround = (id, lease) => rememberScroll(dom.lineage(refs.element(id)), lease);

  return { view, drawn, frame, locateFrame, rememberAround, restore, mainScroller };
})();
