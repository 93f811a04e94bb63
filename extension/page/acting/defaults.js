// The default actions of keys, which Chrome performs only for real ones.
/* global dom, editing, events, keys, links, mouse, scrolling, tabbing */
/* exported defaults */
const defaults = (() => {
  /**
   * The direction, the unit, and the unit with Control held.
   * @type {Record<string, ["backward" | "forward", string, string]>}
   */
  const CARET_MOVES = {
    ArrowLeft: ["backward", "character", "word"],
    ArrowRight: ["forward", "character", "word"],
    ArrowUp: ["backward", "line", "documentboundary"],
    ArrowDown: ["forward", "line", "documentboundary"],
    Home: ["backward", "lineboundary", "documentboundary"],
    End: ["forward", "lineboundary", "documentboundary"],
  };
  /** @type {Record<string, Direction>} */
  const SCROLLS = { PageUp: "up", PageDown: "down", " ": "down", Home: "top", End: "bottom" };
  const BUTTON = "button, summary, input:is([type=button], [type=submit], [type=reset], [type=image])";

  /** @typedef {{shift: boolean, command: boolean}} Held */

  /**
   * The click that a key makes.
   * @param {StepRun} run
   * @param {HTMLElement} el
   */
  function activate(run, el) {
    const send = () => mouse.fire(run, "click", { x: 0, y: 0, hit: el }, { pointerId: -1, pointerType: "" });
    return links.follow(run, el, { type: "click", inNewTab: false }, send);
  }

  /**
   * Enter in a one-line field sends its form.
   * @param {StepRun} run
   * @param {HTMLInputElement} field
   */
  async function submitFrom(run, field) {
    if (dom.focused() === field && editing.isTextField(field)) events.commit(field);
    const { form } = field;
    if (!form) return;
    const button = links.defaultButton(form);
    if (button?.disabled) run.note = "the form's submit button is disabled";
    else if (button) await activate(run, button);
    else if ([...Element.prototype.querySelectorAll.call(form, "input")].filter(editing.isTextField).length <= 1) {
      await links.clear(run, () => links.destination(field, true));
      HTMLFormElement.prototype.requestSubmit.call(form);
    }
  }

  /**
   * @param {StepRun} run
   * @param {HTMLElement} el
   * @param {Held} held
   */
  async function enter(run, el, { shift, command }) {
    if (dom.is(el, `${BUTTON}, a[href]`)) await activate(run, el);
    else if (el instanceof HTMLInputElement) await submitFrom(run, el);
    else if (editing.takesText(el) && !command) {
      const startsParagraph = editing.isEditor(el) && !shift;
      await editing.edit(run, el, startsParagraph ? "insertParagraph" : "insertLineBreak");
    }
  }

  /** @param {Element} el */
  function escape(el) {
    const all = [...dom.descendants(document)];
    const popover = all.findLast((open) => dom.is(open, ":popover-open:not([popover=manual])"));
    const isModal = (/** @type {Element} */ each) => dom.is(each, "dialog:modal");
    const dialog = dom.lineage(el).find(isModal) ?? all.findLast(isModal);
    if (popover instanceof HTMLElement) popover.hidePopover();
    else if (dialog instanceof HTMLDialogElement && dom.attr(dialog, "closedby") !== "none") dialog.requestClose();
  }

  /**
   * @param {StepRun} run
   * @param {HTMLSelectElement} select
   * @param {number} onward
   */
  async function stepSelect(run, select, onward) {
    const options = [...select.options].filter((option) => !option.disabled || option.selected);
    const next = options[options.findIndex((option) => option.selected) + onward];
    if (!next) return;
    select.selectedIndex = next.index;
    await events.changed(run, select);
  }

  /**
   * @param {StepRun} run
   * @param {HTMLInputElement} radio
   * @param {number} onward
   */
  async function stepRadio(run, radio, onward) {
    const group = tabbing.radioGroup(radio);
    const next = group.at((group.indexOf(radio) + onward) % group.length) ?? radio;
    await events.focus(run, next);
    await activate(run, next);
  }

  /**
   * @param {StepRun} run
   * @param {HTMLInputElement} field
   * @param {number} upward
   */
  async function stepNumber(run, field, upward) {
    if (field.step === "any") field.valueAsNumber = (field.valueAsNumber || 0) + upward;
    else field.stepUp(upward);
    await events.changed(run, field);
  }

  /**
   * Arrow keys on what has a value to step through.
   * @param {StepRun} run
   * @param {Element} el
   * @param {string} key
   * @returns {Promise<boolean>} whether it is such
   */
  async function stepValue(run, el, key) {
    const onward = key === "ArrowDown" || key === "ArrowRight" ? 1 : -1;
    const upward = key === "ArrowUp" || key === "ArrowRight" ? 1 : -1;
    if (el instanceof HTMLSelectElement) await stepSelect(run, el, onward);
    else if (!(el instanceof HTMLInputElement)) return false;
    else if (el.type === "radio") await stepRadio(run, el, onward);
    else if (el.type === "range" || (el.type === "number" && /Up|Down/.test(key))) await stepNumber(run, el, upward);
    else return false;
    return true;
  }

  /**
   * @param {StepRun} run
   * @param {HTMLElement} el
   * @param {string} letter
   * @param {Held} held
   */
  async function shortcut(run, el, letter, { shift }) {
    if (letter === "a") await editing.selectAll(run, el);
    else if (letter === "y" || (letter === "z" && shift)) await editing.edit(run, el, "redo");
    else if (letter === "z") await editing.edit(run, el, "undo");
    else run.note = "only the page saw it: the clipboard and the browser's own shortcuts are out of reach";
  }

  /** @param {string} key */
  const isCharacter = (key) => [...key].length === 1;

  /**
   * @param {StepRun} run
   * @param {HTMLElement} el
   * @param {string} key
   * @param {Held} held
   */
  async function editText(run, el, key, { shift, command }) {
    if (isCharacter(key)) await editing.edit(run, el, "insertText", key);
    else if (key === "Backspace") await editing.edit(run, el, "delete");
    else if (key === "Delete") await editing.edit(run, el, "forwardDelete");
    else if (key in CARET_MOVES) {
      const [direction, unit, largerUnit] = CARET_MOVES[key];
      getSelection()?.modify(shift ? "extend" : "move", direction, command ? largerUnit : unit);
      await editing.announceSelection(run);
    }
  }

  /**
   * @param {StepRun} run
   * @param {HTMLElement} el
   * @param {string} key
   * @param {string[]} modifiers
   * @returns {Promise<void>}
   */
  async function onPress(run, el, key, modifiers) {
    const held = {
      shift: modifiers.includes("Shift"),
      command: modifiers.includes("Control") || modifiers.includes("Meta"),
    };
    if (isCharacter(key) && held.command) return shortcut(run, el, key.toLowerCase(), held);
    if (modifiers.includes("Alt")) return;
    const hasKeypress = isCharacter(key) || key === "Enter";
    if (hasKeypress && !(await keys.fire(run, "keypress", key, modifiers, el))) return;
    if (key === "Enter") return enter(run, el, held);
    if (key === "Tab") return tabbing.move(run, el, held.shift);
    if (key === "Escape") return escape(el);
    if (key.startsWith("Arrow") && (await stepValue(run, el, key))) return;
    if (editing.takesText(el)) return editText(run, el, key, held);
    if (key in SCROLLS && !dom.is(el, `${BUTTON}, input, select`)) {
      await scrolling.scroll(run, el === document.body ? null : el, SCROLLS[key]);
    }
  }

  /**
   * Space presses a button or ticks a box only as it is released.
   * @param {StepRun} run
   * @param {HTMLElement} el
   */
  async function onSpaceRelease(run, el) {
    if (dom.is(el, `${BUTTON}, input:is([type=checkbox], [type=radio])`)) await activate(run, el);
  }

  return { onPress, onSpaceRelease };
})();
