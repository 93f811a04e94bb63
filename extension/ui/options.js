// The options page: the rules, the optional permissions, the shortcut and the history.
import { byId, make, revealed, setText, syncRows } from "./dom.js";
import { byCall, callCells } from "./parts.js";
import { buildRules, showRules } from "./rules.js";
import { follow, pauseKeys, send } from "./worker.js";

/** @type {chrome.runtime.ManifestPermission[]} */
const SWITCHES = ["downloads", "tabGroups"];

/** @param {RecentCall["steps"][number]} step */
function stepRow({ action, element = "", site = "", state }) {
  const where = make("span", { className: "quiet" }, ` ${site.replace(/^https?:\/\//, "")} · `);
  return make(
    "li",
    {},
    `${action} ${revealed(element)}`,
    where,
    make("span", { className: state === "done" ? "quiet" : "error" }, state),
  );
}

/** @param {RecentCall} call */
function callRow(call) {
  if (call.tool !== "act" || !call.steps.length) return make("li", { className: "call" }, ...callCells(call));
  const cells = callCells(call);
  cells[1].append(`, ${call.steps.length} ${call.steps.length === 1 ? "step" : "steps"}`);
  const summary = make("summary", { className: "call" }, ...cells);
  return make("li", {}, make("details", {}, summary, make("ol", { className: "steps" }, ...call.steps.map(stepRow))));
}

/** @param {UiState} state */
function show({ policy, recent }) {
  byId("damaged").hidden = Boolean(policy);
  byId("sites").hidden = !policy;
  if (policy) showRules(policy);
  syncRows(byId("history"), byCall(recent), callRow);
}

/** What is set on Chrome's own pages. */
async function showBrowsersPart() {
  for (const name of SWITCHES) byId(name).checked = await chrome.permissions.contains({ permissions: [name] });
  const isOn = await Promise.try(() => chrome.userScripts.getScripts()).then(Boolean, () => false);
  const purpose = "It lets a script that you allow run where a site forbids scripts.";
  setText(
    "scripts-help",
    `${isOn ? "On" : "Off"}. ${purpose} The switch is “Allow User Scripts”, on the page that this opens.`,
  );
  setText("allow-scripts", isOn ? "Turn it off…" : "Allow scripts on strict sites…");
  const keys = await pauseKeys();
  setText(
    "keys",
    keys ? `${keys} turns Pause on and off, in any window of this browser.` : "No keys are set for Pause.",
  );
}

buildRules();
byId("reset").onclick = () => send({ type: "resetPolicy" });
for (const name of SWITCHES) {
  byId(name).onchange = async () => {
    await chrome.permissions[byId(name).checked ? "request" : "remove"]({ permissions: [name] });
    await showBrowsersPart();
  };
}
byId("allow-scripts").onclick = async () => {
  // Chrome shows the switch only once the permission is held.
  await chrome.permissions.request({ permissions: ["userScripts"] });
  await chrome.tabs.create({ url: `chrome://extensions/?id=${chrome.runtime.id}` });
};
byId("change-keys").onclick = () => chrome.tabs.create({ url: "chrome://extensions/shortcuts" });
document.onvisibilitychange = showBrowsersPart;
showBrowsersPart();
follow("options", show);
