import { LEVELS, isWeb, levelOf, ruleFor } from "../worker/control/policy.js";
import { byId, make, revealed } from "./dom.js";

/**
 * Tone, text and advice.
 * @type {Record<ConnectionStatus, [string, string, string]>}
 */
const STATUS = {
  unpaired: [
    "",
    "Not paired",
    "Run “bmcp up” in a terminal and paste its token here. The assistant can then read any site you have not blocked, and asks before acting.",
  ],
  off: ["", "Disconnected", "No assistant can reach this browser."],
  connecting: ["warn", "Connecting…", ""],
  connected: ["good", "Connected", ""],
  not_running: [
    "bad",
    "bmcp is not running",
    "Run “bmcp up” in a terminal, or check the port. This connects by itself.",
  ],
  wrong_token: ["bad", "Wrong token", "Paste the one that “bmcp token” prints."],
  version_mismatch: [
    "bad",
    "Version mismatch",
    "Restart “bmcp up”, then reload this extension at chrome://extensions.",
  ],
  name_taken: ["bad", "Name in use", "Another connected browser has this name. Choose a different one."],
  impostor: ["bad", "Not bmcp", "Another program answers on this port. It learned nothing. Check the port."],
};
/** @type {Record<Level, string>} */
const MEANING = {
  blocked: "Hidden from the assistant.",
  read: "It can read, but not act.",
  ask: "It can read, and asks to act.",
  act: "It acts; scripts still ask.",
  full: "It acts and runs scripts unasked.",
};

/** @type {PopupState | undefined} */
let state;
/** The page that "This site" means. */
let thisUrl = "";

/**
 * @param {object} order
 * @param {string} errorId where to show a refusal
 * @returns {Promise<boolean>}
 */
async function send(order, errorId = "rule-error") {
  const refusal = await chrome.runtime.sendMessage(order);
  byId(errorId).textContent = refusal;
  return !refusal;
}

/** @param {{host: string, port: number | null}} site */
const spelled = ({ host, port }) => (port === null ? host : `${host}:${port}`);
const levelOptions = () => Object.entries(LEVELS).map(([value, { label }]) => make("option", { value }, label));
const isEdited = () =>
  byId("token").value !== "" || byId("port").value !== String(state?.port) || byId("name").value !== state?.name;
const offersDisconnect = () => state?.status === "connected" && !isEdited();

/**
 * The rule that "This site" sets: the one for exactly this host if it decides now, else a new one that will.
 * @param {Policy} policy
 */
function thisSite(policy) {
  const url = new URL(thisUrl);
  const rule = ruleFor(policy, thisUrl);
  return rule?.host === url.hostname.replace(/\.+$/, "") ? spelled(rule) : url.host;
}

function showButton() {
  byId("connect").textContent = offersDisconnect() ? "Disconnect" : "Connect";
  byId("connect").classList.toggle("primary", !offersDisconnect());
}

/** @param {Rule} rule */
function ruleRow(rule) {
  const site = spelled(rule);
  const select = make("select", { ariaLabel: `Rule for ${site}` }, ...levelOptions());
  select.onchange = () => send({ type: "setRule", site, access: select.value });
  const remove = make("button", { className: "remove", ariaLabel: `Remove ${site}`, title: "Remove" }, "×");
  remove.onclick = () => send({ type: "removeRule", site }).then(() => byId("site").focus());
  return make("li", { className: "row" }, make("span", { className: "grow host" }, site), remove, select);
}

/** @param {Policy} policy */
function showPolicy(policy) {
  byId("pause").checked = policy.paused;
  byId("other-sites").value = policy.otherSites;
  byId("other-meaning").textContent = MEANING[policy.otherSites];
  byId("this-site").disabled = !thisUrl;
  byId("this-site").value = thisUrl ? levelOf(policy, thisUrl) : "";
  byId("this-host").textContent = thisUrl ? new URL(thisUrl).host : "Not a web page";
  // Rows are kept while the sites are the same, so that the keyboard's focus is too.
  const sites = policy.rules.map(spelled).join();
  if (byId("rules").dataset.sites !== sites) byId("rules").replaceChildren(...policy.rules.map(ruleRow));
  byId("rules").dataset.sites = sites;
  for (const [index, rule] of policy.rules.entries()) byId("rules").children[index].lastChild.value = rule.access;
}

