// Working one custom dropdown: opening it, finding an option by filtering or scrolling, and closing it.
/* global Refused, aim, dom, editing, events, keys, mouse, options, pump, waitUntil, writing */
/* exported Dropdown */

/** @typedef {{el: Element, label: string, firstLine: string}} DropdownOption */
class Dropdown {
  /** How long a page that shows no sign of work gets to open, filter, draw more rows or close. */
  static PATIENCE_MS = { open: 500, filter: 400, rows: 150, close: 250, fade: 400 };
  static SCROLL_MS = 20_000;

  /**
   * Every label that has been seen, for an error to list.
   * @type {Set<string>}
   */
  seen = new Set();
  /** The list was too long to go through. */
  isCut = false;
  #run;
  #box;
  #earlier;
  /** @type {HTMLInputElement | undefined} */
  #filtered;

  /**
   * @param {StepRun} run
   * @param {HTMLElement} box the combobox, or a list that is always open
   */
  constructor(run, box) {
    this.#run = run;
    this.#box = box;
    options.noteChipLists(box);
    this.isInline = dom.is(box, "[role=listbox]");
    /** The dropdown's own text field, if it has one. */
    this.field = [box, ...box.querySelectorAll("input")].find(
      (el) => el instanceof HTMLInputElement && editing.isTextField(el) && options.isRendered(el),
    );
    this.textBefore = this.text;
    this.#earlier = options.surroundingsOf(box);
  }

  get text() {
    return this.field ? editing.textOf(this.field) : "";
  }

  get list() {
    return this.isInline ? this.#box : options.listOf(this.#box, this.#earlier);
  }

  get isMultiple() {
    const { list } = this;
    return Boolean(
      list && (dom.is(list, "[aria-multiselectable=true]") || dom.find(list, "[aria-multiselectable=true]")),
    );
  }

  offered() {
    const { list } = this;
    const offered = list ? options.inList(list) : [];
    for (const { label } of offered) this.seen.add(label);
    return offered;
  }

  /** A list that is fading out is still there, and some pages never keep `aria-expanded` up to date. */
  get #isOpen() {
    const declared = [this.#box, this.field].map((el) => el?.ariaExpanded);
    if (declared.includes("true")) return true;
    return !this.#saysWhenOpen && this.offered().length > 0;
  }

  #saysWhenOpen = false;

