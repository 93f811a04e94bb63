// Whether a person can see text that the page does render.
/* global colours, dom */
/* exported sight */

/**
 * How something is concealed: "aside" is how screen-reader labels are made (clipped or off screen), "faint" is the rest.
 * @typedef {"aside" | "faint" | null} Concealment
 * @typedef {object} View what an element inherits from the boxes around it
 * @property {Box} area where its content can be seen, or scrolled to
 * @property {Box} escapeArea the same for absolute descendants, which skip the clips of unpositioned boxes
 * @property {number} opacity
 * @property {Concealment} concealed
 * @property {boolean} fixed
 * @property {boolean} scrolls
 */
const sight = (() => {
  const SPECK_PX = 2;
  const FAINT_OPACITY = 0.06;
  const TINY_FONT_PX = 4;
  const PANE_PX = 100; // a clipping box this tall may be scrolled by the page's own code
  const NOWHERE = { left: 0, top: 0, right: -1, bottom: -1 };
  const range = new Range();

  const viewport = () => ({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });

  /** @returns {View} */
  function ofPage() {
    const root = document.scrollingElement ?? document.documentElement;
    const rtl = getComputedStyle(document.body ?? root).direction === "rtl";
    // Text parked far to the side widens the page, but nobody scrolls there.
    const width = Math.min(Math.max(root.scrollWidth, innerWidth), Math.max(3 * innerWidth, 4000));
    const left = (rtl ? innerWidth - width : 0) - scrollX;
    const area = { left, top: -scrollY, right: left + width, bottom: Infinity };
    return { area, escapeArea: area, opacity: 1, concealed: null, fixed: false, scrolls: false };
  }

  /**
   * @param {Box} a
   * @param {Box} b
   */
  const overlaps = (a, b) => a.right > b.left && a.left < b.right && a.bottom > b.top && a.top < b.bottom;
  /** @param {DOMRect} rect */
  const isSpeck = (rect) => rect.width <= SPECK_PX || rect.height <= SPECK_PX;

  /**
   * Whether an animation is about to reveal it. In a background tab one never starts.
   * @param {Element} el
   */
  function isFadingIn(el) {
    return Element.prototype.getAnimations.call(el).some(({ effect, playState }) => {
      if (playState !== "running" || !(effect instanceof KeyframeEffect)) return false;
      return Number(effect.getComputedTiming().endTime) < 3000 && Number(effect.getKeyframes().at(-1)?.opacity) > 0.5;
    });
  }

  /**
   * @param {Element} el
   * @param {CSSStyleDeclaration} style
   * @param {string} position
   */
  function isClippedAway(el, style, position) {
    const clip = position === "absolute" || position === "fixed" ? style.clip : "auto";
    if (clip !== "auto") {
      const [top, right, bottom, left] = clip.slice(5).split(",").map(parseFloat);
      if (right - left <= SPECK_PX || bottom - top <= SPECK_PX) return true;
    }
    const path = style.clipPath;
    if (path === "none") return false;
    const [, shape, values = ""] = /^(\w+)\(([^)]*)/.exec(path) ?? [];
    if (shape === "circle" || shape === "ellipse") return parseFloat(values) <= 1;
    if (shape === "polygon") return new Set(values.split(", ")).size < 3;
    if (shape !== "inset") return false;
    const { width, height } = dom.rect(el);
    const [top, right = top, bottom = top, left = right] = values.split(" round")[0].split(" ");
    const px = (/** @type {string} */ v, /** @type {number} */ of) => parseFloat(v) * (v.endsWith("%") ? of / 100 : 1);
    return px(top, height) + px(bottom, height) >= height - 1 || px(left, width) + px(right, width) >= width - 1;
  }

  /**
   * Where the content of a box with `overflow` can appear.
   * @param {Element} el
   * @param {CSSStyleDeclaration} style
   * @param {Box} outer
   */
  function areaWithin(el, style, outer) {
    const rect = dom.rect(el);
    const clipsX = style.overflowX !== "visible";
    const clipsY = style.overflowY !== "visible";
    if ((clipsX && rect.width <= SPECK_PX) || (clipsY && rect.height <= SPECK_PX)) return NOWHERE;
    if (!clipsX || !clipsY) return outer;
    if (!overlaps(rect, outer)) return NOWHERE;
    const slackX = el.scrollWidth - el.clientWidth;
    const slackY =
      rect.height < PANE_PX && !/auto|scroll/.test(style.overflowY) ? 0 : el.scrollHeight - el.clientHeight;
    const above = slackY && style.flexDirection === "column-reverse" ? slackY : Math.abs(el.scrollTop);
    return {
      left: rect.left - slackX,
      top: rect.top - above,
      right: rect.right + slackX,
      bottom: rect.bottom + slackY,
    };
  }

  /**
   * The view inside an element.
   * @param {Element} el
   * @param {CSSStyleDeclaration} style
   * @param {string} display
   * @param {View} outer
   * @returns {View}
   */
  function within(el, style, display, outer) {
    if (display === "contents") return outer;
    const position = style.position;
    const filter = style.filter;
    const opacity =
      Number(style.opacity) * (filter === "none" ? 1 : Number(/opacity\(([\d.]+)/.exec(filter)?.[1] ?? 1));
    const isBox = display !== "inline" && el !== document.body && el !== document.documentElement;
    const overflow = isBox && style.overflowY !== "visible" ? style.overflow : "visible";
    const clipped = isClippedAway(el, style, position);
    const plain = position === "static" && opacity === 1 && overflow === "visible" && !clipped;
    if (plain && !outer.fixed && !outer.scrolls) return outer;

    const view = { ...outer, fixed: position === "fixed", scrolls: /auto|scroll/.test(overflow) };
    // A transformed ancestor holds even a fixed element, and is then its offset parent.
    if (view.fixed) view.area = /** @type {HTMLElement} */ (el).offsetParent ? outer.escapeArea : viewport();
    else if (position === "absolute") view.area = outer.escapeArea;
    if (overflow !== "visible") view.area = areaWithin(el, style, view.area);
    if (position !== "static") view.escapeArea = view.area;
    if (clipped) view.concealed ??= "aside";
    if (opacity !== 1 && !isFadingIn(el)) view.opacity *= opacity;
    if (view.opacity < FAINT_OPACITY) view.concealed = "faint";
    return view;
  }

  /**
   * How an element's own box is concealed.
   * @param {Element} el
   * @param {View} view
   * @returns {Concealment}
   */
  function ofElement(el, view) {
    if (view.concealed) return view.concealed;
    const rect = dom.rect(el);
    return isSpeck(rect) || view.area === NOWHERE || !overlaps(rect, view.area) ? "aside" : null;
  }

  /**
   * How the text directly inside an element is concealed.
   * @param {Text} text
   * @param {Place} place
   * @returns {Concealment}
   */
  function ofText(text, place) {
    const { view, style } = place;
    if (view.concealed) return view.concealed;
    if (view.area === NOWHERE) return "aside";
    if (parseFloat(style.fontSize) < TINY_FONT_PX) return "faint";
    if (!place.box.inView) {
      // The text's own box, since text can overflow an empty element or be indented out of a full one.
      range.selectNodeContents(text);
      const rect = range.getBoundingClientRect();
      if (!overlaps(rect, view.area) && (rect.width || rect.height)) return "aside";
      if (rect.height <= SPECK_PX) return "faint";
      place.box.inView = true;
    }
    return colours.blendsIn(place) ? "faint" : null;
  }

  return {
    FAINT_OPACITY,
    ofPage,
    within,
    ofElement,
    ofText,
    viewport,
    overlaps,
    /** A live range makes every later change to the page dearer. */
    release: () => range.setEnd(document, 0),
  };
})();
