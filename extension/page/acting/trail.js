// Where the keys of a `type` step go. The page, a Tab or an Enter may take the focus from the field, and text that goes
// on elsewhere is lost, or taken for shortcuts: a space presses a button.
/* global approach, dom, editing, events, readback */
/* exported Trail */
class Trail {
  static #CONTROL_KEYS = new Set(["Enter", "Tab"]);
  /** These are typed at, as when "/" opens a menu of commands or a date's day hands on to its month. */
  static #TYPED_AT = "select, [role=menu], [role=listbox], [role=spinbutton]";
  /** A cell opens its editor at the first key. */
  static #SHEETS = "table, [role=grid], [role=treegrid]";

  #run;
  #lines;
  /**
   * The last that took a key, unless text has since gone elsewhere.
   * @type {Element | null}
   */
  #field = null;
  #lastKey = "";

  /**
   * @param {StepRun} run
   * @param {TypedLines | null} lines none without Enter or Tab, where reading back tells of text that is spread over fields
   */
  constructor(run, lines) {
    this.#run = run;
    this.#lines = lines;
  }

  get #startsLine() {
    return Trail.#CONTROL_KEYS.has(this.#lastKey);
  }

  /**
   * Refuses the next key, or notes where it goes, if that is not to the field.
   * @param {string} key
   */
  follow(key) {
    const focused = events.keyTarget();
    if (Trail.#CONTROL_KEYS.has(key)) this.#lines?.end(key);
    else this.#lines?.add(key);
    if (editing.acceptsTyping(focused)) {
      const hasMoved = !this.#startsLine && this.#field?.isConnected && this.#field !== focused;
      if (hasMoved && this.#lines) this.#note(key);
      this.#field = focused;
    } else if (this.#field) {
      this.#leaveField(this.#field, focused, key);
      if (!Trail.#CONTROL_KEYS.has(key)) this.#field = null;
    }
    this.#lastKey = key;
  }

  /**
   * @param {Element} field
   * @param {Element} focused
   * @param {string} key
   */
  #leaveField(field, focused, key) {
    if (this.#startsLine && key === "Tab") return;
    const isPressable = events.isPressable(focused);
    const isTypedAt = Boolean(dom.closest(focused, Trail.#TYPED_AT));
    if (this.#startsLine && !isPressable && !isTypedAt && dom.closest(focused, Trail.#SHEETS)) return;
    const isShut = field.isConnected && !editing.acceptsTyping(field) && [field, document.body].includes(focused);
    const takesLine = this.#startsLine && !isPressable && !isShut;
    // A full code may pass the focus to its button, and a Tab to a checkbox.
    const isMeantAsKey = Trail.#CONTROL_KEYS.has(key) || (key === " " && this.#lastKey === "Tab");
    if (!takesLine && !isMeantAsKey && !isTypedAt) {
      throw readback.rejected(`the text did not all arrive: ${Trail.#causeOf(field)} while it was being typed`);
    }
    if (isMeantAsKey || isTypedAt) this.#lines?.noteControl();
    this.#note(key);
  }

  /** @param {Element} field */
  static #causeOf(field) {
    if (!field.isConnected) return "the page removed the field";
    if (!editing.acceptsTyping(field)) return "the page disabled the field or made it read-only";
    return `the focus went to ${approach.labelOfFocus()}`;
  }

  /** @param {string} key */
  #note(key) {
    const what = Trail.#CONTROL_KEYS.has(key) ? key : "the rest";
    this.#run.warn(`${what} went to ${approach.labelOfFocus()}`);
  }
}
