// Key presses as a real keyboard makes them: the events in their order, with the default action between.
/* global Refused, aim, defaults, events, keys */
/* exported keyboard */
const keyboard = (() => {
  const CONTROL_KEYS = new Map([
    ["\n", "Enter"],
    ["\t", "Tab"],
  ]);

  /**
   * Press and release one key where the focus is.
   * @param {StepRun} run
   * @param {string} key
   * @param {string[]} [held]
   * @returns {Promise<boolean>} whether the page handled it itself
   */
  async function press(run, key, held = []) {
    for (const [index, modifier] of held.entries()) await keys.fire(run, "keydown", modifier, held.slice(0, index + 1));
    const el = events.keyTarget();
    const proceed = await keys.fire(run, "keydown", key, held);
    if (proceed) await defaults.onPress(run, events.keyTarget(), key, held);
    const released = await keys.fire(run, "keyup", key, held);
    if (key === " " && proceed && released) await defaults.onSpaceRelease(run, el);
    for (let index = held.length - 1; index >= 0; index--) {
      await keys.fire(run, "keyup", held[index], held.slice(0, index));
    }
    return !proceed;
  }

  /**
   * @param {StepRun} run
   * @param {Pick<Chord, "key" | "held">} chord
   */
  function pressChord(run, { key, held }) {
    // Pages on a Mac listen for Command where others listen for Control.
    const meansCommand = navigator.platform.startsWith("Mac") && /^[azy]$/i.test(key);
    const modifiers = held.map((name) => (meansCommand && name === "Control" ? "Meta" : name));
    const shifted = key.length === 1 && held.includes("Shift") ? key.toUpperCase() : key;
    return press(run, key === "Space" ? " " : shifted, modifiers);
  }

  /**
   * The `press` step.
   * @param {StepRun} run
   */
  async function pressOnTarget(run) {
    const { el, step } = run;
    if (el) aim.at(el);
    const target = el ? events.focusableAround(el) : events.keyTarget();
    if (!target) throw new Refused("unsupported", "it cannot take the keyboard. Click it, then press with no target");
    if (target !== document.body) await events.focus(run, target);
    run.finishing();
    await pressChord(run, /** @type {Chord} */ (step.key));
  }

  /**
   * @param {StepRun} run
   * @param {string} text
   * @param {(field: Element) => (line: string) => void} guardLine gives a check, to be made before a line is sent or left
   * @returns {Promise<boolean>} whether the page handled any key itself
   */
  async function type(run, text, guardLine) {
    const characters = [...text.replaceAll("\r\n", "\n")];
    const total = characters.length;
    let handled = false;
    let check = guardLine(events.keyTarget());
    let line = "";
    for (const [sent, character] of characters.entries()) {
      // Enter may send what was typed, so the worker is always asked before it.
      const mustAsk = CONTROL_KEYS.has(character) || run.hasHadItsTurn;
      if (sent > 0 && mustAsk) await run.pause({ kind: "betweenKeys", sent, total });
      if (CONTROL_KEYS.has(character)) check(line);
      if (sent === total - 1) run.finishing();
      const key = CONTROL_KEYS.get(character) ?? character;
      if (await press(run, key, /^[A-Z]$/.test(key) ? ["Shift"] : [])) handled = true;
      line = CONTROL_KEYS.has(character) ? "" : line + character;
      if (!line) check = guardLine(events.keyTarget());
    }
    return handled;
  }

  return { press, pressChord, pressOnTarget, type };
})();
