// Whether the text of a `type` or `paste` step arrived anywhere: in fields, or in a model that the page keeps itself.
/* global aim, dom, editContexts, editing, readback */
/* exported Reception */
class Reception {
  static #UNREAD = "but it could not be read back. Check the result";
  /** The page cancelled a key or the paste, to do the work itself. */
  handled = false;
  /**
   * The fields that had the focus, with what each held before.
   * @type {Map<Element, string>}
   */
  #fields = new Map();
  /** A key came while no field had the focus, as on a cell that then opens its editor. */
  #beganOutside = false;
  #text;
  /** The field itself shows what it is given. */
  #showsItself;
  /** Gives the page's text beforehand, if the text may come to show outside the field. */
  #pageBefore;
  #wasSelected = Boolean(String(getSelection()));
  /** A page that only restyles itself, as for a focus ring, has not taken any text. */
  #redrew = false;
  #observer = new MutationObserver(() => {
    this.#redrew = true;
  });

  /** @param {string} text */
  constructor(text) {
    this.#text = text;
    const field = dom.focused();
    this.#showsItself = field && editing.takesText(field) && !editContexts.of(field) && !aim.isConcealed(field);
    const maySplit = field && editing.isEditor(field) && text.includes("\n");
    this.#pageBefore = this.#showsItself && !maySplit ? undefined : readback.rememberText(document.body);
  }

  /** @returns {Element | undefined} */
  get firstField() {
    return this.#fields.keys().next().value;
  }

  /**
   * Give the page one key, or the paste.
   * @param {() => Promise<boolean>} send tells whether the page handled it
   */
  async watch(send) {
    this.#noteField();
    this.#observer.observe(document, { subtree: true, childList: true, characterData: true });
    if (await send()) this.handled = true;
    this.#observer.disconnect();
  }

  #noteField() {
    const field = dom.focused();
    if (!field || !editing.takesText(field)) this.#beganOutside ||= this.#fields.size === 0;
    else if (!this.#fields.has(field)) this.#fields.set(field, editing.textOf(field));
  }

  /**
   * A page may use up the first key to open a field, and Enter would then commit the rest.
   * @param {string} line as far as it was typed
   */
  requireFirstKeys(line) {
    const field = dom.focused();
    const isOpened = this.#beganOutside && this.#fields.size === 1 && field && this.#fields.has(field);
    if (!isOpened || !editing.isTextField(field) || aim.isConcealed(field) || readback.holdsAll(field, line)) return;
    const held = readback.quoted(field, field.value);
    throw readback.rejected(`the first key only opened a field, which now holds ${held}. Use fill on it, or Escape`);
  }

  /**
   * Whether the page shows the text more often than it did.
   * @param {string} page its text now
   * @param {(text: string) => string} shape leaves out what does not count
   */
  #showsMore(page, shape) {
    const wanted = shape(this.#text);
    const timesIn = (/** @type {string} */ text) => (wanted ? shape(text).split(wanted).length : 0);
    return timesIn(page) > timesIn(this.#pageBefore?.() ?? page);
  }

  /** A page's text leaves out what its fields hold. */
  #hasFilledAny() {
    return [...this.#fields].some(
      ([field, before]) => editing.isTextField(field) && field.value !== before && !aim.isConcealed(field),
    );
  }

  /** A field is only a way in where the page empties it and draws the text elsewhere. */
  #checkTakenByPage() {
    const page = document.body?.innerText ?? "";
    if (this.#showsMore(page, readback.essence)) {
      if (!dom.isFrameDrawn()) return Reception.#UNREAD;
      const isExact = this.#showsMore(page, readback.unspaced);
      return isExact ? "the page shows it" : "the page shows its letters and digits, but not just as they were typed";
    }
    const field = this.firstField;
    const mayBeDrawn =
      dom.at(innerWidth / 2, innerHeight / 2) instanceof HTMLCanvasElement || field instanceof HTMLCanvasElement;
    const hasReacted = field
      ? page !== this.#pageBefore?.() || mayBeDrawn || this.#hasFilledAny()
      : this.handled || this.#redrew;
    if (hasReacted) return Reception.#UNREAD;
    if (field) throw readback.rejected("the page shows no change. It may be read-only. Check before repeating");
    throw readback.rejected(
      "the text reached nothing: no field has the focus, and the page did not react. Give a target",
    );
  }

  /** Boxes for a code or a card number hand the focus on, and each holds a part. */
  #checkSpread() {
    const fields = [...this.#fields.keys()];
    const held = fields.map((field) => editing.textOf(field)).join("");
    const note = `it went into ${fields.length} fields`;
    if (readback.unspaced(held).includes(readback.unspaced(this.#text))) return note;
    if (readback.essence(held).includes(readback.essence(this.#text))) {
      return `${note}, which have its letters and digits, but not just as they were typed`;
    }
    if (fields.some((field) => !field.isConnected)) {
      return "but the page then replaced the fields, so they could not be read back";
    }
    throw readback.rejected(`the text did not all arrive: the focus moved on, through ${fields.length} fields`);
  }

  /**
   * A page that sends on Enter, or moves the focus on, may rightly hold something else.
   * @param {Element} field
   * @param {boolean} isKeyed the text held Enter or Tab
   */
  #mayDiffer(field, isKeyed) {
    const maySend = isKeyed && this.#text.includes("\n") && (this.handled || field instanceof HTMLInputElement);
    // A Tab may make a tag of the text, or bring the focus round to the field again.
    const hasTab = isKeyed && this.#text.includes("\t");
    return maySend || hasTab || (dom.focused() !== field && (isKeyed || this.handled || !field.isConnected));
  }

  /**
   * Some fields are only a way in, and a block editor goes on in a new field for each paragraph.
   * @param {Element} field
   */
  #mayShowElsewhere(field) {
    return !this.#showsItself || (this.#pageBefore !== undefined && dom.focused() !== field);
  }

  /**
   * A page that turns a paste away may move the focus to something like a dialog's button.
   * @param {Element} field
   * @param {string} before
   */
  #requireWelcome(field, before) {
    const focused = dom.focused();
    if (!this.handled || !this.#showsItself || !field.isConnected || (focused && editing.takesText(focused))) return;
    const isShown = () => readback.essence(document.body?.innerText ?? "").includes(readback.essence(this.#text));
    if (editing.textOf(field) !== before || (dom.isFrameDrawn() && isShown())) return;
    throw readback.rejected("the field is as it was, and the page moved the focus. Check before repeating");
  }

  /**
   * Once the page has settled.
   * @param {{isPaste?: boolean}} [how]
   * @returns {string} a note
   */
  check({ isPaste = false } = {}) {
    const text = this.#text;
    const [[field, before] = []] = this.#fields;
    if (!text) return "";
    if (!field || before === undefined) return this.#checkTakenByPage();
    const isKeyed = !isPaste && /[\n\t]/.test(text);
    if (!isKeyed && this.#fields.size > 1) return this.#checkSpread();
    if (isPaste) this.#requireWelcome(field, before);
    else if (!isKeyed) this.requireFirstKeys(text);
    return this.#checkField(field, before, isKeyed);
  }

  /**
   * @param {Element} field the first that had the focus
   * @param {string} before
   * @param {boolean} isKeyed the text held Enter or Tab
   */
  #checkField(field, before, isKeyed) {
    const text = this.#text;
    // An edit context holds what was sent to it, whether or not its editor took that.
    const holdsIt = !editContexts.of(field) && editing.textOf(field) !== before && readback.holdsAll(field, text);
    if (!holdsIt && this.#mayShowElsewhere(field)) {
      const note = this.#checkTakenByPage();
      // Enter may have taken a suggestion in the text's place.
      return isKeyed && field.role === "combobox" ? Reception.#UNREAD : note;
    }
    // A sheet hands its one field on to the next cell.
    if (isKeyed && !holdsIt && aim.isConcealed(field)) return Reception.#UNREAD;
    const how = { handled: this.handled, mayDiffer: this.#mayDiffer(field, isKeyed), wasSelected: this.#wasSelected };
    return readback.checkTyped(field, before, text, how);
  }
}
