// `fill`, `type` and `paste`: finding the field that is meant, and setting each kind.
/* global Refused, aim, approach, choosing, dateParts, dom, editing, events, keyboard, mouse, readback, refs, roles, selectOptions, waitUntil, writing */
/* exported fields */
const fields = (() => {
  const FIELD =
    "input:not([type=hidden]), textarea, select, [contenteditable]:not([contenteditable=false]), [role=slider], [role=spinbutton]";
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
  const REPLACED = "but the page then replaced the field, so it could not be read back";
  const SLIDER_KEYS = 2000;
  const SLIDER_REDRAW_MS = 200;
  /**
   * Native boxes whose page was seen to cancel a click and change `aria-checked` in its place.
   * @type {WeakSet<Element>}
   */
  const keptByPage = new WeakSet();

  /**
   * A click on it does no more than move the caret.
   * @param {Element} el
   */
  const isPlainText = (el) => !roles.CONTROLS.has(refs.latest(el)?.role ?? "");

  /**
   * The field that a label or a wrapper stands for.
   * @param {Element} el
   * @param {string} selector
   */
  function fieldFor(el, selector) {
    if (dom.is(el, selector) || editing.isEditor(el)) return /** @type {HTMLElement} */ (el);
    const inside = [...dom.descendants(dom.shadow(el) ?? el)].filter((inner) => dom.is(inner, selector));
    const labelled = /** @type {HTMLLabelElement | null} */ (dom.closest(el, "label"))?.control;
    // Widgets keep a twin for the form that they are in.
    const offered = inside.length > 1 ? inside.filter((inner) => inner.ariaHidden !== "true") : inside;
    const field = labelled ?? (offered.length === 1 ? offered[0] : null);
    return field && dom.is(field, selector) ? /** @type {HTMLElement} */ (field) : null;
  }

  /**
   * What a field would make of a value, or null if it would not take it as it is.
   * @param {HTMLInputElement} field
   * @param {string} value
   */
  function normalised(field, value) {
    const trial = /** @type {HTMLInputElement} */ (field.cloneNode());
    trial.value = value;
    if (field.type === "range") return trial.valueAsNumber === Number(value) ? trial.value : null;
    if (field.type === "color") return trial.value === value.toLowerCase() ? trial.value : null;
    return trial.value || !value ? trial.value : null;
  }

  /**
   * A slider that the page draws itself may tell its app only when a key or the mouse is let go.
   * @param {StepRun} run
   * @param {HTMLInputElement} slider
   * @param {string} value
   */
  async function lastStepByKey(run, slider, value) {
    if (slider.step === "any") return;
    slider.value = value;
    const isLeast = slider.valueAsNumber === Number(slider.min);
    slider.stepUp(isLeast ? 1 : -1);
    await events.changed(run, slider);
    await run.pause({ kind: "betweenMoves" });
    await keyboard.press(run, isLeast ? "ArrowDown" : "ArrowUp");
  }

  /**
   * Dates, colours and native sliders.
   * @param {StepRun} run
   * @param {HTMLInputElement} field
   * @param {string} value
   */
  async function fillWhole(run, field, value) {
    const expected = normalised(field, value);
    if (expected === null) {
      const range = `from ${field.min || 0} to ${field.max || 100} in steps of ${field.step || 1}`;
      throw new Refused(
        "invalid_argument",
        `it takes a value ${FORMATS[field.type] ? `like ${FORMATS[field.type]}` : range}`,
      );
    }
    await approach.byFocus(run, field);
    if (field.type === "range" && aim.isConcealed(field)) await lastStepByKey(run, field, value);
    else run.beforeInput();
    field.value = value;
    run.readBack = () => readback.checkText(field, expected);
    await events.changed(run, field);
    await events.leave(run, field);
  }

  /**
   * A hidden select may only store the choice of the dropdown that is drawn beside it, which then does not follow it.
   * @param {HTMLSelectElement} select
   * @param {string[]} labels that are about to be chosen
   * @returns {() => string} which undoes the change and fails, if that is so
   */
  function watchStandIns(select, labels) {
    const beside = select.tabIndex < 0 && aim.isConcealed(select) ? [dom.before(select), dom.after(select)] : [];
    const standIns = beside.filter((el) => el instanceof HTMLElement).filter((el) => fieldFor(el, "[role=combobox]"));
    const before = { texts: standIns.map(readback.rememberText), chosen: [...select.selectedOptions] };
    const hasFollowed = () => standIns.some((el, at) => el.innerText !== before.texts[at]());
    const isNews = String(before.chosen.map(selectOptions.labelOf)) !== String(labels);
    return () => {
      if (!standIns.length || !isNews || hasFollowed()) return "";
      if (!dom.isFrameDrawn()) {
        throw readback.rejected(
          "its frame was hidden, so the dropdown beside it may not have followed. Check the result",
        );
      }
      for (const option of select.options) option.selected = before.chosen.includes(option);
      throw readback.rejected(
        "it only stores the choice of the dropdown beside it, which did not follow. Fill that one",
      );
    };
  }

  /**
   * @param {StepRun} run
   * @param {HTMLSelectElement} select
   * @param {string[]} wanted
   */
  async function fillSelect(run, select, wanted) {
    if (wanted.length !== 1 && !select.multiple) throw new Refused("invalid_argument", "it takes one option");
    const options = [...select.options];
    const chosen = new Set(wanted.map((text) => selectOptions.meantBy(options, text)));
    const around = dom.closest(select, "[role=combobox]:not(select)");
    if (around instanceof HTMLElement && aim.isConcealed(select)) {
      return choosing.fill(run, around, [...chosen].map(selectOptions.labelOf));
    }
    const requireFollowed = watchStandIns(select, [...chosen].map(selectOptions.labelOf));
    await approach.byFocus(run, select);
    run.beforeInput();
    const choice = () => [...select.selectedOptions].map(selectOptions.labelOf).join("|");
    const state = () => selectOptions.choiceOf(select);
    const before = state();
    for (const option of options) option.selected = chosen.has(option);
    const expected = state();
    run.readBack = () => {
      if (state() === expected) return requireFollowed();
      const caution = state() === before ? ". A menu of commands does that too, so see whether it acted" : "";
      throw readback.rejected(`the page changed the choice to ${readback.quoted(select, choice())}${caution}`);
    };
    return events.changed(run, select);
  }

  /**
   * An ARIA slider is moved with its keys, for as long as they bring it nearer.
   * @param {StepRun} run
   * @param {HTMLElement} slider
   * @param {string} value
   */
  async function fillSlider(run, slider, value) {
    const wanted = Number(value);
    if (!value.trim() || Number.isNaN(wanted)) throw new Refused("invalid_argument", "a slider takes a number");
    const now = () => Number(slider.ariaValueNow);
    const [up, down] = slider.ariaOrientation === "vertical" ? ["ArrowUp", "ArrowDown"] : ["ArrowRight", "ArrowLeft"];
    await approach.forKeys(run, slider);
    let lastGap = Infinity;
    for (let sent = 0; sent < SLIDER_KEYS; sent++) {
      if (run.hasHadItsTurn) await run.pause({ kind: "betweenKeys", sent });
      const gap = Math.abs(wanted - now());
      if (!gap || gap >= lastGap) break;
      lastGap = gap;
      const before = now();
      await keyboard.press(run, wanted > before ? up : down);
      await waitUntil(run, () => now() !== before, SLIDER_REDRAW_MS);
    }
    run.readBack = () => {
      if (now() === wanted) return "";
      throw readback.rejected(`the slider stopped at ${now()}. Try drag`);
    };
  }

  /**
   * @param {StepRun} run
   * @param {Element} box
   * @param {(wasCancelled: boolean) => string} check of its state, given whether the page cancelled the click
   */
  async function pressBox(run, box, check) {
    /** @type {Event[]} */
    const clicks = [];
    const pressed = new AbortController();
    const options = { capture: true, signal: pressed.signal };
    const allowReadBack = () => {
      run.readBack = () => check(clicks.some((click) => click.defaultPrevented));
    };
    addEventListener("click", (click) => clicks.push(click), options);
    // A native box changes before its click, and back again if that is cancelled.
    if (box instanceof HTMLInputElement) box.addEventListener("input", allowReadBack, options);
    else allowReadBack();
    await mouse.press(run, box).finally(() => pressed.abort());
    if (!clicks.length && !box.isConnected) throw readback.lostClick();
    allowReadBack();
  }

  /**
   * @param {StepRun} run
   * @param {boolean} wanted
   */
  async function fillChecked(run, wanted) {
    const box = fieldFor(run.target, CHECKABLE);
    if (!box) throw new Refused("unsupported", "it is not a checkbox, radio or switch. Use click");
    const isDeclaredOn = () => (box.ariaChecked ?? box.ariaPressed) === "true";
    const isOn = () => (box instanceof HTMLInputElement && !keptByPage.has(box) ? box.checked : isDeclaredOn());
    const wasDeclaredOn = isDeclaredOn();
    // If it began checked, its native state is the one that moves. Otherwise either may be stale, and a click may undo.
    if (wasDeclaredOn && !isOn() && dom.is(box, "[type=checkbox]:not([checked])")) {
      throw new Refused("unsupported", "the page gives it as both checked and unchecked. Look, and click to change it");
    }
    if (isOn() === wanted) {
      run.tell("it already was");
      return;
    }
    if (!wanted && dom.is(box, "[type=radio], [role=radio]")) {
      throw new Refused("unsupported", "a radio is cleared by choosing another");
    }
    aim.requireEnabled(box);
    run.filled.push(box);
    await pressBox(run, box, (wasCancelled) => {
      if (wasCancelled && isDeclaredOn() !== wasDeclaredOn) keptByPage.add(box);
      if (isOn() === wanted) return "";
      throw readback.rejected(`it is still ${wanted ? "unchecked" : "checked"} after a click`);
    });
  }

  /**
   * Click text that an editor or a sheet has drawn, which gives the focus to its way in.
   * @param {StepRun} run
   */
  async function fieldBehind(run) {
    await mouse.click(run, mouse.spotOf(run));
    await run.pause({ kind: "betweenMoves" });
    run.el = events.keyTarget();
    return /** @type {HTMLElement} */ (run.el);
  }

  /**
   * @param {StepRun} run
   * @param {HTMLElement} field
   */
  function fillField(run, field) {
    const { value = "", values } = run.step;
    aim.requireEnabled(field);
    run.filled.push(field);
    if (dom.is(field, "[readonly], [aria-readonly=true]")) {
      throw new Refused("target_disabled", "it is read-only. Try clicking it", { retry: true });
    }
    aim.reach(field.checkVisibility() ? field : run.target);
    if (field instanceof HTMLSelectElement) return fillSelect(run, field, values ?? [value]);
    if (values) throw new Refused("invalid_argument", "only a select or a dropdown takes values. Use value");
    if (dom.is(field, "[role=spinbutton]:not(input)")) return dateParts.fillPart(run, field, value);
    if (editing.takesText(field)) return writing.replace(run, field, value.replaceAll("\r\n", "\n"));
    return field instanceof HTMLInputElement ? fillWhole(run, field, value) : fillSlider(run, field, value);
  }

  /**
   * The custom dropdown in which a step chooses, unless it only edits that dropdown's text.
   * @param {StepRun} run
   * @param {HTMLElement | null} field
   */
  function dropdownFor(run, field) {
    const { value, values } = run.step;
    const meant = dom.is(run.target, choosing.DROPDOWN)
      ? run.target
      : (field ?? fieldFor(run.target, choosing.DROPDOWN));
    const onlyEdits =
      field && editing.takesText(field) && !values && (run.goesOnEditing || (!value && editing.textOf(field)));
    return meant instanceof HTMLElement && !onlyEdits ? choosing.dropdownOf(meant) : null;
  }

  /** @param {StepRun} run */
  async function fillValue(run) {
    const { target, step } = run;
    const { value = "", values } = step;
    const date = !values && dateParts.groupOf(target);
    if (date) {
      aim.at(date);
      return dateParts.fill(run, date, value);
    }
    let field = fieldFor(target, FIELD);
    const dropdown = dropdownFor(run, field);
    if (dropdown) return choosing.fill(run, dropdown, values ?? [value].filter(Boolean));
    if (field && dom.is(field, CHECKABLE)) throw new Refused("invalid_argument", "it takes checked, not a value");
    if (!field && isPlainText(target) && !dom.closest(target, writing.SHEET) && writing.isDrawnByEditor(target)) {
      field = await fieldBehind(run).then((behind) => (editing.takesText(behind) ? behind : null));
    }
    if (!field || dom.is(field, "[type=button], [type=submit], [type=reset], [type=image], [type=file]")) {
      const advice =
        "For a dropdown without roles, click it and then its option; for a cell, use type; for a file, upload";
      throw new Refused("unsupported", `it is not a field. ${advice}`);
    }
    return fillField(run, field);
  }

  /** @param {StepRun} run */
  async function fill(run) {
    const { checked } = run.step;
    await (checked === undefined ? fillValue(run) : fillChecked(run, checked));
    const { readBack, target } = run;
    if (!readBack) return;
    run.readBack = () => {
      if (!target.isConnected) return REPLACED;
      // A field that has left the page can still show a refusal, but not what the one in its place holds.
      const note = readBack();
      return run.filled.every((field) => field.isConnected) ? note : REPLACED;
    };
  }

  /**
   * Where the text of a `type` or `paste` step goes.
   * @param {StepRun} run
   */
  async function receiverOf(run) {
    const { el } = run;
    let field = el ? fieldFor(el, FIELD) : events.keyTarget();
    if (el && !field && isPlainText(el) && (dom.closest(el, writing.SHEET) || writing.isDrawnByEditor(el))) {
      return fieldBehind(run);
    }
    field ??= el && events.focusableAround(el);
    if (!field) throw new Refused("unsupported", "it cannot take the keyboard. Click it, then go on with no target");
    if (field instanceof HTMLSelectElement || (field instanceof HTMLInputElement && field.type in FORMATS)) {
      throw new Refused("unsupported", "it is not typed into. Use fill");
    }
    if (dom.is(field, "[readonly]:not([role=combobox])")) {
      throw new Refused("target_disabled", "it is read-only", { retry: true });
    }
    if (el) aim.reach(el);
    return field;
  }

  /**
   * The labels of the options that a `fill` would choose in a native select, with null for each that is missing.
   * @param {Element} el
   * @param {Step} step
   */
  function labelsFor(el, { value = "", values = [value] }) {
    const select = fieldFor(el, FIELD);
    if (!(select instanceof HTMLSelectElement)) return undefined;
    const options = values.map((text) => selectOptions.bestOf(selectOptions.fitting([...select.options], text)));
    return options.map((option) => (option ? selectOptions.labelOf(option) : null));
  }

  return {
    labelsFor,
    fill,
    /** @param {StepRun} run */
    type: async (run) => writing.type(run, await receiverOf(run), run.step.value ?? ""),
    /** @param {StepRun} run */
    paste: async (run) => writing.paste(run, await receiverOf(run), run.step.value ?? ""),
  };
})();
