// Following a tab to its next document.
import { ToolError, hasCode } from "../errors.js";
import { LOAD_MS } from "../limits.js";
import { openDocument, probe } from "../control/page.js";
import { isEmpty, takeSnapshot } from "../reading/snapshot.js";
import { findTab } from "../browser/tabs.js";

/** @import { Call } from "../control/call.js" */

const POLL_MS = 10;
/** A navigation that has not begun by now never will, or was a download. */
const START_MS = 250;
/** How long a document that has arrived is given to finish, and an app to start. */
const FINISH_MS = 1000;
const STREAMING_MS = 3000;

/**
 * Wait until a tab has left a document and loaded the next, or plainly is not going to.
 * @param {Call} call
 * @param {number} tabId
 * @param {string | undefined} from the document's id
 * @returns {Promise<"arrived" | "stayed" | "pending">}
 */
export async function awaitArrival(call, tabId, from) {
  const started = Date.now();
  const giveUp = Math.min(started + LOAD_MS, call.deadline - 3000);
  for (let arrivedAt = 0; Date.now() < giveUp; await call.sleep(POLL_MS)) {
    const tab = await findTab(tabId);
    const loading = tab.status === "loading";
    // A tab with no document yet cannot be asked.
    if (loading && tab.pendingUrl && !from) continue;
    const state = await probe(call, tabId).catch((error) => error);
    if (hasCode(state, "page_busy") && (await findTab(tabId)).pendingUrl) {
      const message =
        "The page is holding on with a leave-page prompt, so it may have unsaved changes, or it is busy. The user must answer it in the tab.";
      throw new ToolError("leave_prompt", message, { ran: "unknown" });
    }
    if (state instanceof Error) {
      if (!hasCode(state, "page_changed", "page_busy", "error_page", "unreadable_page")) throw state;
      if (!loading && !hasCode(state, "page_changed")) return "arrived"; // opening the document will say what is wrong
    } else if (state.doc.id !== from) {
      arrivedAt ||= Date.now();
      if (
        state.readyState === "complete" ||
        Date.now() - arrivedAt > (state.readyState === "loading" ? STREAMING_MS : FINISH_MS)
      ) {
        return "arrived";
      }
    } else if (!loading && Date.now() - started > START_MS) return "stayed";
  }
  return "pending";
}

/**
 * A snapshot of a page that has just loaded, giving an app a moment to draw itself.
 * @param {Call} call
 * @param {number} tabId
 */
export async function arrivalSnapshot(call, tabId) {
  const giveUp = Date.now() + 2 * FINISH_MS;
  for (;;) {
    try {
      const snapshot = await takeSnapshot(call, await openDocument(call, await findTab(tabId)));
      if ((!isEmpty(snapshot) && !snapshot.busy) || Date.now() > giveUp) return snapshot;
    } catch (error) {
      if (!hasCode(error, "page_changed") || Date.now() > giveUp) throw error; // else it has redirected
    }
    await call.sleep(50);
  }
}
