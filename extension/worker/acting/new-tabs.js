// The tabs that an `act` opens: for its links, or through the page's own popups.
import { ignoring } from "../errors.js";
import { bareUrl, cut, notice, quote } from "../text/syntax.js";

/** @import { Call } from "../control/call.js" */
/** @import { Doc } from "../control/door.js" */
/** @import { TabHandle } from "../control/tab-handle.js" */
/** @import { Lead } from "./downloads.js" */
/** @import { Permits } from "./permits.js" */

const POLL_MS = 10;
const DEPARTURE_MS = 3000;
/** A tab that has finished loading its blank page, and is still on it after this long, has gone nowhere. */
const IDLE_MS = 500;
/** How long Chrome may take to list a tab that a page may have opened, and one that it certainly has. */
const POPUP_MS = { maybe: 100, certain: 1000 };
const POPUPS_SHOWN = 10;

export class NewTabs {
  #call;
  #tab;
  #permits;
  #watcher;
  /** @type {{id: number, address: string, from?: string, stayed: boolean}[]} */
  #own = [];
  /** @type {string[]} */
  #notices = [];

  /**
   * @param {Call} call
   * @param {TabHandle} tab
   * @param {Permits} permits
   */
  constructor(call, tab, permits) {
    this.#call = call;
    this.#tab = tab;
    this.#permits = permits;
    this.#watcher = tab.watchNewTabs();
  }

  get openedAny() {
    return this.#own.length + this.#notices.length > 0;
  }

  /** @returns {Lead[]} the addresses that gave no page */
  get leads() {
    return this.#own.flatMap(({ address, from, stayed }) => (stayed ? { address, from, odds: "likely" } : []));
  }

  /**
   * @param {Doc} opener
   * @param {WaitingPopup} popup
   */
  async open(opener, popup) {
    if (!("link" in popup)) return this.#sendOn(opener, popup.address);
    const { link } = popup;
    await this.#clear(opener, link.address);
    return this.#follow(await this.#tab.openLink(link), link.address, link.via.address);
  }

  /**
   * A link is cleared again, since the page's own listeners may have changed its address as it was clicked.
   * @param {Doc} opener
   * @param {string} address
   */
  async #clear(opener, address) {
    if (new URL(address).origin !== opener.origin) await this.#permits.clearAddress(address);
  }

  /**
   * See to a popup that the page has opened blank.
   * @param {Doc} opener
   * @param {string} address "" if the page is to fill it itself
   */
  async #sendOn(opener, address) {
    const [popup] = await this.#unclaimed(POPUP_MS.certain);
    await this.#watcher.giveBackFocus();
    if (address) await this.#clear(opener, address);
    const sending = address ? opener.ask("popups.sendOn", { address }).then(() => true) : Promise.resolve(true);
    const shown = quote(bareUrl(this.#tab.mask(address), 300));
    if (!(await sending.catch(ignoring("page_changed")))) {
      this.#notices.push(notice(`the page left before its popup of ${shown} had opened. Use navigate to open it`));
    } else if (!popup && address) this.#notices.push(notice(`the page sent a window that it had opened to ${shown}`));
    else if (popup && address) await this.#follow(popup.id, address, "about:blank");
    else if (popup) this.#own.push({ id: popup.id, address, stayed: false });
  }

  /**
   * @param {number} id
   * @param {string} address
   * @param {string} blank the page that it sets off from
   */
  async #follow(id, address, blank) {
    const stayed = await this.#staysBlank(id, blank);
    if (stayed) await this.#tab.discardOpened(id);
    this.#own.push({ id, address, from: blank, stayed });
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
      // Chrome closes a new tab whose first page turns out to be a download.
      if (state === "closed") return true;
      if (state === "blocked" || (![blank, ""].includes(state.address) && !state.navigating)) return false;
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
    if (state === "closed") return address ? [notice("a tab opened, and has closed again")] : [];
    await this.#tab.adopt(id);
    if (state === "blocked") return [notice("a tab opened on a site that the user has blocked")];
    const url =
      address && !state.isPrivate && /^(blob|about):/.test(state.address) ? this.#tab.mask(address) : state.url;
    return [notice(`opened tab ${id}: ${cut(bareUrl(url), 300)}`)];
  }

  /**
   * The tabs that have opened, and that are not known as a link's or a popup's.
   * @param {number} ms to wait for the first
   */
  async #unclaimed(ms) {
    const others = () => this.#watcher.opened.filter((tab) => !this.#own.some(({ id }) => id === tab.id));
    const giveUp = Date.now() + ms;
    while (!others().length && Date.now() < giveUp) await this.#call.sleep(POLL_MS);
    return others();
  }

  /**
   * Those that Chrome itself has let through.
   * @param {PageEvent[]} events
   */
  async #popups(events) {
    // A tab that the user opened meanwhile is none of the action's business.
    if (!events.some(({ kind }) => kind === "popup" || kind === "maybePopup")) return [];
    const popups = await this.#unclaimed(POPUP_MS.maybe);
    if (popups.some((tab) => tab.active)) await this.#watcher.giveBackFocus();
    return popups;
  }

  /**
   * @param {PageEvent[]} events
   * @returns {Promise<string[]>}
   */
  async report(events) {
    const popups = await this.#popups(events);
    const lines = [...this.#notices];
    for (const { id, address, stayed } of this.#own) {
      if (!stayed) lines.push(...(await this.#lineFor(id, address)));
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
