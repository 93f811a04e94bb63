// Which tabs a client may know of, and which one it means when it names none.
import { identify } from "../browser/injection.js";
import { session } from "../browser/storage.js";
import { allTabs, getTab, isBlank, onClosed, usersTab } from "../browser/tabs.js";
import { ToolError, hasCode } from "../errors.js";
import { Secrets } from "../text/secrets.js";
import { within } from "../time.js";
import { blocksAnything, isReadable } from "./access.js";
import { isWeb } from "./policy.js";
import { settings } from "./settings.js";

/** @import { Tab } from "../browser/tabs.js" */
/** @import { Call } from "./call.js" */

/**
 * @typedef {object} TabState a tab as tools see it
 * @property {number} id
 * @property {string} address for comparing, never for showing
 * @property {string} url masked
 * @property {string} title masked
 * @property {boolean} active
 * @property {boolean} loading
 * @property {boolean} navigating it has set off for another document
 * @property {boolean} discarded
 * @property {boolean} frozen
 */

const OWNER_MS = 500;
/**
 * In memory only.
 * @type {Map<number, Secrets>}
 */
const secretsByTab = new Map();
/**
 * Tabs by their ids.
 * @type {Set<number>}
 */
export const loadedByNavigate = new Set();
onClosed((id) => {
  secretsByTab.delete(id);
  loadedByNavigate.delete(id);
});

/**
 * @param {number} id
 * @param {Secrets} [inherited] those of the tab that opened it
 */
export function secretsOf(id, inherited) {
  const secrets = secretsByTab.get(id) ?? inherited ?? new Secrets();
  secretsByTab.set(id, secrets);
  return secrets;
}

/**
 * @param {Tab} tab
 * @returns {TabState}
 */
export function stateOf(tab) {
  const secrets = secretsByTab.get(tab.id) ?? new Secrets();
  return {
    id: tab.id,
    address: tab.url,
    url: secrets.mask(tab.url),
    title: secrets.mask(tab.title ?? ""),
    active: tab.active,
    loading: tab.status === "loading",
    navigating: Boolean(tab.pendingUrl),
    discarded: tab.discarded || tab.status === "unloaded",
    frozen: Boolean(tab.frozen),
  };
}

/**
 * The address whose rule binds a tab. A blank tab that a page opened is that page's to write in.
 * @param {Tab} tab
 * @returns {Promise<string | null>} null for an empty tab of no site's; its own URL if its site cannot be learnt
 */
export async function governedBy(tab) {
  if (!tab.url.startsWith("about:")) return isBlank(tab) ? null : tab.url;
  try {
    const identity = await within(OWNER_MS, identify(tab.id));
    return identity && isWeb(identity.origin) ? identity.origin : tab.url;
  } catch (error) {
    return hasCode(error, "unreadable_page") ? null : tab.url;
  }
}

/** @param {Tab} tab */
export async function isListed(tab) {
  if (!blocksAnything()) return true;
  const url = (await governedBy(tab))?.replace(/^(view-source|blob|filesystem):/, "");
  if (url === undefined) return true;
  if (isWeb(url)) return isReadable(url);
  return !url.startsWith("about:") && settings.policy !== null && settings.policy.otherSites !== "blocked";
}

export async function listTabs() {
  const tabs = (await allTabs()).filter((tab) => !tab.url.startsWith(`${location.origin}/ui/approval`));
  const verdicts = await Promise.all(tabs.map(isListed));
  const listed = tabs.filter((_, index) => verdicts[index]).map(stateOf);
  return { listed, blocked: tabs.length - listed.length, browser: settings.pairing.name };
}

/**
 * A client is known by its session, or by its name if it starts a new session for each call.
 * @param {Call} call
 */
export const namesOf = ({ session, client }) => [`session ${session || client}`, client];
/** @param {Call} call */
const keysOf = (call) => namesOf(call).map((name) => `opened by ${name}`);

/**
 * @param {Call} call
 * @param {number} id
 */
export const rememberOpened = (call, id) => session.set(Object.fromEntries(keysOf(call).map((key) => [key, id])));

/**
 * The user's tab; or if that is blank, where no tool could work, the one that this client opened last.
 * @param {Call} call
 */
export async function defaultTab(call) {
  const tab = await usersTab();
  if (!tab) throw new ToolError("no_tab", "The browser has no window open. Use navigate to open a page.");
  if (!isBlank(tab)) return tab;
  const stored = await session.get(keysOf(call));
  const opened = keysOf(call).find((key) => key in stored);
  return opened ? getTab(Number(stored[opened])).catch(() => tab) : tab;
}
