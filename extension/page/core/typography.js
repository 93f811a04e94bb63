// Marks that pages set finely and clients type plainly, as ’ and ', which must match. The worker loads this file too.
/* exported typography */
const typography = (() => {
  /**
   * The plain spelling, and a pattern for all spellings.
   * @type {Record<string, string>}
   */
  const MARKS = {
    "'": "['‘’‚‛′ʼ‹›]",
    '"': '["“”„‟″«»]',
    "-": "[-\\u2010-\\u2015\\u2212]",
    "...": "(?:…|\\.\\.\\.)",
    " ": "\\s+",
  };
  const PLAIN = /^[ -~]*$/;
  const REPLACEMENTS = Object.entries(MARKS).map(([plain, any]) => ({ plain, any: new RegExp(any, "g") }));

  /** @param {string} text */
  function plainly(text) {
    if (PLAIN.test(text)) return text;
    return REPLACEMENTS.reduce((rest, { plain, any }) => rest.replace(any, plain), text);
  }

  /**
   * A pattern for a text in any of its spellings, for where the page's text must keep its offsets.
   * @param {string} text
   * @param {string} [between] a pattern for what may stand between its characters
   */
  function patternOf(text, between = "") {
    const pieces = plainly(text).match(/\.\.\.| +|./gsu) ?? [];
    const escaped = (/** @type {string} */ piece) => piece.replace(/[$()*+.?[\\\]^{|}]/, "\\$&");
    return pieces.map((piece) => MARKS[piece.trim() || " "] ?? escaped(piece)).join(between);
  }

  /**
   * Without a reading's marks for raised and lowered text, so that "H2O" is "H_{2}O".
   * @param {string} text
   */
  const onOneLevel = (text) => text.replace(/[_^]\{([^{}]{0,200})\}/g, "$1");

  /**
   * Without those for struck-out text too.
   * @param {string} text
   */
  const unmarked = (text) => onOneLevel(text).replace(/~~(.+?)~~/g, "$1");

  /**
   * The words before a final "…", with which a client gives only the start of a text. Else "".
   * @param {string} text
   */
  const startOf = (text) => (text.endsWith("…") ? text.slice(0, -1).trim() : "");

  return { plainly, onOneLevel, unmarked, startOf, patternOf };
})();

// A classic script cannot export, and this is how the worker's module gets it.
globalThis.bmcpTypography = typography;
