// When a wait looks again: soon after the page has stirred, and otherwise seldom. A look blocks the user's tab, so
// the rests grow with its cost.
import { UNREACHABLE, ignoring } from "../errors.js";

/** @import { Call } from "../control/call.js" */
/** @import { Snapshot } from "./snapshot.js" */

const POLL_MS = 40;
/** A style sheet or a script that sets a field's value changes a page with no sign of it. */
const STILL = { leastMs: 250, mostMs: 15_000, costs: 25 };
/** On a page that never keeps still, looks take about this share of the time, after the first few. */
const SHARE = 0.12;
const PROMPT_MS = 300;

export class Vigil {
  /** Names this wait in the page. */
  id = crypto.randomUUID();
  #call;
  #giveUp;
  #meanwhile;
  #started = Date.now();
  #spentMs = 0;

  /**
   * @param {Call} call
   * @param {number} giveUp
   * @param {() => Promise<unknown>} [meanwhile] run throughout each rest
   */
  constructor(call, giveUp, meanwhile) {
    this.#call = call;
    this.#giveUp = giveUp;
    this.#meanwhile = meanwhile;
  }

  /**
   * Rest until the next look is due.
   * @param {Snapshot} snapshot of the last look
   * @param {number} costMs what that took
   */
  async rest(snapshot, costMs) {
    const lookedAt = Date.now();
    const stillMs = Math.min(Math.max(STILL.leastMs, costMs * STILL.costs), STILL.mostMs);
    // The last look comes when time is up, and makes one just before it needless.
    const latest = this.#giveUp - lookedAt < 2 * stillMs ? this.#giveUp : lookedAt + stillMs;
    // The last look is left out, so that the first change is seen at once.
    const earliest = this.#started + (this.#spentMs - PROMPT_MS) / SHARE;
    this.#spentMs += costMs;
    // A frame that is late, or a PDF's viewer, is not watched.
    let hasStirred = snapshot.gaps.length > 0 || snapshot.isPdf;
    do {
      await this.#call.sleep(Math.max(POLL_MS, Math.min(costMs / 4, latest - Date.now())));
      await this.#meanwhile?.();
      hasStirred ||= await this.#hasStirred(snapshot);
    } while (Date.now() < latest && !(hasStirred && Date.now() >= earliest));
  }

  /** @param {Snapshot} snapshot */
  async #hasStirred({ docs }) {
    const answers = docs.map((doc) => doc.ask("stirring.since", this.id).catch(ignoring(...UNREACHABLE)));
    return (await Promise.all(answers)).some((answer) => answer !== false);
  }
}
