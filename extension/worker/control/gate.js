// The one way from a call to a tab. The site policy is enforced here, against URLs that the browser reports.
import { askUser, isGranted } from "./approvals.js";
import { ToolError } from "../errors.js";
import { LEVELS, isWeb, levelOf } from "./policy.js";
import { settings } from "./settings.js";
import { findTab, isBlank } from "../browser/tabs.js";
import { Turns } from "../time.js";

/** @import { Block, Call } from "./call.js" */
/** @import { Access } from "./policy.js" */
/** @import { Tab } from "../browser/tabs.js" */

/**
 * @typedef {{access: Access, url: string}} Need
 * @typedef {Pick<ApprovalRequest, "wish" | "url" | "lines" | "code" | "warnings"> & {needs?: Need[]}} Description
 *
 * @typedef {object} Tool
 * @property {Access | "list"} access "list" gets no tab, and sees tabs only through `isListed`
 * @property {(call: Call, tab: Tab) => Promise<Description>} [describe] for the approval window
 * @property {(call: Call) => number | undefined} [tabId] if not the argument of that name
 * @property {(call: Call, tab: Tab) => Promise<(string | Block)[]>} run
 */

const DOING = { read: "reading", act: "acting", navigate: "navigating", script: "scripts" };
const actingOn = new Turns();

/**
 * @param {Call} call
 * @param {Need} need
 */
function verdictOn(call, { access, url }) {
  const verdict = LEVELS[levelOf(settings.policy, url)][access];
  if (verdict !== "ask") return verdict;
  const { origin } = new URL(url);
  return call.approved.has(`${access} ${origin}`) || isGranted(access, url) ? "yes" : "ask";
}

/**
 * It does not name a blocked site: that a tab shows it is the user's business.
 * @param {Need} need
 */
function refusal({ access, url }) {
  if (!isWeb(url)) {
    const scheme = /^[\w+.-]{1,20}:/.exec(url)?.[0] ?? "blank";
    return new ToolError(
      "unsupported_tab",
      `bmcp works on http and https pages only, not on this ${scheme} one. Choose a tab from list_tabs.`,
    );
  }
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

/** @param {string} url */
export const isReadable = (url) => levelOf(settings.policy, url) !== "blocked";

/** Whether any page at all could be blocked. */
export const blocksAnything = () =>
  !settings.policy ||
  [settings.policy.otherSites, ...settings.policy.rules.map((rule) => rule.access)].includes("blocked");

/** @param {Tab} tab */
export function isListed(tab) {
  if (isBlank(tab)) return true;
  const url = tab.url.replace(/^(view-source|blob|filesystem):/, "");
  return isWeb(url) ? isReadable(url) : settings.policy !== null && settings.policy.otherSites !== "blocked";
}

/**
 * Throw unless the call may do this now, on all these pages: a frame and those around it.
 * @param {Call} call
 * @param {Access} access
 * @param {string[]} urls
 */
export function demand(call, access, urls) {
  call.check();
  for (const url of urls) {
    if (verdictOn(call, { access, url }) !== "yes") throw refusal({ access, url });
    call.sources.add(url);
  }
}

/**
 * Ask the user, once, for whichever of these need it.
 * @param {Call} call
 * @param {Need[]} needs
 * @param {() => Promise<Description>} describe
 * @returns {Promise<boolean>} whether it asked
 */
export async function permit(call, needs, describe) {
  call.check();
  const denied = needs.find((need) => verdictOn(call, need) === "no");
  if (denied) throw refusal(denied);
  if (needs.every((need) => verdictOn(call, need) === "yes")) return false;
  const { needs: further = [], ...description } = await describe();
  const asked = [...needs, ...further].filter((need) => verdictOn(call, need) === "ask");
  await askUser(call, asked, description);
  for (const { access, url } of asked) call.approved.add(`${access} ${new URL(url).origin}`);
  return permit(call, needs, describe).then(() => true); // the rules may have changed meanwhile
}

/**
 * @param {Call} call
 * @param {Tool} tool
 * @param {Access} access
 * @param {Tab} tab
 */
async function admit(call, tool, access, tab) {
  // `navigate` may leave a blank tab; any other tab that it leaves counts as much as where it goes.
  const urls =
    access !== "navigate" ? [tab.url] : [...(isBlank(tab) ? [] : [tab.url]), ...(call.args.url ? [call.args.url] : [])];
  const url = urls.at(-1) ?? "";
  // Of a blocked page the log keeps the site alone, since an assistant with a shell can read the log.
  call.noteUrl(isReadable(url) ? url : (URL.parse(url)?.origin ?? ""));
  const describe = () => tool.describe?.(call, tab) ?? Promise.reject(refusal({ access, url: tab.url }));
  const asked = await permit(
    call,
    urls.map((url) => ({ access, url })),
    describe,
  );
  const page = (/** @type {Tab} */ { url }) => url.split("#")[0];
  if (asked && tab.id !== chrome.tabs.TAB_ID_NONE && page(await findTab(tab.id)) !== page(tab)) {
    throw new ToolError(
      "page_changed",
      "The tab went to another page while the user was being asked. Read it, then try again.",
    );
  }
  const blocks = await tool.run(call, tab);
  demand(call, "read", [...call.sources]);
  return blocks;
}

/**
 * @param {Call} call
 * @param {Tool} tool
 */
export async function throughGate(call, tool) {
  call.check();
  const { access } = tool;
  if (access === "list") return tool.run(call, await findTab(chrome.tabs.TAB_ID_NONE));
  if (!Object.hasOwn(DOING, access)) {
    throw new ToolError("not_allowed", "This tool declares no access class, so it may not run.");
  }
  const tab = await findTab(tool.tabId ? tool.tabId(call) : call.args.tabId);
  if (access === "read" || tab.id === chrome.tabs.TAB_ID_NONE) return admit(call, tool, access, tab);
  const mustWait = actingOn.isTaken(tab.id); // and the tab may have moved on by then
  return actingOn.take(tab.id, async () => admit(call, tool, access, mustWait ? await findTab(tab.id) : tab));
}
