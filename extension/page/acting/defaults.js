// The default actions of keys, which Chrome performs only for real ones.
/* global dom, editing, entering, events, keys, links, mouse, popovers, revealing, scrolling, stepping, tabbing, textKeys */
/* exported defaults */
const defaults = (() => {
  const { BUTTON, TOGGLE } = events;

  /**
   * Enter in a one-line field sends its form.
   * @param {StepRun} run
   * @param {HTMLInputElement | HTMLSelectElement} field
   * @param {string[]} held
   */
  async function submitFrom(run, field, held) {
    const init = { ...events.BUBBLING, inputType: "insertLineBreak" };
    if (editing.takesText(field) && !(await run.send(field, new InputEvent("beforeinput", init)))) return;
    if (dom.focused() === field && editing.isTextField(field)) entering.commit(run, field);
    const { form } = field;
    if (!form) return;
    const button = links.defaultButton(form);
    if (button?.disabled) run.tell("the form's submit button is disabled");
    else if (button) await mouse.activate(run, button, held);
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
  async function enter(run, el, { shift, command, names }) {
    if (dom.is(el, BUTTON)) await mouse.activate(run, el, names);
    else if (el instanceof HTMLInputElement || (el instanceof HTMLSelectElement && stepping.showsList(el))) {
      await submitFrom(run, el, names);
    } else if (editing.takesText(el) && !command) {
      const startsParagraph = editing.isEditor(el) && !shift;
      await editing.edit(run, el, startsParagraph ? "insertParagraph" : "insertLineBreak");
    }
  }

  /**
   * @param {StepRun} run
   * @param {HTMLInputElement} radio
   * @param {number} onward
   * @param {Held} held
   */
  async function stepRadio(run, radio, onward, held) {
    const group = tabbing.radioGroup(radio);
    const next = group.at((group.indexOf(radio) + onward) % group.length) ?? radio;
    await events.focus(run, next);
    revealing.focused(next);
    await mouse.activate(run, next, held.names);
  }

  /**
   * @param {StepRun} run
   * @param {HTMLElement} el
   * @param {string} key
   * @param {string[]} modifiers
   * @returns {Promise<"declined" | void>} whether the page cancelled its `keypress`
   */
  async function onPress(run, el, key, modifiers) {
    const held = keys.heldOf(modifiers);
    if (keys.isCharacter(key) && held.command) return textKeys.shortcut(run, el, key.toLowerCase(), held);
    if (held.alt && (keys.COMMAND !== "Meta" || keys.isCharacter(key))) return;
    // A link is followed as the key goes down, and a button pressed as its character comes.
    if (key === "Enter" && dom.is(el, "a[href]")) return mouse.activate(run, el, modifiers);
    const hasKeypress = keys.isCharacter(key) || key === "Enter";
    if (hasKeypress && !(await keys.fire(run, "keypress", key, modifiers, el))) return "declined";
    if (key === "Enter") return enter(run, el, held);
    if (key === "Tab") return tabbing.move(run, held.shift);
    if (key === "Escape") return popovers.onEscape(el);
    return onOtherKey(run, el, key, held);
  }

  /**
   * Each kind of element has its turn, and what none of them wants scrolls.
   * @param {StepRun} run
   * @param {HTMLElement} el
   * @param {string} key
   * @param {Held} held
   */
  async function onOtherKey(run, el, key, held) {
    if (key.startsWith("Arrow") && !held.command && el instanceof HTMLInputElement && el.type === "radio") {
      await stepRadio(run, el, /Down|Right/.test(key) ? 1 : -1, held);
      return;
    }
    if ((await stepping.onKey(run, el, key, held)) || (await textKeys.onKey(run, el, key, held))) return;
    if (key !== " " || !dom.is(el, `${BUTTON}, ${TOGGLE}, select`)) scrolling.byKey(events.origin(), key, held);
  }

  /**
   * Space presses a button or ticks a box only as it is released.
   * @param {StepRun} run
   * @param {HTMLElement} el
   */
  async function onSpaceRelease(run, el) {
    if (dom.is(el, `${BUTTON}, ${TOGGLE}`) && !dom.is(el, "[type=radio]:checked")) await mouse.activate(run, el);
  }

  return { onPress, onSpaceRelease };
})();
