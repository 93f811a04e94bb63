// The tabs that an `act` opens: for its links, or through the page's own popups.
import { bareUrl, cut, notice, quote } from "../text/syntax.js";

/** @import { Call } from "../control/call.js" */
/** @import { TabHandle } from "../control/tab-handle.js" */

const POLL_MS = 10;
const DEPARTURE_MS = 3000;
/** A tab that has finished loading its blank page, and is still on it after this long, has gone nowhere. */
const IDLE_MS = 500;
const POPUP_MS = 100;
const POPUPS_SHOWN = 10;

export class NewTabs {
  #call;
  #tab;
  #watcher;
  /** @type {{id: number, address: string, stayed: boolean}[]} */
  #links = [];

  /**
   * @param {Call} call
   * @param {TabHandle} tab
   */
  constructor(call, tab) {
    this.#call = call;
    this.#tab = tab;
    this.#watcher = tab.watchNewTabs();
  }

  get openedLinks() {
    return this.#links.length > 0;
  }

  /** @param {LinkToOpen} link */
  async open(link) {
    const id = await this.#tab.openLink(link);
    const stayed = await this.#staysBlank(id, link.via.address);
    if (stayed) await this.#tab.discardLink(id);
    this.#links.push({ id, address: link.address, stayed });
  }

  /**
   * The blank page exists only for the length of the call, so the tab must have set off from it by then.
   * @param {number} id
   * @param {string} blank
   */
  async #staysBlank(id, blank) {
    const giveUp = Date.now() + DEPARTURE_MS;
    let idleSince = Date.now();
    while (Date.now() < giveUp) {
      const state = await this.#tab.sibling(id);
      if (typeof state === "string" || state.address !== blank) return false;
      if (state.loading) idleSince = Date.now();
      if (Date.now() - idleSince > IDLE_MS) return true;
      await this.#call.sleep(POLL_MS);
    }
    return false;
  }

  /**
   * @param {number} id
   * @param {string} [address] where it is going
   */
  async #lineFor(id, address = "") {
    const state = await this.#tab.sibling(id);
    if (state === "closed") return [];
    if (state === "blocked") return [notice("a tab opened on a site that the user has blocked")];
    const url = address && state.address.startsWith("blob:") ? this.#tab.mask(address) : state.url;
    return [notice(`opened tab ${id}: ${cut(bareUrl(url), 300)}`)];
  }

  /** @param {PageEvent[]} events */
  async #popups(events) {
    // A tab that the user opened meanwhile is none of the action's business.
    if (!events.some(({ kind }) => kind === "popup" || kind === "maybePopup")) return [];
    const { opened, giveBackFocus } = this.#watcher;
    const others = () => opened.filter((tab) => !this.#links.some(({ id }) => id === tab.id));
    if (!others().length) await this.#call.sleep(POPUP_MS);
    if (others().some((tab) => tab.active)) await giveBackFocus();
    return others();
  }

  /**
   * @param {PageEvent[]} events
   * @returns {Promise<string[]>}
   */
  async report(events) {
    const popups = await this.#popups(events);
    const lines = [];
    for (const { id, address, stayed } of this.#links) {
      if (stayed) lines.push(notice("the link opened no tab: it is a download, or sent no page"));
      else lines.push(...(await this.#lineFor(id, address)));
    }
    for (const { id } of popups.slice(0, POPUPS_SHOWN)) lines.push(...(await this.#lineFor(id)));
    const blocked = events.flatMap((event) => {
      const isBlocked = event.kind === "blockedPopup" || (event.kind === "maybePopup" && !popups.length);
      return isBlocked
        ? notice(`Chrome blocked a popup of ${quote(bareUrl(event.text))}. Use navigate to open it`)
        : [];
    });
    return [...lines, ...blocked.slice(0, POPUPS_SHOWN)];
  }
}
