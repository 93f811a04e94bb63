// What a small picture with no words looks like, as a hint: "green check", "red dot" or "icon #2".
/* global chars, colours, dom, hints, pseudoText, sight */
/* exported iconLooks */
const iconLooks = (() => {
  const MAX_PX = 32;
  const MAX_PARTS = 8;
  const SHAPE_CHARS = 2000;
  const SHAPES_KEPT = 500;
  const UNNAMED = "icon";
  const GEOMETRY = ["d", "points", "r", "x1", "y1", "x2", "y2", "href", "xlink:href"];

  /**
   * By their name, in the order in which the page first showed them.
   * @type {Map<string, string[]>}
   */
  const shapesByName = new Map();
  let shapeCount = 0;

  /**
   * The one colour of a drawing, where it has only one besides black, white and grey.
   * @param {string[]} paints
   */
  function soleColour(paints) {
    const named = new Set(paints.map(colours.nameOf).filter(Boolean));
    if (named.size > 1) named.delete("grey");
    return named.size === 1 ? [...named][0] : "";
  }

  /** @param {Element} part */
  function paintsOf(part) {
    const { fill, stroke, color } = getComputedStyle(part);
    // The symbol that it uses may paint itself with `currentColor`.
    const isUnpainted = part instanceof SVGUseElement && fill === "rgb(0, 0, 0)" && stroke === "none";
    return isUnpainted ? [color] : [fill, stroke].filter((paint) => !/^(none|url|context)/.test(paint));
  }

  /**
   * @param {Element} svg
   * @returns {IconLook | null}
   */
  function ofDrawing(svg) {
    const isPart = (/** @type {Element} */ el) => el instanceof SVGGeometryElement || el instanceof SVGUseElement;
    const parts = [...dom.descendants(svg).filter(isPart).take(MAX_PARTS)].filter((part) => part.checkVisibility());
    if (!parts.length) return null;
    const shape = parts.flatMap((part) => GEOMETRY.map((name) => dom.attr(part, name))).join();
    return { kind: "icon", shape, colour: soleColour(parts.flatMap(paintsOf)) };
  }

  /**
   * @param {CSSStyleDeclaration} style of an element, or of a box that CSS adds to it
   * @returns {IconLook | null}
   */
  function ofBackground({ maskImage, backgroundColor, backgroundImage, backgroundPosition }) {
    if (maskImage !== "none") return { kind: "icon", shape: maskImage, colour: colours.nameOf(backgroundColor) };
    if (!backgroundImage.includes("url(")) return null;
    return { kind: "picture", shape: backgroundPosition + backgroundImage, colour: "" };
  }

  /**
   * @param {Place} place
   * @param {"::before" | "::after"} pseudo
   * @param {Survey} survey
   * @returns {IconLook | null}
   */
  function ofGenerated(place, pseudo, survey) {
    const style = getComputedStyle(place.el, pseudo);
    const isAbsent = style.content === "none" || style.display === "none" || style.visibility !== "visible";
    if (isAbsent || sight.ofGenerated(style, place)) return null;
    const generated = pseudoText.of(place.el, pseudo, survey);
    if (!generated?.drawn.replaceAll("\u200b", "").trim()) return ofBackground(style);
    if (!pseudoText.isIcon(generated)) return null;
    return { kind: "icon", shape: generated.drawn, colour: colours.nameOf(style.color) };
  }

  /**
   * @param {Place} place
   * @returns {IconLook | null}
   */
  function ofBox(place) {
    const { el, tag, style } = place;
    const { width, height } = dom.rect(el);
    // A cell is as large as its column, whatever it draws.
    const isSmall = Math.max(width, height) <= MAX_PX || (tag === "td" && style.backgroundRepeat === "no-repeat");
    if (!isSmall || sight.ofElement(el, place.view)) return null;
    if (tag === "svg") return ofDrawing(el);
    if (el instanceof HTMLImageElement) return el.src ? { kind: "picture", shape: el.src, colour: "" } : null;
    const background = ofBackground(style);
    if (background || Math.abs(width - height) > 1 || !colours.standsOut(place)) return background;
    return { kind: "dot", shape: style.backgroundColor, colour: colours.nameOf(style.backgroundColor) };
  }

  /**
   * Call it as the walk leaves an element that shows no text.
   * @param {Place} place
   * @param {Survey} survey
   * @returns {IconLook | null} null if it draws no icon
   */
  function of(place, survey) {
    if (!sight.isVisible(place) || place.view.concealed) return null;
    const mayGenerate = place.emptyPseudos < 2 && place.tag !== "svg" && place.tag !== "img";
    const glyph = mayGenerate && (ofGenerated(place, "::before", survey) ?? ofGenerated(place, "::after", survey));
    return glyph || ofBox(place);
  }

  /**
   * Markup often calls different icons the same, or nothing. A number then tells them apart.
   * @param {string} name
   * @param {string} shape
   */
  function numbered(name, shape) {
    const shapes = shapesByName.get(name) ?? [];
    if (!shapes.includes(shape)) {
      if (shapeCount === SHAPES_KEPT) return `${name} #?`;
      shapeCount++;
      shapes.push(shape);
      shapesByName.set(name, shapes);
    }
    const number = shapes.indexOf(shape) + 1;
    return number === 1 && name !== UNNAMED ? name : `${name} #${number}`;
  }

  /**
   * @param {IconLook} look
   * @param {Element[]} els the icon, then the boxes that hold nothing else
   */
  function describe({ kind, shape, colour }, els) {
    // Dots differ only in their shade.
    if (kind === "dot") return numbered(`${colour} dot`.trim(), shape);
    const name = els.map(hints.ofPicture).find(Boolean) ?? UNNAMED;
    return `${colour} ${numbered(name, chars.cut(shape, SHAPE_CHARS))}`.trim();
  }

  return { of, describe };
})();
