// The approval window: what a call wants, and the user's answer.
import { Arming } from "./arming.js";
import { byId, make, revealed, setText } from "./dom.js";

const SCREEN_SHARE = 0.85;
const END_PX = 8;

const port = chrome.runtime.connect({ name: `approval ${location.hash.slice(1)}` });
const details = byId("details");
const arming = new Arming(showButtons);
let hasSeenAll = false;

/** Nothing can be allowed before the end of it has been in sight. */
function showButtons() {
  const isAtEnd = details.scrollTop + details.clientHeight >= details.scrollHeight - END_PX;
  hasSeenAll ||= isAtEnd && byId("sites").textContent !== "";
  const focused = /** @type {HTMLButtonElement} */ (document.activeElement);
  // It keeps its room, so that no button moves under the pointer.
  byId("more").hidden &&= hasSeenAll || !byId("sites").textContent;
  byId("more").disabled = isAtEnd;
  for (const id of ["once", "timed"]) byId(id).disabled = !arming.isArmed || !hasSeenAll;
  if (focused.disabled || !arming.isArmed) details.focus({ preventScroll: true });
}

/** @param {Phrase} phrase */
function nodeOf(phrase) {
  if (typeof phrase === "string") return phrase;
  if ("name" in phrase) return make("bdi", { className: "name" }, `“${revealed(phrase.name.replaceAll("\n", " "))}”`);
  const [first, ...rest] = revealed(phrase.value.replaceAll("\r\n", "\n")).split("\n");
  // A break gets a mark, or one at the end would not show at all.
  const later = rest.flatMap((line) => [make("span", { className: "break quiet" }, "\n"), line]);
  return make("bdi", { className: rest.length ? "value lines" : "value" }, first, ...later);
}

/** @param {Phrase[]} phrases */
const lineOf = (phrases) => make("li", {}, ...phrases.flatMap((phrase) => [nodeOf(phrase), " "]));

/** As tall as it needs to be, where the screen allows. */
async function fitWindow() {
  const lacking = byId("content").offsetHeight - details.clientHeight;
  const { id = chrome.windows.WINDOW_ID_CURRENT, height = outerHeight } = await chrome.windows.getCurrent();
  const tallest = Math.max(Math.round(screen.availHeight * SCREEN_SHARE), height);
  if (lacking > 0) await chrome.windows.update(id, { height: Math.min(height + lacking, tallest) }).catch(() => {});
}

/** @param {number} deadline */
function countDown(deadline) {
  const seconds = Math.max(0, Math.round((deadline - Date.now()) / 1000));
  setText("countdown", `Denied in ${seconds} s unless you answer. Esc denies.`);
}

/** @param {ApprovalRequest} request */
function show({ client, wish, sites, url = "", steps = [], notes = [], code = "", warnings = [], grant, deadline }) {
  for (const [id, text] of Object.entries({ client, wish, sites: sites.join(" and "), url })) {
    setText(id, revealed(text.replaceAll("\n", " ")));
  }
  document.title = `bmcp: allow this on ${sites.join(" and ")}?`;
  setText("code", revealed(code.replaceAll("\r\n", "\n")));
  byId("steps").append(...steps.map(lineOf));
  byId("notes").append(...notes.map(lineOf));
  byId("warnings").append(...warnings.map((warning) => lineOf([warning])));
  const { length } = code.split("\n");
  setText(
    "script-note",
    `A script can do anything you can on this site. This one has ${length} ${length === 1 ? "line" : "lines"}:`,
  );
  byId("script-note").hidden = !code;
  byId("timed").hidden = !grant;
  setText("timed", grant ? `Allow on ${grant.site} for 15 minutes` : "");
  setText("grant-note", grant ? `The 15 minutes cover only ${grant.covers}.` : "");
  countDown(deadline);
  setInterval(countDown, 1000, deadline);
  fitWindow();
  arming.restart();
}

port.onMessage.addListener(({ request, othersWaiting: others }) => {
  if (request) show(request);
  else {
    setText(
      "others",
      others > 0
        ? `${others} more ${others === 1 ? "request is" : "requests are"} waiting, and running out of time.`
        : "",
    );
  }
});
port.onDisconnect.addListener(() => close()); // the request is over, or the worker was stopped
for (const choice of ["deny", "once", "timed"]) byId(choice).onclick = () => port.postMessage(choice);
byId("more").onclick = () => details.scrollBy({ top: details.clientHeight * SCREEN_SHARE });
details.onscroll = showButtons;
addEventListener("resize", () => {
  // The window has grown to hold it all.
  if (byId("content").offsetHeight <= details.clientHeight + byId("more").offsetHeight + END_PX) {
    byId("more").hidden = true;
  }
  showButtons();
});
addEventListener("keydown", ({ key }) => {
  if (key === "Escape") port.postMessage("deny");
});
