// Asking the user, in a window of the extension's own, one request at a time.
import { openOwnWindow } from "../browser/windows.js";
import { ToolError } from "../errors.js";
import { APPROVAL_INERT_MS } from "../limits.js";
import { withoutMarks } from "../text/secrets.js";
import { Turns } from "../time.js";
import { Grants, grantable, inWords } from "./grants.js";
import { levelOf } from "./policy.js";
import { settings, settingsChanged } from "./settings.js";
import { status } from "./status.js";

/** @import { Call } from "./call.js" */
/** @import { Access, Need } from "./policy.js" */
/**
 * @typedef {"once" | "timed" | "denied" | "closed" | "unanswered"} Answer
 * @typedef {Pick<ApprovalRequest, "wish" | "url" | "steps" | "notes" | "code" | "warnings">} Description
 */

const SIZE = { width: 520, height: 420 };
/** Kept back from the deadline, so that what is allowed at the last moment can still run. */
const RESERVE_MS = 1500;
const HOW_TO_GRANT = "They can allow it when asked, or raise the site's access under This site in the bmcp popup.";
/** @type {Partial<Record<Answer, [ErrorCode, string]>>} */
const REFUSALS = {
  denied: ["approval_denied", "The user denied this. Do not retry unless they ask."],
  closed: ["approval_closed", "The user closed the approval window without allowing this."],
  unanswered: ["approval_timeout", "The user did not answer the approval window in time."],
};

export const grants = new Grants();
const windows = new Turns();
/** @type {{id: string, request: ApprovalRequest, answer: (answer: Answer) => void, raise?: () => void} | null} */
let showing = null;

// Pause ends grants, and so does any other change of the rules, Disconnect and a new pairing.
for (const change of ["policy", "pairing"]) settingsChanged.addEventListener(change, () => grants.clear());

/** For a window that has got behind others. */
export const raiseRequest = () => showing?.raise?.();

/**
 * The approval page has opened, and asks what to show.
 * @param {chrome.runtime.Port} port
 */
export function serveApprovalPage(port) {
  const shown = showing;
  if (!shown || port.name !== `approval ${shown.id}`) {
    port.disconnect();
    return;
  }
  const inertUntil = Date.now() + APPROVAL_INERT_MS;
  const tellOthers = () => port.postMessage({ othersWaiting: status.waiting.length - 1 });
  port.postMessage({ request: shown.request });
  tellOthers();
  status.addEventListener("change", tellOthers);
  port.onDisconnect.addListener(() => status.removeEventListener("change", tellOthers));
  port.onMessage.addListener((choice) => {
    const allows = choice === "once" || (choice === "timed" && shown.request.grant);
    if (!allows) shown.answer("denied");
    else if (Date.now() >= inertUntil) shown.answer(choice);
  });
}

/**
 * @param {Call} call
 * @param {ApprovalRequest} request
 * @returns {Promise<Answer>}
 */
async function show(call, request) {
  call.check();
  if (Date.now() >= request.deadline) return "unanswered";
  const { promise, resolve: answer } = /** @type {PromiseWithResolvers<Answer>} */ (Promise.withResolvers());
  showing = { id: crypto.randomUUID(), request, answer };
  const timer = setTimeout(answer, request.deadline - Date.now(), "unanswered");
  let window;
  try {
    window = await openOwnWindow({ url: `ui/approval.html#${showing.id}`, ...SIZE }, () => answer("closed"));
    showing.raise = window.raise;
    return await call.orStopped(promise);
  } finally {
    showing = null;
    clearTimeout(timer);
    await window?.close();
  }
}

/**
 * Return if the user allows it; throw if not.
 * @param {Call} call
 * @param {Need[]} needs
 * @param {Description} description
 */
export async function askUser(call, needs, description) {
  const isPrivate = (/** @type {Need} */ { url }) => levelOf(settings.policy, url) === "private";
  const hostOf = (/** @type {Need} */ { url }) => new URL(url).host;
  const offered = grantable(needs);
  // No call does its work without saying what the page shows.
  /** @type {Access[]} */
  const accesses = offered ? [offered.access] : [];
  if (offered && offered.access !== "read" && isPrivate(offered)) accesses.push("read");
  const alsoRead = [...new Set(needs.filter((need) => need.access !== "read" && isPrivate(need)).map(hostOf))];
  /** @type {ApprovalRequest} */
  const request = {
    ...JSON.parse(withoutMarks(JSON.stringify(description))),
    client: call.client,
    sites: [...new Set(needs.map(hostOf))],
    grant: offered && { site: hostOf(offered), covers: inWords(accesses) },
    deadline: call.deadline - RESERVE_MS,
  };
  if (alsoRead.length) {
    request.notes = [...(request.notes ?? []), [`It will also read what ${alsoRead.join(" and ")} shows.`]];
  }
  call.record.note({ approval: "unanswered" });
  status.update({ waiting: [...status.waiting, request] });
  const inTurn = windows.take(null, async () => {
    // The request before this one may have been answered with a grant.
    if (needs.every((need) => grants.covers(need))) return "timed";
    const answer = await show(call, request);
    if (answer === "timed" && offered) grants.give(offered, accesses);
    return answer;
  });
  const answer = await call
    .orStopped(inTurn)
    .finally(() => status.update({ waiting: status.waiting.filter((other) => other !== request) }));
  call.record.note({ approval: answer });
  const refusal = REFUSALS[answer];
  if (refusal) throw new ToolError(refusal[0], `${refusal[1]} ${HOW_TO_GRANT}`);
}
