// The handle that the gate gives a tool: all that a call can do to its tab, each under the policy and on the record.
import { Lens } from "../browser/capture.js";
import { identify } from "../browser/injection.js";
import * as tabs from "../browser/tabs.js";
import { isMinimised, raise } from "../browser/windows.js";
import { ToolError, hasCode } from "../errors.js";
import { LOAD_MS } from "../limits.js";
import { Turns } from "../time.js";
import { withholdsAnything } from "./access.js";
import { Doc } from "./door.js";
import { downloadsOf } from "./downloads.js";
import { offerForLoading, offerRecorder } from "./early-scripts.js";
import { Frames } from "./frames.js";
import { patienceOf, patiently, requireSiteAccess } from "./patience.js";
import { isWeb } from "./policy.js";
import {
  adopt,
  governedBy,
  listingOf,
  loadedByNavigate,
  namesOf,
  rememberOpened,
  secretsOf,
  stateOf,
} from "./tab-list.js";

/** @import { Tab } from "../browser/tabs.js" */
/** @import { CallAccess, Describe } from "./access.js" */
/** @import { Call } from "./call.js" */
/** @import { Need } from "./policy.js" */

/** Only one tab can be in front. */
const showing = new Turns();

export class TabHandle {
  #call;
  #access;
  /** As Chrome last described it. */
  #tab;
  /** @type {Set<string>} */
  #silentFrames = new Set();
  /** @type {Set<number>} */
  #opened = new Set();
  #since = Date.now();
  /**
   * By document.
   * @type {Map<string, Drawing>}
   */
  #pumped = new Map();

  /**
   * @param {Call} call
   * @param {CallAccess} access
   * @param {Tab} tab
   */
  constructor(call, access, tab) {
    this.#call = call;
    this.#access = access;
    this.#tab = tab;
    if (this.exists) call.record.secrets = secretsOf(tab.id);
  }

  get id() {
    return this.#tab.id;
  }

  /** `navigate` may be given a tab that it has yet to open. */
  get exists() {
    return this.id !== tabs.NO_TAB;
  }

