// How closely a field holds a line that was typed into it.
/* global chars, editing, readback, secrets */
/* exported lineMatch */
const lineMatch = (() => {
  /**
   * Whether a field holds just the line, or holds it once more than before.
   * @param {Element} field
   * @param {TypedLine} line
   * @param {(text: string) => string} shape leaves out what does not count
   */
  function hasGained(field, { text, before }, shape) {
    const wanted = shape(text);
    const held = shape(editing.textOf(field));
    return !wanted || held === wanted || held.split(wanted).length > shape(before).split(wanted).length;
  }

  /**
   * Whether its letters and digits are all there, as a mask or an editor would leave them.
   * @param {Element} field
   * @param {TypedLine} line
   */
  function inEssence(field, line) {
    const held = editing.textOf(field);
    const hasChanged = held !== line.before;
    // An unchanged secret never counts, or the reply would tell whether a guess is in it.
    if (secrets.holds(field)) return hasChanged && readback.holdsAll(field, line.text);
    if (!readback.essence(line.text)) return hasChanged || held === line.text;
    return hasGained(field, line, readback.essence);
  }

  /**
   * @param {Element} field
   * @param {TypedLine} line
   */
  function asTyped(field, line) {
    if (!(field instanceof HTMLInputElement)) return hasGained(field, line, chars.squeeze);
    const isInserted = field.value.length === line.before.length + line.text.length && field.value.includes(line.text);
    return isInserted || field.value === line.text;
  }

  return { inEssence, asTyped };
})();
