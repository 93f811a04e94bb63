// The third stage of a step: giving the page its input, a turn at a time, and keeping its record true throughout.
import { ToolError } from "../errors.js";
import { sleep } from "../time.js";
import { joinNotes } from "./account.js";

/** @import { Call } from "../control/call.js" */
/** @import { Doc } from "../control/door.js" */
/**
 * @typedef {StepOutcome & {kind: "done"}} Done
 *
 * @typedef {object} BetweenTurns
 * @property {import("./bystanders.js").Bystanders} bystanders
 * @property {(outcome: StepOutcome) => void} noteTurn
 * @property {(address: string) => Promise<void>} clear
 * @property {() => Promise<unknown>} pulse
 */

/** A frame and a little more. */
const MOMENT_MS = 20;
/** A page's signal can arrive just after the news that the page is gone. */
const SIGNAL_MS = 50;

/** @param {Pause & {kind: "betweenKeys"}} progress */
function keysSent({ sent, total }) {
  const of = total === undefined ? "" : ` of ${total.toLocaleString("en")}`;
  return `${sent.toLocaleString("en")}${of} keys were sent`;
}

/**
 * A consent prompt's button often removes the frame that it is in, and so gets no answer out. That is a success only
 * if the page had said that it was giving the step's last input.
 * @param {unknown} error
 * @param {Doc} doc
 * @param {StepRecord} record
 * @returns {Promise<Done>}
 */
async function outcomeWithoutAnswer(error, doc, record) {
  if (!(error instanceof ToolError) || error.code !== "page_changed" || error.undelivered) throw error;
  if (!record.finishing) await sleep(SIGNAL_MS);
  if (!record.finishing) throw error;
  const cause = doc.host ? "its frame closed at that moment" : "the page went away at that moment";
  const note = joinNotes(record.finishing.note, cause);
  return { kind: "done", began: true, isUnanswered: true, note, readsBack: false, unsaved: [], events: [] };
}

/**
 * @param {Call} call
 * @param {Doc} doc
 * @param {StepOrder} order
 * @param {BetweenTurns} between
 * @returns {Promise<Done | "startOver">} "startOver" if the policy had to be consulted before anything was done
 */
export async function performStep(call, doc, order, between) {
  const record = call.record.steps[order.index];
  let send = () => doc.perform(record, "steps.start", order);
  for (;;) {
    const outcome = await between.bystanders
      .checkAround(send)
      .catch((error) => outcomeWithoutAnswer(error, doc, record));
    between.noteTurn(outcome);
    if (outcome.kind === "done") {
      call.record.advance(record, "done", { note: outcome.note, cameToEnd: outcome.cameToEnd });
      return outcome;
    }
    const progress = outcome.kind === "betweenKeys" ? keysSent(outcome) : undefined;
    if (outcome.began) call.record.advance(record, "started", { note: progress });
    else call.record.withdraw(record);

    if (outcome.kind === "refused") throw ToolError.of(outcome.refusal);
    if (outcome.kind === "leadsTo") await between.clear(outcome.address);
    // The user may have taken long to answer. The page drops the paused step, of which nothing was sent.
    if (outcome.kind === "leadsTo" && !outcome.began) return "startOver";
    const waits = outcome.kind === "betweenMoves" || (outcome.kind === "betweenKeys" && outcome.waits);
    if (waits) {
      await call.sleep(MOMENT_MS);
      await between.pulse();
    }

    call.check();
    // Until this turn is answered, more may have been sent than is known.
    call.record.advance(record, record.state, { note: progress && `at least ${progress}`, finishing: undefined });
    send = () => doc.perform(record, "steps.resume", { allowed: order.allowed });
  }
}
