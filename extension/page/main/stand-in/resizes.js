// What a ResizeObserver would report. The rest of its stand-in is in observers.js.
(() => {
  if (!document.hidden) return;
  /** Computed styles round a size otherwise than Chrome's own entries do. */
  const SAME_PX = 0.1;
  const NO_SIZE = { start: 0, content: 0, border: 0 };

  /**
   * One dimension of a box, with its fractions and without its transforms.
   * @param {CSSStyleDeclaration} style
   * @param {"width" | "height"} dimension
   * @param {[string, string]} sides
   * @param {number} frame the whole pixels that borders and a scrollbar take
   */
  function sizeAlong(style, dimension, sides, frame) {
    const px = (/** @type {string} */ property) => parseFloat(style.getPropertyValue(property)) || 0;
    const [start, end] = sides.map((side) => px(`padding-${side}`));
    const borders = px(`border-${sides[0]}-width`) + px(`border-${sides[1]}-width`);
    const scrollbar = frame - borders >= 2 ? Math.round(frame - borders) : 0;
    const around = start + end + borders + scrollbar;
    const content = Math.max(style.boxSizing === "border-box" ? px(dimension) - around : px(dimension), 0);
    return { start, content, border: content + around };
  }

  /** @param {Element} el */
  function sizesOf(el) {
    const style = getComputedStyle(el);
    if (!el.getClientRects().length) return [NO_SIZE, NO_SIZE];
    if (el instanceof SVGGraphicsElement && el.ownerSVGElement) {
      const { width, height } = el.getBBox();
      return [width, height].map((size) => ({ start: 0, content: size, border: size }));
    }
    if (style.display === "inline" && style.width === "auto") return [NO_SIZE, NO_SIZE];
    // The root's client box is the viewport, not its own.
    const isFramed = el instanceof HTMLElement && style.display !== "inline" && el !== document.scrollingElement;
    return [
      sizeAlong(style, "width", ["left", "right"], isFramed ? el.offsetWidth - el.clientWidth : 0),
      sizeAlong(style, "height", ["top", "bottom"], isFramed ? el.offsetHeight - el.clientHeight : 0),
    ];
  }

  /** @param {Element} target */
  function measure(target) {
    const [across, down] = sizesOf(target);
    const inDevicePixels = (/** @type {number} */ size) => Math.round(size * devicePixelRatio);
    const entry = {
      target,
      contentRect: new DOMRectReadOnly(across.start, down.start, across.content, down.content),
      contentBoxSize: [{ inlineSize: across.content, blockSize: down.content }],
      borderBoxSize: [{ inlineSize: across.border, blockSize: down.border }],
      devicePixelContentBoxSize: [
        { inlineSize: inDevicePixels(across.content), blockSize: inDevicePixels(down.content) },
      ],
    };
    return Object.setPrototypeOf(entry, ResizeObserverEntry.prototype);
  }

  /**
   * @param {ResizeObserverEntry} a
   * @param {ResizeObserverEntry} b
   * @param {ResizeObserver} _
   * @param {ResizeObserverOptions} [options]
   */
  function isSame(a, b, _, options) {
    const [one, other] = [a, b].map(
      (entry) => (options?.box === "border-box" ? entry.borderBoxSize : entry.contentBoxSize)[0],
    );
    return Math.abs(one.inlineSize - other.inlineSize) < SAME_PX && Math.abs(one.blockSize - other.blockSize) < SAME_PX;
  }

  const detail = { name: "ResizeObserver", eventType: "bmcp-resizes", kind: { measure, isSame } };
  dispatchEvent(new CustomEvent("bmcp-observer", { detail }));
})();
