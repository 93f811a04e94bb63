// The one way from a call to a tab. The site policy is enforced against URLs that the browser reports.
import { NO_TAB, getTab } from "../browser/tabs.js";
import { ToolError } from "../errors.js";
import { Turns } from "../time.js";
import { CallAccess, refusal } from "./access.js";
import { offerForLoading } from "./early-scripts.js";
import { LEVELS, isWeb, levelsInUse } from "./policy.js";
import { settings } from "./settings.js";
import { TabHandle } from "./tab-handle.js";
import { defaultTab, governedBy, listTabs, loadedByNavigate } from "./tab-list.js";

/** @import { Tab } from "../browser/tabs.js" */
/** @import { Describe } from "./access.js" */
/** @import { Block, Call } from "./call.js" */
/** @import { Access, Need } from "./policy.js" */

/**
 * @typedef {object} TabTool
 * @property {Access} access
 * @property {(args: Record<string, any>) => Record<string, any>} [parse] its arguments, once
 * @property {(call: Call) => {action: string, passive?: boolean}[]} [plan] its steps, if it has several
 * @property {(call: Call) => number | "new" | undefined} [tabId] if not the argument of that name
 * @property {(call: Call, tab: TabHandle, how?: {blindly: boolean}) => ReturnType<Describe>} [describe] for the approval window
 * @property {(call: Call, tab: TabHandle) => Promise<(string | Block)[]>} run
 *
 * @typedef {{access: "list", run: (tabs: Awaited<ReturnType<typeof listTabs>>) => string[]}} ListTool
 * @typedef {TabTool | ListTool} Tool
 */

const actingOn = new Turns();

/** @param {TabTool} tool */
const onlyLooks = ({ access }) => access === "read" || access === "inspect";

/**
 * Where a call is expected to load a page that is bmcp's to watch from its start: the address of a `navigate`, and
 * the pages that an action leads to in a tab that `navigate` loaded.
 * @param {Call} call
 * @param {TabTool} tool
 * @param {Tab} tab
 */
function originToWatch({ args }, { access }, tab) {
  const isOwn = access === "navigate" || (access === "act" && loadedByNavigate.has(tab.id));
  const url = args.url ?? tab.url;
  return isOwn && isWeb(url) ? new URL(url).origin : undefined;
}

/**
 * `navigate` may leave an empty tab; any other page that it leaves counts as much as where it goes.
 * @param {Call} call
 * @param {Tab} tab
 * @returns {Promise<Need[]>}
 */
async function needsToNavigate({ args }, tab) {
  const from = await governedBy(tab);
  const url = args.history === "reload" ? from : args.url;
  /** @type {Need[]} */
  const leaving = from === null ? [] : [{ access: "navigate", url: from }];
  if (url) {
    const isElsewhere = (/** @type {Need} */ need) => URL.parse(need.url)?.origin !== URL.parse(url)?.origin;
    return [...leaving.filter(isElsewhere), { access: "navigate", url, mayBeGranted: true }];
  }
  if (from === null && levelsInUse(settings.policy).some((level) => LEVELS[level].navigate !== "yes")) {
    const cause = "bmcp cannot tell where a blank tab's history leads, and not every site may be opened unasked.";
    throw new ToolError("not_allowed", `${cause} Give a url.`);
  }
  return leaving;
}

/**
 * @param {Call} call
 * @param {TabTool} tool
 * @param {Tab} tab
 */
async function admit(call, tool, tab) {
  const access = new CallAccess(call);
  const handle = new TabHandle(call, access, tab);
  call.record.note({ address: call.args.url ?? tab.url });
  const own = { access: tool.access, url: tab.url, mayBeGranted: true };
  const needs = tool.access === "navigate" ? await needsToNavigate(call, tab) : [own];
  await handle.permit(needs, (how) => tool.describe?.(call, handle, how) ?? Promise.reject(refusal(own)));
  if (!onlyLooks(tool)) await offerForLoading(call, originToWatch(call, tool, tab));
  // An error can quote a page as much as an answer can.
  return tool.run(call, handle).finally(() => requireNotWithheld(call, access));
}

/**
 * @param {Call} call
 * @param {CallAccess} access
 */
function requireNotWithheld({ record }, access) {
  const error = access.withheld();
  if (!error) return;
  const states = record.steps.map(({ action, state }, index) => `\n${index + 1}. ${action}: ${state}`);
  throw new ToolError(error.code, error.message + (record.ran === "no" ? "" : states.join("")));
}

/**
 * @param {Call} call
 * @param {TabTool} tool
 */
function tabFor(call, tool) {
  const id = tool.tabId ? tool.tabId(call) : call.args.tabId;
  return id === undefined ? defaultTab(call) : getTab(id === "new" ? NO_TAB : id);
}

/**
 * @param {Call} call
 * @param {Tool} tool
 */
export async function throughGate(call, tool) {
  call.check();
  if (tool.access === "list") return tool.run(await listTabs());
  if (!["read", "act", "navigate", "inspect", "script"].includes(tool.access)) {
    throw new ToolError("not_allowed", "This tool declares no access class, so it may not run.");
  }
  call.args = tool.parse?.(call.args) ?? call.args;
  if (!onlyLooks(tool)) call.record.plan(tool.plan?.(call) ?? [{ action: call.tool }]);
  const tab = await tabFor(call, tool);
  if (onlyLooks(tool) || tab.id === NO_TAB) return admit(call, tool, tab);

  const mustWait = actingOn.isTaken(tab.id); // and the tab may have moved on by then
  return actingOn.take(tab.id, async () => admit(call, tool, mustWait ? await getTab(tab.id) : tab));
}