/** @param {RecentCall} call */
function callRow({ time, client, tool, site, outcome }) {
  return make(
    "li",
    { title: `From ${revealed(client)}` },
    make("time", {}, new Date(time).toTimeString().slice(0, 8)),
    make("span", { className: "clip" }, tool),
    make("span", { className: "clip quiet" }, [site, revealed(client)].filter(Boolean).join(" · ")),
    make("span", { className: outcome === "ok" ? "quiet" : "error" }, outcome.replaceAll("_", " ")),
  );
}

/** @param {PopupState} state */
function headline({ status, policy, waiting }) {
  if (status !== "connected") return STATUS[status];
  if (policy?.paused) return ["warn", "Paused", "Every call is refused until you turn Pause off."];
  return waiting ? ["warn", "Waiting for you", "A request is open in the approval window."] : STATUS.connected;
}

/** @param {PopupState} next */
function show(next) {
  if (!state || !isEdited()) {
    byId("port").value = next.port;
    byId("name").value = next.name;
  }
  state = next;
  const [tone, text, advice] = headline(next);
  document.body.dataset.tone = tone;
  if (byId("status").textContent !== text) byId("status").textContent = text;
  byId("advice").textContent = advice;
  byId("token").placeholder = next.hasToken ? "Saved. Paste another to replace it" : "Paste it here";
  showButton();
  byId("damaged").hidden = Boolean(next.policy);
  byId("sites").hidden = !next.policy;
  if (next.policy) showPolicy(next.policy);
  byId("recent").replaceChildren(...next.recent.map(callRow));
  byId("no-calls").hidden = next.recent.length > 0;
}

/** Opened in a tab of its own, the popup means the web page that was used last. */
async function findThisSite() {
  const inTab = await chrome.tabs.getCurrent();
  const tabs = await chrome.tabs.query(inTab ? {} : { active: true, currentWindow: true });
  thisUrl =
    tabs.filter((tab) => isWeb(tab.url ?? "")).sort((a, b) => (b.lastAccessed ?? 0) - (a.lastAccessed ?? 0))[0]?.url ??
    "";
  byId("scripts").hidden = await Promise.try(() => chrome.userScripts.getScripts()).then(Boolean, () => false);
  byId("downloads").hidden = await chrome.permissions.contains({ permissions: ["downloads"] });
  if (state) show(state);
}

function listen() {
  const port = chrome.runtime.connect({ name: "popup" });
  port.onMessage.addListener(show);
  port.onDisconnect.addListener(() => setTimeout(listen, 300)); // the worker was stopped
}

for (const id of ["this-site", "other-sites", "access"]) byId(id).append(...levelOptions());
byId("pairing").oninput = showButton;
byId("pairing").onsubmit = async (/** @type {Event} */ event) => {
  event.preventDefault();
  const [token, port, name] = ["token", "port", "name"].map((id) => byId(id).value);
  const order = offersDisconnect() ? { type: "disconnect" } : { type: "connect", token, port, name };
  if (!(await send(order, "pairing-error"))) return;
  byId("token").value = "";
  byId("port").value = Number(port);
  byId("name").value = name.trim() || state?.name;
  showButton();
};
byId("new-rule").onsubmit = async (/** @type {Event} */ event) => {
  event.preventDefault();
  if (await send({ type: "setRule", site: byId("site").value, access: byId("access").value })) byId("site").value = "";
};
byId("pause").onchange = () => send({ type: "setPaused", paused: byId("pause").checked }, "pairing-error");
byId("other-sites").onchange = () => send({ type: "setOtherSites", access: byId("other-sites").value });
byId("this-site").onchange = () =>
  state?.policy && send({ type: "setRule", site: thisSite(state.policy), access: byId("this-site").value });
byId("reset").onclick = () => send({ type: "resetPolicy" });
byId("allow-scripts").onclick = async () => {
  // Chrome shows the switch only once the permission is held.
  await chrome.permissions.request({ permissions: ["userScripts"] });
  await chrome.tabs.create({ url: `chrome://extensions/?id=${chrome.runtime.id}` });
};
byId("allow-downloads").onclick = async () => {
  byId("downloads").hidden = await chrome.permissions.request({ permissions: ["downloads"] });
};
document.onvisibilitychange = findThisSite;
findThisSite().then(listen);
