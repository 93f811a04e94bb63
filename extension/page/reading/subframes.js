// The parent's half of matching frame elements to the documents inside them. The rest is in worker/control/frames.js.
/* global dom, refs */
/* exported subframes */
const subframes = (() => {
  const ADDRESS_CHARS = 2000;

  /**
   * It lists none that is in a shadow root.
   * @param {Window} outer
   */
  const windowsIn = (outer) => Array.from({ length: outer.length }, (_, index) => outer[index]);

  /** @param {Window} inner */
  function elementOf(inner) {
    try {
      return inner.frameElement;
    } catch {
      return null; // it is of another origin
    }
  }

  /**
   * An `embed` does not tell its window. One of another origin is among those that no other element has.
   * @param {Element} embed
   * @param {boolean} mayGuess by their order, where there are several
   */
  function embeddedWindow(embed, mayGuess) {
    const windows = windowsIn(window);
    const own = windows.find((inner) => elementOf(inner) === embed);
    if (own) return own;
    const known = new Set(Array.from(document.querySelectorAll("iframe, frame, object"), (el) => windowOf(el)));
    const foreign = windows.filter((inner) => !known.has(inner) && !elementOf(inner));
    const isUnclaimed = (/** @type {Element} */ el) =>
      el.checkVisibility() && !windows.some((inner) => elementOf(inner) === el);
    const embeds = [...document.embeds].filter(isUnclaimed);
    const isClear = foreign.length === embeds.length && (mayGuess || embeds.length === 1);
    return isClear ? (foreign[embeds.findIndex((el) => el === embed)] ?? null) : null;
  }

  /**
   * @param {Element} el
   * @returns {Window | null}
   */
  function windowOf(el, mayGuess = true) {
    if (dom.tag(el) === "embed") return embeddedWindow(el, mayGuess);
    return /** @type {HTMLIFrameElement} */ (el).contentWindow ?? null;
  }

  /**
   * Its place in `window`, or -1 inside a shadow root.
   * @param {Element} el
   * @returns {number}
   */
  function indexOf(el, mayGuess = true) {
    const inner = windowOf(el, mayGuess);
    return inner ? Array.prototype.indexOf.call(window, inner) : -1;
  }

  /**
   * @param {Element} el
   * @param {PageNode} node
   */
  function describe(el, node) {
    node.frameIndex = indexOf(el);
    if (dom.attr(el, "srcdoc") !== null) return;
    const src = URL.parse(dom.attr(el, "src") ?? dom.attr(el, "data") ?? "about:blank", document.baseURI);
    if (!src?.protocol.startsWith("http")) return;
    node.address = src.origin;
    node.attrs = { ...node.attrs, src: src.href.length > ADDRESS_CHARS ? `${src.origin}/…` : src.href };
  }

  /**
   * Where a frame's viewport lies in this one.
   * @param {Element} el
   * @returns {Box}
   */
  function boxOf(el) {
    const { left, top, right, bottom } = dom.rect(el);
    const style = getComputedStyle(el);
    return {
      left: left + el.clientLeft + parseFloat(style.paddingLeft),
      top: top + el.clientTop + parseFloat(style.paddingTop),
      right,
      bottom,
    };
  }

  /**
   * Every frame that takes up room, whether or not a reading shows it.
   * @returns {FrameBox[]}
   */
  function all() {
    if (document.contentType === "application/pdf") return []; // its one frame is Chrome's viewer
    const isFrame = (/** @type {Element} */ el) => /^(i?frame|object|embed)$/.test(dom.tag(el)) && el.checkVisibility();
    return [...dom.descendants(document).filter(isFrame)].map((el) => ({
      id: refs.assign(el, { role: "region", name: "", row: [], needsRow: false }),
      index: indexOf(el, false),
      box: boxOf(el),
      scaled: Math.abs(dom.rect(el).width - /** @type {HTMLElement} */ (el).offsetWidth) > 2,
    }));
  }

  /**
   * Have the document in a frame tell the worker who it is.
   * @param {{id: number, token: string}} order
   */
  function greet({ id, token }) {
    const el = refs.element(id);
    if (el) windowOf(el)?.postMessage(JSON.stringify({ bmcpFrame: token }), "*");
  }

  /** The frame that has the keyboard, if one does. */
  function focused() {
    const el = dom.focused();
    if (!el || !windowOf(el)) return null;
    return refs.latest(el)?.id ?? null;
  }

  return { windowsIn, windowOf, describe, all, greet, focused, boxOf };
})();
