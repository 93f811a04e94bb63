// Keeping the tabs that bmcp opens in one group a window, with the optional `tabGroups` permission.
import { Turns } from "../time.js";

const GROUP = /** @type {const} */ ({ title: "bmcp", color: "blue" });
/** Two tabs that opened at once would each start a group. */
const grouping = new Turns();

/** @param {number} tabId */
async function join(tabId) {
  if (!(await chrome.permissions.contains({ permissions: ["tabGroups"] }))) return;
  const { windowId } = await chrome.tabs.get(tabId);
  const [group] = await chrome.tabGroups.query({ title: GROUP.title, windowId });
  const place = group ? { groupId: group.id } : { createProperties: { windowId } };
  const groupId = await chrome.tabs.group({ tabIds: tabId, ...place });
  if (!group) await chrome.tabGroups.update(groupId, GROUP);
}

/**
 * A tab that has closed, or that is in a popup window, stays out.
 * @param {number} tabId
 */
export const addToGroup = (tabId) => grouping.take(null, () => join(tabId).catch(() => {}));
