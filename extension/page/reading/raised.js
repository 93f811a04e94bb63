// Raised and lowered text, which would otherwise run on with its neighbour and make $19.99 read as $1999.
/* global dom, textRuns */
/* exported raised */
const raised = (() => {
  const BY_TAG = new Map([
    ["sup", "^"],
    ["sub", "_"],
  ]);
  const BY_ALIGNMENT = new Map([
    ["super", "^"],
    ["sub", "_"],
  ]);
  const SMALLER = 0.9;
  const WORD = /\p{L}{3}/u;
  /** Less than this share of the font's size only lines text up with an icon. */
  const LEAST_SHIFT = 0.2;
  /** Brackets, as around a citation, mark the boundary already. */
  const NEEDS_MARKS = /^[\s\p{Cc}]*[^\s\p{Cc}[(]/u;

  /**
   * How far above the baseline its style puts it, in font sizes.
   * @param {CSSStyleDeclaration} style
   * @param {string} alignment
   */
  function shiftOf(style, alignment) {
    if (alignment.endsWith("top")) return 1;
    const size = parseFloat(style.fontSize);
    const aligned = (parseFloat(alignment) || 0) / (alignment.endsWith("%") ? 100 : size);
    return aligned - (style.position === "relative" ? (parseFloat(style.top) || 0) / size : 0);
  }

  /**
   * @param {Element} el
   * @param {CSSStyleDeclaration} style
   */
  function signInDrawing(el, style) {
    const isLifted =
      parseFloat(dom.attr(el, "dy") ?? "") < 0 && dom.attr(el, "x") === null && el.previousSibling instanceof Text;
    return BY_ALIGNMENT.get(style.baselineShift) ?? (isLifted ? "^" : "");
  }

  /**
   * @param {Place} place
   * @returns {string} "^", "_" or ""
   */
  function signOf({ el, tag, style, display, outer, view }) {
    if (!display.startsWith("inline") || !outer) return "";
    if (tag === "tspan") return signInDrawing(el, style);
    const alignment = style.verticalAlign;
    const isSmaller = () => parseFloat(style.fontSize) < SMALLER * parseFloat(outer.style.fontSize);
    // A link or a label in words at full size is only being lined up with an icon.
    const isLinkOrLabel = () => (tag === "a" || dom.find(el, "a, img, svg") !== null) && WORD.test(el.textContent);
    const isLinedUp = () => isLinkOrLabel() && !isSmaller();
    const sign = BY_TAG.get(tag) ?? BY_ALIGNMENT.get(alignment);
    if (sign) return BY_TAG.has(tag) || !isLinedUp() ? sign : "";
    const isInPlace = alignment === "middle" || (alignment === "baseline" && view === outer.view);
    if (isInPlace || display !== "inline" || dom.find(el, "*")) return "";
    const shift = shiftOf(style, alignment);
    if (!isSmaller() || Math.abs(shift) < LEAST_SHIFT) return "";
    return shift > 0 ? "^" : "_";
  }

  /**
   * Have an element's text written as `^{6}` or `_{2}`, if it is raised or lowered.
   * @param {Place} place
   * @param {Survey} survey
   */
  function mark(place, survey) {
    const sign = signOf(place);
    if (!sign) return;
    textRuns.hold(place, survey, (items, text) => (NEEDS_MARKS.test(text) ? [`${sign}{`, ...items, "}"] : items));
  }

  return { mark, signOf };
})();
