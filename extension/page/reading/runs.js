// The text of a page as it is rendered, which the walk adds to its survey one text node at a time.
/* global chars, names, ReadingBudget, sight */
/* exported textRuns */
const textRuns = (() => {
  const PRESERVED_SPACE = "\u0001";
  const PRESERVED_BREAK = "\u0002";
  const NOT_BLANK = /[^ \t\n\r\f]/;
  const COLLAPSIBLE = /[\t\n\r\f]| {2}/;

  /**
   * @param {Item[]} items
   * @param {string} text
   */
  function append(items, text) {
    const last = items.length - 1;
    if (typeof items[last] === "string") items[last] += text;
    else items.push(text);
  }

  /** @param {Survey} survey */
  const isAtLineStart = ({ lines }) => lines[lines.length - 1] === "";

  /**
   * Add to the text that tells rows apart.
   * @param {string} text
   * @param {Survey} survey
   */
  function extendLine(text, { lines }) {
    lines[lines.length - 1] += text;
  }

  /**
   * End the text that flows together.
   * @param {Item[]} items
   * @param {string} separator
   * @param {Survey} survey
   */
  function separate(items, separator, survey) {
    append(items, separator);
    survey.line++;
    if (!isAtLineStart(survey)) survey.lines.push("");
  }

  /**
   * Tables give a column of icons or checkboxes a heading that only screen readers get.
   * @param {Text} node
   * @param {Place} place
   */
  function isColumnLabel(node, place) {
    const isInHeader = place.tag === "th" || place.outer?.tag === "th";
    return isInHeader && place.textConcealed === "aside" && node.length <= names.LABEL_CHARS;
  }

  /**
   * Whether people can see a text. If it is rendered but concealed, the survey notes that.
   * @param {Text} node
   * @param {Place} place
   * @param {Survey} survey
   */
  function isSeen(node, place, survey) {
    if (!sight.isVisible(place)) return false;
    if (place.textConcealed === undefined) place.textConcealed = sight.ofText(node, place);
    if (!place.textConcealed || isColumnLabel(node, place)) return true;
    survey.concealed.set(node, place.textConcealed);
    return false;
  }

  /**
   * @param {string} stored
   * @param {Place} place
   * @param {Survey} survey
   */
  function asShown(stored, place, survey) {
    const fitted = survey.budget.fit(stored, ReadingBudget.CHARS_KEPT_FROM_TEXT);
    const cleaned = chars.clean(fitted, () => {
      survey.smuggled++;
    });
    place.transform ??= place.style.textTransform;
    return chars.transformed(cleaned, place.transform);
  }

  /**
   * Collapse white space, or mark it as preserved, as the element's style says.
   * @param {string} text
   * @param {Place} place
   */
  function applyWhiteSpace(text, place) {
    place.collapse ??= place.style.whiteSpaceCollapse;
    if (place.collapse === "collapse") return text.replace(/[ \t\n\r\f]+/g, " ");
    if (place.collapse === "preserve-breaks") return text.replace(/[ \t\r\f]+/g, " ").replaceAll("\n", PRESERVED_BREAK);
    const spaced = text.replace(/^ +| {2,}/gm, (spaces) => PRESERVED_SPACE.repeat(spaces.length));
    return spaced.replace(/\r?\n/g, PRESERVED_BREAK);
  }

  /**
   * @param {Text} node
   * @param {Place} place
   * @param {Survey} survey
   */
  function add(node, place, survey) {
    const stored = node.data;
    if (!stored) return;
    const hasWords = NOT_BLANK.test(stored);
    if (hasWords && !isSeen(node, place, survey)) return;
    let text = hasWords ? asShown(stored, place, survey) : stored;
    if (text !== stored) survey.rewritten.set(node, text);
    const isIndented = text[0] === " " && isAtLineStart(survey);
    if (isIndented || COLLAPSIBLE.test(text)) text = applyWhiteSpace(text, place);
    text = survey.budget.take(text, ReadingBudget.CHARS_KEPT_FROM_TEXT);

    append(place.items, text);
    survey.runs.push({ text, node, place, line: survey.line });
    // A button that turns from "Follow" to "Following" leaves its row the same item.
    if (hasWords && place.control?.node?.role !== "button") extendLine(text, survey);
  }

  return { add, separate, extendLine, isAtLineStart, PRESERVED_BREAK };
})();
