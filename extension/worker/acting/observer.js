// Watches a tab through one `act`, to tell when it has settled and what happened besides changes to the page.
import { installHooks } from "../../page/main/hooks.js";
import { ignoring } from "../errors.js";
import { demand } from "../control/gate.js";
import { FRAME_MS } from "../limits.js";
import { inject, look, pinnedTo, tidy } from "../control/page.js";
import { findTab } from "../browser/tabs.js";
import { within } from "../time.js";
import { awaitArrival } from "./loading.js";

/** @import { Call } from "../control/call.js" */
/** @import { Doc } from "../control/page.js" */

const POLL_MS = 8;
/** After the last step, the page must keep still this long. */
const QUIET_MS = 20;
/** How long each kind of evidence can keep a step waiting. */
const PATIENCE_MS = { mutations: 400, timers: 1500, requests: 4000 };
/** Before saying that nothing changed: work that the hooks cannot see, such as a WebSocket's, may be under way. */
export const DOUBT_MS = 400;

export class Observer {
  /**
   * Dialogs, popups and validation messages.
   * @type {Activity["events"]}
   */
  events = [];
  /** @type {chrome.tabs.Tab[]} */
  created = [];
  mutations = 0;
  hidden = false;
  wantedFrames = false;
  /**
   * The tab that the user had in front.
   * @type {number | undefined}
   */
  usersTab;
  /** The last step's requests or navigation had not ended. */
  unfinished = false;
  /** @type {Map<string, {doc: Doc, mutations: number, leaving?: boolean}>} */
  #watched = new Map();
  #channel = `bmcp-${crypto.randomUUID()}`;
  #loadingSeen = false;
  #onLoading = () => {};
  #onCreated = (/** @type {chrome.tabs.Tab} */ tab) => void this.created.push(tab);
  #onUpdated = (/** @type {number} */ id, /** @type {{status?: string}} */ change) => {
    if (id !== this.tabId || change.status !== "loading") return;
    this.#loadingSeen = true;
    this.#onLoading();
  };

  /**
   * @param {Call} call
   * @param {number} tabId
   */
  constructor(call, tabId) {
    this.call = call;
    this.tabId = tabId;
    chrome.tabs.onCreated.addListener(this.#onCreated);
    chrome.tabs.onUpdated.addListener(this.#onUpdated);
    chrome.tabs.query({ active: true, lastFocusedWindow: true }).then(([tab]) => (this.usersTab = tab?.id));
  }

  /**
   * Watch a document and those around it.
   * @param {Doc} doc
   */
  async watch(doc) {
    if (doc.host) await this.watch(doc.host.doc);
    if (this.#watched.has(doc.id)) return;
    const { call } = this;
    demand(call, "act", doc.urls);
    this.#watched.set(doc.id, { doc, mutations: 0 });
    const args = [this.#channel, call.args.dialog === "accept", call.args.promptText ?? null];
    await Promise.all([
      inject(call, { target: pinnedTo(doc), world: "MAIN", func: installHooks, args }),
      look(call, doc, "watch.start", this.#channel),
    ]);
  }

  close() {
    chrome.tabs.onCreated.removeListener(this.#onCreated);
    chrome.tabs.onUpdated.removeListener(this.#onUpdated);
    for (const { doc } of this.#watched.values()) tidy(doc, "watch.stop");
  }

  /** The tab shows a new document, so the watched ones are gone. */
  forget() {
    this.#watched.clear();
  }

  /** One look at every watched document. */
  async pulse() {
    const sum = { mutations: 0, timers: 0, requests: 0, leaving: false, frameLeaving: false };
    // An injection into a page that is entering the back/forward cache never returns.
    const overtaken = new Promise((resolve) => (this.#onLoading = () => setTimeout(resolve, 50)));
    for (const [id, entry] of this.#watched) {
      /** @type {Pulse | undefined} */
      const pulse = await Promise.race([look(this.call, entry.doc, "watch.pulse"), overtaken]).catch(
        ignoring("page_changed", "error_page", "unreadable_page"),
      );
      if (!pulse || pulse.leaving) sum[entry.doc.host ? "frameLeaving" : "leaving"] = true;
      if (!pulse && entry.doc.host) this.#watched.delete(id);
      if (!pulse) continue;
      sum.mutations += pulse.mutations - entry.mutations;
      sum.timers += pulse.timers;
      sum.requests += pulse.requests;
      entry.mutations = pulse.mutations;
      entry.leaving ||= pulse.leaving;
      this.events.push(...pulse.events);
      this.hidden = pulse.hidden;
      this.wantedFrames ||= pulse.wantedFrames;
    }
    this.mutations += Math.abs(sum.mutations);
    return sum;
  }

  /**
   * Wait until a step's consequences have played out.
   * @param {Doc} top
   * @param {boolean} last
   * @returns {Promise<boolean>} whether the tab shows a new document
   */
  async settle(top, last) {
    const started = Date.now();
    this.unfinished = false;
    for (let busyAt = started, inFrame = false; ; await this.call.sleep(POLL_MS)) {
      const { leaving, frameLeaving, ...evidence } = await this.pulse();
      // Chrome reports pushState and a frame's loading as the tab's, so the document is what tells.
      const loadingSeen = this.#loadingSeen;
      this.#loadingSeen = false;
      if (leaving || (loadingSeen && (await findTab(this.tabId)).pendingUrl)) {
        const arrival = await awaitArrival(this.call, this.tabId, top.id);
        this.unfinished = arrival === "pending";
        if (arrival === "arrived") this.forget();
        return arrival === "arrived";
      }
      const elapsed = Date.now() - started;
      inFrame = frameLeaving || (inFrame && elapsed < PATIENCE_MS.requests && (await this.#isFrameLoading()));
      this.unfinished = evidence.requests > 0;
      const kinds = /** @type {(keyof typeof PATIENCE_MS)[]} */ (Object.keys(PATIENCE_MS));
      // Between steps, only work still to come is waited for.
      const busy =
        inFrame ||
        kinds.some((kind) => evidence[kind] !== 0 && elapsed < PATIENCE_MS[kind] && (last || kind !== "mutations"));
      if (busy) busyAt = Date.now();
      else if (!last || Date.now() - busyAt >= QUIET_MS) return false;
    }
  }

  /** Whether a frame that set off for another page has yet to get there. */
  async #isFrameLoading() {
    if (this.#watched.values().some(({ doc, leaving }) => doc.host && leaving)) return true;
    const func = () => document.readyState;
    const states = chrome.scripting.executeScript({
      target: { tabId: this.tabId, allFrames: true },
      func,
      injectImmediately: true,
    });
    return Boolean((await within(FRAME_MS, states).catch(() => []))?.some(({ result }) => result === "loading"));
  }
}
