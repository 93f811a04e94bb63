// Where the keys of a `type` step go. The page, a Tab or an Enter may take the focus from the field, and text that goes
// on elsewhere is lost, or taken for shortcuts: a space presses a button.
/* global aim, approach, dom, editContexts, editing, events, readback, secrets */
/* exported Trail */
class Trail {
  static #CONTROL_KEYS = new Set(["Enter", "Tab"]);
  /** These are typed at, as when "/" opens a menu of commands or a date's day hands on to its month. */
  static #TYPED_AT = "select, [role=menu], [role=listbox], [role=spinbutton]";
  /** A cell opens its editor at the first key. */
  static #SHEETS = "table, [role=grid], [role=treegrid]";
  static #MAX_NOTES = 3;

  #run;
  #hasControlKeys;
  /**
   * The last that took a key, unless text has since gone elsewhere.
   * @type {Element | null}
   */
  #field = null;
  #lastKey = "";
  /**
   * What is being typed after an Enter or a Tab, and where it began. The step reads back only the first field.
   * @type {{text: string, label: string, before: string | null} | null}
   */
  #line = null;
  /**
   * Until there is one, the keys may be a page's own shortcuts, which no field should hold.
   * @type {Element | null}
   */
  #firstField = null;
  /** @type {Set<string>} */
  #notes = new Set();

  /**
   * @param {StepRun} run
   * @param {boolean} hasControlKeys without Enter or Tab, reading back tells of text that is spread over fields
   */
  constructor(run, hasControlKeys) {
    this.#run = run;
    this.#hasControlKeys = hasControlKeys;
  }

  get #startsLine() {
    return Trail.#CONTROL_KEYS.has(this.#lastKey);
  }

  /** @param {Element} el */
  static #isOpenField = (el) => editing.takesText(el) && !dom.is(el, ":disabled");

  /**
   * Refuses the next key, or notes where it goes, if that is not to the field.
   * @param {string} key
   */
  follow(key) {
    const focused = events.keyTarget();
    if (Trail.#isOpenField(focused)) this.#firstField ??= focused;
    if (Trail.#CONTROL_KEYS.has(key)) this.endLine();
    else this.#addToLine(key, focused);
    if (Trail.#isOpenField(focused)) {
      const hasMoved = !this.#startsLine && this.#field?.isConnected && this.#field !== focused;
      if (hasMoved && this.#hasControlKeys) this.#note(key);
      this.#field = focused;
    } else if (this.#field) {
      this.#leaveField(this.#field, focused, key);
      if (!Trail.#CONTROL_KEYS.has(key)) this.#field = null;
    }
    this.#lastKey = key;
  }

  /**
   * @param {string} key
   * @param {Element} focused
   */
  #addToLine(key, focused) {
    if (this.#startsLine && this.#firstField) {
      const before = editing.takesText(focused) ? editing.textOf(focused) : null;
      this.#line = { text: "", label: approach.labelOfFocus(), before };
    }
    if (this.#line) this.#line.text += key;
  }

  /** Notes a line that no field holds, as when a column is read-only or a field takes only digits. */
  endLine() {
    const line = this.#line;
    this.#line = null;
    if (!line) return;
    // The line's last key may have opened its field, or passed the focus on.
    const hasArrived = [this.#field, events.keyTarget()].some((el) => el && this.#hasTaken(el, line));
    if (!hasArrived) this.#tell(`the text for ${line.label} may not have arrived`);
  }

  /**
   * @param {Element} el
   * @param {{text: string, before: string | null}} line
   */
  #hasTaken(el, { text, before }) {
    if (!Trail.#isOpenField(el)) return false;
    // These are only a way in. The step looks on the page for what the first field was given.
    if (aim.isConcealed(el) || editContexts.of(el)) return el === this.#firstField;
    const hasChanged = editing.textOf(el) !== before;
    // Editors rewrite what is typed.
    if (editing.isEditor(el) && before !== null) return hasChanged || el === this.#firstField;
    // Or else the note would tell whether a guess is in a secret.
    if (secrets.holds(el) && !hasChanged) return false;
    return readback.holdsAll(el, text);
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
    const isShut = field.isConnected && !Trail.#isOpenField(field) && [field, document.body].includes(focused);
    const takesLine = this.#startsLine && !isPressable && !isShut;
    // A full code may pass the focus to its button, and a Tab to a checkbox.
    const isMeantAsKey = Trail.#CONTROL_KEYS.has(key) || (key === " " && this.#lastKey === "Tab");
    if (!takesLine && !isMeantAsKey && !isTypedAt) {
      throw readback.rejected(`the text did not all arrive: ${Trail.#causeOf(field)} while it was being typed`);
    }
    this.#note(key);
  }

  /** @param {Element} field */
  static #causeOf(field) {
    if (!field.isConnected) return "the page removed the field";
    if (!Trail.#isOpenField(field)) return "the page disabled the field or made it read-only";
    return `the focus went to ${approach.labelOfFocus()}`;
  }

  /** @param {string} key */
  #note(key) {
    const what = Trail.#CONTROL_KEYS.has(key) ? key : "the rest";
    this.#line = null;
    this.#tell(`${what} went to ${approach.labelOfFocus()}`);
  }

  /** @param {string} note */
  #tell(note) {
    this.#notes.add(note);
    const told = [...this.#notes].slice(0, Trail.#MAX_NOTES);
    if (this.#notes.size > told.length) told.push("there is more of the kind");
    this.#run.note = `but ${told.join(", and ")}`;
  }
}
