import { lostText } from "../acting/report.js";
import { ToolError } from "../errors.js";
import { isListed } from "../control/gate.js";
import { STALL_MS } from "../limits.js";
import { counted, cut, notice, visible } from "../text/syntax.js";
import { maskUrl } from "../text/masking.js";
import { settings } from "../control/settings.js";
import { withUrl } from "../browser/tabs.js";
import { within } from "../time.js";
import { lookBeforeLeaving } from "./navigate.js";

/** @import { Tool } from "../control/gate.js" */

/** @type {Tool} */
export const listTabs = {
  access: "list",
  async run() {
    const tabs = (await chrome.tabs.query({}))
      .map(withUrl)
      .filter((tab) => !tab.url.startsWith(`${location.origin}/ui/approval`));
    const listed = tabs.filter(isListed).map((tab) => ({
      id: tab.id,
      url: cut(maskUrl(tab.url), tab.url.startsWith("data:") ? 30 : 2000),
      title: cut(maskUrl(visible(tab.title ?? "")), 300), // Chrome titles an untitled page with its URL
      active: tab.active,
      browser: settings.pairing.name,
      ...(tab.status === "loading" && { loading: true }),
      ...((tab.discarded || tab.status === "unloaded") && { discarded: true }),
    }));
    const blocked = tabs.length - listed.length;
    return [
      JSON.stringify(listed),
      ...(blocked ? [notice(`${counted(blocked, "tab")} on blocked sites not listed`)] : []),
    ];
  },
};

/** @type {Tool} */
export const focusTab = {
  access: "read",
  async run(call, tab) {
    await chrome.tabs.update(tab.id, { active: true });
    const minimised = (await chrome.windows.get(tab.windowId)).state === "minimized";
    await chrome.windows.update(tab.windowId, { focused: true, ...(minimised && { state: "normal" }) });
    return [`Focused tab ${tab.id}.`];
  },
};

/** @type {Tool} */
export const closeTab = {
  access: "act",
  describe: async (call, tab) => ({ wish: "close this tab", url: tab.url, lines: [tab.title ?? ""] }),
  async run(call, tab) {
    const { unsaved } = await lookBeforeLeaving(call, tab);
    call.check();
    call.ran = "unknown";
    if (
      !(await within(
        STALL_MS,
        chrome.tabs.remove(tab.id).then(() => true),
      ))
    ) {
      throw new ToolError(
        "leave_prompt",
        "The tab is still open: it shows a leave-page prompt, so it may have unsaved changes. The user must answer it.",
      );
    }
    call.ran = "yes";
    return [[`Closed tab ${tab.id}.`, ...lostText(unsaved)].join("\n")];
  },
};
