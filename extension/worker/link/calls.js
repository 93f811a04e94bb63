// The calls in flight: starting, stopping and answering them.
import { Call } from "../control/call.js";
import { throughGate } from "../control/gate.js";
import { addToHistory } from "../control/history.js";
import { settings, settingsChanged } from "../control/settings.js";
import { status } from "../control/status.js";
import { ToolError } from "../errors.js";
import { REPLY_CHARS } from "../limits.js";
import { withoutMarks } from "../text/secrets.js";
import { within } from "../time.js";
import { TOOLS } from "../tools/index.js";

/** @import { Block, CallMessage } from "../control/call.js" */
/** @typedef {{blocks: Block[]} | {error: {code: ErrorCode, message: string, ran: Ran}}} Outcome */

/** A quicker call would only make the icon flicker, and pay for its redrawing. */
const NOTICEABLE_MS = 250;
/** How long a tool that has stopped waiting has to say how far it got. */
const SUMMING_UP_MS = 100;
/** @type {Map<string, Call>} */
const running = new Map();

/** @param {string} text */
const asShown = (text) => withoutMarks(text).toWellFormed();

const paused = () => new ToolError("paused", "The user has paused bmcp. Ask them to turn off Pause in its popup.");

settingsChanged.addEventListener("policy", () => {
  if (!settings.policy?.paused) return;
  for (const call of running.values()) call.stop(paused());
});

/** @param {string} id */
export const cancelCall = (id) => running.get(id)?.stop(new ToolError("cancelled", "The call was cancelled."));
export const cancelAll = () => [...running.keys()].forEach(cancelCall);

/**
 * @param {Call} call
 * @returns {Promise<Block[]>}
 */
async function runTool(call) {
  if (settings.policy?.paused) throw paused();
  const tool = TOOLS.get(call.tool);
  if (!tool) throw new ToolError("unknown_tool", "This extension lacks that tool. Reload it at chrome://extensions.");
  const work = throughGate(call, tool);
  const blocks = await call.orLastWords(work).catch(async (error) => {
    await within(SUMMING_UP_MS, work); // which fails with the tool's own account, if it has one
    throw error;
  });
  call.signal.throwIfAborted();
  return blocks.map((block) => (typeof block === "string" ? { data: asShown(block) } : block));
}

/**
 * @param {Call} call
 * @returns {Promise<Outcome>}
 */
async function outcomeOf(call) {
  try {
    const blocks = await runTool(call);
    // The gateway would close the connection on an oversize message.
    if (blocks.reduce((sum, block) => sum + block.data.length, 0) <= REPLY_CHARS) return { blocks };
    return { error: { code: "too_large", message: "The reply is too large to send. Ask for less.", ran: "yes" } };
  } catch (thrown) {
    if (!(thrown instanceof ToolError)) console.error(thrown);
    const error =
      thrown instanceof ToolError ? thrown : new ToolError("internal", `Unexpected ${thrown}. Check the page.`);
    const message = asShown(error.message.slice(0, REPLY_CHARS));
    return { error: { code: error.code, message, ran: call.record.ran } };
  }
}

/**
 * @param {CallMessage} message
 * @param {(message: object) => void} send to the gateway
 */
export async function runCall(message, send) {
  const { id } = message;
  let isDue = false;
  // As they arise, so that the gateway has them however the call ends. Changes in one go cost one message.
  const sendFacts = () => {
    if (isDue) return;
    isDue = true;
    queueMicrotask(() => {
      isDue = false;
      if (running.has(id)) send({ type: "facts", id, facts: call.record.facts(call.mayRead) });
    });
  };
  const call = new Call(message, sendFacts);
  running.set(id, call);
  const showWorking = setTimeout(() => status.update({ working: true }), NOTICEABLE_MS);

  const outcome = await outcomeOf(call);
  call.end();
  running.delete(id);
  clearTimeout(showWorking);
  const facts = call.record.facts(call.mayRead);
  send({ type: "result", id, ...outcome, facts });
  addToHistory(call, facts, "error" in outcome ? outcome.error.code : "ok");
  status.update({ working: status.working && running.size > 0 });
}
