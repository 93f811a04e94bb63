// The tab's other documents while a step runs in one. Nothing tells a document that a script has set one of its fields,
// and one of another origin cannot be asked in the instant of the input. So each is asked as near to that as can be.
import { within } from "../time.js";

/** @import { Doc } from "../control/door.js" */

/** Between two checks, and the longest that a busy frame holds up a turn. */
const CHECK_MS = 50;

export class Bystanders {
  /** Those that have answered their last check. */
  #idle;

  /** @param {Doc[]} docs */
  constructor(docs) {
    this.#idle = new Set(docs);
  }

  /** @param {Doc} doc that signals what it finds */
  async #check(doc) {
    this.#idle.delete(doc);
    await doc.ask("interim.check", undefined);
    this.#idle.add(doc);
  }

  /** One that fails has gone, or its call has been stopped. It is not asked again. */
  #checkAll() {
    return Promise.allSettled([...this.#idle].map((doc) => this.#check(doc)));
  }

  /**
   * Check them before a turn of the step, and for as long as it is unanswered.
   * @param {() => Promise<StepOutcome>} giveTurn
   */
  async checkAround(giveTurn) {
    await within(CHECK_MS, this.#checkAll());
    const timer = setInterval(() => this.#checkAll(), CHECK_MS);
    return giveTurn().finally(() => clearInterval(timer));
  }
}