  /** Who gets the reply, from the most exact name. */
  get listeners() {
    return namesOf(this.#call);
  }

  get #owner() {
    return { call: this.#call, access: this.#access, tab: this };
  }

  /** The tab as it was last seen. */
  get state() {
    return stateOf(this.#tab);
  }

  async refresh() {
    this.#tab = await tabs.getTab(this.id);
    return this.state;
  }

  get secrets() {
    return this.#call.record.secrets;
  }

  /**
   * Blot out the tab's secrets in some data, in place.
   * @template T
   * @param {T} data
   */
  mask(data) {
    return this.secrets.maskAll(data);
  }

  /**
   * Ask the user if the policy calls for it.
   * @param {Need[]} needs
   * @param {Describe} describe
   * @returns {Promise<boolean>} whether it asked
   */
  async permit(needs, describe) {
    const page = () => this.#tab.url;
    let shown = "";
    const asking = new AbortController();
    /** @type {Describe} */
    const describeAsItIs = async (how) => {
      const description = await describe(how);
      shown = page();
      const closed = new ToolError("no_tab", "The tab was closed while the user was being asked. Use list_tabs.");
      tabs.onClosed((id) => id === this.id && this.#call.stop(closed), asking.signal);
      return description;
    };
    if (!(await this.#access.permit(needs, describeAsItIs).finally(() => asking.abort()))) return false;
    await this.refresh();
    if (page() === shown) return true;
    throw new ToolError("page_changed", "The tab went to another page while the user was being asked. Read it first.");
  }

  /** Have the next step ask again. */
  forgetApprovals() {
    this.#access.forgetApprovals();
  }

  /**
   * Throw unless these pages, which an earlier call read, may still be shown.
   * @param {string[]} urls
   */
  requireReadable(urls) {
    this.#access.demand("read", urls);
  }

  /** Whether a frame that cannot be identified could be a blocked one. */
  get mayHoldBlockedFrames() {
    return withholdsAnything();
  }

  /**
   * Which document the tab shows, whatever the policy says of it.
   * @param {number} [ms]
   */
  identify(ms = patienceOf(this.#call)) {
    const ask = () => identify(this.id);
    const askAgain = () => requireSiteAccess(this.#tab.url).then(ask);
    return this.#call.orStopped(patiently(this.#call, ms, ask(), askAgain));
  }

  /** @param {DocumentIdentity} identity */
  enter({ id, address, origin, createdAt, loaded, hidden }) {
    this.#access.demand("read", [address]);
    return new Doc(this.#owner, { id, address, createdAt, urls: [address], origin, loaded, hidden });
  }

  /** The top document, if the policy lets the call read it. */
  async open() {
    this.#call.record.noteSite(this.#tab.url);
    this.#access.demand("read", [this.#tab.url]);
    await this.#revive();
    const identity = await this.identify().catch((error) => {
      if (!hasCode(error, "page_busy") || !this.#tab.pendingUrl) throw error;
      const cause = "The page is still loading: the site has not answered, or a leave-page prompt is open.";
      throw new ToolError("page_busy", `${cause} Use wait_for.`);
    });
    const doc = this.enter(identity);
    await this.keepDrawing(doc);
    return doc;
  }

  /** The same, of whatever page the tab has gone to since it was last seen. */
  async reopen() {
    await this.refresh();
    return this.open();
  }

  /** Bring back a tab that Chrome has put to sleep. */
  async #revive() {
    if (this.state.frozen) await this.#thaw();
    if (!this.state.discarded) return;
    await offerForLoading(this.#call);
    await tabs.reload(this.id);
    const giveUp = Date.now() + LOAD_MS;
    do {
      await this.#call.sleep(30);
      await this.refresh();
    } while (this.#tab.status !== "complete" && Date.now() < giveUp);
  }

  /** Only being shown thaws a tab. */
  async #thaw() {
    await this.#whileActive(() => this.identify()).catch(async (error) => {
      if (!hasCode(error, "page_busy") || !(await this.refresh()).frozen) throw error;
      const cause = "Chrome has frozen this tab, and its window is minimised or covered, or the screen is locked.";
      throw new ToolError("page_busy", `${cause} Call focus_tab, or ask the user to show it.`);
    });
  }

  /**
   * Stand in for the rendering loop of a hidden document, until the call ends.
   * @param {Doc} doc
   * @returns {Promise<Drawing>}
   */
  async keepDrawing(doc) {
    if (!doc.hidden) return "visible";
    let drawing = this.#pumped.get(doc.id) ?? (await doc.ask("pump.start", { afterLateInstall: false }));
    if (drawing === "noStandIn") {
      await doc.ask("standIn.install", undefined);
      drawing = /** @type {Drawing} */ (await doc.ask("pump.start", { afterLateInstall: true }));
    }
    if (drawing !== "visible") this.#pumped.set(doc.id, drawing);
    return drawing;
  }

  /**
   * Have a document's site recorded from the start of its next pages.
   * @param {Doc} doc
   */
  async keepRecording(doc) {
    this.#access.demand("inspect", doc.urls);
    await offerRecorder(doc.origin);
  }

  /**
   * The downloads of these addresses that have started during the call.
   * @param {import("./downloads.js").Asked[]} asked
   */
  downloadsOf(asked) {
    this.#call.check();
    return downloadsOf(asked, this.#since, this.#access.mayRead);
  }

  /** The tab's frames as they are now. */
  frames() {
    return new Frames(this.#owner, this.#silentFrames);
  }

  /**
   * @template T
   * @param {() => Promise<T>} job
   */
  #whileActive(job) {
    const inTurn = showing.take(null, async () => {
      await this.refresh();
      this.#access.demand("read", [this.#tab.url]);
      return tabs.whileActive(this.#tab, job);
    });
    return this.#call.orStopped(inTurn);
  }

  isMinimised() {
    return isMinimised(this.#tab.windowId);
  }

  /**
   * Bring the tab to the front of its window for as many captures as a job takes.
   * @template T
   * @param {(lens: Lens) => Promise<T>} job
   */
  whileShown(job) {
    return this.#whileActive(() => job(new Lens(this.#tab, this.#call.signal)));
  }

  async focus() {
    this.#access.demand("read", [this.#tab.url]);
    await tabs.activate(this.id);
    await raise(this.#tab.windowId);
  }

  /**
   * @param {StepRecord} step
   * @returns {Promise<void>} pending for as long as the page holds on
   */
  async close(step) {
    this.#access.demand("act", [this.#tab.url]);
    this.#call.record.advance(step, "unknown", { site: new URL(this.#tab.url).origin });
    await tabs.close(this.id);
  }

  /**
   * Set off for an address, or through history as Chrome's own buttons do.
   * @param {StepRecord} step
   * @param {{url?: string, history?: "back" | "forward" | "reload"}} way
   */
  async go(step, { url, history }) {
    const urls = [await governedBy(this.#tab), url].filter((each) => typeof each === "string");
    this.#access.demand("navigate", urls);
    this.#call.record.advance(step, "unknown", { site: urls.map((each) => new URL(each).origin).at(-1) });
    if (history === "reload") await tabs.reload(this.id);
    else if (history) await tabs.goInHistory(this.id, history);
    else if (url && this.exists) await tabs.load(this.id, url);
    else if (url) await this.#become(await tabs.openInBackground(url));
    loadedByNavigate.add(this.id);
  }

  /** @param {Tab} tab */
  async #become(tab) {
    this.#tab = tab;
    this.#call.record.secrets = secretsOf(tab.id);
    await Promise.all([rememberOpened(this.#call, tab.id), adopt(tab.id)]);
  }

  /**
   * Open a link of this tab's in the background.
   * @param {LinkToOpen} link
   * @returns {Promise<number>} the new tab's id
   */
  async openLink({ address, via }) {
    const isOwnSite = [this.#tab.url, via.address].some((url) => new URL(url).origin === new URL(address).origin);
    if (!isWeb(address) || !via.address.startsWith("blob:")) throw new ToolError("unsupported", "It cannot be opened");
    this.#access.demand(isOwnSite ? "read" : "navigate", [address]);
    const { id } = await tabs.openInBackground(via.address, this.#tab);
    return id;
  }

  /**
   * Close a tab that opened during this call, and that went nowhere.
   * @param {number} id
   */
  async discardOpened(id) {
    if (this.#opened.has(id)) await tabs.close(id).catch(() => {});
  }

  /**
   * Another tab that this call opened.
   * @param {number} id
   * @returns {Promise<import("./tab-list.js").TabState | "blocked" | "closed">}
   */
  async sibling(id) {
    const tab = await tabs.getTab(id).catch(() => undefined);
    if (!tab) return "closed";
    secretsOf(id, this.#call.record.secrets);
    this.#call.record.noteSite(tab.url);
    return (await listingOf(tab, this.#access.mayRead)) ?? "blocked";
  }

  /** @param {number} id of a tab that an action opened */
  async adopt(id) {
    if (this.#opened.has(id)) await adopt(id);
  }

  /** Watch for the tabs that open during this call. */
  watchNewTabs() {
    /** @type {{id: number, active: boolean}[]} */
    const opened = [];
    const users = tabs.usersTab();
    const note = (/** @type {Tab} */ { id, active }) => {
      opened.push({ id, active });
      this.#opened.add(id);
    };
    tabs.onOpened(note, this.#call.signal);
    const giveBackFocus = async () => {
      const id = (await users)?.id;
      if (id !== undefined) await tabs.activate(id).catch(() => {});
    };
    return { opened, giveBackFocus };
  }
}
