// The text that CSS puts before or after an element.
/* exported pseudoText */
const pseudoText = (() => {
  /** A longer `content` is an embedded picture. */
  const MAX_CONTENT_CHARS = 100_000;
  /** A string, which may be the argument of `url()`, or the slash before alternative text. */
  const TOKEN = /(?<url>url\()?"(?<string>[^"\\]*(?:\\.[^"\\]*)*)"|\//gs;
  /** Chrome writes only control characters in hexadecimal. */
  const ESCAPE = /\\[\da-f]{1,6} ?|\\(.)/gis;

  /** @param {string} string */
  const unescaped = (string) => string.replace(ESCAPE, (_, character) => character ?? " ");

  /**
   * @param {Element} el
   * @param {"::before" | "::after"} pseudo
   * @returns {string} with spaces around it, unless it runs on with the element's own text
   */
  function of(el, pseudo) {
    const style = getComputedStyle(el, pseudo);
    const { content } = style;
    if (content.length > MAX_CONTENT_CHARS || !content.includes('"')) return "";
    if (style.display === "none" || style.visibility !== "visible") return "";
    let text = "";
    let isAlternative = false;
    for (const token of content.matchAll(TOKEN)) {
      const { url, string } = token.groups ?? {};
      if (string === undefined) {
        text = "";
        isAlternative = true;
      } else if (!url) {
        text += unescaped(string);
      }
    }
    return style.display === "inline" && !isAlternative ? text : ` ${text} `;
  }

  return { of };
})();
