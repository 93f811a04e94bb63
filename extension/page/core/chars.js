// Characters that people cannot see, but that a model would read.
/* global secrets */
/* exported chars */
const chars = (() => {
  const PLAIN = /^[\t\n\r -~\u00a1-\u00ac\u00ae-\u02ff\u2010-\u2027]*$/;
  // Controls, soft hyphens and the private glyphs of icon fonts say nothing, and are dropped without a notice.
  const NOISE = /[^\P{Cc}\t\n\r]|[\u00ad\p{Co}]/gu;
  const MEANINGFUL = [
    /\u{1f3f4}[\u{e0061}-\u{e007a}]{5}\u{e007f}/u, // the flags of England, Scotland and Wales
    /(?<=\p{Extended_Pictographic}[\ufe0f\p{Emoji_Modifier}]?)\u200d(?=\p{Extended_Pictographic})/u,
    /(?<=[\u0600-\u0dff\u1000-\u109f\u1780-\u18af])[\u200c\u200d]/u, // scripts that spell with joiners
    /(?<=[\p{Emoji}\p{Ideographic}])[\ufe0e\ufe0f]/u,
  ];
  const INVISIBLE = new RegExp(
    `(${MEANINGFUL.map((kind) => kind.source).join("|")})|\\p{Default_Ignorable_Code_Point}`,
    "gu",
  );

  /**
   * @param {string} text
   * @param {() => void} [onHidden] called once if invisible characters were removed
   */
  function clean(text, onHidden) {
    if (PLAIN.test(text)) return text;
    const seen = text
      .toWellFormed()
      .replace(NOISE, "")
      .replace(/[\u2028\u2029]/g, " ");
    const kept = seen.replace(INVISIBLE, "$1");
    if (kept.length !== seen.length) onHidden?.();
    return kept;
  }

  /**
   * @param {string} text
   * @param {string} transform a computed `text-transform`
   */
  function transformed(text, transform) {
    if (transform === "uppercase") return text.toUpperCase();
    if (transform === "lowercase") return text.toLowerCase();
    return transform === "capitalize" ? text.replace(/(?<![\p{L}\p{N}'’])\p{L}/gu, (c) => c.toUpperCase()) : text;
  }

  /**
   * The one way to shorten page text. It never cuts through a secret, whose start the worker could not then mask.
   * @param {string} text
   * @param {number} length
   */
  function cut(text, length) {
    if (text.length <= length) return text;
    let end = length - 1;
    for (let start = secrets.startAround(text, end); start >= 0; start = secrets.startAround(text, end)) end = start;
    return `${text.slice(0, end).replace(/\p{Cs}$/u, "")}…`;
  }

  return {
    clean,
    transformed,
    /**
     * On one line, with single spaces.
     * @param {string} text
     */
    squeeze: (text) => text.replace(/[ \t\n\r\f]+/g, " ").trim(),
    /**
     * The same for a model's text, in which control characters stand for the spaces and breaks that a page preserves.
     * @param {string} text
     */
    flatten: (text) => text.replace(/[ \p{Cc}]+/gu, " ").trim(),
    cut,
  };
})();
