// What bmcp is doing, for the toolbar icon and the popup.
import { showBadge } from "../browser/extension.js";
import { settings } from "./settings.js";

const BADGES = {
  paused: { text: "II", color: "#5f6368", title: "paused" },
  waiting: { text: "?", color: "#b45309", title: "waiting for you" },
  working: { text: "•••", color: "#1d4ed8", title: "working" },
  connected: { text: "on", color: "#15803d", title: "connected" },
  off: { text: "", color: "#5f6368", title: "not connected" },
};

class Status extends EventTarget {
  /** @type {ConnectionStatus} */
  connection = "connecting";
  working = false;
  /**
   * The oldest first.
   * @type {ApprovalRequest[]}
   */
  waiting = [];
  /**
   * Clients' scripts that have not returned, which nothing can stop.
   * @type {Set<{host: string}>}
   */
  scripts = new Set();
  /** @type {object | undefined} */
  #shown;
  #due = 0;

  /** @param {Partial<Pick<Status, "connection" | "working" | "waiting">>} [change] */
  update(change) {
    Object.assign(this, change);
    // Gathered up, so that a burst of calls costs one redraw.
    if (this.#due) return;
    this.#due = setTimeout(() => {
      this.#due = 0;
      this.#showBadge();
      this.dispatchEvent(new Event("change"));
    }, 60);
  }

  /**
   * @template T
   * @param {string} origin
   * @param {Promise<T>} running
   */
  noteScript(origin, running) {
    const script = { host: new URL(origin).host };
    this.scripts.add(script);
    return running.finally(() => {
      this.scripts.delete(script);
      this.update();
    });
  }

  get #badge() {
    if (settings.policy?.paused) return BADGES.paused;
    const { length } = this.waiting;
    if (length) return length === 1 ? BADGES.waiting : { ...BADGES.waiting, text: `${length}?` };
    if (this.working) return BADGES.working;
    return this.connection === "connected" ? BADGES.connected : BADGES.off;
  }

  #showBadge() {
    if (this.#badge === this.#shown) return;
    this.#shown = this.#badge;
    showBadge(this.#badge);
  }
}

export const status = new Status();
