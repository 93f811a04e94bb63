// Capturing a tab's pixels. Chrome captures whichever tab is in front, so this makes sure that it is the one meant.
import { ToolError } from "../errors.js";
import { within } from "../time.js";
import { getTab } from "./tabs.js";

/** @import { Tab } from "./tabs.js" */
/** @typedef {{kind: "png", data: string} | {kind: "overQuota"} | {kind: "notDrawn"}} Capture */

const CAPTURE_MS = 5000;

export class Lens {
  #tab;
  #switched = false;

  /**
   * @param {Tab} tab which is in front from now on
   * @param {AbortSignal} until
   */
  constructor(tab, until) {
    until.throwIfAborted();
    this.#tab = tab;
    const onActivated = (/** @type {{tabId: number, windowId: number}} */ { tabId, windowId }) => {
      if (windowId === tab.windowId && tabId !== tab.id) this.#switched = true;
    };
    chrome.tabs.onActivated.addListener(onActivated);
    until.addEventListener("abort", () => chrome.tabs.onActivated.removeListener(onActivated));
  }

  async requireInFront() {
    const now = await getTab(this.#tab.id);
    if (this.#switched || !now.active || now.windowId !== this.#tab.windowId) {
      throw new ToolError("capture_failed", "The user switched tabs during the capture. Try again.");
    }
  }

  /** @returns {Promise<Capture>} */
  async capture() {
    let url;
    try {
      url = await within(CAPTURE_MS, chrome.tabs.captureVisibleTab(this.#tab.windowId, { format: "png" }));
    } catch (error) {
      if (/quota/.test(String(error))) return { kind: "overQuota" };
      throw new ToolError(
        "capture_failed",
        "Chrome could not capture the tab; it may have been switched away. Try again.",
      );
    }
    await this.requireInFront();
    return url ? { kind: "png", data: url.slice(url.indexOf(",") + 1) } : { kind: "notDrawn" };
  }
}
