// The text that CSS puts before or after an element.
/* global chars, counters */
/* exported pseudoText */
const pseudoText = (() => {
  /** A longer `content` is an embedded picture. */
  const MAX_CONTENT_CHARS = 100_000;
  const STRING = /"(?<string>[^"\\]*(?:\\.[^"\\]*)*)"/.source;
  const COUNTER = /counters?\((?<name>[^,)]+)(?:, "(?<between>[^"]*)")?(?:, (?<style>[\w-]+))?\)/.source;
  /** A string, which may be the argument of `url()`, a counter, a quotation mark, or the slash before alternative text. */
  const TOKEN = new RegExp(`(?<url>url\\()?${STRING}|${COUNTER}|(?<!no-)(?<quote>open|close)-quote|/`, "gs");
  /** Chrome writes only control characters in hexadecimal. */
  const ESCAPE = /\\[\da-f]{1,6} ?|\\(.)/gis;
  /** Such fonts draw a letter, or a word such as "search", as a picture. */
  const ICON_FONT = /^[^,]*(icon|icomoon|awesome|symbols|glyph|dings)/i;
  /** Bullets, bars and the arrowheads of menus, alone. */
  const ORNAMENT = /^[\s|·•‣›‹»«❯❮▸▹▾▿▴▵◂◃\u2500-\u259f]*$/;

  /** @typedef {{drawn: string, alternative?: string, style: CSSStyleDeclaration}} Generated */

  /** @param {string} string */
  const unescaped = (string) => string.replace(ESCAPE, (_, character) => character ?? " ");

  /**
   * @param {CSSStyleDeclaration} style of a pseudo-element
   * @param {(name: string, numbering: string) => string[]} count gives a counter's values there, the outermost first
   * @returns {Generated | null}
   */
  function fromStyle(style, count) {
    const { content } = style;
    if (content === "none" || content === '""' || content.length > MAX_CONTENT_CHARS) return null;
    if (style.display === "none" || style.visibility !== "visible") return null;
    const texts = [""];
    for (const token of content.matchAll(TOKEN)) {
      const { url, string, name, between, style: numbering = "decimal", quote } = token.groups ?? {};
      let text = string === undefined || url ? "" : unescaped(string);
      if (quote && style.quotes !== "none") text = quote === "open" ? "“" : "”";
      if (name) {
        const values = count(name, numbering);
        text = between === undefined ? (values.at(-1) ?? "") : values.join(between);
      }
      if (token[0] === "/") texts.push("");
      texts[texts.length - 1] += text;
    }
    return { drawn: texts[0], alternative: texts[1], style };
  }

  /**
   * @param {Element} el
   * @param {"::before" | "::after"} pseudo
   * @param {Survey} survey
   */
  const of = (el, pseudo, survey) =>
    fromStyle(getComputedStyle(el, pseudo), (name, style) => counters.at({ el, pseudo, name, style }, survey));

  /**
   * As a name takes it: with spaces around it, unless it runs on with the element's own text.
   * @param {Element} el
   * @param {"::before" | "::after"} pseudo
   * @param {Survey} survey
   */
  function inName(el, pseudo, survey) {
    const generated = survey.places.get(el)?.emptyPseudos === 2 ? null : of(el, pseudo, survey);
    if (!generated) return "";
    const { drawn, alternative, style } = generated;
    return style.display === "inline" && alternative === undefined ? drawn : ` ${alternative ?? drawn} `;
  }

  /** @param {Generated} generated */
  const isIcon = ({ drawn, alternative, style }) =>
    alternative === "" || ICON_FONT.test(style.fontFamily) || ORNAMENT.test(chars.clean(drawn));

  /** @param {CSSStyleDeclaration} style of a pseudo-element */
  function hasWords(style) {
    const generated = fromStyle(style, (name) => [name]);
    return generated !== null && !isIcon(generated);
  }

  /**
   * Whether CSS generates a box before or after an element, with text in it or not.
   * @param {Element} el
   */
  const hasBox = (el) => ["::before", "::after"].some((pseudo) => getComputedStyle(el, pseudo).content !== "none");

  return { of, inName, isIcon, hasWords, hasBox };
})();
