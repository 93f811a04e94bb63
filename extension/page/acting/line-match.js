// How closely a field holds a line that was typed into it.
/* global chars, editing, readback, secrets */
/* exported lineMatch */
const lineMatch = (() => {
  /** The "1. " that an editor turns into a list. */
  const LIST_NUMBER = /^\s*\d+[.)]\s/;

  /**
   * Whether a field holds just the line, or holds it once more than before.
   * @param {Element} field
   * @param {{text: string, before: string}} line
   * @param {(text: string) => string} shape leaves out what does not count
   */
  function hasGained(field, { text, before }, shape) {
    const wanted = shape(text);
    const held = shape(editing.textOf(field));
    return !wanted || held === wanted || held.split(wanted).length > shape(before).split(wanted).length;
  }

  /**
   * Whether a field holds just the line, or the line and all that it held before.
   * @param {Element} field
   * @param {TypedLine} line
   * @param {(text: string) => string} [shape]
   */
  function isInserted(field, line, shape = String) {
    const [held, before, text] = [editing.textOf(field), line.before, line.text].map(shape);
    return held === text || (held.length === before.length + text.length && held.includes(text));
  }

  /**
   * Whether its letters and digits are all there, as a mask or an editor would leave them.
   * @param {Element} field
   * @param {TypedLine} line
   */
  function inEssence(field, line) {
    const { text, before } = line;
    const held = editing.textOf(field);
    const hasChanged = line.hasChanged || held !== before;
    // A secret that the keys did not touch never counts, or the reply would tell whether a guess is right.
    if (secrets.holds(field)) return hasChanged && isInserted(field, line, (part) => readback.asSecret(field, part));
    if (!readback.essence(text)) return hasChanged || held === text;
    const words = editing.isEditor(field) ? text.replace(LIST_NUMBER, "") : text;
    return hasGained(field, { text: words, before }, readback.essence) || readback.isReformatted(text, held);
  }

  /**
   * A field for digits makes 15 of 1.5.
   * @param {Element} field
   * @param {TypedLine} line
   * @param {{mayJoin: boolean}} other whether the field may hold other text too
   */
  function asTyped(field, line, { mayJoin }) {
    if (field instanceof HTMLInputElement) return mayJoin ? isInserted(field, line) : field.value === line.text;
    if (mayJoin) return hasGained(field, line, chars.squeeze);
    return chars.squeeze(editing.textOf(field)) === chars.squeeze(line.text);
  }

  /**
   * A field may keep the focus at a Tab, or be slow to empty after an Enter.
   * @param {Element} field
   * @param {TypedLine} line
   * @param {TypedLine | null} lastLine
   */
  function runsOn(field, { text, before }, lastLine) {
    if (lastLine?.field !== field) return false;
    const joined = lastLine.text + text;
    return editing.textOf(field).includes(joined) && !before.includes(joined);
  }

  return { inEssence, asTyped, runsOn };
})();
