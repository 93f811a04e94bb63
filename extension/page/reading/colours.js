// Whether text has the colour of what is behind it, and what people would call a colour.
/* global boxes, dom */
/* exported colours */
const colours = (() => {
  const SAME_COLOUR = 16; // per channel, of 255
  const LIGHT_GREEN_CHANNEL = 160;
  const FAINT_OPACITY = 0.06;
  const TINT_OPACITY = 0.3;
  const SOLID_OPACITY = 0.95;
  const WHITE = [255, 255, 255];
  const SIBLINGS_CHECKED = 8; // each way
  const COLOURS_CACHED = 1000;
  /** Less of a difference between the channels, of 255, is a tinted grey. The ground under text is often pale. */
  const LEAST_CHROMA = { ink: 48, ground: 20, vivid: 100 };
  const GREYS = { from: 80, to: 235 };
  /** The colours by which pages tell a state. */
  const SIGNALS = new Set(["red", "orange", "yellow", "green"]);
  /** Each with the hue at which it ends. */
  const HUES = Object.entries({ red: 14, orange: 42, yellow: 66, green: 178, blue: 255, purple: 310, pink: 335 });

  /** @typedef {{rgb: number[], alpha: number}} Colour */

  /** @type {Map<string, Colour>} */
  const cache = new Map();
  /** @type {OffscreenCanvasRenderingContext2D | null} */
  let canvas = null;

  /**
   * @param {string} css
   * @returns {Colour}
   */
  function parseRgb(css) {
    const numbers = css.match(/[\d.]+/g) ?? [];
    const [red, green, blue, alpha = 1] = numbers.map(Number);
    return { rgb: [red, green, blue], alpha };
  }

  /**
   * Chrome converts from other colour spaces, such as Tailwind's oklch, when it paints.
   * @param {string} css
   * @returns {Colour}
   */
  function parseByPainting(css) {
    canvas ??= /** @type {OffscreenCanvasRenderingContext2D} */ (
      new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })
    );
    canvas.clearRect(0, 0, 1, 1);
    canvas.fillStyle = css;
    canvas.fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha] = canvas.getImageData(0, 0, 1, 1).data;
    return { rgb: [red, green, blue], alpha: alpha / 255 };
  }

  /** @param {string} css a computed colour */
  function parse(css) {
    const cached = cache.get(css);
    if (cached) return cached;
    const colour = css.startsWith("rgb") ? parseRgb(css) : parseByPainting(css);
    if (cache.size < COLOURS_CACHED) cache.set(css, colour);
    return colour;
  }

  /** White, unless the page's light text says that something else is behind it, as with `color-scheme: dark`. */
  function pageBackground() {
    const { color } = getComputedStyle(document.body ?? document.documentElement);
    const [, green] = parse(color).rgb;
    return green > LIGHT_GREEN_CHANNEL ? null : WHITE;
  }

  /**
   * @param {Colour} colour
   * @param {number[] | null} behind
   */
  function paintOver({ rgb, alpha }, behind) {
    if (alpha > SOLID_OPACITY) return rgb;
    if (alpha === 0 || !behind) return behind;
    return behind.map((channel, i) => rgb[i] * alpha + channel * (1 - alpha));
  }

  /**
   * The flat colour behind an element, or null if it is unknown.
   * @param {Place} place
   * @returns {number[] | null}
   */
  function backgroundOf(place) {
    const unresolved = [];
    /** @type {Place | null} */
    let around = place;
    while (around && around.background === undefined) {
      unresolved.push(around);
      around = around.outer;
    }
    let behind = around ? (around.background ?? null) : pageBackground();
    for (const inner of unresolved.reverse()) {
      behind = paintOver(parse(inner.style.backgroundColor), behind);
      inner.background = behind;
    }
    return behind;
  }

  /**
   * @param {Element} el
   * @param {string} pseudo
   */
  function pseudoPaints(el, pseudo) {
    const style = getComputedStyle(el, pseudo);
    if (style.content === "none") return false;
    return style.backgroundImage !== "none" || parse(style.backgroundColor).alpha > TINT_OPACITY;
  }

  /**
   * Whether an element, or the first picture in it, lies at a point.
   * @param {Element} el
   * @param {Box} point
   */
  function liesAt(el, point) {
    if (boxes.overlap(dom.rect(el), point)) return true;
    const picture = dom.find(el, "img, video, canvas, svg");
    return picture !== null && boxes.overlap(dom.rect(picture), point);
  }

  /**
   * @param {Element} el
   * @param {Box} point
   */
  function hasSiblingAt(el, point) {
    for (const step of [dom.before, dom.after]) {
      let sibling = step(el);
      for (let checked = 0; sibling && checked < SIBLINGS_CHECKED; checked++) {
        if (liesAt(sibling, point)) return true;
        sibling = step(sibling);
      }
    }
    return false;
  }

  /**
   * Whether anything else may be painted under an element, as a hero image is under a white headline.
   * @param {Element} el
   */
  function hasBackdrop(el) {
    const { x, y } = boxes.centre(dom.rect(el));
    const point = { left: x, top: y, right: x, bottom: y };
    for (const around of dom.lineage(el)) {
      const style = getComputedStyle(around);
      if (style.backgroundImage !== "none") return true;
      if (pseudoPaints(around, "::before") || pseudoPaints(around, "::after")) return true;
      if (parse(style.backgroundColor).alpha > SOLID_OPACITY) return false;
      if (hasSiblingAt(around, point)) return true;
    }
    return false;
  }

  /**
   * @param {Colour} ink
   * @param {Place} place
   */
  function matchesBackground({ rgb, alpha }, place) {
    const behind = backgroundOf(place);
    return behind !== null && behind.every((channel, i) => Math.abs(rgb[i] - channel) * alpha < SAME_COLOUR);
  }

  /** @param {CSSStyleDeclaration} style */
  const isOutlined = (style) => style.textShadow !== "none" || parseFloat(style.webkitTextStrokeWidth) > 0;

  /**
   * Gradient headlines are transparent text that a background shows through.
   * @param {Element} el
   */
  const showsBackground = (el) => dom.lineage(el).some((around) => getComputedStyle(around).backgroundClip === "text");

  /** @param {Place} place */
  function blendsIn(place) {
    const { el, style } = place;
    if (el instanceof SVGElement) return style.fill === "none" && style.stroke === "none";
    const ink = parse(style.webkitTextFillColor);
    const isTransparent = ink.alpha * place.view.opacity < FAINT_OPACITY;
    if (isTransparent) return !isOutlined(style) && !showsBackground(el);
    return matchesBackground(ink, place) && !isOutlined(style) && !hasBackdrop(el);
  }

  /**
   * Whether an element's own background can be told from what is behind it.
   * @param {Place} place
   */
  function standsOut({ style, outer }) {
    const paint = parse(style.backgroundColor);
    return paint.alpha > FAINT_OPACITY && !(outer && matchesBackground(paint, outer));
  }

  /** @param {number[]} rgb not a grey */
  function hueOf([red, green, blue]) {
    const radians = Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue);
    return ((radians * 180) / Math.PI + 360) % 360;
  }

  /**
   * @param {string} css a computed colour
   * @param {number} leastChroma
   * @returns {string} "" for black and white, which are the colours of plain text
   */
  function nameOf(css, leastChroma) {
    const { rgb, alpha } = parse(css);
    if (alpha < FAINT_OPACITY) return "";
    const brightest = Math.max(...rgb);
    if (brightest - Math.min(...rgb) >= leastChroma) return HUES.find(([, end]) => hueOf(rgb) < end)?.[0] ?? "red";
    const isGrey = alpha < TINT_OPACITY || (brightest > GREYS.from && brightest < GREYS.to);
    return isGrey ? "grey" : "";
  }

  return {
    blendsIn,
    standsOut,
    nameOf: (/** @type {string} */ css) => nameOf(css, LEAST_CHROMA.ink),
    nameOfGround: (/** @type {string} */ css) => nameOf(css, LEAST_CHROMA.ground),
    isVivid: (/** @type {string} */ css) =>
      parse(css).alpha > SOLID_OPACITY && SIGNALS.has(nameOf(css, LEAST_CHROMA.vivid)),
    FAINT_OPACITY,
    SIGNALS,
  };
})();
