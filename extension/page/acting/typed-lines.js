// Whether each line of a `type` step arrived, where a line is what lies between Enters and Tabs. Reading back at the
// end sees only the first field, and not even that once Enter has sent its text.
/* global aim, approach, chars, dom, editContexts, editing, events, glance, lineMatch, readback, secrets */
/* exported TypedLines */

/**
 * @typedef {object} TypedLine
 * @property {string} text as far as it was typed
 * @property {Element} place what had the focus at its first key
 * @property {string} before what that held
 * @property {Element | null} field what took its latest key
 * @property {boolean} [isExcused]
 */

class TypedLines {
  /** An editor makes a list of it. */
  static #LIST_NUMBER = /^\s*\d+[.)]\s/;

  #run;
  #reception;
  /** @type {TypedLine | null} */
  #line = null;
  /** The text before the latest Enter or Tab. */
  #previous = "";
  /**
   * What each field held as its line ended. A page may still change that, as when it checks a field that is left.
   * @type {Map<Element, {held: string, maySend: boolean}>}
   */
  #ended = new Map();
  /**
   * What the step's own editor made of its last line, if that is not what was typed.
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
  }

  /** @param {string} character that is about to be typed */
  add(character) {
    const place = events.keyTarget();
    const field = editing.isOpen(place) ? place : null;
    // Boxes for a code each hold a part.
    if (field && this.#line?.field?.isConnected && this.#line.field !== field) this.#checkLine();
    if (!this.#line) this.#checkRewritten();
    this.#line ??= { text: "", place, before: field ? editing.textOf(field) : "", field };
    this.#line.text += character;
    this.#line.field = field;
    this.#ended.delete(place);
  }

  /** @param {string} key the Enter or Tab that is about to be pressed */
  end(key) {
    const text = this.#line?.text ?? "";
    this.#reception.requireFirstKeys(text);
    if (key === "Enter") this.#checkEnded();
    this.#checkLine(key);
    this.#previous = text || this.#previous;
  }

  /** For keys that work a control, such as a menu or a checkbox, and so leave no text. */
  excuse() {
    if (this.#line) this.#line.isExcused = true;
  }

  /** Once the page has settled. */
  check() {
    const { firstField } = this.#reception;
    if (firstField) this.#ended.delete(firstField); // the step's own note tells what that holds
    this.#checkEnded();
    this.#checkRewritten();
    this.#checkLine();
  }

  /** The step's note quotes what its editor holds in the end, which leaves out what Enter has sent. */
  #checkRewritten() {
    const rewritten = this.#rewritten;
    this.#rewritten = null;
    if (rewritten && !editing.textOf(rewritten.field).trim()) this.#tellOfWording(rewritten.field, rewritten.held);
  }

  #checkEnded() {
    for (const [field, { held, maySend }] of this.#ended) {
      const now = editing.textOf(field);
      const isSent = maySend && !now.trim();
      if (isSent || chars.squeeze(now) === chars.squeeze(held) || !glance.isDrawn(field)) continue;
      const change = now ? `then changed to ${readback.quoted(field, now)}` : "was then emptied";
      this.#run.warn(`${approach.labelOf(field)} ${change}`);
    }
    this.#ended.clear();
  }

  /** @param {string} [key] that ends it, if any */
  #checkLine(key) {
    const line = this.#line;
    this.#line = null;
    const { firstField } = this.#reception;
    // Until a field has had one, the keys may be a page's own shortcuts.
    if (!line || line.isExcused || !firstField) return;
    const field = TypedLines.#fieldOf(line);
    // These are only a way in. The step looks on the page for what the first field was given.
    const isReadable = field && !aim.isConcealed(field) && !editContexts.of(field);
    if (!isReadable && field === firstField) return;
    // Marks that are typed into an editor often become formatting, which needs no warning.
    const isRewriter = field === firstField && editing.isEditor(field);
    const text = isRewriter ? line.text.replace(TypedLines.#LIST_NUMBER, "") : line.text;
    if (!isReadable || !lineMatch.inEssence(field, { ...line, text })) this.#tellOfLoss(line, field, key);
    else if (this.#hasRunOn(field, line)) this.#run.warn(`two lines ran together in ${approach.labelOf(field)}`);
    else this.#checkWording(field, line, { isRewriter, maySend: key === "Enter" });
  }

  /**
   * @param {TypedLine} line
   * @param {Element | null} field
   * @param {string} [key]
   */
  #tellOfLoss({ place }, field, key) {
    if (key && field && TypedLines.#mustBeWhole(field)) {
      throw readback.notAllArrived(field, field === this.#reception.firstField ? undefined : approach.labelOf(field));
    }
    this.#run.warn(`the text for ${approach.labelOf(place)} may not have arrived`);
  }

  /**
   * A field may keep the focus at a Tab, or be slow to empty after an Enter.
   * @param {Element} field
   * @param {TypedLine} line
   */
  #hasRunOn(field, { text, before }) {
    const joined = this.#previous + text;
    return Boolean(this.#previous) && editing.textOf(field).includes(joined) && !before.includes(joined);
  }

  /**
   * A field for digits makes 15 of 1.5.
   * @param {Element} field
   * @param {TypedLine} line
   * @param {{isRewriter: boolean, maySend: boolean}} how
   */
  #checkWording(field, line, { isRewriter, maySend }) {
    const held = editing.textOf(field);
    const differs = !secrets.holds(field) && !lineMatch.asTyped(field, line);
    if (isRewriter) {
      if (differs) this.#rewritten = { field, held };
      return;
    }
    if (differs) this.#tellOfWording(field, held);
    this.#ended.set(field, { held, maySend });
  }

  /**
   * @param {Element} field
   * @param {string} held
   */
  #tellOfWording(field, held) {
    this.#run.warn(`${approach.labelOf(field)} took its text as ${readback.quoted(field, held)}`);
  }

  /**
   * The line's last key may have opened its field, or made the page draw it anew.
   * @param {TypedLine} line
   */
  static #fieldOf({ field }) {
    const focused = events.keyTarget();
    return !field?.isConnected && editing.isOpen(focused) ? focused : field;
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
