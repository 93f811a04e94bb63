// Which tabs a client may know of, and which one it means when it names none.
import { addToGroup } from "../browser/groups.js";
import { identify } from "../browser/injection.js";
import { session } from "../browser/storage.js";
import { allTabs, getTab, isBlank, onClosed, usersTab } from "../browser/tabs.js";
import { ToolError, hasCode } from "../errors.js";
import { Secrets } from "../text/secrets.js";
import { within } from "../time.js";
import { isOpen, withholdsAnything } from "./access.js";
import { isWeb, levelOf } from "./policy.js";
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
 * @property {boolean} [isPrivate] `url` is its site alone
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
  session.remove(`own ${id}`);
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

/**
 * What a client may know of a tab: of a private one only its site, and of a blocked one nothing.
 * @param {Tab} tab
 * @param {(url: string) => boolean} mayRead
 * @returns {Promise<TabState | undefined>}
 */
export async function listingOf(tab, mayRead) {
  const url = withholdsAnything() ? (await governedBy(tab))?.replace(/^(view-source|blob|filesystem):/, "") : undefined;
  if (url === undefined || (isWeb(url) && mayRead(url))) return stateOf(tab);
  if (url.startsWith("about:")) return undefined;
  const level = isWeb(url) ? levelOf(settings.policy, url) : (settings.policy?.otherSites ?? "blocked");
  if (level !== "private") return level === "blocked" ? undefined : stateOf(tab);
  const site = isWeb(url) ? `${new URL(url).origin}/` : url.slice(0, url.indexOf(":") + 1);
  return { ...stateOf(tab), url: site, title: "", isPrivate: true };
}

export async function listTabs() {
  const tabs = (await allTabs()).filter((tab) => !tab.url.startsWith(`${location.origin}/ui/approval`));
  const [states, own] = await Promise.all([
    Promise.all(tabs.map((tab) => listingOf(tab, isOpen))),
    session.get(tabs.map(({ id }) => `own ${id}`)),
  ]);
  const listed = states.flatMap((state) => (state ? { ...state, isOwn: `own ${state.id}` in own } : []));
  return { listed, blocked: tabs.length - listed.length, browser: settings.pairing.name };
}

/**
 * Mark a tab as one that bmcp has opened.
 * @param {number} id
 */
export async function adopt(id) {
  await Promise.all([session.set({ [`own ${id}`]: true }), addToGroup(id)]);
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
