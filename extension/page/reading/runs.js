// The text of a page as it is rendered, which the walk adds to its survey one text node at a time.
/* global chars, dom, names, ReadingBudget, selected, sight, stowed, undrawn */
/* exported textRuns */
const textRuns = (() => {
  const PRESERVED_SPACE = "\u0001";
  const PRESERVED_BREAK = "\u0002";
  const RUNS_TOLD = 500;
  const NOT_BLANK = /[^ \t\n\r\f]/;
  const COLLAPSIBLE = /[\t\n\r\f]| {2}/;
  /** These mark their text by a role, or are code, where a line through a name only says that it is deprecated. */
  const NEVER_STRUCK = "s, del, [role=deletion], pre, code, [role=code]";

  /**
   * @param {Item[]} items
   * @param {string} text
   */
  function append(items, text) {
    const last = items.length - 1;
    if (typeof items[last] === "string") items[last] += text;
    else items.push(text);
  }

  /**
   * Whether its style strikes an element's text out, as it does a price that no longer holds.
   * @param {Place} place
   */
  function isStruck({ el, style }) {
    // Unlike `text-decoration-line`, it counts the lines that outer elements draw.
    const lines = style.getPropertyValue("-webkit-text-decorations-in-effect");
    return lines.includes("line-through") && !dom.closest(el, NEVER_STRUCK);
  }

  /**
   * The spaces around the text stay outside the marks.
   * @param {Item[]} items
   * @param {string} text
   */
  function appendStruck(items, text) {
    const words = text.trim();
    const start = text.indexOf(words);
    if (start > 0) append(items, text.slice(0, start));
    const last = items.at(-1);
    if (typeof last === "object" && last.role === "deletion" && last.children) append(last.children, words);
    else items.push({ role: "deletion", children: [words] });
    const after = text.slice(start + words.length);
    if (after) append(items, after);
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
    const isLabel = isInHeader && place.textConcealed === "aside" && node.length <= names.LABEL_CHARS;
    return isLabel && !stowed.holdsTableOf(place);
  }

  /**
   * Whether people can see a text. If it is rendered but concealed, the survey notes that.
   * @param {Text} node
   * @param {Place} place
   * @param {Survey} survey
   */
  function isSeen(node, place, survey) {
    if (!sight.isVisible(place)) {
      undrawn.noteHidden(place, survey);
      return false;
    }
    if (place.textConcealed === undefined) place.textConcealed = sight.ofText(node, place);
    if (!place.textConcealed || isColumnLabel(node, place)) return true;
    survey.concealed.set(node, place.textConcealed);
    undrawn.noteHidden(place, survey);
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
   * Code editors indent with no-break spaces, which in other type only space things out.
   * @param {string} text
   * @param {Place} place
   * @param {Survey} survey
   */
  function keepIndent(text, place, survey) {
    const isAtStart = !/[^\cA]/.test(survey.lines[survey.lines.length - 1]);
    if (!isAtStart || !place.style.fontFamily.includes("monospace")) return text;
    return text.replace(/^\u00a0+/, (spaces) => PRESERVED_SPACE.repeat(spaces.length));
  }

  /**
   * @param {Text} node
   * @param {Place} place
   * @param {Survey} survey
   * @param {Range} selection
   */
  const selectedPart = (node, place, survey, selection) =>
    applyWhiteSpace(asShown(selected.partOf(selection, node), place, survey), place);

  /**
   * @param {Text} node
   * @param {Place} place
   * @param {Survey} survey
   */
  function add(node, place, survey) {
    const stored = node.data;
    if (!stored || stored === "\u200b") return; // which alone only props a line up
    const hasWords = NOT_BLANK.test(stored);
    if (hasWords && !isSeen(node, place, survey)) return;
    let text = hasWords ? asShown(stored, place, survey) : stored;
    if (text !== stored) survey.rewritten.set(node, text);
    const isIndented = text[0] === " " && isAtLineStart(survey);
    if (isIndented || COLLAPSIBLE.test(text)) text = applyWhiteSpace(text, place);
    if (text[0] === "\u00a0") text = keepIndent(text, place, survey);
    text = survey.budget.take(text, ReadingBudget.CHARS_KEPT_FROM_TEXT);

    const shown = survey.selection ? selectedPart(node, place, survey, survey.selection) : text;
    if (hasWords && isStruck(place)) {
      appendStruck(place.items, shown);
      survey.struck.set(node, place);
    } else {
      append(place.items, shown);
    }
    survey.runs.push({ text, node, place, line: survey.line });
    // A button that turns from "Follow" to "Following" leaves its row the same item.
    if (hasWords && place.control?.node?.role !== "button") extendLine(text, survey);
  }

  /**
   * Count text that is in no text node, and let a target find it.
   * @param {string} text
   * @param {Place} place
   * @param {Survey} survey
   */
  function takeGenerated(text, place, survey) {
    const taken = survey.budget.take(text, ReadingBudget.CHARS_KEPT_FROM_TEXT);
    survey.runs.push({ text: taken, node: null, place, line: survey.line });
    return taken;
  }

  /**
   * Keep an element's content back until the walk leaves it, to put something else in its place.
   * @param {Place} place
   * @param {Survey} survey
   * @param {(items: Item[], text: string) => Item[]} replace is given the content, and the start of its text
   */
  function hold(place, survey, replace) {
    const { items: outer, onLeave } = place;
    const firstRun = survey.runs.length;
    /** @type {Item[]} */
    const held = [];
    place.items = held;
    place.onLeave = () => {
      const runs = survey.runs.slice(firstRun, firstRun + RUNS_TOLD);
      for (const item of replace(held, runs.map((run) => run.text).join(""))) {
        if (typeof item === "string") append(outer, item);
        else outer.push(item);
      }
      onLeave?.();
    };
  }

  return { add, append, takeGenerated, hold, separate, extendLine, isAtLineStart, isStruck, PRESERVED_BREAK };
})();
