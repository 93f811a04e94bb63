// The events of a real keyboard, in their order.
/* global defaults, events */
/* exported keyboard */
const keyboard = (() => {
  /** @type {Record<string, number>} */
  const KEY_CODES = {
    Backspace: 8,
    Tab: 9,
    Enter: 13,
    Shift: 16,
    Control: 17,
    Alt: 18,
    Escape: 27,
    " ": 32,
    PageUp: 33,
    PageDown: 34,
    End: 35,
    Home: 36,
    ArrowLeft: 37,
    ArrowUp: 38,
    ArrowRight: 39,
    ArrowDown: 40,
    Insert: 45,
    Delete: 46,
    Meta: 91,
  };
  /**
   * On a US keyboard: the two characters of a key, its `code` and its `keyCode`.
   * @type {[string, string, number][]}
   */
  const PUNCTUATION = [
    [";:", "Semicolon", 186],
    ["=+", "Equal", 187],
    [",<", "Comma", 188],
    ["-_", "Minus", 189],
    [".>", "Period", 190],
    ["/?", "Slash", 191],
    ["`~", "Backquote", 192],
    ["[{", "BracketLeft", 219],
    ["\\|", "Backslash", 220],
    ["]}", "BracketRight", 221],
    ["'\"", "Quote", 222],
  ];
  /**
   * @param {string} key
   * @returns {{code: string, keyCode: number}}
   */
  function physical(key) {
    if (key in KEY_CODES) {
      return {
        code: key === " " ? "Space" : /^(Shift|Control|Alt|Meta)$/.test(key) ? `${key}Left` : key,
        keyCode: KEY_CODES[key],
      };
    }
    if (/^F\d+$/.test(key)) return { code: key, keyCode: 111 + Number(key.slice(1)) };
    if (/^[a-z]$/i.test(key)) return { code: `Key${key.toUpperCase()}`, keyCode: key.toUpperCase().charCodeAt(0) };
    const digit = "0123456789)!@#$%^&*(".indexOf(key) % 10;
    if (digit >= 0) return { code: `Digit${digit}`, keyCode: 48 + digit };
    const [, code = "", keyCode = 0] = PUNCTUATION.find(([pair]) => pair.includes(key)) ?? [];
    return { code, keyCode };
  }

  /**
   * @param {string} type
   * @param {string} key
   * @param {string[]} held
   * @param {Element} [target]
   */
  function fire(type, key, held, target = events.keyTarget()) {
    const { code, keyCode } = physical(key);
    const charCode = type !== "keypress" ? 0 : key === "Enter" ? 13 : (key.codePointAt(0) ?? 0);
    const legacy = { charCode, keyCode: charCode || keyCode, which: charCode || keyCode };
    return events.send(
      target,
      new KeyboardEvent(type, { ...events.BUBBLING, ...events.modifierKeys(held), ...legacy, key, code, view: window }),
    );
  }

  /**
   * Press and release one key where the focus is.
   * @param {string} key
   * @param {string[]} [held]
   * @returns {Promise<StepOutcome & {handled: boolean}>}
   */
  async function press(key, held = []) {
    for (const [index, modifier] of held.entries()) await fire("keydown", modifier, held.slice(0, index + 1));
    const el = events.keyTarget();
    const proceed = await fire("keydown", key, held);
    let outcome = proceed ? await defaults.onPress(events.keyTarget(), key, held) : undefined;
    const released = await fire("keyup", key, held);
    if (key === " " && proceed && released) outcome = (await defaults.onSpaceRelease(el)) ?? outcome;
    for (let index = held.length - 1; index >= 0; index--) await fire("keyup", held[index], held.slice(0, index));
    return { ...outcome, handled: !proceed };
  }

  /** @param {string} chord such as "Control+a" */
  function pressChord(chord) {
    const held = chord.split(/\+(?=.)/s);
    const key = /** @type {string} */ (held.pop());
    // Pages on a Mac listen for Command where others listen for Control.
    const onMac = navigator.platform.startsWith("Mac") && /^[azy]$/i.test(key);
    const shifted = key.length === 1 && held.includes("Shift") ? key.toUpperCase() : key;
    return press(
      key === "Space" ? " " : shifted,
      onMac ? held.map((name) => (name === "Control" ? "Meta" : name)) : held,
    );
  }

  /**
   * @param {string} text
   * @returns {Promise<StepOutcome & {handled: boolean}>}
   */
  async function type(text) {
    let outcome = { handled: false };
    for (const character of text.replaceAll("\r\n", "\n")) {
      const key = { "\n": "Enter", "\t": "Tab" }[character] ?? character;
      const pressed = await press(key, /^[A-Z]$/.test(key) ? ["Shift"] : []);
      outcome = { ...outcome, ...pressed, handled: outcome.handled || pressed.handled };
    }
    return outcome;
  }

  return { press, pressChord, type, fire };
})();
