// The calls in flight: starting, stopping and answering them.
import { Call } from "../control/call.js";
import { ToolError } from "../errors.js";
import { throughGate } from "../control/gate.js";
import { RECENT_CALLS } from "../limits.js";
import { settings, settingsChanged } from "../control/settings.js";
import { status } from "../control/status.js";
import { within } from "../time.js";
import { TOOLS } from "../tools/index.js";

/** How long a stopped tool has to say how far it got. */
const LAST_WORDS_MS = 200;
/** A quicker call would only make the icon flicker, and pay for its redrawing. */
const NOTICEABLE_MS = 250;
/** @type {Map<string, Call>} */
const running = new Map();

const paused = () => new ToolError("paused", "The user has paused bmcp. Ask them to turn off Pause in its popup.");

settingsChanged.addEventListener("policy", () => {
  if (settings.policy?.paused) for (const call of running.values()) call.stop(paused());
});

/** @param {string} id */
export const cancelCall = (id) => running.get(id)?.stop(new ToolError("cancelled", "The call was cancelled."));
export const cancelAll = () => [...running.keys()].forEach(cancelCall);

/** @param {Call} call */
async function perform(call) {
  if (settings.policy?.paused) throw paused();
  const tool = TOOLS.get(call.tool);
  if (!tool) throw new ToolError("unknown_tool", "This extension lacks that tool. Reload it at chrome://extensions.");
  const work = throughGate(call, tool);
  return call.orStopped(work).catch(async (error) => {
    await within(LAST_WORDS_MS, work);
    throw error;
  });
}

/**
 * @param {{id: string, tool: string, args: Record<string, any>, client: string, deadline: number}} message
 * @returns {Promise<{blocks?: import("../control/call.js").Block[], error?: {code: string, message: string, ran: string}, facts: object}>}
 */
export async function runCall(message) {
  const call = new Call(message);
  const timer = setTimeout(() => call.expire(), call.msLeft);
  running.set(message.id, call);
  const showWorking = setTimeout(() => status.update({ working: true }), NOTICEABLE_MS);
  let outcome = "ok";
  try {
    const blocks = (await perform(call)).map((block) =>
      typeof block === "string" ? { data: block.toWellFormed() } : block,
    );
    return { blocks, facts: call.facts };
  } catch (thrown) {
    if (!(thrown instanceof ToolError)) console.error(thrown);
    const error =
      thrown instanceof ToolError
        ? thrown
        : new ToolError("internal", `Unexpected ${thrown}. Check the page, then try again.`);
    outcome = error.code;
    return {
      error: { code: error.code, message: error.message.toWellFormed(), ran: error.ran ?? call.ran },
      facts: call.facts,
    };
  } finally {
    clearTimeout(timer);
    clearTimeout(showWorking);
    running.delete(message.id);
    const entry = {
      time: Date.now(),
      client: call.client,
      tool: call.tool,
      site: URL.parse(call.facts.url ?? "")?.host ?? "",
      outcome,
    };
    status.update({
      working: status.working && running.size > 0,
      recent: [entry, ...status.recent].slice(0, RECENT_CALLS),
    });
  }
}
