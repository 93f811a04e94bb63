// Keeping a click or a key that was meant for another window from answering this one.
import { APPROVAL_INERT_MS } from "../worker/limits.js";

/** Longer than the gap between two keys of someone who is typing. */
const TYPING_MS = 1000;
const MODIFIERS = /^(Shift|Control|Alt|Meta|CapsLock|Insert)$/;

export class Arming {
  isArmed = false;
  #timer = 0;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    addEventListener("keydown", (event) => this.#onKey(event), true);
    // A window that comes to the front does so under whatever the user was doing.
    addEventListener("focus", () => this.restart());
    document.addEventListener("visibilitychange", () => this.restart());
  }

  restart(ms = APPROVAL_INERT_MS) {
    this.#set(false);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#set(true), ms);
  }

  /** @param {boolean} isArmed */
  #set(isArmed) {
    this.isArmed = isArmed;
    this.#onChange();
  }

  /**
   * Nothing here takes text, so a letter shows that the user is typing for another window.
   * @param {KeyboardEvent} event
   */
  #onKey(event) {
    const isText = /^(\S|Backspace|Delete|Dead|Process)$/u.test(event.key) && !event.ctrlKey && !event.metaKey;
    if (MODIFIERS.test(event.key) || (this.isArmed && !isText)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    this.restart(TYPING_MS);
  }
}
