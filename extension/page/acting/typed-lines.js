// Whether each line of a `type` step arrived, where a line is what lies between Enters and Tabs. Reading back at the
// end sees only the first field, and not even that once Enter has sent its text.
/* global LeftFields, aim, approach, dom, editContexts, editing, events, glance, lineMatch, readback, secrets */
/* exported TypedLines */

/**
 * @typedef {object} TypedLine
 * @property {string} text as far as it was typed
 * @property {Element} start what had the focus at its first key
 * @property {string} before what that held
 * @property {Element | null} field what took its latest key
 * @property {boolean} hasChanged an `<input>` has held something other than `before`, though it may end the same
 * @property {boolean} isRest it goes on from a box that passed the focus on
 * @property {boolean} worksControl its keys went to something like a menu or a checkbox, and so leave no text
 */

class TypedLines {
  #run;
  #reception;
  #left;
  /** @type {TypedLine | null} */
  #line = null;
  /**
   * The one before the latest Enter or Tab.
   * @type {TypedLine | null}
   */
  #lastLine = null;
  /**
   * What the step's first field made of its last line, if it is an editor and that is not what was typed.
   * @type {{field: Element, held: string} | null}
   */
  #rewritten = null;

  /**
   * @param {StepRun} run
   * @param {Reception} reception
   */
  constructor(run, reception) {
    this.#run = run;
    this.#reception = reception;
    this.#left = new LeftFields(run);
  }

  /** @param {string} character that is about to be typed */
  add(character) {
    const focused = events.keyTarget();
    const field = editing.acceptsTyping(focused) ? focused : null;
    const isRest = Boolean(field && this.#line?.field?.isConnected && this.#line.field !== field);
    if (isRest) this.#checkLine();
    if (!this.#line) {
      this.#checkRewritten();
      const before = field ? editing.textOf(field) : "";
      this.#line = { text: "", start: focused, before, field, hasChanged: false, isRest, worksControl: false };
    }
    this.#line.text += character;
    this.#line.field = field;
    this.#line.hasChanged ||= field instanceof HTMLInputElement && field.value !== this.#line.before;
    this.#left.forget(focused);
  }

  /** @param {string} key the Enter or Tab that is about to be pressed */
  end(key) {
    const line = this.#line;
    this.#reception.requireFirstKeys(line?.text ?? "");
    if (key === "Enter") this.#left.check();
    this.#checkLine(key);
    this.#lastLine = line ?? this.#lastLine;
  }

  /** The next key works a control. It may send the fields, as Enter may. */
  noteControl() {
    this.#left.check();
    if (this.#line) this.#line.worksControl = true;
  }

  /** Once the page has settled. */
  finish() {
    const { firstField } = this.#reception;
    // The step's own note tells what that holds.
    if (firstField && glance.isDrawn(firstField)) this.#left.forget(firstField);
    this.#left.check();
    this.#checkRewritten();
    this.#checkLine();
  }

  /** @param {string} [key] that ends it, if any */
  #checkLine(key) {
    const line = this.#line;
    this.#line = null;
    const { firstField } = this.#reception;
    // Until a field has had one, the keys may be a page's own shortcuts.
    if (!line || line.worksControl || !firstField) return;
    const field = TypedLines.#fieldOf(line);
    // These are only a way in. The step looks on the page for what the first field was given.
    const isReadable = field && !aim.isConcealed(field) && !editContexts.of(field);
    if (!isReadable && field === firstField) return;
    if (isReadable && lineMatch.inEssence(field, line)) this.#checkArrived(field, line, key);
    else this.#tellOfLoss(field, line, key);
  }

  /**
   * The line's last key may have opened its field, or made the page draw it anew.
   * @param {TypedLine} line
   */
  static #fieldOf({ field }) {
    const focused = events.keyTarget();
    return !field?.isConnected && editing.acceptsTyping(focused) ? focused : field;
  }

  /**
   * @param {Element} field
   * @param {TypedLine} line
   * @param {string} [key]
   */
  #checkArrived(field, line, key) {
    if (lineMatch.runsOn(field, line, this.#lastLine)) {
      this.#run.warn(`two lines ran together in ${approach.labelOf(field)}`);
      return;
    }
    const isFirst = field === this.#reception.firstField;
    // Only where the caret was given is the line meant to join other text.
    const mayJoin = field === line.start && (isFirst || field === this.#lastLine?.field);
    const differs = !secrets.holds(field) && !lineMatch.asTyped(field, line, { mayJoin });
    if (isFirst && mayJoin && editing.isEditor(field)) {
      if (differs) this.#rewritten = { field, held: editing.textOf(field) };
      return;
    }
    if (differs) this.#tellOfWording(field, editing.textOf(field));
    this.#left.add(field, key);
  }

  /** Marks that become formatting need no warning while the step's note can quote the editor: until Enter sends it. */
  #checkRewritten() {
    const rewritten = this.#rewritten;
    this.#rewritten = null;
    if (rewritten && !editing.textOf(rewritten.field).trim()) this.#tellOfWording(rewritten.field, rewritten.held);
  }

  /**
   * @param {Element} field
   * @param {string} held
   */
  #tellOfWording(field, held) {
    this.#run.warn(`${approach.labelOf(field)} took its text as ${readback.quoted(field, held)}`);
  }

  /**
   * @param {Element | null} field
   * @param {TypedLine} line
   * @param {string} [key]
   */
  #tellOfLoss(field, { start, isRest }, key) {
    // The boxes of a code may send it and empty themselves at its last digit.
    if (key && field && !isRest && TypedLines.#mustBeWhole(field)) {
      throw readback.notAllArrived(field, field === this.#reception.firstField ? undefined : approach.labelOf(field));
    }
    this.#run.warn(`the text for ${approach.labelOf(start)} may not have arrived`);
  }

  /**
   * Enter or Tab would send on a password or a line that the field has cut short, with no chance to mend it.
   * @param {Element} field
   */
  static #mustBeWhole(field) {
    if (!(field instanceof HTMLInputElement) || dom.focused() !== field) return false;
    return field.value.length === field.maxLength || secrets.holds(field);
  }
}
