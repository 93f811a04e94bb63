// Finding, opening, moving and closing tabs.
import { ToolError } from "../errors.js";
import { session } from "./storage.js";
import { lastNormalWindow } from "./windows.js";

/** @typedef {chrome.tabs.Tab & {id: number, url: string}} Tab */

/** The id of a tab that does not exist yet. */
export const NO_TAB = -1;

/**
 * By window: the tab that bmcp has put in front for a moment, and the user's.
 * @type {Map<number, {shown: number, users: number}>}
 */
const borrowed = new Map();

// Discarding a tab changes its id. Kept in storage, which outlasts the worker.
chrome.tabs.onReplaced.addListener((added, removed) => session.set({ [`replaced ${removed}`]: added }));

/**
 * A tab on its first load has only a pending URL.
 * @param {chrome.tabs.Tab} tab
 * @returns {Tab}
 */
const withUrl = (tab) => ({ ...tab, id: tab.id ?? NO_TAB, url: tab.url || tab.pendingUrl || "" });

/** @param {Tab} tab */
export const isBlank = (tab) => /^(about:blank|(chrome|edge|brave):\/\/(newtab|new-tab-page)\/?|)$/.test(tab.url);

/**
 * @param {number} id
 * @returns {Promise<Tab>}
 */
export async function getTab(id) {
  if (id === NO_TAB) return /** @type {Tab} */ ({ id, url: "" });
  const tab = await chrome.tabs.get(id).catch(() => undefined);
  if (tab) return withUrl(tab);
  const [successor] = Object.values(await session.get(`replaced ${id}`));
  if (typeof successor === "number") return getTab(successor);
  throw new ToolError("no_tab", `There is no tab ${id}; it may have been closed. Use list_tabs.`);
}

/**
 * Chrome's answer to a query, with the user's tab as the active one where bmcp has put another in its place.
 * @param {chrome.tabs.QueryInfo} query
 */
async function asTheUserLeftThem(query) {
  const before = new Map(borrowed);
  const tabs = (await chrome.tabs.query(query)).map(withUrl);
  const loans = new Map([...before, ...borrowed]);
  for (const { shown, users } of loans.values()) {
    const showing = tabs.find((tab) => tab.id === shown && tab.active);
    const own = tabs.find((tab) => tab.id === users);
    if (!showing || !own) continue;
    showing.active = false;
    own.active = true;
  }
  return tabs;
}

export const allTabs = () => asTheUserLeftThem({});

/** The tab that the user has in front. Normal windows only, so that an approval window never changes which it is. */
export async function usersTab() {
  let tabs = await asTheUserLeftThem({ lastFocusedWindow: true, windowType: "normal" });
  const window = tabs.length ? undefined : await lastNormalWindow();
  if (window) tabs = await asTheUserLeftThem({ windowId: window.id });
  return tabs.find((tab) => tab.active);
}

/** @param {number} id */
export const activate = (id) => chrome.tabs.update(id, { active: true });

/**
 * Show a tab for the length of a job, then put the user's tab back, unless they have chosen another meanwhile.
 * @template T
 * @param {Tab} tab
 * @param {() => Promise<T>} job
 * @returns {Promise<T>}
 */
export async function whileActive({ id, windowId }, job) {
  const inFront = async () => (await chrome.tabs.query({ active: true, windowId }))[0]?.id;
  const users = await inFront();
  if (users === id || users === undefined) return job();
  borrowed.set(windowId, { shown: id, users });
  try {
    await activate(id);
    return await job();
  } finally {
    if ((await inFront()) === id) await activate(users).catch(() => {});
    borrowed.delete(windowId);
  }
}

/**
 * Open a URL without taking the user's focus.
 * @param {string} url
 * @param {Tab} [opener]
 */
export async function openInBackground(url, opener) {
  const windowId = opener ? opener.windowId : (await lastNormalWindow())?.id;
  if (windowId !== undefined) {
    return withUrl(await chrome.tabs.create({ url, active: false, windowId, openerTabId: opener?.id }));
  }
  const [tab] = (await chrome.windows.create({ url, focused: false }))?.tabs ?? [];
  return withUrl(tab);
}

/**
 * @param {number} id
 * @param {string} url
 */
export const load = (id, url) => chrome.tabs.update(id, { url });
/** @param {number} id */
export const reload = (id) => chrome.tabs.reload(id);
/**
 * Pending for as long as the page shows a leave-page prompt.
 * @param {number} id
 */
export const close = (id) => chrome.tabs.remove(id);

/**
 * As Chrome's own buttons do. With no page to go to, nothing happens.
 * @param {number} id
 * @param {"back" | "forward"} way
 */
export const goInHistory = (id, way) =>
  (way === "back" ? chrome.tabs.goBack(id) : chrome.tabs.goForward(id)).catch(() => {});

/**
 * @param {(id: number) => void} listener
 * @param {AbortSignal} [until]
 */
export function onClosed(listener, until) {
  chrome.tabs.onRemoved.addListener(listener);
  until?.addEventListener("abort", () => chrome.tabs.onRemoved.removeListener(listener));
}

/**
 * @param {(tab: Tab) => void} listener
 * @param {AbortSignal} until
 */
export function onOpened(listener, until) {
  until.throwIfAborted();
  const onCreated = (/** @type {chrome.tabs.Tab} */ tab) => listener(withUrl(tab));
  chrome.tabs.onCreated.addListener(onCreated);
  until.addEventListener("abort", () => chrome.tabs.onCreated.removeListener(onCreated));
}
