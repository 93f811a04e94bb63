// What one reading may spend, so that no page can hold its thread for long or hand the worker an unbounded model.
/* global chars */
/* exported ReadingBudget */
class ReadingBudget {
  /** Each phrase completes "the page is past the limit of …". */
  static ELEMENTS = { max: 200_000, phrase: "200,000 elements" };
  static DEPTH = { max: 10_000, phrase: "10,000 levels of nesting" };
  static CHARS = { max: 10_000_000, phrase: "10 million characters" };
  static NAME_TEXT = { nodes: 500_000, chars: 2_000_000, phrase: "text in names" };
  /** The stages of a reading. Each has its own time, so that what a slow walk reached can still be named. */
  static WALK = { ms: 8000, phrase: "8 s of reading" };
  static NAMES = { ms: 4000, phrase: "4 s of naming elements" };
  static STATES = { ms: 2000, phrase: "2 s of reading values and states" };
  static SEARCH = { ms: 2000, phrase: "2 s of searching for text" };

  /** The page's text is read first, and leaves this much for names, values, options and URLs. */
  static CHARS_KEPT_FROM_TEXT = 1_000_000;
  static URL_CHARS = 10_000;

  /**
   * The phrases of the limits that were hit.
   * @type {Set<string>}
   */
  limits = new Set();
  nameNodesLeft = ReadingBudget.NAME_TEXT.nodes;
  nameCharsLeft = ReadingBudget.NAME_TEXT.chars;
  #elementsLeft = ReadingBudget.ELEMENTS.max;
  #charsLeft = ReadingBudget.CHARS.max;
  #stage = ReadingBudget.WALK;
  #deadline = performance.now() + ReadingBudget.WALK.ms;

  /** @param {{phrase: string}} limit */
  hit(limit) {
    this.limits.add(limit.phrase);
  }

  /** @param {{phrase: string}} limit */
  wasHit(limit) {
    return this.limits.has(limit.phrase);
  }

  /** @param {{ms: number, phrase: string}} stage */
  begin(stage) {
    this.#stage = stage;
    this.#deadline = performance.now() + stage.ms;
  }

  get charsTaken() {
    return ReadingBudget.CHARS.max - this.#charsLeft;
  }

  hasTime() {
    if (performance.now() < this.#deadline) return true;
    this.hit(this.#stage);
    return false;
  }

  /** Count an element, if there is room for one more. */
  takeElement() {
    if (this.#elementsLeft === 0) {
      this.hit(ReadingBudget.ELEMENTS);
      return false;
    }
    this.#elementsLeft--;
    return true;
  }

  /**
   * Count some characters, if there is room for them all.
   * @param {number} count
   */
  takeChars(count) {
    if (count > this.#charsLeft) {
      this.hit(ReadingBudget.CHARS);
      return false;
    }
    this.#charsLeft -= count;
    return true;
  }

  /**
   * As much of a text as there is room for, not yet counted. With no room that is "…", so that a full field never
   * reads as an empty one.
   * @param {string} text
   * @param {number} [kept] room that must be left over
   */
  fit(text, kept = 0) {
    const room = Math.max(this.#charsLeft - kept, 0);
    if (text.length <= room) return text;
    this.hit(ReadingBudget.CHARS);
    return chars.cut(text, Math.max(room, 1));
  }

  /**
   * The same, counted.
   * @param {string} text
   * @param {number} [kept]
   */
  take(text, kept = 0) {
    const fitted = this.fit(text, kept);
    this.#charsLeft -= fitted.length;
    return fitted;
  }

  /**
   * A URL, or "" if there is no room: its first few characters might not parse, or name another host.
   * @param {string} url
   */
  takeUrl(url) {
    const shortened = chars.cut(url, ReadingBudget.URL_CHARS);
    return this.takeChars(shortened.length) ? shortened : "";
  }
}
