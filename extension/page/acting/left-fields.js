// The fields that a `type` step has finished a line in. A page may still change one, as when it checks a field that
// is left, or closes a cell's editor without keeping its text.
/* global approach, chars, dom, editing, glance, readback, secrets */
/* exported LeftFields */

/**
 * @typedef {object} LeftField
 * @property {string} held as its line ended
 * @property {Element[]} lineage at that time
 * @property {boolean} mayBeSent a key that sends has been pressed since
 * @property {boolean} closesCell that key was its own Enter, in a cell that should go on to show the text
 */

class LeftFields {
  #run;
  /** @type {Map<Element, LeftField>} */
  #fields = new Map();
  /** @type {Element | null} */
  #latest = null;

  /** @param {StepRun} run */
  constructor(run) {
    this.#run = run;
  }

  /**
   * @param {Element} field
   * @param {string} [key] that ends its line
   */
  add(field, key) {
    const mayBeSent = key === "Enter";
    const closesCell = mayBeSent && Boolean(dom.closest(field, "td, [role=gridcell]"));
    this.#fields.set(field, { held: editing.textOf(field), lineage: dom.lineage(field), mayBeSent, closesCell });
    this.#latest = field;
  }

  /** @param {Element} field */
  forget(field) {
    this.#fields.delete(field);
  }

  /** Warns once of each that has changed. For the step's end, and before a key that may send them. */
  check() {
    // A page that has sent some fields empties or removes the last of them too.
    const looksSent = !this.#latest || !glance.isDrawn(this.#latest) || !editing.textOf(this.#latest).trim();
    for (const [field, left] of this.#fields) {
      const isSent = left.mayBeSent && looksSent;
      const warning = glance.isDrawn(field)
        ? LeftFields.#changeInOpen(field, left, isSent)
        : LeftFields.#changeInClosed(field, left, isSent);
      Object.assign(left, { mayBeSent: true, closesCell: false });
      if (!warning) continue;
      this.#run.warn(warning);
      this.forget(field);
    }
  }

  /**
   * @param {Element} field
   * @param {LeftField} left
   * @param {boolean} isSent
   */
  static #changeInOpen(field, { held }, isSent) {
    const now = editing.textOf(field);
    // Where there is room for lines, the Enter or Tab has itself added space.
    const isSame = field instanceof HTMLInputElement ? now === held : chars.squeeze(now) === chars.squeeze(held);
    if (isSame || (isSent && !now.trim())) return "";
    const change = now ? `then changed to ${readback.quoted(field, now)}` : "was then emptied";
    return `${approach.labelOf(field)} ${change}`;
  }

  /**
   * @param {Element} field
   * @param {LeftField} left
   * @param {boolean} isSent
   */
  static #changeInClosed(field, { held, lineage, closesCell }, isSent) {
    if ((isSent && !closesCell) || secrets.holds(field)) return "";
    const around = lineage.find(glance.isDrawn);
    const text = chars.squeeze(held);
    const isIt = (/** @type {string} */ shown) => shown === text || readback.isReformatted(text, shown);
    if (around instanceof HTMLElement && LeftFields.#textsIn(around).map(chars.squeeze).some(isIt)) return "";
    return `the field that held ${readback.quoted(field, text)} has closed, and that does not show in its place`;
  }

  /**
   * Its whole text, each of its lines and cells, and what its fields hold.
   * @param {HTMLElement} box
   */
  static #textsIn(box) {
    const fields = [...Element.prototype.querySelectorAll.call(box, "input, textarea")].filter(glance.isDrawn);
    const { innerText } = box;
    return [innerText, ...innerText.split(/[\t\n]/), ...fields.map(editing.textOf)];
  }
}
