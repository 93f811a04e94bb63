// Text that its style strikes out, as a price that no longer holds or a task that is done. Markup does it by a role.
/* global dom, textRuns */
/* exported struck */
const struck = (() => {
  /** These mark their text themselves, or are code, where a line through a name only says that it is deprecated. */
  const EXEMPT = "s, del, [role=deletion], pre, code, [role=code]";

  /** @param {Place} place */
  function applies({ el, style }) {
    // Unlike `text-decoration-line`, it counts the lines that outer elements draw.
    const lines = style.getPropertyValue("-webkit-text-decorations-in-effect");
    return lines.includes("line-through") && !dom.closest(el, EXEMPT);
  }

  /**
   * The spaces around the text stay outside the marks.
   * @param {Item[]} items
   * @param {string} text
   */
  function append(items, text) {
    const words = text.trim();
    const start = text.indexOf(words);
    if (start > 0) textRuns.append(items, text.slice(0, start));
    const last = items.at(-1);
    if (typeof last === "object" && last.role === "deletion" && last.children) textRuns.append(last.children, words);
    else items.push({ role: "deletion", children: [words] });
    const after = text.slice(start + words.length);
    if (after) textRuns.append(items, after);
  }

  return { applies, append };
})();
