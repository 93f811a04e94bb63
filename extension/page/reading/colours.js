// Whether text has the colour of what is behind it.
/* global dom, sight */
/* exported colours */
const colours = (() => {
  const SAME_COLOUR = 16; // per channel, of 255

  /** @type {Map<string, number[]>} */
  const parsed = new Map();
  /** @type {OffscreenCanvasRenderingContext2D | null} */
  let palette = null;

  /**
   * Red, green, blue and alpha (0 to 1) of a computed colour in any colour space.
   * @param {string} colour
   */
  function rgba(colour) {
    let known = parsed.get(colour);
    if (known) return known;
    if (colour.startsWith("rgb")) {
      const [r, g, b, a = 1] = (colour.match(/[\d.]+/g) ?? []).map(Number);
      known = [r, g, b, a];
    } else {
      palette ??= /** @type {OffscreenCanvasRenderingContext2D} */ (
        new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })
      );
      palette.clearRect(0, 0, 1, 1);
      palette.fillStyle = colour;
      palette.fillRect(0, 0, 1, 1);
      const [r, g, b, a] = palette.getImageData(0, 0, 1, 1).data;
      known = [r, g, b, a / 255];
    }
    if (parsed.size < 1000) parsed.set(colour, known);
    return known;
  }

  /** White, unless the page's light text says that something else is behind it. */
  const canvasColour = () =>
    rgba(getComputedStyle(document.body ?? document.documentElement).color)[1] > 160 ? null : [255, 255, 255];

  /**
   * The flat colour behind an element, or null if a picture or the unknown is there.
   * @param {Place} place
   * @returns {number[] | null}
   */
  function backgroundOf(place) {
    const pending = [];
    /** @type {Place | null} */
    let at = place;
    for (; at && at.background === undefined; at = at.outer) pending.push(at);
    let behind = at ? (at.background ?? null) : canvasColour();
    for (let inner; (inner = pending.pop()); inner.background = behind) {
      const own = rgba(inner.style.backgroundColor);
      if (own[3] > 0.95) behind = own.slice(0, 3);
      else if (own[3] > 0 && behind) behind = behind.map((under, i) => own[i] * own[3] + under * (1 - own[3]));
    }
    return behind;
  }

  /**
   * Whether anything else may be painted under text, such as a hero image.
   * @param {Element} el
   * @param {DOMRect} rect
   */
  function hasBackdrop(el, rect) {
    const paints = (/** @type {CSSStyleDeclaration} */ style) =>
      style.backgroundImage !== "none" || rgba(style.backgroundColor)[3] > 0.3;
    const [x, y] = [rect.left + rect.width / 2, rect.top + rect.height / 2];
    const centre = { left: x, top: y, right: x, bottom: y };
    for (const around of dom.lineage(el)) {
      const style = getComputedStyle(around);
      if (style.backgroundImage !== "none") return true;
      const pseudos = ["::before", "::after"].map((name) => getComputedStyle(around, name));
      if (pseudos.some((pseudo) => pseudo.content !== "none" && paints(pseudo))) return true;
      if (rgba(style.backgroundColor)[3] > 0.95) return false;
      for (const step of [dom.before, dom.after]) {
        for (let other = step(around), n = 0; other && n < 8; other = step(other), n++) {
          const media = dom.find(other, "img, video, canvas, svg");
          if (sight.overlaps(dom.rect(other), centre) || (media && sight.overlaps(dom.rect(media), centre))) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** @param {Place} place */
  function blendsIn(place) {
    const { el, style } = place;
    if (el instanceof SVGElement) return style.fill === "none" && style.stroke === "none";
    const ink = rgba(style.webkitTextFillColor);
    const clear = ink[3] * place.view.opacity < sight.FAINT_OPACITY;
    const behind = clear ? null : backgroundOf(place);
    if (!clear && !behind?.every((under, i) => Math.abs(ink[i] - under) * ink[3] < SAME_COLOUR)) return false;
    if (style.textShadow !== "none" || parseFloat(style.webkitTextStrokeWidth) > 0) return false;
    if (clear) return !dom.lineage(el).some((around) => getComputedStyle(around).backgroundClip === "text");
    return !hasBackdrop(el, dom.rect(el));
  }

  return { blendsIn };
})();
