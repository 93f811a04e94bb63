// The default actions of keys, which Chrome performs only for real ones.
/* global aim, dom, editing, events, fields, keyboard, links, mouse, scrolling */
/* exported defaults */
const defaults = (() => {
  /** @type {Record<string, ["backward" | "forward", string]>} */
  const CARET_MOVES = {
    ArrowLeft: ["backward", "character"],
    ArrowRight: ["forward", "character"],
    ArrowUp: ["backward", "line"],
    ArrowDown: ["forward", "line"],
    Home: ["backward", "lineboundary"],
    End: ["forward", "lineboundary"],
  };
  /** @type {Record<string, NonNullable<Step["direction"]>>} */
  const SCROLLS = { PageUp: "up", PageDown: "down", " ": "down", Home: "top", End: "bottom" };
  const BUTTON = "button, summary, input:is([type=button], [type=submit], [type=reset], [type=image])";

  /** @param {HTMLElement} el */
  const activate = (el) =>
    links.follow(el, "click", false, () =>
      mouse.fire("click", { x: 0, y: 0, hit: el }, { pointerId: -1, pointerType: "" }),
    );

  /**
   * @param {HTMLElement} el
   * @param {boolean} shift
   * @returns {Promise<StepOutcome | void>}
   */
  async function enter(el, shift) {
    if (dom.is(el, `${BUTTON}, a[href]`)) return activate(el);
    if (el instanceof HTMLTextAreaElement || (shift && editing.isEditor(el))) {
      return editing.edit(el, "insertLineBreak", "insertLineBreak");
    }
    if (editing.isEditor(el)) return editing.edit(el, "insertParagraph", "insertParagraph");
    if (!(el instanceof HTMLInputElement)) return;
    await fields.commit(el);
    const { form } = el;
    if (!form) return;
    const button = links.defaultButton(form);
    if (button) return button.disabled ? { note: "the form's submit button is disabled" } : activate(button);
    const textFields = [...Element.prototype.querySelectorAll.call(form, "input")].filter(editing.isTextField);
    if (textFields.length > 1) return;
    await links.clear(el, true);
    HTMLFormElement.prototype.requestSubmit.call(form);
  }

  /**
   * @param {Element} from
   * @param {boolean} backward
   */
  async function tab(from, backward) {
    const scope = dom.closest(from, ":modal") ?? document.querySelector(":modal") ?? document.documentElement;
    /** @type {HTMLElement[]} */
    const stops = [];
    for (const pending = [scope]; pending.length;) {
      const el = /** @type {HTMLElement} */ (pending.pop());
      if (dom.attr(el, "inert") !== null) continue;
      const inOrder =
        dom.is(el, events.FOCUSABLE) &&
        (el.tabIndex >= 0 || (el.isContentEditable && dom.attr(el, "tabindex") === null));
      const skippedRadio =
        el instanceof HTMLInputElement &&
        el.type === "radio" &&
        radioGroup(el).some((other) => other !== el && (other.checked || other === from));
      const usable =
        inOrder && !skippedRadio && !dom.is(el, ":disabled") && el.checkVisibility({ visibilityProperty: true });
      if (usable || el === from) stops.push(el);
      pending.push(
        ...dom
          .children(el)
          .filter((child) => child instanceof Element)
          .reverse(),
      );
    }
    stops.sort((a, b) => (a.tabIndex > 0 ? a.tabIndex : 1e6) - (b.tabIndex > 0 ? b.tabIndex : 1e6));
    const next = stops.at((stops.indexOf(/** @type {HTMLElement} */ (from)) + (backward ? -1 : 1)) % stops.length);
    if (!next) return;
    aim.reveal(next, "nearest");
    await events.focus(next);
    if (next instanceof HTMLInputElement && editing.isTextField(next)) next.select();
  }

  /** @param {Element} el */
  function escape(el) {
    const all = [...dom.descendants(document)];
    const popover = all.findLast((open) => dom.is(open, ":popover-open:not([popover=manual])"));
    if (popover instanceof HTMLElement) return popover.hidePopover();
    const dialog =
      dom.lineage(el).find((around) => dom.is(around, "dialog:modal")) ??
      all.findLast((open) => dom.is(open, "dialog:modal"));
    if (dialog instanceof HTMLDialogElement && dom.attr(dialog, "closedby") !== "none") dialog.requestClose();
  }

  /** @param {HTMLInputElement} radio */
  function radioGroup(radio) {
    const all = /** @type {ParentNode} */ (radio.getRootNode()).querySelectorAll("input[type=radio]:enabled");
    return /** @type {HTMLInputElement[]} */ ([...all]).filter(
      (other) => other === radio || (radio.name && other.name === radio.name && other.form === radio.form),
    );
  }

  /**
   * Arrow keys on what has a value to step through.
   * @param {Element} el
   * @param {string} key
   * @returns {Promise<boolean>} whether it is such
   */
  async function step(el, key) {
    const onward = key === "ArrowDown" || key === "ArrowRight" ? 1 : -1;
    if (el instanceof HTMLSelectElement) {
      const options = [...el.options].filter((option) => !option.disabled || option.selected);
      const next = options[options.findIndex((option) => option.selected) + onward];
      if (next) el.selectedIndex = next.index;
      if (next) await events.changed(el);
      return true;
    }
    if (!(el instanceof HTMLInputElement)) return false;
    if (el.type === "radio") {
      const group = radioGroup(el);
      const next = group.at((group.indexOf(el) + onward) % group.length) ?? el;
      await events.focus(next);
      await activate(next);
      return true;
    }
    if (el.type !== "range" && !(el.type === "number" && /Up|Down/.test(key))) return false;
    const direction = key === "ArrowUp" || key === "ArrowRight" ? 1 : -1;
    if (el.step === "any") el.valueAsNumber = (el.valueAsNumber || 0) + direction;
    else el.stepUp(direction);
    await events.changed(el);
    return true;
  }

  /**
   * @param {HTMLElement} el
   * @param {string} key
   * @param {string[]} held
   * @returns {Promise<StepOutcome | void>}
   */
  async function shortcut(el, key, held) {
    const letter = key.toLowerCase();
    if (letter === "a") return editing.selectAll(el);
    if (letter === "y" || (letter === "z" && held.includes("Shift"))) return editing.edit(el, "historyRedo", "redo");
    if (letter === "z") return editing.edit(el, "historyUndo", "undo");
    return { note: "only the page saw it: the clipboard and the browser's own shortcuts are out of reach" };
  }

  /**
   * @param {HTMLElement} el
   * @param {string} key
   * @param {string[]} held
   * @returns {Promise<StepOutcome | void>}
   */
  async function onPress(el, key, held) {
    const shift = held.includes("Shift");
    const command = held.includes("Control") || held.includes("Meta");
    const isCharacter = [...key].length === 1;
    if (isCharacter && command) return shortcut(el, key, held);
    if (held.includes("Alt")) return;
    if ((isCharacter || key === "Enter") && !(await keyboard.fire("keypress", key, held, el))) return;
    if (key === "Enter") {
      return command && editing.takesText(el) && !(el instanceof HTMLInputElement) ? undefined : enter(el, shift);
    }
    if (key === "Tab") return tab(el, shift);
    if (key === "Escape") return escape(el);
    if (key.startsWith("Arrow") && (await step(el, key))) return;
    if (!editing.takesText(el)) {
      if (key in SCROLLS && !dom.is(el, `${BUTTON}, input, select`)) {
        return scrolling.scroll(el === document.body ? null : el, SCROLLS[key]);
      }
    } else if (isCharacter) return editing.edit(el, "insertText", "insertText", key);
    else if (key === "Backspace") return editing.edit(el, "deleteContentBackward", "delete");
    else if (key === "Delete") return editing.edit(el, "deleteContentForward", "forwardDelete");
    else if (key in CARET_MOVES) {
      const [direction, unit] = CARET_MOVES[key];
      getSelection()?.modify(
        shift ? "extend" : "move",
        direction,
        !command ? unit : unit === "character" ? "word" : "documentboundary",
      );
      await editing.announceSelection();
    }
  }

  /**
   * Space presses a button or ticks a box only as it is released.
   * @param {HTMLElement} el
   */
  const onSpaceRelease = (el) =>
    dom.is(el, `${BUTTON}, input:is([type=checkbox], [type=radio])`) ? activate(el) : undefined;

  return { onPress, onSpaceRelease };
})();
