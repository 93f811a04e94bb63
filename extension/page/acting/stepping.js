// What keys and clicks do to native lists, sliders and number fields.
/* global dom, events, keys */
/* exported stepping */

/** @typedef {{move?: (to: Spot) => Promise<void>, release: () => Promise<unknown>}} Grip what the mouse button holds */
const stepping = (() => {
  /** The options that a page key skips in a closed list. */
  const PAGE_OPTIONS = 3;
  const THUMB_PX = 16;
  /**
   * Where each list's range of options starts and ends.
   * @type {WeakMap<HTMLSelectElement, {anchor: number, end: number}>}
   */
  const ranges = new WeakMap();

  /** @param {Element} el */
  const showsList = (el) => el instanceof HTMLSelectElement && (el.multiple || el.size > 1);

  /** @param {HTMLSelectElement} select */
  function rangeOf(select) {
    const known = ranges.get(select);
    const last = [...select.selectedOptions].at(-1)?.index ?? -1;
    return known && select.options[known.end] ? known : { anchor: select.selectedIndex, end: last };
  }

  /**
   * Choose an option alone, the range up to it, or it besides the others.
   * @param {HTMLSelectElement} select
   * @param {number} end
   * @param {Pick<Held, "shift" | "command">} held
   * @returns {boolean} whether that changed the choice
   */
  function choose(select, end, { shift, command }) {
    const { anchor: earlier } = rangeOf(select);
    const anchor = shift && select.multiple && earlier >= 0 ? earlier : end;
    ranges.set(select, { anchor, end });
    const options = [...select.options];
    const isChosen = (/** @type {HTMLOptionElement} */ { index, selected }) =>
      command && select.multiple ? selected !== (index === end) : (index - anchor) * (index - end) <= 0;
    const wanted = options.map((option) => isChosen(option) && !dom.is(option, ":disabled"));
    const changes = options.some((option, index) => option.selected !== wanted[index]);
    for (const [index, option] of options.entries()) option.selected = wanted[index];
    return changes;
  }

  /**
   * @param {StepRun} run
   * @param {HTMLSelectElement} select that takes several options
   */
  async function chooseAll(run, select) {
    ranges.set(select, { anchor: 0, end: 0 });
    if (choose(select, select.length - 1, { shift: true, command: false })) await events.changed(run, select);
  }

  /**
   * @param {HTMLSelectElement} select
   * @param {string} key
   * @returns {HTMLOptionElement | null | undefined} undefined if the key is not for the list
   */
  function optionFor(select, key) {
    const from = showsList(select) ? rangeOf(select).end : select.selectedIndex;
    const usable = [...select.options].filter((option) => !option.hidden && !dom.is(option, ":disabled"));
    const after = usable.filter(({ index }) => index > from);
    const before = usable.filter(({ index }) => index < from).reverse();
    const page = showsList(select) ? Math.max((select.size || 4) - 1, 1) : PAGE_OPTIONS;
    const skipping = (/** @type {HTMLOptionElement[]} */ some) =>
      some.find(({ index }) => Math.abs(index - from) >= page) ?? some.at(-1) ?? select.options[from];
    const sideways = showsList(select) ? {} : { ArrowRight: after[0], ArrowLeft: before[0] };
    /** @type {Record<string, HTMLOptionElement | undefined>} */
    const byKey = {
      ArrowDown: after[0],
      ArrowUp: before[0],
      Home: usable[0],
      End: usable.at(-1),
      PageDown: skipping(after),
      PageUp: skipping(before),
      ...sideways,
    };
    if (key in byKey) return byKey[key] ?? null;
    if (!/^\S$/u.test(key)) return undefined;
    const starts = (/** @type {HTMLOptionElement} */ { label }) => label.toLowerCase().startsWith(key.toLowerCase());
    return after.find(starts) ?? usable.find(starts) ?? null;
  }

  /**
   * @param {StepRun} run
   * @param {HTMLSelectElement} select
   * @param {string} key
   * @param {Held} held
   */
  async function stepSelect(run, select, key, { shift, command, names }) {
    if (!showsList(select) && names.length && !keys.isCharacter(key)) return false;
    const option = optionFor(select, key);
    if (!option) return option === null && !showsList(select);
    // With Control, a key moves through a list without choosing.
    if (command && !shift && select.multiple) ranges.set(select, { ...rangeOf(select), end: option.index });
    else if (choose(select, option.index, { shift, command: false })) await events.changed(run, select);
    return true;
  }

  /**
   * @param {HTMLInputElement} slider
   * @param {number} value
   * @returns {boolean} whether that changed it
   */
  function slide(slider, value) {
    const before = slider.value;
    slider.value = String(value);
    return slider.value !== before;
  }

  /** @param {HTMLInputElement} slider */
  const boundsOf = (slider) => ({ min: Number(slider.min), max: Number(slider.max || 100) });

  /**
   * @param {HTMLInputElement} slider
   * @param {string} key
   * @returns {number | undefined}
   */
  function valueFor(slider, key) {
    const { min, max } = boundsOf(slider);
    const step = slider.step === "any" ? (max - min) / 100 : Number(slider.step) || 1;
    const page = Math.max((max - min) / 10, step);
    const changes = {
      ArrowUp: step,
      ArrowRight: step,
      ArrowDown: -step,
      ArrowLeft: -step,
      PageUp: page,
      PageDown: -page,
    };
    if (key in changes) return slider.valueAsNumber + changes[/** @type {keyof typeof changes} */ (key)];
    return { Home: min, End: max }[key];
  }

  /**
   * @param {StepRun} run
   * @param {HTMLInputElement} field
   * @param {number} upward
   */
  async function stepNumber(run, field, upward) {
    const trial = /** @type {HTMLInputElement} */ (field.cloneNode());
    if (field.step === "any") trial.valueAsNumber = (field.valueAsNumber || 0) + upward;
    else trial.stepUp(upward);
    if (trial.value !== field.value) {
      // As an edit, so that Chrome sends `change` now and not again as the field is left.
      field.select();
      const isOutOfRange = field.validity.rangeOverflow || field.validity.rangeUnderflow;
      const asking = new InputEvent("beforeinput", { ...events.BUBBLING, inputType: "insertText", data: trial.value });
      if (isOutOfRange || (await run.send(field, asking))) document.execCommand("insertText", false, trial.value);
    }
    events.commit(field);
  }

  /**
   * @param {StepRun} run
   * @param {Element} el
   * @param {string} key
   * @param {Held} held
   * @returns {Promise<boolean>} whether the key was for it
   */
  async function onKey(run, el, key, held) {
    if (el instanceof HTMLSelectElement) return stepSelect(run, el, key, held);
    if (!(el instanceof HTMLInputElement) || el.readOnly) return false;
    if (el.type === "number" && /^Arrow(Up|Down)/.test(key)) {
      await stepNumber(run, el, key === "ArrowUp" ? 1 : -1);
      return true;
    }
    const value = el.type === "range" ? valueFor(el, key) : undefined;
    if (value !== undefined && slide(el, value)) await events.changed(run, el);
    return value !== undefined;
  }

  /**
   * Move a slider to the pointer.
   * @param {StepRun} run
   * @param {HTMLInputElement} slider
   * @param {Spot} spot
   * @param {boolean} isPress which on the thumb itself only takes hold of it
   */
  async function slideTo(run, slider, { x }, isPress) {
    const { left, right, width } = dom.rect(slider);
    const { min, max } = boundsOf(slider);
    const { direction, writingMode } = getComputedStyle(slider);
    const along = (direction === "rtl" ? right - x : x - left) - THUMB_PX / 2;
    const track = width - THUMB_PX;
    const fromThumb = along - (track * (slider.valueAsNumber - min)) / (max - min);
    // To Chrome the pointer is a square of one pixel.
    const isOnThumb = fromThumb + 1 > -THUMB_PX / 2 && fromThumb < THUMB_PX / 2;
    if (writingMode !== "horizontal-tb" || (isPress && isOnThumb)) return;
    if (slide(slider, min + ((max - min) * along) / track)) {
      await run.send(slider, new Event("input", { bubbles: true, composed: true }));
    }
  }

  /**
   * The default action of `mousedown`.
   * @param {StepRun} run
   * @param {Spot} spot
   * @param {Pick<Held, "shift" | "command">} held
   * @returns {Promise<Grip | undefined>}
   */
  async function grip(run, spot, held) {
    const { hit } = spot;
    const select = hit instanceof HTMLOptionElement && !hit.disabled ? hit.closest("select") : null;
    if (select && choose(select, /** @type {HTMLOptionElement} */ (hit).index, held)) {
      return { release: () => events.changed(run, select) };
    }
    if (!(hit instanceof HTMLInputElement) || hit.type !== "range") return undefined;
    const before = hit.value;
    await slideTo(run, hit, spot, true);
    return {
      move: (to) => slideTo(run, hit, to, false),
      release: async () => hit.value === before || run.send(hit, new Event("change", { bubbles: true })),
    };
  }

  return { showsList, chooseAll, onKey, grip };
})();
