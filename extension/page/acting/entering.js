// A page may correct a one-line field at the very Enter that sends it, too late for the value to be read back.
/* global approach, editing, events, readback, secrets */
/* exported entering */
const entering = (() => {
  /**
   * @param {StepRun} run
   * @param {HTMLInputElement} field
   * @param {string} before
   */
  function warnOfChange(run, field, before) {
    // A page may hash a password before it sends it.
    if (field.value === before || secrets.holds(field)) return;
    run.warn(`${approach.labelOf(field)} changed to ${readback.quoted(field, field.value)} at the Enter`);
  }

  /**
   * Give a field its `change` event.
   * @param {StepRun} run
   * @param {HTMLInputElement} field
   */
  function commit(run, field) {
    const before = field.value;
    events.commit(field);
    warnOfChange(run, field, before);
  }

  /**
   * Looks at the field that has the focus as its form is sent, whether the page or the key's default action does that.
   * @template T
   * @param {StepRun} run
   * @param {() => Promise<T>} pressEnter
   */
  function watch(run, pressEnter) {
    const field = events.keyTarget();
    if (!(field instanceof HTMLInputElement) || !editing.isTextField(field) || !field.form) return pressEnter();
    const before = field.value;
    const pressed = new AbortController();
    // A step that is dropped in mid-press never goes on.
    run.lease.hold(() => pressed.abort());
    const options = { capture: true, signal: pressed.signal };
    // A script's `submit()` fires only the second.
    for (const type of ["submit", "formdata"]) {
      EventTarget.prototype.addEventListener.call(field.form, type, () => warnOfChange(run, field, before), options);
    }
    return pressEnter().finally(() => pressed.abort());
  }

  return { commit, watch };
})();
