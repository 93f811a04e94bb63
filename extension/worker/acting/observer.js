// Watches a tab through one `act`, to tell when it has settled and what happened besides changes to the page.
import { ignoring } from "../errors.js";
import { unheard } from "../reading/announcements.js";
import { takeSnapshot } from "../reading/snapshot.js";
import { pollDelay } from "../time.js";
import { awaitArrival } from "./loading.js";

/** @import { Call } from "../control/call.js" */
/** @import { Doc } from "../control/door.js" */
/** @import { TabHandle } from "../control/tab-handle.js" */
/** @import { Unheard } from "../reading/announcements.js" */
/** @import { Snapshot } from "../reading/snapshot.js" */
/** @import { NewTabs } from "./new-tabs.js" */

const POLL_MS = 8;
/** The last step has settled once the DOM has not changed for this long. */
const QUIET_MS = 20;
/** How long each kind of evidence can keep a step waiting. Mutations and timers count from its last request's end. */
const PATIENCE_MS = { mutations: 400, timers: 1500, requests: 4000 };
/** Chrome shows a tab as loading only this long after its frame has set off. */
const FRAME_START_MS = 100;
/** A page that has changed and then waits this long for a timer may be about to take its message back. */
const GLIMPSE_MS = 250;
/** Of each kind, so that a flood of requests does not push out a dialog. */
const EVENTS_KEPT = 2000;

export class Observer {
  /** @type {Counted<PageEvent>[]} */
  events = [];
  /**
   * Kept here too, since the page may be left before it is read again.
   * @type {Unheard[]}
   */
  announcements = [];
  /**
   * The page while it was waiting for a timer.
   * @type {Snapshot | undefined}
   */
  glimpse;
  mutations = 0;
  /** The page has set off for another, which has not come yet. */
  isLeaving = false;
  /** The last wait for the page to settle ran out with work still under way. */
  hasGivenUp = false;
  /** That wait ended with timers of the step's, or its drawing in slices, still to come. */
  hasLeftWork = false;
  /** That wait had work to wait for. */
  hasWaited = false;
  #call;
  #tab;
  #newTabs;
  /** @type {Map<string, Doc>} */
  #watched = new Map();
  /**
   * Those that have gone too, since their last events can come later.
   * @type {Map<string, Doc>}
   */
  #everWatched = new Map();
  /** @type {Map<PageEvent["kind"], number>} */
  #keptByKind = new Map();
  #channel = `bmcp-${crypto.randomUUID()}`;
  #requests = 0;
  #frameLeftAt = 0;
  /** Loading that began before the steps did is not their doing. */
  #wasLoading;

  /**
   * @param {Call} call
   * @param {TabHandle} tab
   * @param {NewTabs} newTabs
   */
  constructor(call, tab, newTabs) {
    this.#call = call;
    this.#tab = tab;
    this.#newTabs = newTabs;
    this.#wasLoading = tab.state.loading;
  }

  /**
   * Watch a document and those around it, until the call ends.
   * @param {Doc} doc
   */
  async watch(doc) {
    if (doc.host) await this.watch(doc.host.doc);
    if (this.#watched.has(doc.id)) return;
    this.#everWatched.set(doc.id, doc);
    const { dialog, promptText } = this.#call.args;
    const start = () => doc.ask("watch.start", { channel: this.#channel, accept: dialog === "accept", promptText });
    if (!doc.wasActedIn || !(await start()).hasHooks) {
      await doc.ask("hooks.install", undefined);
      await start();
    }
    this.#watched.set(doc.id, doc);
  }

  /** The tab shows a new document, so the watched ones are gone. */
  forget() {
    this.#watched.clear();
    this.isLeaving = false;
    this.hasLeftWork = false;
    this.glimpse = undefined;
    this.#requests = 0;
    this.#frameLeftAt = 0;
    this.#wasLoading = true;
  }

  /** @param {Counted<PageEvent>[]} events */
  noteEvents(events) {
    for (const event of events) {
      const kept = this.#keptByKind.get(event.kind) ?? 0;
      if (kept >= EVENTS_KEPT) continue;
      this.#keptByKind.set(event.kind, kept + 1);
      this.events.push(event);
    }
  }

  /**
   * @param {LastEvents} signal
   * @param {string} docId
   */
  noteLastEvents({ events, secrets }, docId) {
    const doc = this.#everWatched.get(docId);
    if (doc) this.noteEvents(doc.maskSignalled(events, secrets));
  }

  /** Ask every watched document what has happened since the last pulse. */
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
      const ofOthers = this.announcements.filter((announcement) => announcement.doc.id !== doc.id);
      this.announcements = [...ofOthers, ...unheard(doc, pulse.announcements)];
      for (const popup of pulse.popups) await this.#newTabs.open(doc, popup);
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
    if (arrival === "stayed") this.noteEvents([{ kind: "stayed", count: 1 }]);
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
    let answeredAt = started;
    let changedAt = Infinity;
    this.hasWaited = false;
    for (;;) {
      const [{ mutations, timers, requests }, state] = await Promise.all([this.pulse(), this.#tab.refresh()]);
      if (this.isLeaving || state.navigating) return this.followTab(top);
      this.#wasLoading &&= state.loading;
      this.hasLeftWork = timers > 0;
      const isLoading = this.isUnfinished && Date.now() - started < PATIENCE_MS.requests;
      if (isLoading) answeredAt = Date.now();
      const elapsed = Date.now() - answeredAt;
      const isWorking = isLoading || (timers > 0 && elapsed < PATIENCE_MS.timers);
      // Between steps, only work still to come is waited for.
      const isChanging = isLast && mutations > 0 && elapsed < PATIENCE_MS.mutations;
      if (isWorking || isChanging) busyAt = Date.now();
      else if (!isLast || Date.now() - busyAt >= QUIET_MS) break;
      this.hasWaited = true;
      if (mutations > 0) changedAt = Date.now();
      if (isLast && timers > 0 && !requests && Date.now() - changedAt > GLIMPSE_MS) {
        this.glimpse = await takeSnapshot(top).catch(ignoring("page_changed"));
        changedAt = Infinity;
      }
      await this.#call.sleep(pollDelay(POLL_MS, started));
    }
    this.hasGivenUp = this.isUnfinished;
    return false;
  }
}