  async open() {
    const run = this.#run;
    if (this.isInline) return;
    // Elsewhere in it may be the button that removes a choice.
    if (!this.#isOpen) await mouse.press(run, this.field && aim.reachable(this.field) ? this.field : this.#box);
    const isTypable = this.field && editing.takesText(this.field);
    const patience = isTypable && !this.#isOpen ? Dropdown.PATIENCE_MS.rows : Dropdown.PATIENCE_MS.open;
    const isShown = () => this.offered().length > 0;
    if (!(await waitUntil(run, isShown, patience)) && !isTypable && !this.#isOpen) {
      await this.#sendKey("ArrowDown", ["Alt"]);
      await waitUntil(run, isShown, patience);
    }
    this.#saysWhenOpen ||= [this.#box, this.field].some((el) => el?.ariaExpanded === "true");
  }

  /** Whether `aria-selected` only shows where the pointer is, even in a list that takes several options. */
  async marksFollowPointer() {
    const offered = this.offered().map(({ el }) => el);
    const marked = offered.filter((el) => el.ariaSelected === "true");
    const other = offered.find((el) => el.ariaSelected !== "true" && el.ariaDisabled !== "true");
    const spot = marked.length <= 1 && other && aim.reachable(other) && aim.reach(other);
    if (!spot) return false;
    await mouse.move(this.#run, spot);
    await this.#run.pause({ kind: "betweenMoves" });
    return other.ariaSelected === "true";
  }

  /**
   * Without the browser's default action, which for Escape would close a dialog around the dropdown.
   * @param {string} key
   * @param {string[]} held
   */
  async #sendKey(key, held = []) {
    for (const type of ["keydown", "keyup"]) await keys.fire(this.#run, type, key, held);
  }

  /** Escape comes last, since the page may take it for the dialog around the dropdown too. */
  async close() {
    const run = this.#run;
    if (this.isInline) return;
    const leave = () => this.field instanceof HTMLElement && events.leave(run, this.field);
    const handle = this.field ?? this.#box;
    const toggle = () => !editing.takesText(handle) && aim.reachable(handle) && mouse.press(run, handle);
    for (const attempt of [leave, toggle, () => this.#sendKey("Escape")]) {
      if (!this.#isOpen) break;
      const attempted = attempt();
      if (!attempted) continue;
      await attempted;
      await waitUntil(run, () => !this.#isOpen, Dropdown.PATIENCE_MS.close);
    }
    if (!run.keepFocus) await leave();
    await waitUntil(run, () => this.#isOpen || !this.offered().length, Dropdown.PATIENCE_MS.fade);
    this.#filtered = undefined;
  }

  /** A filter that waits for the typing to end may open the list again, and take the focus from the next step. */
  async keepClosed() {
    if (await waitUntil(this.#run, () => this.#isOpen, Dropdown.PATIENCE_MS.rows)) await this.close();
  }

  /** Its own field, or one that took the focus as the list opened. */
  get #filter() {
    const focused = dom.focused();
    const field = focused instanceof HTMLInputElement && !this.isInline ? focused : this.field;
    const isOfList = field === this.field || (this.#isOpen && field !== this.#focusBefore);
    return field instanceof HTMLInputElement && editing.takesText(field) && isOfList ? field : undefined;
  }

  #focusBefore = dom.focused();

  /**
   * @param {HTMLInputElement} field
   * @param {string} text
   */
  async write(field, text) {
    await writing.overwrite(this.#run, field, text);
    this.#filtered = text ? field : undefined;
  }

  /** Emptying a field that showed the choice would clear the choice. */
  async unfilter() {
    const field = this.#filtered;
    if (!field) return;
    if (field === this.field && this.textBefore) await this.close();
    else await this.write(field, "");
    await this.#run.pause({ kind: "betweenMoves" });
    await this.open();
  }

  #scroller() {
    const [first] = this.offered();
    const { list } = this;
    if (!first || !list) return undefined;
    const around = dom.lineage(first.el).slice(1, dom.lineage(first.el).indexOf(list) + 3);
    const scrolls = (/** @type {Element} */ box) =>
      box.scrollHeight > box.clientHeight + 1 && getComputedStyle(box).overflowY !== "visible";
    return around.find((box) => scrolls(box) && (box === list || !dom.holds(box, this.#box)));
  }

  /**
   * @param {Element} box
   * @param {number} top
   * @returns {Promise<boolean>} whether it moved or other rows came
   */
  async #scrollTo(box, top) {
    const labels = () => String(this.offered().map(({ label }) => label));
    const before = { labels: labels(), top: box.scrollTop };
    box.scrollTo({ top, behavior: "instant" });
    if (box.scrollTop === before.top) return false;
    if (document.hidden) pump.noteScrolled(box);
    await waitUntil(this.#run, () => labels() !== before.labels && labels(), Dropdown.PATIENCE_MS.rows);
    return true;
  }

  /**
   * Go through a list that draws only some of its rows. The last row of each view is the first of the next.
   * @param {() => unknown} isFound
   */
  async #scrollUntil(isFound) {
    const box = this.#scroller();
    if (!box) return;
    const giveUp = performance.now() + Dropdown.SCROLL_MS;
    await this.#scrollTo(box, 0);
    while (!isFound() && box.isConnected) {
      const last = this.offered().at(-1);
      const distance = last ? dom.rect(last.el).top - dom.rect(box).top : 0;
      this.isCut = performance.now() > giveUp;
      if (this.isCut || !(await this.#scrollTo(box, box.scrollTop + Math.max(distance, box.clientHeight / 2)))) return;
    }
  }

  /**
   * @param {string} value
   * @returns {Promise<DropdownOption | undefined>}
   */
  async find(value) {
    const meant = () => options.meantBy(this.offered(), value);
    const isExact = () => meant().isExact;
    if (!this.#isOpen) await this.open();
    const filter = this.#filter;
    const hadRows = this.seen.size > 0;
    if (!isExact() && filter) {
      await this.write(filter, value);
      await waitUntil(this.#run, isExact, Dropdown.PATIENCE_MS.filter);
      // Some open on a key, and not on the text that it gives.
      if (!this.#isOpen && !this.seen.size) {
        await this.#sendKey("Unidentified");
        await waitUntil(this.#run, isExact, Dropdown.PATIENCE_MS.rows);
      }
      // Some filter by a hidden value, and not by the label.
      if (!meant().fitting.length && hadRows) await this.unfilter();
    }
    if (!isExact() && !(this.#filtered && meant().fitting.length)) {
      await this.#scrollUntil(isExact);
    }
    const { fitting } = meant();
    // A list may repeat an option at its top, as a recent one, but only the same label is surely the same option.
    if (new Set(fitting.map(({ label }) => label)).size > 1) {
      const listed = JSON.stringify(fitting.map(({ label }) => label).join("|"));
      throw new Refused("ambiguous_target", `several options fit: ${listed}. Give the whole of one`);
    }
    return fitting[0];
  }
}
