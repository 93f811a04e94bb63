// What one call may do now: the site policy, what the user has allowed it, and the pages that it has read.
import { ToolError } from "../errors.js";
import { askUser, grants } from "./approvals.js";
import { scopeOf } from "./grants.js";
import { LEVELS, isWeb, levelOf, levelsInUse } from "./policy.js";
import { settings } from "./settings.js";

/** @import { Description } from "./approvals.js" */
/** @import { Call } from "./call.js" */
/** @import { Access, Need } from "./policy.js" */
/** @typedef {(how?: {blindly: boolean}) => Promise<Description & {needs?: Need[]}>} Describe a request, with whatever else it will come to need; `blindly`, without a look at the page */

const DOING = {
  read: "reading",
  act: "acting",
  navigate: "navigating",
  inspect: "reading its console or requests",
  script: "scripts",
};

/**
 * Whether a page may be read with no question asked.
 * @param {string} url
 */
export function isOpen(url) {
  const verdict = LEVELS[levelOf(settings.policy, url)].read;
  return verdict === "yes" || (verdict === "ask" && grants.covers({ access: "read", url, mayBeGranted: true }));
}

/** Whether any page at all could be blocked or private. */
export const withholdsAnything = () => levelsInUse(settings.policy).some((level) => LEVELS[level].read !== "yes");

/**
 * It does not name a blocked site: that a tab shows it is the user's business.
 * @param {Need} need
 */
export function refusal({ access, url }) {
  if (!isWeb(url)) {
    const scheme = /^[\w+.-]{1,20}:/.exec(url)?.[0] ?? "blank";
    const cause = `bmcp works on http and https pages only, not on this ${scheme} one.`;
    return new ToolError("unsupported_tab", `${cause} Choose a tab from list_tabs.`);
  }
  if (!URL.canParse(url)) return new ToolError("invalid_argument", "That is not an address that the browser can open.");
  if (!settings.policy) {
    return new ToolError(
      "blocked",
      "The site rules cannot be read, so all is blocked. The user can reset them in the popup.",
    );
  }
  const level = levelOf(settings.policy, url);
  if (level === "blocked") {
    return new ToolError("blocked", "The user has blocked this site. Only they can change that, in the bmcp popup.");
  }
  if (level === "private" && access === "read") {
    return new ToolError(
      "not_allowed",
      `${new URL(url).host} is set to ${LEVELS.private.label}. Call read_page on its tab, which asks the user.`,
    );
  }
  const setting = `${new URL(url).host} is set to ${LEVELS[level].label}, which does not allow ${DOING[access]} here`;
  return new ToolError("not_allowed", `${setting}. The user can change that under This site in the bmcp popup.`);
}

export class CallAccess {
  #call;
  /**
   * What the user has allowed this call, by scope: with the grant, if it was by one. That holds past its time, but not
   * past its being ended.
   * @type {Map<string, {wasEnded?: boolean}>}
   */
  #approved = new Map();
  /**
   * The private origins that it is reading only in order to tell the user what it wants there.
   * @type {string[]}
   */
  #previewed = [];
  /**
   * The pages that it has entered.
   * @type {Set<string>}
   */
  #sources = new Set();

  /** @param {Call} call */
  constructor(call) {
    this.#call = call;
    call.mayRead = this.mayRead;
  }

  /** @param {Need} need */
  #verdictOn(need) {
    const verdict = LEVELS[levelOf(settings.policy, need.url)][need.access];
    if (verdict !== "ask") return verdict;
    const approval = this.#approved.get(scopeOf(need));
    if (approval && !approval.wasEnded) return "yes";
    const grant = grants.covering({ ...need, mayBeGranted: need.mayBeGranted || need.access === "read" });
    if (!grant) return "ask";
    this.#approved.set(scopeOf(need), grant);
    const { record } = this.#call;
    if (!record.approval) record.note({ approval: "timed" });
    return "yes";
  }

  /** @param {string} url */
  mayRead = (url) => this.#verdictOn({ access: "read", url }) === "yes";

  /** @param {string} url */
  mayEnter = (url) => this.#previewed.includes(URL.parse(url)?.origin ?? "") || this.mayRead(url);

  /**
   * Throw unless the call may do this now on all these pages, such as a frame and those around it.
   * @param {Access} access
   * @param {string[]} urls
   */
  demand(access, urls) {
    this.#call.check();
    if (access === "read" && this.#previewed.length && urls.every(this.mayEnter)) return;
    const refused = urls.find((url) => this.#verdictOn({ access, url }) !== "yes");
    if (refused !== undefined) throw refusal({ access, url: refused });
    for (const url of urls) {
      this.#sources.add(url);
      this.#call.record.noteSite(url);
    }
  }

  /**
   * An error could quote a private page before the user has said yes, so the request is then put without its details.
   * @param {Need[]} needs
   * @param {Describe} describe
   */
  async #preview(needs, describe) {
    this.#previewed = needs.filter(({ url }) => !this.mayRead(url)).map(({ url }) => new URL(url).origin);
    if (!this.#previewed.length) return describe();
    try {
      return await describe().catch(() => describe({ blindly: true }));
    } finally {
      this.#previewed = [];
    }
  }

  /** What was allowed once no longer holds, since it is not what the user was shown. */
  forgetApprovals() {
    for (const [scope, approval] of this.#approved) {
      const isGrant = "id" in approval;
      if (scope.startsWith("act ") && !isGrant) this.#approved.delete(scope);
    }
  }

  /**
   * Ask the user, once, for whichever of these need it.
   * @param {Need[]} needs
   * @param {Describe} describe
   * @returns {Promise<boolean>} whether it asked
   */
  async permit(needs, describe) {
    this.#call.check();
    const denied = needs.find((need) => this.#verdictOn(need) === "no");
    if (denied) throw refusal(denied);
    if (needs.every((need) => this.#verdictOn(need) === "yes")) return false;
    const { needs: further = [], ...description } = await this.#preview(needs, describe);
    const asked = [...needs, ...further].filter((need) => this.#verdictOn(need) === "ask");
    // The window says that a private page will be read too.
    const reads = asked
      .filter(({ url }) => !this.mayRead(url))
      .map((need) => ({ ...need, access: /** @type {const} */ ("read") }));
    if (asked.length) await askUser(this.#call, asked, description);
    for (const need of [...asked, ...reads]) this.#approved.set(scopeOf(need), grants.covering(need) ?? {});
    await this.permit(needs, describe); // the rules may have changed meanwhile
    return true;
  }

  /** The refusal to give in place of any answer, if a page that the call entered has been withheld since. */
  withheld() {
    const url = [...this.#sources].find((source) => !this.mayRead(source));
    return url === undefined ? undefined : refusal({ access: "read", url });
  }
}
