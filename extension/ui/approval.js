import { APPROVAL_INERT_MS } from "../worker/limits.js";
import { byId, make, revealed } from "./dom.js";

const port = chrome.runtime.connect({ name: `approval ${location.hash.slice(1)}` });
let arming = 0;

/** A click or key that was meant for another window must not allow anything. */
function armAfterDelay() {
  const setInert = (/** @type {boolean} */ inert) => {
    for (const id of ["once", "timed"]) byId(id).disabled = inert;
  };
  setInert(true);
  clearTimeout(arming);
  arming = setTimeout(setInert, APPROVAL_INERT_MS, false);
}

/** @param {ApprovalRequest} request */
function show({ client, wish, sites, url = "", lines, code = "", warnings = [], grant, deadline }) {
  const texts = { client, wish, sites: sites.join(" and "), url, code };
  for (const [id, text] of Object.entries(texts)) {
    byId(id).textContent = revealed(id === "code" ? text.replaceAll("\r\n", "\n") : text.replaceAll("\n", " "));
  }
  byId("lines").append(...lines.map((line) => make("li", {}, revealed(line))));
  byId("warnings").append(...warnings.map((warning) => make("li", {}, warning)));
  // Its length is stated, since blank lines could push the rest out of sight.
  const length = code.split("\n").length;
  byId("script-note").textContent =
    `A script can do anything you can on this site. This one has ${length} ${length === 1 ? "line" : "lines"}:`;
  byId("script-note").hidden = !code;
  byId("timed").hidden = !grant;
  byId("timed").textContent = grant ? `Allow on ${grant.site} for 15 minutes` : "";
  byId("grant-note").textContent = grant ? `The 15 minutes cover only ${grant.covers}.` : "";
  const countDown = () => {
    const seconds = Math.max(0, Math.round((deadline - Date.now()) / 1000));
    byId("countdown").textContent = `Denied in ${seconds} s unless you answer.`;
  };
  countDown();
  setInterval(countDown, 1000);
  byId("deny").focus();
  armAfterDelay();
  document.onvisibilitychange = armAfterDelay;
}

port.onMessage.addListener(show);
port.onDisconnect.addListener(() => close()); // the request is over, or the worker was stopped
for (const choice of ["deny", "once", "timed"]) byId(choice).onclick = () => port.postMessage(choice);
addEventListener("keydown", ({ key }) => {
  if (key === "Escape") port.postMessage("deny");
});
