// Key presses as a real keyboard makes them: the events in their order, with the default action between.
/* global Reception, Refused, Trail, TypedLines, aim, approach, defaults, editing, entering, events, keys */
/* exported keyboard */
const keyboard = (() => {
  const BOX_CHARS = 4;
  /** These only move about, so they do no harm where the page has put the focus. */
  const MOVING_KEYS = /^(Arrow|Page|Home|End|Tab|Escape)/;
  const CONTROL_KEYS = new Map([
    ["\n", "Enter"],
    ["\t", "Tab"],
  ]);

  /**
   * @param {StepRun} run
   * @param {Element} receiver what got the focus as Enter went down
   */
  function warnOfStrayEnter(run, receiver) {
    const isPressed = events.isPressable(receiver);
    if (!isPressed && !editing.takesText(receiver)) return;
    const result = isPressed ? "pressed" : "went to";
    run.warn(`the focus moved as Enter went down, so it ${result} ${approach.labelOfFocus()}`);
  }

  /**
   * Press and release one key where the focus is.
   * @param {StepRun} run
   * @param {string} key
   * @param {string[]} [held]
   * @param {{isDeciding?: boolean}} [how]
   * @returns {Promise<boolean>} whether the page handled it itself
   */
  function press(run, key, held = [], { isDeciding } = {}) {
    const strike = async () => {
      if (isDeciding) run.decidingInputIsNext();
      const el = events.keyTarget();
      const proceed = await keys.fire(run, "keydown", key, held);
      const receiver = events.keyTarget();
      if (proceed && key === "Enter" && receiver !== el) warnOfStrayEnter(run, receiver);
      const outcome = proceed && (await defaults.onPress(run, receiver, key, held));
      const released = await keys.fire(run, "keyup", key, held);
      if (key === " " && proceed && released) await defaults.onSpaceRelease(run, el);
      // A declined character is only filtered out, while a declined Enter sends.
      return !proceed || (key === "Enter" && outcome === "declined");
    };
    return keys.holding(run, held, key === "Enter" ? () => entering.watch(run, strike) : strike);
  }

  /**
   * @param {StepRun} run
   * @param {Pick<Chord, "key" | "held">} chord
   * @param {{isDeciding?: boolean}} [how]
   */
  function pressChord(run, { key, held }, how) {
    // Control+a is how clients everywhere write "select all", which on a Mac it is not.
    const meansCommand = (/** @type {string} */ name) => name === "Mod" || (name === "Control" && /^[azy]$/i.test(key));
    const modifiers = [...new Set(held.map((name) => (meansCommand(name) ? keys.COMMAND : name)))];
    if (key === "Space") return press(run, " ", modifiers, how);
    if (held.includes("Shift")) return press(run, keys.shifted(key), modifiers, how);
    // Shortcuts are written with capitals, as Cmd+K, but pressed without Shift.
    if (held.length && /^[A-Z]$/.test(key)) return press(run, key.toLowerCase(), modifiers, how);
    return press(run, key, keys.needsShift(key) ? [...modifiers, "Shift"] : modifiers, how);
  }

  /**
   * A client cannot see the user's platform, so it is told where that may be why a shortcut did nothing.
   * @param {Chord} chord
   */
  function platformNote({ key, held }) {
    const isMac = keys.COMMAND === "Meta";
    const isForeign = isMac ? held.includes("Control") && !/^[azy]$/i.test(key) : held.includes("Meta");
    const platform = isMac ? "on a Mac, where shortcuts use Meta" : "not on a Mac, so shortcuts use Control";
    return isForeign ? `this browser is ${platform}. Mod+ is right on both` : "";
  }

  /**
   * The `press` step.
   * @param {StepRun} run
   */
  async function pressOnTarget(run) {
    const { el, step } = run;
    const chord = /** @type {Chord} */ (step.key);
    const total = step.count ?? 1;
    if (el) aim.reach(el);
    const target = el ? events.focusableAround(el) : events.keyTarget();
    if (!target) throw new Refused("unsupported", "it cannot take the keyboard. Click it, then press with no target");
    const onlyMoves = MOVING_KEYS.test(chord.key);
    if (el) run.tell(await approach.forKeys(run, target, { mayGoElsewhere: onlyMoves }));
    else if (target !== document.body) await events.focus(run, target);
    let receiver = events.keyTarget();
    for (let sent = 0; sent < total; sent++) {
      if (sent > 0) await run.pause({ kind: "betweenKeys", sent, total, waits: true });
      if (!onlyMoves && events.keyTarget() !== receiver) {
        receiver = events.keyTarget();
        run.warn(`the focus moved, so press ${sent + 1} went to ${approach.labelOfFocus()}`);
      }
      const isDeciding = sent === total - 1;
      if (sent === 0 || isDeciding) run.beforeInput({ countsOwn: sent === 0 });
      if (!(await pressChord(run, chord, { isDeciding }))) run.tell(platformNote(chord));
    }
  }

  /**
   * Boxes for a code or a card number move the focus on in a timer, once they are full.
   * @param {Element} field
   */
  const mayHandOn = (field) =>
    field instanceof HTMLInputElement && (field.value.length <= BOX_CHARS || field.value.length === field.maxLength);

  /**
   * Whether the page's timers and frames must get a turn first.
   * @param {string[]} characters
   * @param {number} index of the next
   * @param {{field: Element, text: string} | undefined} last the input that had the key before, and what it held until then
   */
  function waitsBeforeKey(characters, index, last) {
    const field = events.keyTarget();
    const hasTaken = field === last?.field && editing.textOf(field) !== last.text;
    // An editor may draw a new line only with the next frame, and lose its caret if a key comes sooner.
    const isByBreak = editing.isEditor(field) && (characters[index] === "\n" || characters[index - 1] === "\n");
    return index === 1 || isByBreak || (hasTaken && mayHandOn(field));
  }

  /**
   * Checking before every key would cost a reading each. The first follows the focus, and Enter may send the text.
   * @param {StepRun} run
   * @param {string[]} characters
   * @param {number} index of the next
   */
  function checkBeforeKey(run, characters, index) {
    const isEnter = characters[index] === "\n";
    if (index === characters.length - 1) run.beforeInput({ countsOwn: index === 0 || isEnter });
    else if (index === 0 || (isEnter && index === characters.indexOf("\n"))) run.beforeInput();
  }

  /**
   * @param {StepRun} run
   * @param {string} text
   */
  async function type(run, text) {
    const reception = new Reception(text);
    const characters = [...text.replaceAll("\r\n", "\n")];
    const total = characters.length;
    /** @type {{field: Element, text: string} | undefined} */
    let last;
    const lines = /[\n\t]/.test(text) ? new TypedLines(run, reception) : null;
    const trail = new Trail(run, lines);
    const readBack = () => {
      lines?.finish();
      return reception.check();
    };
    for (const [sent, character] of characters.entries()) {
      const waits = waitsBeforeKey(characters, sent, last);
      const isControl = CONTROL_KEYS.has(character);
      // Enter may send what was typed, so the worker is always asked before it.
      const mustAsk = waits || isControl || run.hasHadItsTurn;
      if (sent > 0 && mustAsk) await run.pause({ kind: "betweenKeys", sent, total, waits });
      const key = CONTROL_KEYS.get(character) ?? character;
      trail.follow(key);
      checkBeforeKey(run, characters, sent);
      const next = events.keyTarget();
      last = next instanceof HTMLInputElement ? { field: next, text: next.value } : undefined;
      const held = keys.needsShift(key) ? ["Shift"] : [];
      const isLast = sent === total - 1;
      if (isLast) run.readBack = readBack;
      await reception.watch(() => press(run, key, held, { isDeciding: isLast && isControl }));
    }
  }

  return { press, pressChord, pressOnTarget, type };
})();
