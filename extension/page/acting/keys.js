// Single key events, with the codes that a US keyboard gives them.
/* global events */
/* exported keys */
const keys = (() => {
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
  const SHIFTED_DIGITS = ")!@#$%^&*(";
  const MODIFIER = /^(Shift|Control|Alt|Meta)$/;

  /**
   * @param {string} key
   * @returns {{code: string, keyCode: number}}
   */
  function physical(key) {
    if (key === " ") return { code: "Space", keyCode: KEY_CODES[key] };
    if (key in KEY_CODES) return { code: MODIFIER.test(key) ? `${key}Left` : key, keyCode: KEY_CODES[key] };
    if (/^F\d+$/.test(key)) return { code: key, keyCode: 111 + Number(key.slice(1)) };
    if (/^[a-z]$/i.test(key)) return { code: `Key${key.toUpperCase()}`, keyCode: key.toUpperCase().charCodeAt(0) };
    const digit = `0123456789${SHIFTED_DIGITS}`.indexOf(key) % 10;
    if (digit >= 0) return { code: `Digit${digit}`, keyCode: 48 + digit };
    const [, code = "", keyCode = 0] = PUNCTUATION.find(([pair]) => pair.includes(key)) ?? [];
    return { code, keyCode };
  }

  /** @param {string} key */
  const charCodeOf = (key) => (key === "Enter" ? KEY_CODES.Enter : (key.codePointAt(0) ?? 0));

  /**
   * @param {StepRun} run
   * @param {string} type
   * @param {string} key
   * @param {string[]} held
   * @param {Element} [target]
   */
  function fire(run, type, key, held, target = events.keyTarget()) {
    const { code, keyCode } = physical(key);
    const charCode = type === "keypress" ? charCodeOf(key) : 0;
    const legacy = { charCode, keyCode: charCode || keyCode, which: charCode || keyCode };
    const init = { ...events.BUBBLING, ...events.modifierKeys(held), ...legacy, key, code, view: window };
    return run.send(target, new KeyboardEvent(type, init));
  }

  /**
   * Hold modifier keys around some input.
   * @template T
   * @param {StepRun} run
   * @param {string[]} held
   * @param {() => Promise<T>} give
   */
  async function holding(run, held, give) {
    for (const [index, modifier] of held.entries()) await fire(run, "keydown", modifier, held.slice(0, index + 1));
    try {
      return await give();
    } finally {
      for (const [index, key] of [...held.entries()].reverse()) await fire(run, "keyup", key, held.slice(0, index));
    }
  }

  /**
   * What a key gives with Shift held.
   * @param {string} key
   */
  function shifted(key) {
    if (/^\d$/.test(key)) return SHIFTED_DIGITS[Number(key)];
    return PUNCTUATION.find(([pair]) => pair[0] === key)?.[0][1] ?? (key.length === 1 ? key.toUpperCase() : key);
  }

  /** @param {string} key */
  const needsShift = (key) =>
    key.length === 1 &&
    (/[A-Z]/.test(key) || SHIFTED_DIGITS.includes(key) || PUNCTUATION.some(([pair]) => pair[1] === key));

  return {
    fire,
    holding,
    shifted,
    needsShift,
    /** @param {string} key */
    isCharacter: (key) => [...key].length === 1,
    /**
     * @param {string[]} names
     * @returns {Held}
     */
    heldOf: (names) => ({
      names,
      shift: names.includes("Shift"),
      alt: names.includes("Alt"),
      command: names.includes("Control") || names.includes("Meta"),
    }),
    /** The modifier of shortcuts. */
    get COMMAND() {
      return navigator.platform.startsWith("Mac") ? "Meta" : "Control";
    },
  };
})();
