// The tab's other documents while a step runs in one. Nothing tells a document that a script has set one of its fields,
// and one of another origin cannot be asked in the instant of the input. So each is asked as near to that as can be.
import { STALL_MS } from "../limits.js";
import { within } from "../time.js";

/** @import { Doc } from "../control/door.js" */

/** Between two checks, and the longest that a busy frame holds up a step that has started. */
const CHECK_MS = 50;

/**
 * Each document signals what it finds. One that fails has gone, or its call has been stopped, and is not asked again.
 * @param {Set<Doc>} idle those that have answered their last check
 * @param {{dueAt?: number}} timing
 */
function checkAll(idle, timing) {
  const checks = [...idle].map(async (doc) => {
    idle.delete(doc);
    await doc.ask("interim.check", timing);
    idle.add(doc);
  });
  return Promise.allSettled(checks);
}

export class Bystanders {
  // Apart, since only a check before a turn can tell that it has come too late, and so it must not be skipped.
  #idleBeforeTurn;
  #idleDuringTurn;
  #patienceMs = STALL_MS;

  /** @param {Doc[]} docs */
  constructor(docs) {
    this.#idleBeforeTurn = new Set(docs);
    this.#idleDuringTurn = new Set(docs);
  }

  /**
   * Check them before a turn of the step, and for as long as it is unanswered.
   * @param {() => Promise<StepOutcome>} giveTurn
   */
  async checkAround(giveTurn) {
    const dueAt = Date.now() + this.#patienceMs;
    await within(this.#patienceMs, checkAll(this.#idleBeforeTurn, { dueAt }));
    this.#patienceMs = CHECK_MS;
    const timer = setInterval(() => checkAll(this.#idleDuringTurn, {}), CHECK_MS);
    return giveTurn().finally(() => clearInterval(timer));
  }
}
