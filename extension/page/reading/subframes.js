// The parent's half of matching frame elements to the documents inside them. The rest is in worker/frames.js.
/* global dom, refs */
/* exported subframes */
const subframes = (() => {
  /**
   * @param {Element} el
   * @returns {Window | null}
   */
  const windowOf = (el) => /** @type {HTMLIFrameElement} */ (el).contentWindow ?? null;

  /**
   * @param {Element} el
   * @param {PageNode} node
   */
  function describe(el, node) {
    const inner = windowOf(el);
    node.frameIndex = inner ? Array.prototype.indexOf.call(window, inner) : -1;
    const src =
      dom.attr(el, "srcdoc") === null &&
      URL.parse(dom.attr(el, "src") ?? dom.attr(el, "data") ?? "about:blank", document.baseURI);
    if (src && src.protocol.startsWith("http")) node.attrs = { ...node.attrs, src: src.href };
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

  /** Every frame that takes up room, whether or not a reading shows it. */
  function all() {
    const frames = [];
    for (const el of dom.descendants(document)) {
      if (!/^(i?frame|object|embed)$/.test(dom.tag(el)) || !el.checkVisibility()) continue;
      /** @type {PageNode} */
      const node = { role: "iframe", ref: refs.assign(el, { role: "region", name: "", row: [], needsRow: false }) };
      describe(el, node);
      frames.push({
        node,
        box: boxOf(el),
        scaled: Math.abs(dom.rect(el).width - /** @type {HTMLElement} */ (el).offsetWidth) > 2,
      });
    }
    return frames;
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
    return (el && windowOf(el) && refs.latest(el)?.id) ?? null;
  }

  return { describe, all, greet, focused, boxOf };
})();
