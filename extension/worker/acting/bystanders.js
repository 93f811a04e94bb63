// The tab's other documents while a step runs in one. Nothing tells a document that a script has set one of its fields,
// and one of another origin cannot be asked in the instant of the input. So each is asked as near to that as can be.
import { STALL_MS } from "../limits.js";
import { within } from "../time.js";

/** @import { Doc } from "../control/door.js" */
/** @typedef {Map<Doc, number>} MissingChecks the documents that have not answered a check, with when that was due */

/** Between two checks, and the longest that a busy frame holds up a turn. */
const CHECK_MS = 50;

export class Bystanders {
  /** Those that have answered their last check. One that fails is not asked again. */
  #idle;
  #missingChecks;
  #stepDoc;

  /**
   * @param {Doc[]} docs all those of the tab
   * @param {Doc} stepDoc
   * @param {MissingChecks} missingChecks to keep up to date, also with answers that come after the step
   */
  constructor(docs, stepDoc, missingChecks) {
    this.#missingChecks = missingChecks;
    this.#idle = new Set(docs.filter(({ id }) => id !== stepDoc.id));
    this.#stepDoc = stepDoc;
  }

  /**
   * @param {Doc} doc that signals what it finds
   * @param {number} dueAt
   */
  async #check(doc, dueAt) {
    // One of the same origin is also checked at each input, so its answer here cannot be too late.
    const canBeLate = !doc.hasSameOriginAs(this.#stepDoc);
    this.#idle.delete(doc);
    if (canBeLate) this.#missingChecks.set(doc, dueAt);
    try {
      await doc.ask("interim.check", canBeLate ? { dueAt } : {});
      this.#idle.add(doc);
      this.#missingChecks.delete(doc);
    } catch {
      const hadGoneAlready = Date.now() < dueAt;
      if (hadGoneAlready) this.#missingChecks.delete(doc);
    }
  }

  /** @param {number} ms to wait for their answers */
  #checkAll(ms) {
    const dueAt = Date.now() + ms;
    return within(ms, Promise.all([...this.#idle].map((doc) => this.#check(doc, dueAt))));
  }

  /** Before a step, there is time for a busy one to finish its work. */
  awaitBusyOnes() {
    return this.#checkAll(STALL_MS);
  }

  /**
   * Check them before a turn of the step, and for as long as it is unanswered.
   * @param {() => Promise<StepOutcome>} giveTurn
   */
  async checkAround(giveTurn) {
    await this.#checkAll(CHECK_MS);
    const timer = setInterval(() => this.#checkAll(CHECK_MS), CHECK_MS);
    return giveTurn().finally(() => clearInterval(timer));
  }
}
