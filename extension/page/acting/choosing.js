// `fill` on a custom dropdown: choosing exactly the options that are asked for, or none, and reading the choice back.
/* global Dropdown, Refused, aim, dom, editing, events, keyboard, keys, mouse, offers, options, readback, waitUntil */
/* exported choosing */
const choosing = (() => {
  const DROPDOWN =
    "[role=combobox], [role=listbox], [aria-haspopup]:not([aria-haspopup=false], [aria-haspopup=dialog])";
  const SEARCH =
    "[type=search]:not([role=combobox]), textarea, search *, [role=search] *, [name=q], [enterkeyhint=search]";
  const WITH_CALENDAR = "input[aria-haspopup=dialog]:not([readonly], [aria-autocomplete=list])";
  const MOST_CHIPS = 100;
  const REDRAW_MS = 150;

  /**
   * The custom dropdown that a field is, or is the text box of. A search box is none: its suggestions are links.
   * @param {HTMLElement} field
   */
  function dropdownOf(field) {
    if (
      field instanceof HTMLSelectElement ||
      dom.is(field, `${SEARCH}, ${WITH_CALENDAR}, [list]`) ||
      editing.isEditor(field)
    ) {
      return null;
    }
    if (dom.is(field, DROPDOWN)) return field;
    const around = field instanceof HTMLInputElement ? dom.closest(field, "[role=combobox]") : null;
    return /** @type {HTMLElement | null} */ (around ?? (dom.is(field, "[aria-autocomplete=list]") ? field : null));
  }

  class Choice {
    #run;
    #box;
    #dropdown;
    #shownBefore;
    #isSeveral;
    #marksFollowPointer = false;
    /** An option that the list had was not there when its turn came. */
    #wasLost = false;
    /** What the field held when an option went before its click. */
    #textAtLostClick = "";
    /**
     * The labels of what is to be chosen, and whether its row was last seen marked as chosen.
     * @type {Map<string, {names: string[], isMarked: boolean, timesShown: number}>}
     */
    #wanted = new Map();
    #pageText = document.body.innerText;

    /**
     * @param {StepRun} run
     * @param {HTMLElement} box
     */
    constructor(run, box) {
      this.#run = run;
      this.#box = box;
      this.#dropdown = new Dropdown(run, box);
      this.#shownBefore = this.#shown();
      this.#isSeveral = Boolean(run.step.values) || !run.step.value; // no value is a choice of none
    }

    #shown() {
      const dropdown = this.#dropdown;
      if (!dropdown.isInline) return [...options.shownBy(this.#box), dropdown.text].filter(Boolean);
      return dropdown.offered().flatMap((option) => (this.#isMarked(option) ? option.label : []));
    }

    /**
     * @param {string[]} shown
     * @param {string[]} names of one option
     */
    #shows(shown, names) {
      const parts = shown.flatMap((text) => [text, ...(this.#isSeveral ? text.split(/, ?/) : [])]).map(options.loosely);
      return names.some((name) => parts.includes(options.loosely(name)));
    }

    /**
     * In a list that takes one option, `aria-selected` may only follow the pointer.
     * @param {DropdownOption} option
     */
    #isMarked({ el }) {
      if (el.ariaChecked === "true" || dom.find(el, "input:checked")) return true;
      return el.ariaSelected === "true" && (this.#dropdown.isInline || this.#isSeveral) && !this.#marksFollowPointer;
    }

    /**
     * @param {DropdownOption} option
     * @param {{isDeciding?: boolean}} [how]
     */
    async #click({ el }, { isDeciding } = {}) {
      const adds = this.#dropdown.isInline && this.#isSeveral;
      // A list may take no clicks while it unfolds.
      await waitUntil(this.#run, () => aim.reachable(el), Dropdown.PATIENCE_MS.open);
      const { text } = this.#dropdown;
      const { isLost } = await mouse.press(this.#run, el, { modifiers: adds ? [keys.COMMAND] : [], isDeciding });
      if (isLost) this.#textAtLostClick = text;
    }

    /**
     * Some lists leave out what is chosen already.
     * @param {string} value
     * @returns {Promise<boolean>} whether it has the option
     */
    async #lookUp(value) {
      const isChip = this.#isSeveral && this.#shows(options.shownBy(this.#box), [value]);
      const option = isChip ? undefined : await this.#dropdown.find(value);
      if (option && dom.closest(option.el, "[aria-disabled=true]")) {
        throw new Refused("invalid_argument", "that option is disabled");
      }
      if (option && !this.#isSeveral && readback.essence(option.label) !== readback.essence(value)) {
        this.#run.tell(`the option is ${offers.listed([option.label])}`);
      }
      const alike = option ? this.#dropdown.offered().filter(({ label }) => label === option.label).length : 0;
      if (option && alike > 1) {
        const advice = "For another, click the dropdown and then the option";
        this.#run.warn(`${alike} options are ${offers.listed([option.label])}, and the first was taken. ${advice}`);
      }
      const names = option ? [option.label, option.firstLine, value] : [value];
      this.#wanted.set(value, { names, isMarked: false, timesShown: this.#pageText.split(names[1] ?? value).length });
      return isChip || Boolean(option);
    }

    /** @param {string} text */
    #isWanted = (text) => [...this.#wanted.values()].some(({ names }) => this.#shows([text], names));

    async #removeOthers() {
      await this.#dropdown.unfilter();
      // In a list that takes one option, a click would choose it and not take it back.
      if (this.#run.step.values || this.#dropdown.isMultiple) await this.#unmarkOthers();
      await this.#removeOtherChips();
    }

    async #unmarkOthers() {
      const run = this.#run;
      const dropdown = this.#dropdown;
      const other = () => dropdown.offered().find((each) => this.#isMarked(each) && !this.#isWanted(each.label));
      for (let left = MOST_CHIPS, last; left > 0 && other() && other()?.label !== last; left--) {
        const option = /** @type {DropdownOption} */ (other());
        last = option.label;
        await this.#click(option);
        await waitUntil(run, () => other()?.label !== option.label, REDRAW_MS);
        await dropdown.open();
      }
    }

    /** Backspace in the empty field takes the last chip away. */
    async #removeOtherChips() {
      const run = this.#run;
      const dropdown = this.#dropdown;
      const { field } = dropdown;
      const chips = () => options.shownBy(this.#box);
      for (let left = MOST_CHIPS; left > 0 && field instanceof HTMLInputElement; left--) {
        const before = String(chips());
        if (chips().every(this.#isWanted) || dropdown.text) break;
        await events.focus(run, field);
        await keyboard.press(run, "Backspace");
        if (!(await waitUntil(run, () => String(chips()) !== before, REDRAW_MS))) break;
        if (dropdown.text) await dropdown.write(field, "");
      }
    }

    /**
     * What is wanted, but not seen to be chosen.
     * @param {string[]} shown
     */
    #unconfirmed(shown) {
      return [...this.#wanted].filter(([, { names, isMarked }]) => !isMarked && !this.#shows(shown, names));
    }

    /** @param {string[]} shown */
    #showsOther(shown) {
      return [...this.#dropdown.seen].some((label) => !this.#isWanted(label) && this.#shows(shown, [label]));
    }

    /**
     * Whether choosing one option is all that is left to do.
     * @param {string} value
     */
    #lacksOnly(value) {
      if (!this.#isSeveral) return true;
      const shown = this.#shown();
      return this.#unconfirmed(shown).every(([lacking]) => lacking === value) && !this.#showsOther(shown);
    }

    /** @param {string} value */
    async #pick(value) {
      const wanted = /** @type {{names: string[], isMarked: boolean}} */ (this.#wanted.get(value));
      const chips = () => (this.#dropdown.isInline ? this.#shown() : options.shownBy(this.#box));
      if (this.#isSeveral && this.#shows(chips(), wanted.names)) return;
      const option = await this.#dropdown.find(value);
      if (!option) {
        this.#wasLost = true;
        return;
      }
      // In some lists a second click takes the choice back.
      const wasChosen = this.#isMarked(option) && (this.#dropdown.isMultiple || option.el.ariaChecked === "true");
      if (!wasChosen) await this.#click(option, { isDeciding: this.#lacksOnly(value) });
      const isMarked = () => option.el.isConnected && this.#isMarked(option);
      if (this.#isSeveral) {
        await waitUntil(this.#run, () => isMarked() || this.#shows(chips(), wanted.names), REDRAW_MS);
      }
      wanted.isMarked = isMarked() && (this.#dropdown.isMultiple || option.el.ariaChecked === "true");
    }

    /** Put back text that was typed only to filter. */
    async #giveUp() {
      const dropdown = this.#dropdown;
      const { field, textBefore } = dropdown;
      // A field of tags or recipients would make a chip of that text as it is left.
      if (field instanceof HTMLInputElement && dropdown.text && !textBefore) await dropdown.write(field, "");
      await dropdown.close();
      if (!(field instanceof HTMLInputElement)) return;
      if (dropdown.text !== textBefore) {
        await dropdown.write(field, textBefore);
        await dropdown.close();
      }
      await dropdown.keepClosed();
    }

    /**
     * A dropdown may drop its choice as soon as other text is typed.
     * @returns {Promise<string>} what to add to the error
     */
    async #chooseAsBefore() {
      const dropdown = this.#dropdown;
      const [label, ...others] = this.#shownBefore;
      if (!label || others.length || this.#shows(this.#shown(), [label])) return "";
      const option = await dropdown.find(label);
      if (!option || options.meantBy(dropdown.offered(), label).fitting.length > 1) {
        await this.#giveUp();
        return option ? `. The search cleared its choice, ${offers.listed([label])}` : "";
      }
      await this.#click(option);
      await dropdown.close();
      return `. The search cleared its choice, so ${offers.listed([label])} was chosen again`;
    }

    /**
     * A field with suggestions may take any text, which shows only as it is left.
     * @param {string} value
     * @returns {Promise<boolean>}
     */
    async #keepsAsText(value) {
      const run = this.#run;
      const dropdown = this.#dropdown;
      const { field } = dropdown;
      if (this.#isSeveral || !(field instanceof HTMLInputElement) || !editing.takesText(field)) return false;
      if (dropdown.text !== value) await dropdown.write(field, value);
      if (!run.keepFocus) await events.leave(run, field);
      const isKept = () => readback.essence(dropdown.text) === readback.essence(value);
      if (await waitUntil(run, () => !isKept(), REDRAW_MS)) return this.#becameChip(value);
      const offered = dropdown.seen.size ? `. ${offers.whatItOffers(dropdown, value)}` : "";
      run.tell(`as free text: no option was chosen${offered}`);
      run.filled.push(field);
      run.readBack = () => readback.checkText(field, value);
      return true;
    }

    /**
     * Whether the text that left the field now stands beside it, as a tag or a recipient does.
     * @param {string} value
     */
    #becameChip(value) {
      const chips = () => options.shownBy(this.#box);
      const isChip = () => chips().some((chip) => readback.essence(chip) === readback.essence(value));
      if (!isChip()) return false;
      this.#run.tell("as a new entry: no option was chosen");
      this.#run.readBack = () => {
        if (isChip()) return `it now shows ${offers.listed(chips())}`;
        throw readback.rejected("the page did not keep the entry");
      };
      return true;
    }

    /** @param {string[]} values */
    async make(values) {
      const dropdown = this.#dropdown;
      await dropdown.open();
      this.#isSeveral ||= dropdown.isMultiple;
      if (this.#isSeveral && !dropdown.isInline) this.#marksFollowPointer = await dropdown.marksFollowPointer();
      try {
        for (const value of values) {
          if (await this.#lookUp(value)) continue;
          if (await this.#keepsAsText(value)) return;
          throw new Refused("invalid_argument", offers.whyNotFound(dropdown, value));
        }
      } catch (error) {
        await this.#giveUp();
        if (error instanceof Refused) error.refusal.message += await this.#chooseAsBefore();
        throw error;
      }
      if (this.#isSeveral) await this.#removeOthers();
      for (const value of values) await this.#pick(value);
      await dropdown.close();
      this.#run.readBack = () => this.#readBack();
    }

    /**
     * A dropdown that shows only whole labels would show them all.
     * @param {string[]} chips
     */
    #isSpeltOut(chips) {
      const labels = [...this.#wanted.values()].flatMap(({ names }) => names.map(options.loosely));
      const isLabel = (/** @type {string} */ text) => labels.includes(options.loosely(text));
      return chips.length > 0 && chips.every((chip) => isLabel(chip) || chip.split(/, ?/).every(isLabel));
    }

    /**
     * Whether the dropdown shows only a first line that another option has too.
     * @param {string[]} shown
     */
    #isShownAmbiguously(shown) {
      return [...this.#wanted.values()].some(({ names: [label, firstLine = label], isMarked }) => {
        const isTwin = (/** @type {string} */ other) => other !== label && `${other} `.startsWith(`${firstLine} `);
        return !isMarked && !this.#shows(shown, [label]) && [...this.#dropdown.seen].some(isTwin);
      });
    }

    /** @param {[string, {names: string[], timesShown: number}]} wanted */
    #hasComeUpBeside([value, { names, timesShown }]) {
      return !this.#dropdown.offered().length && document.body.innerText.split(names[1] ?? value).length > timesShown;
    }

    /**
     * The text that was typed to find an option is no sign that the page has chosen it.
     * @param {string[]} shown
     */
    #warnIfOnlyTyped(shown) {
      if (shown.length !== 1 || shown[0] !== this.#textAtLostClick) return;
      const doubt = "its option went before a click could follow, and the field shows only what was typed";
      this.#run.warn(`${doubt}. The page may have chosen it on the press`);
    }

    #readBack() {
      const shown = this.#shown();
      const showing = shown.length ? `it now shows ${offers.listed(shown)}` : "it shows nothing";
      const unconfirmed = this.#unconfirmed(shown);
      const showsOther = this.#showsOther(shown);
      const isUnchanged = String(shown) === String(this.#shownBefore) || !shown.length || this.#dropdown.isInline;
      if (!unconfirmed.length && !(showsOther && this.#isSeveral)) {
        if (isUnchanged && this.#isShownAmbiguously(shown)) {
          this.#run.warn(`${showing}, as before, which fits several options`);
        }
        this.#warnIfOnlyTyped(shown);
        return shown.every(this.#isWanted) || (isUnchanged && this.#wanted.size > 0) ? "" : showing;
      }
      // The choice may show beside the dropdown, or in a short form such as "CH". So may a refusal, or a placeholder.
      const isBeside = unconfirmed.length > 0 && unconfirmed.every((wanted) => this.#hasComeUpBeside(wanted));
      const hint = isUnchanged && isBeside ? ". The page now names that option elsewhere, so see whether it acted" : "";
      const isSpeltOut = this.#isSpeltOut(shown.filter((text) => text !== this.#dropdown.text));
      if (showsOther || isSpeltOut || this.#wasLost || (isUnchanged && !isBeside)) {
        throw readback.rejected(`the page did not keep the choice: ${showing}${hint}`);
      }
      this.#run.warn(`${showing}, which does not confirm the choice${hint}`);
      return "";
    }
  }

  /**
   * @param {StepRun} run
   * @param {HTMLElement} box
   * @param {string[]} values
   */
  function fill(run, box, values) {
    aim.requireEnabled(box);
    run.filled.push(box);
    return new Choice(run, box).make(values);
  }

  return { DROPDOWN, dropdownOf, fill };
})();
