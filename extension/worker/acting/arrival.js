// Waiting for a page that has just loaded to show what it has to show.
import { ignoring } from "../errors.js";
import { isEmpty } from "../reading/gaps.js";
import { takeSnapshot } from "../reading/snapshot.js";
import { nodesIn, rawText, squeeze } from "../reading/tree.js";

/** @import { Call } from "../control/call.js" */
/** @import { Doc } from "../control/door.js" */
/** @import { TabHandle } from "../control/tab-handle.js" */
/** @import { Snapshot } from "../reading/snapshot.js" */

const POLL_MS = 15;
const LOOK_MS = 500;
/** A page that runs scripts must keep still this long, and longer once it has been seen at work. */
const QUIET_MS = { atFirst: 30, afterWork: 200 };
/** Timers and changes alone may be a clock's, so they count only this long after the page last loaded something. */
const UNFED_MS = 1500;
/** The longest wait for a page with much text, which is worth reading whatever its advertisements go on loading. */
const FULL_PAGE = { chars: 2000, ms: 1500 };
/** How long a page that looks unstarted is given while it does nothing that can be seen. */
const IDLE_MS = 2000;
const LONGEST_MS = 10_000;
const SHARE_OF_CALL = 0.5;
/** All that a splash screen says. */
const SPLASH = { chars: 200, words: /\bloading\b|(…|\.\.\.)$/i };

/** @param {Snapshot} snapshot */
function lookOf(snapshot) {
  const nodes = [...nodesIn(snapshot.items)];
  const text = squeeze(rawText(snapshot.items));
  const chars = nodes.reduce((sum, node) => sum + (node.name?.length ?? 0), text.length);
  const isSpinning = nodes.some(({ role, attrs }) => role === "progressbar" && attrs?.value === undefined);
  const isSplash = chars < SPLASH.chars && (isSpinning || SPLASH.words.test(text));
  if (isEmpty(snapshot) || snapshot.busy || isSplash) return "unstarted";
  return chars < FULL_PAGE.chars ? "partial" : "full";
}

/** When a page was last seen at work. */
class Diligence {
  #started = Date.now();
  #loadedAt = this.#started;
  #workedAt = this.#started;
  #quietMs = QUIET_MS.atFirst;

  get idleMs() {
    return Date.now() - this.#workedAt;
  }

  /**
   * Returns once the page is quiet, or it is time to look at it anyway.
   * @param {Call} call
   * @param {Doc} doc
   * @returns {Promise<boolean>} whether it is quiet
   */
  async awaitQuiet(call, doc) {
    const lookAt = Date.now() + LOOK_MS;
    for (;;) {
      const { hasScripts, changed, loading, awaitsTimer } = await doc.ask("startup.pulse", undefined);
      const now = Date.now();
      if (loading) this.#loadedAt = now;
      if (loading || ((changed || awaitsTimer) && now - this.#loadedAt < UNFED_MS)) this.#workedAt = now;
      if (loading || changed) this.#quietMs = QUIET_MS.afterWork;
      if (!hasScripts || this.idleMs >= this.#quietMs) return true;
      if (now > lookAt) return false;
      await call.sleep(POLL_MS);
    }
  }
}

/**
 * A snapshot of a page that has just loaded, once its app has started or has had its time.
 * @param {Call} call
 * @param {TabHandle} tab
 */
export async function arrivalSnapshot(call, tab) {
  const started = Date.now();
  const giveUp = started + Math.min(LONGEST_MS, call.msLeft * SHARE_OF_CALL);
  const diligence = new Diligence();
  const look = async () => {
    const doc = await tab.reopen();
    const isQuiet = await diligence.awaitQuiet(call, doc);
    return { isQuiet, snapshot: await takeSnapshot(doc) };
  };
  while (Date.now() < giveUp) {
    // A page that changes under it has redirected.
    const seen = await look().catch(ignoring("page_changed"));
    const appearance = seen && lookOf(seen.snapshot);
    if (seen && appearance === "unstarted" && diligence.idleMs > IDLE_MS) return seen.snapshot;
    if (seen?.isQuiet && appearance !== "unstarted") return seen.snapshot;
    if (seen && appearance === "full" && Date.now() - started > FULL_PAGE.ms) return seen.snapshot;
    await call.sleep(3 * POLL_MS);
  }
  return takeSnapshot(await tab.reopen());
}
