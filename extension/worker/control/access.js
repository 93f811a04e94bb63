// What one call may do now: the site policy, what the user has allowed it, and the pages that it has read.
import { ToolError } from "../errors.js";
import { askUser, grants } from "./approvals.js";
import { scopeOf } from "./grants.js";
import { LEVELS, isWeb, levelOf, levelsInUse } from "./policy.js";
import { settings } from "./settings.js";

/** @import { Description } from "./approvals.js" */
/** @import { Call } from "./call.js" */
/** @import { Access, Need } from "./policy.js" */
/** @typedef {() => Promise<Description & {needs?: Need[]}>} Describe a request, with whatever else it will come to need */

const DOING = {
  read: "reading",
  act: "acting",
  navigate: "navigating",
  inspect: "reading its console or requests",
  script: "scripts",
};

/** @param {string} url */
export const isReadable = (url) => levelOf(settings.policy, url) !== "blocked";

/** Whether any page at all could be blocked. */
export const blocksAnything = () => levelsInUse(settings.policy).includes("blocked");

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
  const setting = `${new URL(url).host} is set to ${LEVELS[level].label}, which does not allow ${DOING[access]} here`;
  return new ToolError("not_allowed", `${setting}. The user can change that under This site in the bmcp popup.`);
}

export class CallAccess {
  #call;
  /**
   * What the user has allowed this call, by scope.
   * @type {Set<string>}
   */
  #approved = new Set();
  /**
   * The pages that it has entered.
   * @type {Set<string>}
   */
  #sources = new Set();

  /** @param {Call} call */
  constructor(call) {
    this.#call = call;
  }

  /** @param {Need} need */
  #verdictOn(need) {
    const verdict = LEVELS[levelOf(settings.policy, need.url)][need.access];
    if (verdict !== "ask") return verdict;
    if (this.#approved.has(scopeOf(need))) return "yes";
    if (!grants.covers(need)) return "ask";
    this.#approved.add(scopeOf(need));
    const { record } = this.#call;
    if (!record.approval) record.note({ approval: "timed" });
    return "yes";
  }

  /**
   * Throw unless the call may do this now on all these pages, such as a frame and those around it.
   * @param {Access} access
   * @param {string[]} urls
   */
  demand(access, urls) {
    this.#call.check();
    const refused = urls.find((url) => this.#verdictOn({ access, url }) !== "yes");
    if (refused !== undefined) throw refusal({ access, url: refused });
    for (const url of urls) {
      this.#sources.add(url);
      this.#call.record.noteSite(url);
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
    const { needs: further = [], ...description } = await describe();
    const asked = [...needs, ...further].filter((need) => this.#verdictOn(need) === "ask");
    if (asked.length) await askUser(this.#call, asked, description);
    for (const need of asked) this.#approved.add(scopeOf(need));
    await this.permit(needs, describe); // the rules may have changed meanwhile
    return true;
  }

  /** The refusal to give in place of any answer, if a page that the call entered has been blocked since. */
  withheld() {
    const url = [...this.#sources].find((source) => !isReadable(source));
    return url === undefined ? undefined : refusal({ access: "read", url });
  }
}
