// Waiting for a page that has just loaded to show what it has to show.
import { UNREACHABLE, ignoring } from "../errors.js";
import { isEmpty, showsSpinner } from "../reading/gaps.js";
import { spinnerHint } from "../reading/resting.js";
import { takeSnapshot } from "../reading/snapshot.js";
import { nodesIn, rawText, squeeze } from "../reading/tree.js";
import { notice } from "../text/syntax.js";

/** @import { Call } from "../control/call.js" */
/** @import { Doc } from "../control/door.js" */
/** @import { TabHandle } from "../control/tab-handle.js" */
/** @import { Snapshot } from "../reading/snapshot.js" */
/** @typedef {{snapshot: Snapshot, awaitsAnswer: boolean, isAtWork?: boolean}} Arrival */

const POLL_MS = 15;
const LOOK_MS = 500;
/** A page that runs scripts must keep still this long: longer once it has been seen at work, or if it may `import()`. */
const QUIET_MS = { atFirst: 30, afterWork: 200, mayImport: 700 };
/**
 * Timers and changes alone may be a clock's, so they count only this long after the page last loaded something.
 * A page that is slow to answer is busy with its own work, and gets longer.
 */
const UNFED_MS = { whileFree: 1500, inAll: 6000 };
const FREE_PULSE_MS = 50;
/** The longest wait for a page with much text, which is worth reading whatever its advertisements go on loading. */
const FULL_PAGE = { chars: 2000, ms: 1500 };
/** How long a page that looks unstarted is given while it does nothing that can be seen. */
const IDLE_MS = 2000;
const LONGEST_MS = 10_000;
const SHARE_OF_CALL = 0.5;
const SPLASH_CHARS = 200;

/**
 * Whether some text is only what an app says while it loads.
 * @param {string} text
 */
export const isSplashText = (text) => text.length < SPLASH_CHARS && /\bloading\b|(…|\.\.\.)$/i.test(text);

/** @param {Snapshot} snapshot */
function appearanceOf(snapshot) {
  const nodes = [...nodesIn(snapshot.items)];
  const text = squeeze(rawText(snapshot.items));
  const chars = nodes.reduce((sum, node) => sum + (node.name?.length ?? 0), text.length);
  const isSplash = chars < SPLASH_CHARS && (showsSpinner(snapshot) || isSplashText(text));
  if (isEmpty(snapshot) || snapshot.busy || isSplash) return "unstarted";
  return chars < FULL_PAGE.chars ? "partial" : "full";
}

/** When a page was last seen at work. */
class Diligence {
  /** A request of its own is under way, however old. */
  awaitsAnswer = false;
  mayImport = false;
  #loadedAt = Date.now();
  #workedAt = this.#loadedAt;
  #pulsedAt = 0;
  /** Since it last loaded something. */
  #freeMs = 0;
  #quietMs = QUIET_MS.atFirst;

  get idleMs() {
    return Date.now() - this.#workedAt;
  }

  /** @param {Doc[]} docs the top one first */
  async #pulse([top, ...frames]) {
    const ask = (/** @type {Doc} */ doc) => doc.ask("startup.pulse", undefined);
    const inFrames = frames.map((frame) => ask(frame).catch(ignoring(...UNREACHABLE)));
    const pulses = await Promise.all([ask(top), ...inFrames]);
    return (/** @type {keyof StartupPulse} */ sign) => pulses.some((pulse) => pulse?.[sign]);
  }

  /** @param {(sign: keyof StartupPulse) => boolean} shows */
  #noteWork(shows) {
    const now = Date.now();
    // Nothing is known of the time before the first pulse, which a busy page makes long.
    if (!this.#pulsedAt) this.#workedAt = now;
    this.#freeMs = shows("loading") ? 0 : this.#freeMs + Math.min(now - this.#pulsedAt, FREE_PULSE_MS);
    this.#pulsedAt = now;
    if (shows("loading")) this.#loadedAt = now;
    const isFed = this.#freeMs < UNFED_MS.whileFree && now - this.#loadedAt < UNFED_MS.inAll;
    if (shows("loading") || (isFed && (shows("changed") || shows("awaitsTimer")))) this.#workedAt = now;
    if (shows("loading") || shows("changed")) this.#quietMs = QUIET_MS.afterWork;
  }

  /**
   * Returns once the page is quiet, or it is time to look at it anyway.
   * @param {Call} call
   * @param {Doc[]} docs
   * @returns {Promise<boolean>} whether it is quiet
   */
  async awaitQuiet(call, docs) {
    const lookAt = Date.now() + LOOK_MS;
    for (;;) {
      const shows = await this.#pulse(docs);
      this.#noteWork(shows);
      this.awaitsAnswer = shows("awaitsAnswer");
      this.mayImport = shows("mayImport");
      if (!shows("hasScripts") || this.idleMs >= this.#quietMs) return true;
      if (Date.now() > lookAt) return false;
      await call.sleep(POLL_MS);
    }
  }
}

/**
 * A page that has just loaded, once its app has started or has had its time.
 * @param {Call} call
 * @param {TabHandle} tab
 * @returns {Promise<Arrival>}
 */
export async function awaitStart(call, tab) {
  const started = Date.now();
  const giveUp = started + Math.min(LONGEST_MS, call.msLeft * SHARE_OF_CALL);
  const diligence = new Diligence();
  /** @type {Doc[]} those that the last snapshot held */
  let frames = [];

  /** @returns {Promise<Arrival | undefined>} undefined while there is more to wait for */
  async function checkReady() {
    const doc = await tab.reopen();
    const watched = frames.filter((frame) => frame.top.id === doc.id);
    const isQuiet = await diligence.awaitQuiet(call, [doc, ...watched]);
    const snapshot = await takeSnapshot(doc);
    frames = snapshot.docs.slice(1);
    const appearance = appearanceOf(snapshot);
    const hasNewFrame = frames.some(({ id }) => !watched.some((frame) => frame.id === id));
    const mayBeImporting = diligence.mayImport && diligence.idleMs < QUIET_MS.mayImport;
    const isReady = {
      unstarted: diligence.idleMs > IDLE_MS,
      partial: isQuiet && !hasNewFrame && !mayBeImporting,
      full: isQuiet || Date.now() - started > FULL_PAGE.ms,
    };
    return isReady[appearance] ? { snapshot, awaitsAnswer: diligence.awaitsAnswer } : undefined;
  }

  while (Date.now() < giveUp) {
    // A page that changes under it has redirected.
    const arrival = await checkReady().catch(ignoring("page_changed"));
    if (arrival) return arrival;
    await call.sleep(3 * POLL_MS);
  }
  return { snapshot: await takeSnapshot(await tab.reopen()), awaitsAnswer: diligence.awaitsAnswer, isAtWork: true };
}

/**
 * @param {Arrival | undefined} arrival
 * @param {Snapshot} snapshot the one to be shown
 */
export async function arrivalCaveats(arrival, snapshot) {
  const state = arrival?.awaitsAnswer ? "waiting for an answer to a request" : arrival?.isAtWork && "starting";
  return state ? [notice(`the page is still ${state}, so this may be partial`)] : spinnerHint(snapshot);
}
