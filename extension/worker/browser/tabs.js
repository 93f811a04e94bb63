// Which tab a call means.
import { ToolError } from "../errors.js";

/** @typedef {chrome.tabs.Tab & {id: number, url: string}} Tab */

// Discarding a tab changes its id. Kept in storage, which outlasts the worker.
chrome.tabs.onReplaced.addListener((added, removed) => chrome.storage.session.set({ [`replaced ${removed}`]: added }));

/**
 * A tab on its first load has only a pending URL.
 * @param {chrome.tabs.Tab} tab
 * @returns {Tab}
 */
export const withUrl = (tab) => ({
  ...tab,
  id: tab.id ?? chrome.tabs.TAB_ID_NONE,
  url: tab.url || tab.pendingUrl || "",
});

/** @param {Tab} tab */
export const isBlank = (tab) => /^(about:blank|(chrome|edge|brave):\/\/(newtab|new-tab-page)\/?|)$/.test(tab.url);

const lastNormalWindow = () => chrome.windows.getLastFocused({ windowTypes: ["normal"] }).catch(() => undefined);

/** The tab that `navigate` opened last. It stands in for an active tab that is blank, where no tool could work. */
async function lastOpened() {
  const { opened } = await chrome.storage.session.get("opened");
  return typeof opened === "number" ? findTab(opened).catch(() => undefined) : undefined;
}

/** @param {Tab} tab */
export const rememberOpened = ({ id }) => chrome.storage.session.set({ opened: id }).then(() => id);

/**
 * @param {number | undefined} id undefined for the active tab; TAB_ID_NONE for a blank one that does not exist yet
 * @returns {Promise<Tab>}
 */
export async function findTab(id) {
  if (id === chrome.tabs.TAB_ID_NONE) return /** @type {Tab} */ ({ id, url: "" });
  if (id === undefined) {
    // Normal windows only, so that an approval window never changes which tab is meant.
    let [active] = await chrome.tabs.query({ active: true, lastFocusedWindow: true, windowType: "normal" });
    const window = active ? undefined : await lastNormalWindow();
    if (window) [active] = await chrome.tabs.query({ active: true, windowId: window.id });
    if (!active) throw new ToolError("no_tab", "The browser has no window open. Use navigate to open a page.");
    return (isBlank(withUrl(active)) && (await lastOpened())) || withUrl(active);
  }
  const tab = await chrome.tabs.get(id).catch(() => undefined);
  if (tab) return withUrl(tab);
  const [successor] = Object.values(await chrome.storage.session.get(`replaced ${id}`));
  if (typeof successor === "number") return findTab(successor);
  throw new ToolError("no_tab", `There is no tab ${id}; it may have been closed. Use list_tabs.`);
}

/**
 * Show a tab for the length of a job, then put the user's tab back, unless they have chosen another meanwhile.
 * @template T
 * @param {Tab} tab
 * @param {() => Promise<T>} job
 * @returns {Promise<T>}
 */
export async function whileActive(tab, job) {
  const active = async () => (await chrome.tabs.query({ active: true, windowId: tab.windowId }))[0]?.id;
  const users = tab.active ? tab.id : await active();
  if (users === tab.id) return job();
  await chrome.tabs.update(tab.id, { active: true });
  try {
    return await job();
  } finally {
    if (users !== undefined && (await active()) === tab.id) {
      await chrome.tabs.update(users, { active: true }).catch(() => {});
    }
  }
}

/**
 * Open a URL without taking the user's focus.
 * @param {string} url
 * @param {Tab} [opener]
 */
export async function openInBackground(url, opener) {
  const window = opener ? { id: opener.windowId } : await lastNormalWindow();
  if (window) {
    return withUrl(await chrome.tabs.create({ url, active: false, windowId: window.id, openerTabId: opener?.id }));
  }
  const [tab] = (await chrome.windows.create({ url, focused: false }))?.tabs ?? [];
  return withUrl(tab);
}
