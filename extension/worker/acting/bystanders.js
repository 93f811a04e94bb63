// The tab's other documents while a step runs in one. Nothing tells a document that a script has set one of its fields,
// and one of another origin cannot be asked in the instant of the input. So each is asked as near to that as can be.
import { STALL_MS } from "../limits.js";
import { within } from "../time.js";

/** @import { Doc } from "../control/door.js" */

/** Between two checks, and the longest that a busy frame holds up a step that has started. */
const CHECK_MS = 50;
/** Infinity has no JSON. */
const NEVER = Number.MAX_SAFE_INTEGER;

export class Bystanders {
  /**
   * The documents that have not answered their last check, and when that answer was due.
   * @type {Map<Doc, number>}
   */
  #dueTimes = new Map();
  #docs;
  #stepDoc;

  /**
   * @param {Doc[]} docs all those of the tab
   * @param {Doc} stepDoc
   */
  constructor(docs, stepDoc) {
    this.#docs = docs.filter(({ id }) => id !== stepDoc.id);
    this.#stepDoc = stepDoc;
  }

  /** The earliest time at which a check was due that is still unanswered. */
  get uncheckedSince() {
    return Math.min(NEVER, ...this.#dueTimes.values());
  }

  /**
   * @param {Doc} doc that signals what it finds
   * @param {number} ms that it has to answer
   */
  async #check(doc, ms) {
    // One of the same origin is also checked at each input, and waits for the step's own work.
    const dueAt = doc.hasSameOriginAs(this.#stepDoc) ? NEVER : Date.now() + ms;
    this.#dueTimes.set(doc, dueAt);
    try {
      await doc.ask("interim.check", dueAt);
      this.#dueTimes.delete(doc);
    } catch {
      // It is not asked again. If it fails in time it was not busy: it has gone, or its call has been stopped.
      if (Date.now() < dueAt) this.#dueTimes.set(doc, NEVER);
    }
  }

  /** @param {number} ms to wait for their answers */
  #checkAll(ms) {
    const idle = this.#docs.filter((doc) => !this.#dueTimes.has(doc));
    return within(ms, Promise.all(idle.map((doc) => this.#check(doc, ms))));
  }

  checkBeforeStep() {
    return this.#checkAll(STALL_MS);
  }

  checkBetweenTurns() {
    return this.#checkAll(CHECK_MS);
  }

  /**
   * @template T
   * @param {Promise<T>} work
   */
  checkDuring(work) {
    const timer = setInterval(() => this.#checkAll(CHECK_MS), CHECK_MS);
    return work.finally(() => clearInterval(timer));
  }
}
