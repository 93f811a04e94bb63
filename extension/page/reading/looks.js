// What a small picture with no words looks like, as a hint: "green check", "red dot" or "icon #2".
/* global blanks, chars, colours, dom, hints, pseudoText, sight */
/* exported iconLooks */
const iconLooks = (() => {
  const MAX_PX = 32;
  const MAX_PARTS = 8;
  const SHAPE_CHARS = 2000;
  const SHAPES_KEPT = 500;
  const GEOMETRY = ["d", "points", "r", "x1", "y1", "x2", "y2", "href", "xlink:href"];

  /**
   * By their colour and name, in the order in which the page first showed them.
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
    return isUnpainted ? [color] : [fill, stroke];
  }

  /**
   * @param {Element} svg
   * @returns {IconLook | null}
   */
  function ofDrawing(svg) {
    const isPart = (/** @type {Element} */ el) => el instanceof SVGGeometryElement || el instanceof SVGUseElement;
    const parts = [...dom.descendants(svg).filter(isPart).take(MAX_PARTS)].filter((part) => part.checkVisibility());
    if (!parts.length) return null;
    const geometry = parts.flatMap((part) => GEOMETRY.map((name) => dom.attr(part, name)));
    const paints = parts.flatMap(paintsOf);
    const colour = soleColour(paints.filter((paint) => !/^(none|url|context)/.test(paint)));
    return { kind: "icon", shape: `${paints} ${geometry}`, colour };
  }

  /**
   * @param {CSSStyleDeclaration} style of an element, or of a box that CSS adds to it
   * @returns {IconLook | null}
   */
  function ofBackground({ maskImage, backgroundColor, backgroundImage, backgroundPosition }) {
    if (maskImage !== "none") {
      return { kind: "icon", shape: backgroundColor + maskImage, colour: colours.nameOf(backgroundColor) };
    }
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
    // A full star and an empty one may be the same character in two weights.
    const shape = [generated.drawn, style.color, style.opacity, style.fontWeight, style.fontFamily].join();
    return { kind: "icon", shape, colour: colours.nameOf(style.color) };
  }

  /**
   * @param {HTMLImageElement} image
   * @returns {IconLook | null}
   */
  function ofImage(image) {
    // Mail lays itself out with one stretched pixel.
    const isSpacer = image.naturalWidth === 1 || dom.attr(image, "alt") === "";
    return image.src && !isSpacer ? { kind: "picture", shape: image.src, colour: "" } : null;
  }

  /**
   * A bar is as wide as it is high at one point on its track.
   * @param {Place} place
   * @param {DOMRect} rect
   */
  function isDot(place, { width, height }) {
    const { outer } = place;
    if (Math.abs(width - height) > 1 || !colours.standsOut(place)) return false;
    if (!outer || !colours.standsOut(outer)) return true;
    const track = dom.rect(outer.el);
    return Math.abs(track.height - height) > 1 || track.width <= width + 1;
  }

  /**
   * @param {Place} place
   * @returns {IconLook | null}
   */
  function ofBox(place) {
    const { el, tag, style } = place;
    const rect = dom.rect(el);
    // A cell is as large as its column and its row, whatever it draws.
    const holdsOne = tag === "td" && rect.height <= 2 * MAX_PX && style.backgroundRepeat === "no-repeat";
    const isSmall = holdsOne || Math.max(rect.width, rect.height) <= MAX_PX;
    if (!isSmall || sight.ofElement(el, place.view)) return null;
    if (tag === "svg") return ofDrawing(el);
    if (el instanceof HTMLImageElement) return ofImage(el);
    const background = ofBackground(style);
    if (background || !isDot(place, rect)) return background;
    return { kind: "dot", shape: style.backgroundColor, colour: colours.nameOf(style.backgroundColor) };
  }

  /**
   * Call it as the walk leaves an element that shows no text.
   * @param {Place} place
   * @param {Survey} survey
   * @returns {IconLook | null} null if it draws no icon
   */
  function of(place, survey) {
    if (!sight.isVisible(place) || place.view.concealed || blanks.isSkeleton(place)) return null;
    const mayGenerate = place.emptyPseudos < 2 && place.tag !== "svg" && place.tag !== "img";
    const glyph = mayGenerate && (ofGenerated(place, "::before", survey) ?? ofGenerated(place, "::after", survey));
    const look = glyph || ofBox(place);
    return look && { ...look, shape: `${place.view.opacity} ${look.shape}` };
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
    return number === 1 ? name : `${name} #${number}`;
  }

  /**
   * @param {IconLook} look
   * @param {Element[]} els the icon, then the boxes that hold nothing else
   */
  function describe({ kind, shape, colour }, els) {
    const name = kind === "dot" ? "dot" : (els.map(hints.ofPicture).find(Boolean) ?? "icon");
    return numbered(`${colour} ${name}`.trim(), chars.cut(shape, SHAPE_CHARS));
  }

  return { of, describe };
})();
