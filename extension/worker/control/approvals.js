// Asking the user, in a window of the extension's own, one request at a time.
import { openOwnWindow } from "../browser/windows.js";
import { ToolError } from "../errors.js";
import { APPROVAL_INERT_MS } from "../limits.js";
import { withoutMarks } from "../text/secrets.js";
import { Turns } from "../time.js";
import { Grants, grantable } from "./grants.js";
import { settingsChanged } from "./settings.js";
import { status } from "./status.js";

/** @import { Call } from "./call.js" */
/** @import { Need } from "./policy.js" */
/**
 * @typedef {"once" | "timed" | "denied" | "closed" | "unanswered"} Answer
 * @typedef {Pick<ApprovalRequest, "wish" | "url" | "lines" | "code" | "warnings">} Description
 */

const SIZE = { width: 480, height: 480 };
/** Kept back from the deadline, so that what is allowed at the last moment can still run. */
const RESERVE_MS = 1500;
const HOW_TO_GRANT = "They can allow it when asked, or raise the site's access under This site in the bmcp popup.";
/** @type {Partial<Record<Answer, [ErrorCode, string]>>} */
const REFUSALS = {
  denied: ["approval_denied", "The user denied this. Do not retry unless they ask."],
  closed: ["approval_closed", "The user closed the approval window without allowing this."],
  unanswered: ["approval_timeout", "The user did not answer the approval window in time."],
};
/** @type {Record<string, string>} */
const GRANT_COVERS = {
  act: "acting on its pages and closing them",
  navigate: "opening its pages",
  inspect: "reading its console and requests",
};

export const grants = new Grants();
const windows = new Turns();
/** @type {{id: string, request: ApprovalRequest, answer: (answer: Answer) => void} | null} */
let showing = null;

// Pause ends grants, and so does any other change of the rules.
settingsChanged.addEventListener("policy", () => grants.clear());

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
  port.postMessage(shown.request);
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
  status.update({ waiting: true });
  let close;
  try {
    close = await openOwnWindow({ url: `ui/approval.html#${showing.id}`, ...SIZE }, () => answer("closed"));
    return await call.orStopped(promise);
  } finally {
    showing = null;
    clearTimeout(timer);
    status.update({ waiting: false });
    await close?.();
  }
}

/**
 * Return if the user allows it; throw if not.
 * @param {Call} call
 * @param {Need[]} needs
 * @param {Description} description
 */
export async function askUser(call, needs, description) {
  const offered = grantable(needs);
  /** @type {ApprovalRequest} */
  const request = {
    ...description,
    lines: description.lines.map(withoutMarks),
    client: call.client,
    sites: [...new Set(needs.map(({ url }) => new URL(url).host))],
    grant: offered && { site: new URL(offered.url).host, covers: GRANT_COVERS[offered.access] },
    deadline: call.deadline - RESERVE_MS,
  };
  call.record.note({ approval: "unanswered" });
  const inTurn = windows.take(null, async () => {
    // The request before this one may have been answered with a grant.
    if (needs.every((need) => grants.covers(need))) return "timed";
    const answer = await show(call, request);
    if (answer === "timed" && offered) grants.give(offered);
    return answer;
  });
  const answer = await call.orStopped(inTurn);
  call.record.note({ approval: answer });
  const refusal = REFUSALS[answer];
  if (refusal) throw new ToolError(refusal[0], `${refusal[1]} ${HOW_TO_GRANT}`);
}
