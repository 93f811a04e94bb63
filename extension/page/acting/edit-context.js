// Editors that take text through an `EditContext`, as Monaco does. `execCommand` does not reach them, so each edit is
// made here as Chrome makes it: in the context's text first, and then as an event.
/* exported editContexts */
const editContexts = (() => {
  const GRAPHEMES = new Intl.Segmenter();

  /**
   * @param {Element} el
   * @returns {EditContext | null}
   */
  const of = (el) => (el instanceof HTMLElement ? el.editContext : null);

  /**
   * The part of the text that a command replaces.
   * @param {EditContext} context
   * @param {string} command
   */
  function rangeFor({ text, selectionStart, selectionEnd }, command) {
    const start = Math.min(selectionStart, selectionEnd);
    const end = Math.max(selectionStart, selectionEnd);
    if (start !== end || command === "insertText") return { start, end };
    const character = GRAPHEMES.segment(text).containing(command === "delete" ? start - 1 : start);
    return character ? { start: character.index, end: character.index + character.segment.length } : { start, end };
  }

  /**
   * Line breaks and undoing are the page's own job, which `beforeinput` has told it of.
   * @param {StepRun} run
   * @param {EditContext} context
   * @param {string} command as `execCommand` names it
   */
  async function edit(run, context, command, text = "") {
    if (!["insertText", "delete", "forwardDelete"].includes(command)) return;
    const { start, end } = rangeFor(context, command);
    if (start === end && !text) return;
    const caret = start + text.length;
    context.updateText(start, end, text);
    context.updateSelection(caret, caret);
    const init = { text, updateRangeStart: start, updateRangeEnd: end, selectionStart: caret, selectionEnd: caret };
    await run.send(context, new TextUpdateEvent("textupdate", init));
  }

  return { of, edit };
})();
