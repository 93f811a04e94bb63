// What bmcp is doing, for the toolbar icon and the popup.
import { settings } from "./settings.js";

class Status extends EventTarget {
  /** @type {ConnectionStatus} */
  connection = "connecting";
  working = false;
  waiting = false;
  /**
   * Latest first.
   * @type {RecentCall[]}
   */
  recent = [];
  #shown = "";
  #due = 0;

  /** @param {Partial<Pick<Status, "connection" | "working" | "waiting" | "recent">>} [change] */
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

  #showBadge() {
    const [text, color, title] = settings.policy?.paused
      ? ["II", "#5f6368", "paused"]
      : this.waiting
        ? ["?", "#b45309", "waiting for you"]
        : this.working
          ? ["•••", "#1d4ed8", "working"]
          : this.connection === "connected"
            ? ["on", "#15803d", "connected"]
            : ["", "#5f6368", "not connected"];
    if (title === this.#shown) return;
    this.#shown = title;
    chrome.action.setBadgeText({ text });
    chrome.action.setBadgeBackgroundColor({ color });
    chrome.action.setBadgeTextColor({ color: "#ffffff" });
    chrome.action.setTitle({ title: `bmcp: ${title}` });
  }
}

export const status = new Status();
