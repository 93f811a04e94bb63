// Capturing exactly one tab's current pixels, within Chrome's quota.
import { ToolError } from "../errors.js";
import { look } from "../control/page.js";
import { findTab, whileActive } from "../browser/tabs.js";
import { Turns, within } from "../time.js";
import { blockedAreas } from "./blocked-frames.js";

/** @import { Call } from "../control/call.js" */
/** @import { Doc } from "../control/page.js" */
/** @typedef {{png: string, width: number, height: number, blocked: Box[]}} Shot base64, and the viewport in CSS px */

/** Chrome allows two captures a second. */
const QUOTA_MS = 1030;
const CAPTURE_MS = 5000;
const camera = new Turns();
/** When the last two began. */
let recent = [0, 0];

const notShowing = () =>
  new ToolError(
    "window_hidden",
    "The tab's window is minimised or covered, so it has no current pixels. Call focus_tab first.",
  );

/**
 * @param {Call} call
 * @param {number} windowId
 * @returns {Promise<string>}
 */
async function capture(call, windowId) {
  recent = [recent[1], Date.now()];
  try {
    const url = await within(CAPTURE_MS, chrome.tabs.captureVisibleTab(windowId, { format: "png" }));
    if (url) return url.slice(url.indexOf(",") + 1);
  } catch (error) {
    if (!/quota/.test(String(error))) {
      throw new ToolError(
        "capture_failed",
        "Chrome could not capture the tab; it may have been switched away. Try again.",
      );
    }
    return call.sleep(QUOTA_MS / 2).then(() => capture(call, windowId));
  }
  throw notShowing();
}

/**
 * Bring a tab to the front of its window for as many shots as `session` takes.
 * @template T
 * @param {Call} call
 * @param {Doc} doc
 * @param {(shoot: () => Promise<Shot>) => Promise<T>} session
 * @returns {Promise<T>}
 */
export function withCamera(call, doc, session) {
  const awaitQuota = async () =>
    void (Date.now() < recent[0] + QUOTA_MS && (await call.sleep(recent[0] + QUOTA_MS - Date.now())));
  return camera.take(null, async () => {
    await awaitQuota(); // before the user's tab is taken away
    const tab = await findTab(doc.tabId);
    if ((await chrome.windows.get(tab.windowId)).state === "minimized") throw notShowing();
    let switched = false;
    const onActivated = (/** @type {{tabId: number, windowId: number}} */ { tabId, windowId }) =>
      (switched ||= windowId === tab.windowId && tabId !== tab.id);

    async function shoot() {
      await awaitQuota();
      const before = await blockedAreas(call, doc);
      const { visible, width, height } = await look(call, doc, "camera.drawn");
      if (!visible && !switched) throw notShowing();
      const png = switched ? "" : await capture(call, tab.windowId);
      // The same document must be in front afterwards too, or the pixels may be another's.
      const [now, after, stillThere] = await Promise.all([
        findTab(tab.id),
        blockedAreas(call, doc),
        look(call, doc, "camera.isShowing"),
      ]);
      if (switched || !now.active || now.windowId !== tab.windowId || !stillThere) {
        throw new ToolError("capture_failed", "The user switched tabs during the capture. Try again.");
      }
      return { png, width, height, blocked: [...before, ...after] };
    }

    return whileActive(tab, () => {
      chrome.tabs.onActivated.addListener(onActivated);
      return session(shoot).finally(() => chrome.tabs.onActivated.removeListener(onActivated));
    });
  });
}
