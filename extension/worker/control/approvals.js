// Asking the user, in a window of the extension's own, one request at a time.
import { ToolError } from "../errors.js";
import { APPROVAL_INERT_MS, GRANT_MS } from "../limits.js";
import { settings, settingsChanged } from "./settings.js";
import { status } from "./status.js";
import { Turns } from "../time.js";

/** @import { Call } from "./call.js" */
/** @import { Description, Need } from "./gate.js" */
/** @typedef {"once" | "timed" | "denied" | "closed" | "unanswered"} Answer */

const SIZE = { width: 480, height: 480 };
/** Kept back from the deadline, so that what is allowed at the last moment can still run. */
const RESERVE_MS = 1500;
const HOW_TO_GRANT = "They can allow it when asked, or raise the site's access under This site in the bmcp popup.";
const REFUSALS = {
  denied: ["approval_denied", "The user denied this. Do not retry unless they ask."],
  closed: ["approval_closed", "The user closed the approval window without allowing this."],
  unanswered: ["approval_timeout", "The user did not answer the approval window in time."],
};

const windows = new Turns();
/**
 * When each origin's timed grant ends. In memory only: a restart ends them all.
 * @type {Map<string, number>}
 */
const grants = new Map();
/** @type {{id: string, request: ApprovalRequest, answer: (answer: Answer) => void} | null} */
let showing = null;

// Pause ends timed grants, and so does any other change of the rules.
settingsChanged.addEventListener("policy", () => grants.clear());

/**
 * @param {Need["access"]} access
 * @param {string} url
 */
export const isGranted = (access, url) =>
  access !== "script" && !settings.policy?.paused && (grants.get(new URL(url).origin) ?? 0) > Date.now();

/**
 * The approval page has opened, and asks what to show.
 * @param {chrome.runtime.Port} port
 */
export function serveApprovalPage(port) {
  const shown = showing;
  if (!shown || port.name !== `approval ${shown.id}`) return port.disconnect();
  const inertUntil = Date.now() + APPROVAL_INERT_MS;
  port.postMessage(shown.request);
  port.onMessage.addListener((choice) => {
    const allows = choice === "once" || (choice === "timed" && shown.request.timed);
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
  /** @type {number | undefined} */
  let windowId;
  const onRemoved = (/** @type {number} */ id) => id === windowId && answer("closed");
  chrome.windows.onRemoved.addListener(onRemoved);
  status.update({ waiting: true });
  try {
    windowId = (
      await chrome.windows.create({ type: "popup", url: `ui/approval.html#${showing.id}`, focused: true, ...SIZE })
    )?.id;
    // Where the desktop will not let a window take the focus, this flashes it in the taskbar or dock.
    if (windowId) chrome.windows.update(windowId, { drawAttention: true }).catch(() => {});
    return await call.orStopped(promise);
  } finally {
    showing = null;
    clearTimeout(timer);
    chrome.windows.onRemoved.removeListener(onRemoved);
    status.update({ waiting: false });
    if (windowId) await chrome.windows.remove(windowId).catch(() => {});
  }
}

/**
 * Return if the user allows it; throw if not.
 * @param {Call} call
 * @param {Need[]} needs
 * @param {Description} description
 */
export async function askUser(call, needs, description) {
  const urls = needs.map(({ url }) => new URL(url));
  const request = {
    ...description,
    client: call.client,
    sites: [...new Set(urls.map((url) => url.host))],
    timed: needs.every(({ access }) => access !== "script"),
    deadline: call.deadline - RESERVE_MS,
  };
  call.facts.approval = "unanswered";
  const answer = await windows.take(null, async () =>
    needs.every(({ access, url }) => isGranted(access, url)) ? "granted" : show(call, request),
  );
  call.facts.approval = answer === "granted" ? "timed" : answer;
  if (answer === "timed") for (const { origin } of urls) grants.set(origin, Date.now() + GRANT_MS);
  if (answer === "denied" || answer === "closed" || answer === "unanswered") {
    const [code, message] = REFUSALS[answer];
    throw new ToolError(code, `${message} ${HOW_TO_GRANT}`);
  }
}
