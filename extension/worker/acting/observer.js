// Watches a tab through one `act`, to tell when it has settled and what happened besides changes to the page.
import { ignoring } from "../errors.js";
import { awaitArrival } from "./loading.js";

/** @import { Call } from "../control/call.js" */
/** @import { Doc } from "../control/door.js" */
/** @import { TabHandle } from "../control/tab-handle.js" */

const POLL_MS = 8;
/** After the last step, the page must keep still this long. */
const QUIET_MS = 20;
/** How long each kind of evidence can keep a step waiting. */
const PATIENCE_MS = { mutations: 400, timers: 1500, requests: 4000 };
/** Chrome shows a tab as loading only this long after its frame has set off. */
const FRAME_START_MS = 100;
const EVENTS_KEPT = 200;

export class Observer {
  /** @type {PageEvent[]} */
  events = [];
  mutations = 0;
  /** The page has set off for another, which has not come yet. */
  isLeaving = false;
  /** The last wait for the page to settle ran out with work still under way. */
  hasGivenUp = false;
  #call;
  #tab;
  /** @type {Map<string, Doc>} */
  #watched = new Map();
  #channel = `bmcp-${crypto.randomUUID()}`;
  #requests = 0;
  #frameLeftAt = 0;
  /** Loading that began before the steps did is not their doing. */
  #wasLoading;

  /**
   * @param {Call} call
   * @param {TabHandle} tab
   */
  constructor(call, tab) {
    this.#call = call;
    this.#tab = tab;
    this.#wasLoading = tab.state.loading;
  }

  /**
   * Watch a document and those around it, until the call ends.
   * @param {Doc} doc
   */
  async watch(doc) {
    if (doc.host) await this.watch(doc.host.doc);
    if (this.#watched.has(doc.id)) return;
    const { dialog, promptText } = this.#call.args;
    await doc.ask("watch.start", { channel: this.#channel });
    await doc.ask("hooks.install", { channel: this.#channel, accept: dialog === "accept", promptText });
    this.#watched.set(doc.id, doc);
  }

  /** The tab shows a new document, so the watched ones are gone. */
  forget() {
    this.#watched.clear();
    this.isLeaving = false;
    this.#requests = 0;
    this.#frameLeftAt = 0;
    this.#wasLoading = true;
  }

  /** @param {PageEvent[]} events */
  noteEvents(events) {
    this.events.push(...events.slice(0, EVENTS_KEPT - this.events.length));
  }

  /** One look at every watched document. */
  async pulse() {
    const sum = { mutations: 0, timers: 0, requests: 0 };
    for (const doc of this.#watched.values()) {
      const pulse = await doc
        .ask("watch.pulse", undefined)
        .catch(ignoring("page_changed", "error_page", "unreadable_page"));
      if (!pulse || pulse.leaving) this.#noteDeparture(doc, !pulse);
      if (!pulse) continue;
      sum.mutations += pulse.mutations;
      sum.timers += pulse.timers;
      sum.requests += pulse.requests;
      this.noteEvents(pulse.events);
    }
    this.mutations += sum.mutations;
    this.#requests = sum.requests;
    return sum;
  }

  /**
   * @param {Doc} doc
   * @param {boolean} isGone
   */
  #noteDeparture(doc, isGone) {
    if (isGone) this.#watched.delete(doc.id);
    if (doc.host) this.#frameLeftAt = Date.now();
    else this.isLeaving = true;
  }

  get #isFrameLoading() {
    if (Date.now() - this.#frameLeftAt < FRAME_START_MS) return true;
    return this.#tab.state.loading && (this.#frameLeftAt > 0 || !this.#wasLoading);
  }

  /** Whether a request, a frame or a page that the steps set off has yet to end. */
  get isUnfinished() {
    return this.isLeaving || this.#requests > 0 || this.#isFrameLoading;
  }

  /**
   * @param {Doc} top that is being left
   * @returns {Promise<boolean>} whether the tab shows a new document
   */
  async followTab(top) {
    const arrival = await awaitArrival(this.#call, this.#tab, { doc: top, address: top.urls[0], time: 0, unsaved: [] });
    this.isLeaving = arrival === "pending";
    this.hasGivenUp = this.isLeaving;
    if (arrival === "arrived") this.forget();
    if (arrival === "stayed") this.noteEvents([{ kind: "stayed" }]);
    return arrival === "arrived";
  }

  /**
   * Wait until a step's consequences have played out.
   * @param {Doc} top
   * @param {boolean} isLast
   * @returns {Promise<boolean>} whether the tab shows a new document
   */
  async settle(top, isLast) {
    const started = Date.now();
    let busyAt = started;
    for (;;) {
      const [{ mutations, timers, requests }, state] = await Promise.all([this.pulse(), this.#tab.refresh()]);
      if (this.isLeaving || state.navigating) return this.followTab(top);
      this.#wasLoading &&= state.loading;
      const elapsed = Date.now() - started;
      const isWorking =
        (timers > 0 && elapsed < PATIENCE_MS.timers) ||
        ((requests > 0 || this.#isFrameLoading) && elapsed < PATIENCE_MS.requests);
      // Between steps, only work still to come is waited for.
      const isChanging = isLast && mutations > 0 && elapsed < PATIENCE_MS.mutations;
      if (isWorking || isChanging) busyAt = Date.now();
      else if (!isLast || Date.now() - busyAt >= QUIET_MS) break;
      await this.#call.sleep(POLL_MS);
    }
    this.hasGivenUp = this.isUnfinished;
    return false;
  }
}
