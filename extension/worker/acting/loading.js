// Leaving a document, and following the tab to its next one.
import { ToolError, UNREACHABLE, hasCode } from "../errors.js";
import { LOAD_MS } from "../limits.js";
import { pollDelay } from "../time.js";

/** @import { Call } from "../control/call.js" */
/** @import { Doc } from "../control/door.js" */
/** @import { TabHandle } from "../control/tab-handle.js" */

/**
 * @typedef {object} Departure
 * @property {string} address
 * @property {number} time
 * @property {Doc} [doc] unless the page would not say which document it is
 * @property {string} [entry] the key of its history entry
 * @property {string[]} unsaved the fields in it that hold unsent text
 */

const POLL_MS = 10;
const GLANCE_MS = 500;
/** A page that has been idle this long without setting off never will, or its navigation was a download. */
const START_MS = 250;
/** How long a document that has arrived is given to finish. */
const FINISH_MS = 1000;
const STREAMING_MS = 3000;
/** Of the call's time, so that there is some left to say how things stand. */
const SHARE_OF_CALL = 0.85;

/**
 * Note what a tab is about to leave, and have it say if it holds on.
 * @param {TabHandle} tab
 * @param {{mustAnswer?: boolean}} [options] otherwise a stuck page does not hold up leaving it
 * @returns {Promise<Departure>}
 */
export async function prepareToLeave(tab, { mustAnswer = false } = {}) {
  const { address, discarded, frozen } = tab.state;
  /** @type {Departure} */
  const departure = { address, time: Date.now(), unsaved: [] };
  if (discarded || frozen || !/^https?:/.test(address)) return departure;
  try {
    const identity = await tab.identify(mustAnswer ? undefined : GLANCE_MS);
    departure.entry = identity.entry;
    departure.doc = tab.enter(identity);
    await departure.doc.ask("leaving.watch", undefined);
    if (departure.doc.wasActedIn) departure.unsaved = await departure.doc.ask("steps.unsaved", undefined);
  } catch (error) {
    if (!hasCode(error, ...UNREACHABLE) || (mustAnswer && hasCode(error, "page_busy", "page_changed"))) throw error;
  }
  return departure;
}

/** @param {string} [alternative] */
export function leavePrompt(alternative = "") {
  const cause = `The page is holding on with a leave-page prompt, so it may have unsaved changes${alternative}`;
  return new ToolError("leave_prompt", `${cause}. The user must answer it in the tab.`);
}

/**
 * @param {DocumentIdentity} identity
 * @param {Departure} departure
 */
function isNewDocument(identity, { doc, address, time }) {
  return doc ? identity.id !== doc.id : identity.createdAt >= time - POLL_MS || identity.address !== address;
}

/**
 * Where a tab is on its way from one document to the next.
 * @param {TabHandle} tab
 * @param {Departure} departure
 * @returns {Promise<"idle" | "underWay" | "silent" | "unreadable" | DocumentReadyState>} the last of the new document
 */
async function progressOf(tab, departure) {
  const { loading, navigating } = await tab.refresh();
  // A tab with no document yet cannot be asked.
  if (loading && navigating && !departure.doc) return "underWay";
  try {
    const identity = await tab.identify(GLANCE_MS);
    if (isNewDocument(identity, departure)) return identity.readyState;
    return loading ? "underWay" : "idle";
  } catch (error) {
    if (hasCode(error, "page_busy")) return "silent";
    if (!hasCode(error, "page_changed", "error_page", "unreadable_page")) throw error;
    return loading || hasCode(error, "page_changed") ? "underWay" : "unreadable";
  }
}

/**
 * Wait until a tab has left a document and loaded the next, or plainly is not going to.
 * @param {Call} call
 * @param {TabHandle} tab
 * @param {Departure} departure
 * @returns {Promise<"arrived" | "stayed" | "pending">}
 */
export async function awaitArrival(call, tab, departure) {
  const started = Date.now();
  const giveUp = started + Math.min(LOAD_MS, call.msLeft * SHARE_OF_CALL);
  let idleSince = Infinity;
  let arrivedAt = Infinity;
  for (;;) {
    const asked = Date.now();
    const progress = await progressOf(tab, departure);
    const now = Date.now();
    // Opening an unreadable document will say what is wrong with it.
    if (progress === "complete" || progress === "unreadable") return "arrived";
    if (progress === "loading" || progress === "interactive") arrivedAt = Math.min(arrivedAt, now);
    if (now - arrivedAt > (progress === "loading" ? STREAMING_MS : FINISH_MS)) return "arrived";
    // An answer that was long in coming is of a page that was busy, and may set off only now.
    idleSince = progress === "idle" && now - asked < START_MS / 2 ? Math.min(idleSince, now) : Infinity;
    if (now - idleSince > START_MS) return "stayed";
    if (progress === "silent" && call.leavePrompted) throw leavePrompt();
    if (now > giveUp) return outOfTime(tab, departure, progress, arrivedAt < Infinity);
    await call.sleep(pollDelay(POLL_MS, started));
  }
}

/**
 * @param {TabHandle} tab
 * @param {Departure} departure
 * @param {string} progress
 * @param {boolean} hasArrived
 */
function outOfTime(tab, departure, progress, hasArrived) {
  if (hasArrived) return "arrived";
  // A new tab whose address gave no page, as with status 204, has no document to answer or to prompt.
  if (progress === "silent" && tab.state.navigating && !departure.address) return "stayed";
  // A frame's prompt gives no signal.
  if (progress === "silent" && tab.state.navigating) throw leavePrompt(", or it is busy");
  if (progress === "silent") {
    throw new ToolError(
      "page_busy",
      "The page was sent on its way, and now it is busy or showing a dialog. Ask the user to look at it.",
    );
  }
  return progress === "idle" ? "stayed" : "pending";
}
