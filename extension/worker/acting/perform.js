// The third stage of a step: giving the page its input, a turn at a time, and keeping its record true throughout.
import { ToolError } from "../errors.js";
import { Bystanders } from "./bystanders.js";
import { outcomeWithoutAnswer } from "./parting.js";

/** @import { Doc } from "../control/door.js" */
/** @import { Batch } from "./batch.js" */
/** @typedef {StepOutcome & {kind: "done"}} Done */

/** A frame and a little more. */
const MOMENT_MS = 20;

/** @param {Pause & {kind: "betweenKeys"}} progress */
function keysSent({ sent, total }) {
  const of = total === undefined ? "" : ` of ${total.toLocaleString("en")}`;
  return `${sent.toLocaleString("en")}${of} keys were sent`;
}

/**
 * Make sure that nothing lies over a document's frame, or over the frames around that.
 * @param {Doc} doc
 */
async function reachFrames(doc) {
  for (let { host } = doc; host; { host } = host.doc) await host.doc.ask("steps.reachFrame", host.frameId);
}

/**
 * @param {Batch} batch
 * @param {StepRecord} record
 * @param {StepOutcome} outcome of a turn
 */
function recordTurn({ call }, record, outcome) {
  if (outcome.kind === "done") {
    call.record.advance(record, "done", { note: outcome.note, cameToEnd: outcome.cameToEnd });
  } else if (outcome.began) {
    call.record.advance(record, "started", { note: outcome.kind === "betweenKeys" ? keysSent(outcome) : undefined });
  } else call.record.withdraw(record);
}

/**
 * Throws unless the step may go on.
 * @param {Batch} batch
 * @param {StepRecord} record
 * @param {Pause} pause
 */
async function prepareNextTurn({ call, observer }, record, pause) {
  if (pause.kind === "betweenMoves" || (pause.kind === "betweenKeys" && pause.waits)) {
    await call.sleep(MOMENT_MS);
    await observer.pulse();
  }
  call.check();
  // Until that turn is answered, more may have been sent than is known.
  const note = pause.kind === "betweenKeys" ? `at least ${keysSent(pause)}` : undefined;
  call.record.resume(record, note);
}

/**
 * @param {Batch} batch
 * @param {{doc: Doc, docs: Doc[]}} place the step's document, and all those of the tab
 * @param {Omit<StepOrder, "allowed">} order
 * @returns {Promise<Done | "startOver">} "startOver" if the policy had to be consulted before anything was done
 */
export async function performStep(batch, { doc, docs }, order) {
  const { records, permits, observer, encounters } = batch;
  const record = records[order.index];
  await observer.watch(doc);
  const bystanders = new Bystanders(docs, doc, encounters.missingChecksOf(order.index));
  await bystanders.awaitBusyOnes();
  await reachFrames(doc);

  for (let isFirst = true; ; isFirst = false) {
    const allowed = permits.origins;
    const giveTurn = () =>
      isFirst
        ? doc.askAsStep(record, "steps.start", { ...order, allowed })
        : doc.askAsStep(record, "steps.resume", { allowed });
    const outcome = await bystanders
      .checkAround(giveTurn)
      .catch((error) => outcomeWithoutAnswer(error, doc, order.step, record));
    observer.noteEvents(outcome.events);
    encounters.noteTurn(order.index, doc, outcome);
    recordTurn(batch, record, outcome);
    if (outcome.kind === "done") return outcome;
    if (outcome.kind === "refused") throw ToolError.of(outcome.refusal);
    if (outcome.kind === "leadsTo") {
      await permits.clearAddress(outcome.address);
      // The user may have taken long to answer. The page drops the paused step, of which nothing was sent.
      if (!outcome.began) return "startOver";
    }
    await prepareNextTurn(batch, record, outcome);
  }
}
