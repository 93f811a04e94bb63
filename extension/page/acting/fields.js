// `fill` and `type`: setting each kind of field.
/* global aim, chars, dom, editing, events, keyboard, mouse, readback */
/* exported fields */
const fields = (() => {
  const { Refusal } = events;
  const FIELD =
    "input:not([type=hidden]), textarea, select, [contenteditable]:not([contenteditable=false]), [role=slider]";
  const CHECKABLE =
    "input:is([type=checkbox], [type=radio]), [aria-checked], [aria-pressed], [role=checkbox], [role=radio], [role=switch]";
  /** @type {Record<string, string>} */
  const FORMATS = {
    date: "2026-01-31",
    "datetime-local": "2026-01-31T09:00",
    month: "2026-01",
    week: "2026-W05",
    time: "09:00",
    color: "#1a2b3c",
  };
  const SLIDER_KEYS = 2000;

  /**
   * Checks the last step once the page has settled.
   * @type {(() => string) | null}
   */
  let check = null;

  /**
   * The field that a label or a wrapper stands for.
   * @param {Element} el
   * @param {string} selector
   */
  function fieldFor(el, selector) {
    if (dom.is(el, selector) || editing.isEditor(el)) return /** @type {HTMLElement} */ (el);
    const inside = [...dom.descendants(dom.shadow(el) ?? el)].filter((inner) => dom.is(inner, selector));
    const field =
      /** @type {HTMLLabelElement | null} */ (dom.closest(el, "label"))?.control ??
      (inside.length === 1 ? inside[0] : null);
    return field && dom.is(field, selector) ? /** @type {HTMLElement} */ (field) : null;
  }

  /**
   * @param {HTMLElement} field
   * @param {string} value
   * @param {boolean} keepFocus
   */
  async function fillText(field, value, keepFocus) {
    if (field instanceof HTMLInputElement && value.includes("\n")) {
      throw new Refusal("invalid_argument", "it holds one line only. To submit, add a press step");
    }
    await takeFocus(field);
    await editing.replace(field, value);
    await keyboard.fire("keyup", "Unidentified", [], field); // older pages filter and validate on this
    if (!keepFocus) await events.leave(field);
    return () => readback.checkText(field, value);
  }

  /**
   * Without this check, the text would go to whatever else has the focus.
   * @param {HTMLElement} field
   */
  async function takeFocus(field) {
    const host = editing.isEditor(field) ? (events.focusableAround(field) ?? field) : field;
    await events.focus(host);
    if (dom.focused() !== host) {
      throw new Refusal("target_covered", "the page moved the focus away from it. Read the page", { ran: true });
    }
  }

  /**
   * Dates, colours and native sliders.
   * @param {HTMLInputElement} field
   * @param {string} value
   */
  async function fillWhole(field, value) {
    const trial = /** @type {HTMLInputElement} */ (field.cloneNode());
    trial.value = value;
    const valid =
      field.type === "range"
        ? trial.valueAsNumber === Number(value)
        : field.type === "color"
          ? trial.value === value.toLowerCase()
          : trial.value || !value;
    if (!valid) {
      const form = FORMATS[field.type]
        ? `like ${FORMATS[field.type]}`
        : `from ${field.min || 0} to ${field.max || 100} in steps of ${field.step || 1}`;
      throw new Refusal("invalid_argument", `it takes a value ${form}`);
    }
    await events.focus(field);
    field.value = value;
    await events.changed(field);
    await events.leave(field);
    return () => readback.checkText(field, trial.value);
  }

  /**
   * @param {HTMLSelectElement} select
   * @param {string[]} wanted
   */
  async function fillSelect(select, wanted) {
    if (wanted.length !== 1 && !select.multiple) throw new Refusal("invalid_argument", "it takes one option");
    const options = [...select.options];
    const label = (/** @type {HTMLOptionElement} */ option) => chars.squeeze(chars.clean(option.label));
    // A reading spells an option's own "|" as "¦".
    const loosely = (/** @type {string} */ text) => text.trim().toLowerCase().replaceAll("¦", "|");
    const chosen = wanted.map((text) => {
      const option =
        options.find((each) => label(each) === text.trim()) ??
        options.find((each) => each.value === text) ??
        options.find((each) => loosely(label(each)) === loosely(text));
      if (option && !dom.is(option, ":disabled")) return option;
      const listed = JSON.stringify(chars.cut(options.map(label).join("|"), 600));
      throw new Refusal(
        "invalid_argument",
        option ? "that option is disabled" : `it has no such option. It offers ${listed}`,
        { retry: true },
      );
    });
    await events.focus(select);
    for (const option of options) option.selected = chosen.includes(option);
    const labels = () => [...select.selectedOptions].map(label).join("|");
    const expected = labels();
    await events.changed(select);
    return () => {
      if (labels() === expected) return "";
      throw readback.rejected(`the page changed the choice to ${readback.quoted(select, labels())}`);
    };
  }

  /**
   * An ARIA slider is moved with its keys.
   * @param {HTMLElement} slider
   * @param {string} value
   */
  async function fillSlider(slider, value) {
    const wanted = Number(value);
    if (!value.trim() || Number.isNaN(wanted)) throw new Refusal("invalid_argument", "a slider takes a number");
    const now = () => Number(slider.ariaValueNow);
    await events.focus(slider);
    const [up, down] = slider.ariaOrientation === "vertical" ? ["ArrowUp", "ArrowDown"] : ["ArrowRight", "ArrowLeft"];
    for (
      let presses = 0, gap = Infinity;
      presses < SLIDER_KEYS && now() !== wanted && Math.abs(wanted - now()) < gap;
      presses++
    ) {
      gap = Math.abs(wanted - now());
      await keyboard.press(wanted > now() ? up : down);
    }
    return () => {
      if (now() === wanted) return "";
      throw readback.rejected(`the slider stopped at ${now()}. Try drag`);
    };
  }

  /**
   * @param {Element} el
   * @param {boolean} wanted
   */
  async function fillChecked(el, wanted) {
    const box = fieldFor(el, CHECKABLE);
    if (!box) throw new Refusal("unsupported", "it is not a checkbox, radio or switch. Use click");
    const isOn = () =>
      box instanceof HTMLInputElement ? box.checked : (box.ariaChecked ?? box.ariaPressed) === "true";
    if (isOn() === wanted) return () => "it already was";
    if (!wanted && dom.is(box, "[type=radio], [role=radio]")) {
      throw new Refusal("unsupported", "a radio is cleared by choosing another");
    }
    aim.requireEnabled(box);
    await mouse.click(aim.at(box));
    return () => {
      if (isOn() === wanted) return "";
      throw readback.rejected(`it is still ${wanted ? "unchecked" : "checked"} after a click`);
    };
  }

  /**
   * @param {Element} el
   * @param {Step} step
   * @param {boolean} keepFocus
   */
  async function fillAny(el, { value = "", values, checked }, keepFocus) {
    if (checked !== undefined) return fillChecked(el, checked);
    const field = fieldFor(el, FIELD);
    if (field && dom.is(field, CHECKABLE)) throw new Refusal("invalid_argument", "it takes checked, not a value");
    if (!field || dom.is(field, "[type=button], [type=submit], [type=reset], [type=image], [type=file]")) {
      throw new Refusal(
        "unsupported",
        "it is not a field. For a custom dropdown, click it and then its option; for a file, use upload",
      );
    }
    aim.requireEnabled(field);
    if (dom.is(field, "[readonly], [aria-readonly=true]")) {
      throw new Refusal("target_disabled", "it is read-only. Try clicking it", { retry: true });
    }
    aim.at(field.checkVisibility() ? field : el);
    if (field instanceof HTMLSelectElement) return fillSelect(field, values ?? [value]);
    if (values) throw new Refusal("invalid_argument", "only a select takes values. Use value");
    if (editing.takesText(field)) return fillText(field, value.replaceAll("\r\n", "\n"), keepFocus);
    return field instanceof HTMLInputElement ? fillWhole(field, value) : fillSlider(field, value);
  }

  /**
   * @param {Element} el
   * @param {StepOrder} order
   * @returns {Promise<StepOutcome>}
   */
  async function fill(el, { step, keepFocus }) {
    const verify = await fillAny(el, step, keepFocus);
    check = () => (el.isConnected ? verify() : "the page then replaced the field, so it could not be read back");
    return { verify: true };
  }

  /**
   * @param {Element | null} el
   * @param {string} text
   * @returns {Promise<StepOutcome>}
   */
  async function type(el, text) {
    const field = el ? (fieldFor(el, FIELD) ?? events.focusableAround(el)) : events.keyTarget();
    if (!field) throw new Refusal("unsupported", "it cannot take the keyboard. Click it, then type with no target");
    if (field instanceof HTMLSelectElement || (field instanceof HTMLInputElement && field.type in FORMATS)) {
      throw new Refusal("unsupported", "it is not typed into. Use fill");
    }
    if (dom.is(field, "[readonly]:not([role=combobox])")) {
      throw new Refusal("target_disabled", "it is read-only", { retry: true });
    }
    if (el) aim.at(el);
    if (field !== document.body && dom.focused() !== field) {
      await takeFocus(field);
      if (editing.takesText(field)) await editing.caretToEnd(field);
    }
    const before = editing.textOf(field);
    const { handled, ...outcome } = await keyboard.type(text);
    const isField = editing.isTextField(field) || editing.isEditor(field);
    if (!isField) return { ...outcome, note: "no text field has the focus, so only key events were sent" };
    // A page that takes keys itself, sends on Enter or moves on to the next box may rightly hold something else.
    const mayDiffer =
      (text.includes("\n") && (handled || field instanceof HTMLInputElement)) || dom.focused() !== field;
    check = () => readback.checkTyped(field, before, text, { handled, mayDiffer });
    return { ...outcome, verify: true };
  }

  /**
   * Enter commits a field as leaving it does.
   * @param {HTMLInputElement} field
   */
  async function commit(field) {
    if (dom.focused() !== field || !editing.isTextField(field)) return;
    // Leaving it is the only way to get Chrome's own `change`, once and only if due. The page sees nothing else of it.
    const types = ["blur", "focusout", "focus", "focusin"];
    const swallow = (/** @type {Event} */ event) => event.stopImmediatePropagation();
    for (const type of types) addEventListener(type, swallow, true);
    field.blur();
    if (dom.focused() === document.body) field.focus({ preventScroll: true });
    for (const type of types) removeEventListener(type, swallow, true);
  }

  function verify() {
    const last = check;
    check = null;
    return last?.() ?? "";
  }

  return { fill, type, commit, verify };
})();
