// Waiting for a page that may be slow, stuck behind a dialog, or gone.
import { isWithheld } from "../browser/site-access.js";
import { ToolError } from "../errors.js";
import { BUSY_MS, STALL_MS } from "../limits.js";
import { within } from "../time.js";
import { isWeb } from "./policy.js";

/** @import { Call } from "./call.js" */

/** Kept back from the deadline, so that the reply can name the cause. */
const RESERVE_MS = 500;
const FIRST_DOUBT_MS = 80;
const LONGEST_DOUBT_MS = 1000;

/**
 * A page that may be working on what it was given is worth waiting for.
 * @param {Call} call
 */
export function patienceOf(call) {
  if (call.record.ran === "no") return STALL_MS;
  return Math.min(BUSY_MS, Math.max(call.msLeft - RESERVE_MS, STALL_MS));
}

/** @param {Call} call */
export function pageBusy(call) {
  const advice =
    call.record.ran === "no"
      ? "Try again, or ask the user to look at it."
      : "It may be working on what it was given, so do not repeat that: read it later, or ask the user to look at it.";
  return new ToolError("page_busy", `The page is not responding: it is busy or showing a dialog. ${advice}`);
}

/**
 * Where its Site access setting keeps the extension out, Chrome holds an injection back, which looks like a busy page.
 * @param {string} url
 */
export async function requireSiteAccess(url) {
  if (!isWeb(url) || !(await isWithheld(url))) return;
  const cause = `Chrome keeps bmcp out of this site: the extension's Site access is "On click" or "On specific sites".`;
  const advice = `Ask the user to open bmcp's Details at chrome://extensions, and set it to "On all sites".`;
  throw new ToolError("unreadable_page", `${cause} ${advice}`);
}

/**
 * An injection into a page that is entering the back/forward cache never returns, and looks just like a busy page.
 * So while the silence lasts, `askAgain` is called now and then, and whatever settles first counts.
 * @template T
 * @param {Call} call
 * @param {number} ms
 * @param {Promise<T>} pending
 * @param {() => Promise<T>} askAgain
 * @returns {Promise<T>}
 */
export async function patiently(call, ms, pending, askAgain) {
  const giveUp = Date.now() + ms;
  const asked = [pending];
  for (let doubt = FIRST_DOUBT_MS; ; doubt = Math.min(2 * doubt, LONGEST_DOUBT_MS)) {
    const first = Promise.race(asked).then((value) => ({ value }));
    const settled = await call.orLastWords(within(Math.min(doubt, giveUp - Date.now()), first));
    if (settled) return settled.value;
    if (Date.now() >= giveUp) throw pageBusy(call);
    asked.push(askAgain());
  }
}
