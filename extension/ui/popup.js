// The popup, for every day: the state, Pause, this site, grants, a waiting request and the last calls.
import { LEVELS, isWeb, levelOf, parseSite, ruleFor } from "../worker/control/policy.js";
import { byId, make, revealed, setText, syncRows } from "./dom.js";
import { buildPairing, showPairing } from "./pairing.js";
import { byCall, callCells, levelOptions } from "./parts.js";
import { MEANING, coverageOf, spelled, wholeSiteOf } from "./sites.js";
import { follow, pauseKeys, send } from "./worker.js";

const MINUTE_MS = 60_000;

/** @type {UiState | undefined} */
let state;
/** The page that "This site" means. */
let thisUrl = "";

/**
 * The rule that "This site" sets: the one for exactly this host if it decides now, else a new one that will.
 * @param {Policy} policy
 */
function thisSite(policy) {
  const own = parseSite(new URL(thisUrl).host);
  const rule = ruleFor(policy, thisUrl);
  return rule?.host === own.host ? rule : own;
}

/**
 * A rule that holds the assistant back is likely meant for the whole site. One that frees it is not widened so easily.
 * @param {Policy} policy
 */
function widerSite(policy) {
  const rule = thisUrl ? ruleFor(policy, thisUrl) : undefined;
  if (!rule || LEVELS[rule.access].act === "yes" || rule.access === "ask") return "";
  const whole = wholeSiteOf(rule.host);
  return whole === spelled(rule) || levelOf(policy, `https://${whole}/`) === "blocked" ? "" : whole;
}

/** @param {Policy} policy */
function showThisSite(policy) {
  const level = thisUrl ? levelOf(policy, thisUrl) : undefined;
  const rule = thisUrl ? ruleFor(policy, thisUrl) : undefined;
  byId("this-site").disabled = !level;
  byId("this-site").value = level ?? "";
  setText("this-host", thisUrl ? new URL(thisUrl).host : "Not a web page");
  const source = rule ? `The rule covers ${coverageOf(rule)}.` : "It has no rule of its own.";
  setText("coverage", level ? `${MEANING[level]} ${source}` : `On sites without a rule: ${MEANING[policy.otherSites]}`);
  const wider = widerSite(policy);
  byId("widen").hidden = !wider;
  setText("widen", `Cover all of ${wider}`);
}

/** @param {Grant} grant */
function grantRow({ id, origin, covers }) {
  const site = origin.replace(/^https?:\/\//, "");
  const end = make("button", { ariaLabel: `End ${covers} on ${site}` }, "End");
  end.onclick = () => send({ type: "endGrant", id }).then(() => byId("pause").focus());
  const words = make(
    "div",
    { className: "grow host" },
    make("span", { className: "strong" }, site),
    make("p", { className: "quiet" }, covers),
  );
  return make("li", { className: "row" }, words, make("time", { className: "quiet" }), end);
}

function showGrants() {
  const grants = state?.grants.filter(({ ends }) => ends > Date.now()) ?? [];
  byId("granted").hidden = !grants.length;
  const rows = syncRows(byId("grants"), new Map(grants.map((grant) => [grant.id, grant])), grantRow);
  for (const [index, row] of rows.entries()) {
    row.children[1].textContent = `${Math.ceil((grants[index].ends - Date.now()) / MINUTE_MS)} min left`;
  }
}

/** @param {UiState} state */
function showRequest({ waiting: [first, ...others] }) {
  byId("request").hidden = !first;
  const more = others.length ? ` ${others.length} more ${others.length === 1 ? "is" : "are"} waiting.` : "";
  if (first) {
    setText("request-text", `${revealed(first.client)} wants to ${first.wish}: ${first.sites.join(" and ")}.${more}`);
  }
}

/** @param {UiState} next */
function show(next) {
  const { status, policy, scripts, recent } = next;
  // It folds and unfolds only as the connection comes and goes, so that it stays as the user left it.
  if (status !== "connecting" && status !== byId("connection").dataset.status) {
    byId("connection").open = status !== "connected";
    byId("connection").dataset.status = status;
  }
  state = next;
  showPairing(next);
  byId("pause").checked = Boolean(policy?.paused);
  const running = `A script is still running on ${scripts.join(" and ")}. Pause cannot stop it: reload or close that tab.`;
  setText("scripts", policy?.paused && scripts.length ? running : "");
  showRequest(next);
  byId("damaged").hidden = Boolean(policy);
  byId("sites").hidden = !policy;
  if (policy) showThisSite(policy);
  showGrants();
  syncRows(byId("recent"), byCall(recent), (call) => make("li", { className: "call" }, ...callCells(call)));
  byId("no-calls").hidden = recent.length > 0;
  byId("calls").hidden = status === "unpaired";
}

/** Opened in a tab of its own, the popup means the web page that was used last. */
async function findThisSite() {
  const inTab = await chrome.tabs.getCurrent();
  const tabs = await chrome.tabs.query(inTab ? {} : { active: true, currentWindow: true });
  const latest = tabs
    .filter((tab) => isWeb(tab.url ?? ""))
    .sort((a, b) => (b.lastAccessed ?? 0) - (a.lastAccessed ?? 0));
  thisUrl = latest[0]?.url ?? "";
  if (state) show(state);
}

buildPairing(byId("pairing"));
byId("this-site").append(...levelOptions());
byId("pause").onchange = () => send({ type: "setPaused", paused: byId("pause").checked });
byId("this-site").onchange = () =>
  state?.policy && send({ type: "setRule", site: spelled(thisSite(state.policy)), access: byId("this-site").value });
byId("widen").onclick = async () => {
  const policy = /** @type {Policy} */ (state?.policy);
  const rule = ruleFor(policy, thisUrl);
  await send({ type: "setRule", site: widerSite(policy), access: rule.access, replacing: spelled(rule) });
  byId("this-site").focus();
};
byId("reset").onclick = () => send({ type: "resetPolicy" });
byId("show-request").onclick = () => send({ type: "showRequest" });
byId("options").onclick = () => chrome.runtime.openOptionsPage();
document.onvisibilitychange = findThisSite;
setInterval(showGrants, 5000);
pauseKeys().then((keys) => setText("pause-keys", keys));
findThisSite().then(() => follow("popup", show));
