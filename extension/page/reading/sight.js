// Whether a person can see text that the page does render.
/* global boxes, colours, dom */
/* exported sight */
const sight = (() => {
  const SPECK_PX = 2;
  const TINY_FONT_PX = 4;
  /** A clipping box this tall may be scrolled by the page's own code, as custom scrollbars do. */
  const PANE_PX = 100;
  const WIDE_PAGE_PX = 4000;
  const WIDE_PAGE_VIEWPORTS = 3;
  const FAR_PX = 900;
  const FADE_IN_MS = 3000;
  const NOWHERE = { left: 0, top: 0, right: -1, bottom: -1 };
  const range = new Range();

  /** @param {string} overflow */
  const allowsScrolling = (overflow) => /auto|scroll/.test(overflow);
  /** @param {DOMRect} rect */
  const isSpeck = (rect) => rect.width <= SPECK_PX || rect.height <= SPECK_PX;
  /** @param {Place} place */
  function isVisible(place) {
    place.visible ??= place.style.visibility === "visible";
    return place.visible;
  }

  /** @returns {View} */
  function ofPage() {
    const root = document.scrollingElement ?? document.documentElement;
    // Text parked far to the side widens the page, but nobody scrolls there. If someone has, it shows.
    const maxWidth = Math.max(WIDE_PAGE_VIEWPORTS * innerWidth, WIDE_PAGE_PX);
    const width = Math.min(Math.max(root.scrollWidth, innerWidth), maxWidth);
    const left = (boxes.isPageRightToLeft() ? innerWidth - width : 0) - scrollX;
    const area = {
      left: Math.min(left, 0),
      top: -scrollY,
      right: Math.max(left + width, innerWidth),
      bottom: Infinity,
    };
    return {
      area,
      escapeArea: area,
      opacity: 1,
      concealed: null,
      fixed: false,
      scrolls: false,
      isChart: false,
      isFallback: false,
    };
  }

  /**
   * Whether an animation is about to reveal it. In a background tab one never starts.
   * @param {Element} el
   */
  function isFadingIn(el) {
    return Element.prototype.getAnimations.call(el).some(({ effect, playState }) => {
      if (playState !== "running" || !(effect instanceof KeyframeEffect)) return false;
      const endsSoon = Number(effect.getComputedTiming().endTime) < FADE_IN_MS;
      return endsSoon && Number(effect.getKeyframes().at(-1)?.opacity) > 0.5;
    });
  }

  /** @param {CSSStyleDeclaration} style */
  function opacityOf({ opacity, filter }) {
    const filtered = filter === "none" ? null : /opacity\(([\d.]+)/.exec(filter);
    return Number(opacity) * (filtered ? Number(filtered[1]) : 1);
  }

  /** @param {string} clip a computed `clip` */
  function isEmptyClip(clip) {
    if (clip === "auto") return false;
    const [top, right, bottom, left] = clip.replace("rect(", "").split(",").map(parseFloat);
    return right - left <= SPECK_PX || bottom - top <= SPECK_PX;
  }

  /**
   * @param {string} length in pixels or per cent
   * @param {number} whole
   */
  const toPixels = (length, whole) => parseFloat(length) * (length.endsWith("%") ? whole / 100 : 1);

  /**
   * @param {Element} el
   * @param {string} inset the arguments of `inset()`
   */
  function isEmptyInset(el, inset) {
    const { width, height } = dom.rect(el);
    const [offsets] = inset.split(" round");
    const [top, right = top, bottom = top, left = right] = offsets.split(" ");
    const heightLeft = height - toPixels(top, height) - toPixels(bottom, height);
    const widthLeft = width - toPixels(left, width) - toPixels(right, width);
    return heightLeft <= 1 || widthLeft <= 1;
  }

  /**
   * @param {Element} el
   * @param {CSSStyleDeclaration} style
   * @param {string} position
   */
  function isClippedAway(el, style, position) {
    if ((position === "absolute" || position === "fixed") && isEmptyClip(style.clip)) return true;
    const path = style.clipPath;
    if (path === "none") return false;
    const [, shape, values = ""] = /^(\w+)\(([^)]*)/.exec(path) ?? [];
    if (shape === "circle" || shape === "ellipse") return parseFloat(values) <= 1;
    if (shape === "polygon") return new Set(values.split(", ")).size < 3;
    return shape === "inset" && isEmptyInset(el, values);
  }

  /**
   * @param {Element} el
   * @param {CSSStyleDeclaration} style
   * @param {string} display
   */
  function overflowOf(el, style, display) {
    if (display === "inline" || style.overflowY === "visible") return "visible";
    // The overflow of the root and the body belongs to the viewport.
    return el === document.body || el === document.documentElement ? "visible" : style.overflow;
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
    if (clipsX && rect.width <= SPECK_PX) return NOWHERE;
    if (clipsY && rect.height <= SPECK_PX) return NOWHERE;
    if (!clipsX || !clipsY) return outer;
    if (!boxes.overlap(rect, outer)) return NOWHERE;
    const scrollsY = rect.height >= PANE_PX || allowsScrolling(style.overflowY);
    const slackX = el.scrollWidth - el.clientWidth;
    const slackY = scrollsY ? el.scrollHeight - el.clientHeight : 0;
    // Chat logs are laid out from the bottom, and scroll upwards.
    const above = slackY && style.flexDirection === "column-reverse" ? slackY : Math.abs(el.scrollTop);
    return {
      left: rect.left - slackX,
      top: rect.top - above,
      right: rect.right + slackX,
      bottom: rect.bottom + slackY,
    };
  }

  /**
   * Where an element's own box can appear.
   * @param {Element} el
   * @param {string} position
   * @param {View} outer
   */
  function areaAround(el, position, outer) {
    if (position === "absolute") return outer.escapeArea;
    if (position !== "fixed") return outer.area;
    // A transformed ancestor holds even a fixed element, and is then its offset parent.
    return /** @type {HTMLElement} */ (el).offsetParent ? outer.escapeArea : boxes.viewport();
  }

  /**
   * The view inside an element. Most elements change nothing, and share the view around them.
   * @param {Element} el
   * @param {CSSStyleDeclaration} style
   * @param {string} display
   * @param {View} outer
   * @returns {View}
   */
  function within(el, style, display, outer) {
    if (display === "contents") return outer;
    const position = style.position;
    const opacity = opacityOf(style);
    const overflow = overflowOf(el, style, display);
    const isClipped = isClippedAway(el, style, position);
    const isPlain = position === "static" && opacity === 1 && overflow === "visible" && !isClipped;
    if (isPlain && !outer.fixed && !outer.scrolls) return outer;

    const view = { ...outer, fixed: position === "fixed", scrolls: allowsScrolling(overflow) };
    view.area = areaAround(el, position, outer);
    if (overflow !== "visible") view.area = areaWithin(el, style, view.area);
    if (position !== "static") view.escapeArea = view.area;
    if (isClipped) view.concealed ??= "aside";
    if (opacity !== 1 && !isFadingIn(el)) view.opacity *= opacity;
    if (view.opacity < colours.FAINT_OPACITY) view.concealed = "faint";
    return view;
  }

  /**
   * @param {DOMRect} rect
   * @param {View} view
   * @returns {Concealment}
   */
  const ofBox = (rect, view) =>
    view.concealed ?? (view.area === NOWHERE || !boxes.overlap(rect, view.area) ? "aside" : null);

  /**
   * How an element's own box is concealed.
   * @param {Element} el
   * @param {View} view
   * @returns {Concealment}
   */
  function ofElement(el, view) {
    if (view.concealed || view.isFallback) return view.concealed;
    const rect = dom.rect(el);
    return isSpeck(rect) ? "aside" : ofBox(rect, view);
  }

  /**
   * Whether the text of a `::before` or `::after` is concealed. It has no box to ask for, so this goes by its style.
   * @param {CSSStyleDeclaration} style
   * @param {Place} place
   */
  function ofGenerated(style, place) {
    const { el, view, display } = place;
    const opacity = view.opacity * opacityOf(style);
    const isFaint = opacity < colours.FAINT_OPACITY || parseFloat(style.fontSize) < TINY_FONT_PX;
    const isShrunk = /^matrix\((0,|[^,]+, [^,]+, [^,]+, 0,)/.test(style.transform) || /^0( |$)/.test(style.scale);
    const isCutOff =
      style.overflow !== "visible" && [style.width, style.height].some((px) => parseFloat(px) <= SPECK_PX);
    const offsets = [
      style.left,
      style.top,
      style.textIndent,
      style.marginLeft,
      style.translate,
      style.transform.split(",")[4],
    ];
    const isFarOff = offsets.some((px) => Math.abs(parseFloat(px)) > FAR_PX);
    if (isFaint || isShrunk || isCutOff || isFarOff || isClippedAway(el, style, style.position)) return true;
    const host = display === "contents" ? (place.outer?.el ?? el) : el;
    if (ofBox(dom.rect(host), view)) return true;
    return colours.blendsIn({ ...place, style, view: { ...view, opacity }, outer: place, background: undefined });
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
    if (view.isFallback) return null;
    if (!place.box.inView) {
      // The text's own box, since text can overflow an empty element or be indented out of a full one.
      range.selectNodeContents(text);
      const rect = range.getBoundingClientRect();
      const hasSize = rect.width > 0 || rect.height > 0;
      if (hasSize && !boxes.overlap(rect, view.area)) return "aside";
      if (rect.height <= SPECK_PX) return "faint";
      place.box.inView = true;
    }
    return colours.blendsIn(place) ? "faint" : null;
  }

  /** A live range makes every later change to the page dearer. */
  function release() {
    range.setEnd(document, 0);
  }

  return {
    NOWHERE,
    ofPage,
    within,
    ofBox,
    ofElement,
    ofGenerated,
    ofText,
    isSpeck,
    isClippedAway,
    isVisible,
    allowsScrolling,
    release,
  };
})();
