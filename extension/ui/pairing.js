// The connection's state and the form that pairs, for the popup and the welcome page.
import { byId, make, setText } from "./dom.js";
import { send } from "./worker.js";

/**
 * Tone, text and advice.
 * @type {Record<ConnectionStatus, [string, string, string]>}
 */
const STATUS = {
  unpaired: ["", "Not paired", "Run “bmcp up” in a terminal, and paste what “bmcp token” prints."],
  off: ["", "Disconnected", "No assistant can reach this browser."],
  connecting: ["warn", "Connecting…", ""],
  connected: ["good", "Connected", ""],
  not_running: [
    "bad",
    "bmcp is not running",
    "Run “bmcp up” in a terminal, or compare the port with the one that it prints. This connects by itself.",
  ],
  wrong_token: ["bad", "Wrong token", "Paste the one that “bmcp token” prints."],
  version_mismatch: [
    "bad",
    "Version mismatch",
    "Restart “bmcp up”, then reload this extension at chrome://extensions.",
  ],
  name_taken: ["bad", "Name in use", "Another connected browser has this name. Choose a different one."],
  mcp_port: ["bad", "Wrong port", "That is the port for MCP clients. The extension’s is usually one higher."],
  impostor: ["bad", "Not bmcp", "Another program answers on this port. It learned nothing. Check the port."],
};

const SITE_ACCESS_FIX = "At chrome://extensions, open bmcp’s Details and set it to “On all sites”.";
const KEPT_OUT = {
  none: ["bad", "No site access", `Chrome’s Site access for bmcp is “On click”. ${SITE_ACCESS_FIX}`],
  some: ["warn", "Connected", `Chrome’s Site access lets bmcp into specific sites only. ${SITE_ACCESS_FIX}`],
};

/** @type {UiState | undefined} */
let state;

const isEdited = () =>
  byId("token").value !== "" || byId("port").value !== String(state?.port) || byId("name").value !== state?.name;

/**
 * @param {string} label
 * @param {Partial<HTMLInputElement> & {id: string}} input
 */
const field = (label, input) =>
  make("div", { className: "field" }, make("label", { htmlFor: input.id }, label), make("input", input));

/** @param {Event} event */
async function onSubmit(event) {
  event.preventDefault();
  if (state?.status === "connected" && !isEdited()) return;
  const [token, port, name] = ["token", "port", "name"].map((id) => byId(id).value);
  if (!(await send({ type: "connect", token, port, name }, "pairing-error"))) return;
  byId("token").value = "";
  byId("port").value = Number(port);
  byId("name").value = name.trim() || state?.name;
}

/** @param {HTMLFormElement} form which is empty */
export function buildPairing(form) {
  const disconnect = make("button", { id: "disconnect", type: "button", hidden: true }, "Disconnect");
  disconnect.onclick = () => send({ type: "disconnect" }, "pairing-error").then(() => byId("connect").focus());
  form.append(
    field("Token", { id: "token", type: "password", autocomplete: "off" }),
    field("Port", { id: "port", inputMode: "numeric" }),
    field("Browser name", { id: "name", spellcheck: false }),
    make("div", { className: "row" }, make("button", { id: "connect", className: "primary" }, "Connect"), disconnect),
    make("p", { id: "pairing-error", className: "error", role: "alert" }),
  );
  form.onsubmit = onSubmit;
}

/** @param {UiState} state */
function headline({ status, policy, waiting, siteAccess }) {
  if (policy?.paused) return ["warn", "Paused", "Every call is refused until you turn Pause off."];
  if (status !== "connected") return STATUS[status];
  if (waiting.length) return ["warn", "Waiting for you", ""];
  return siteAccess === "all" ? STATUS.connected : KEPT_OUT[siteAccess];
}

/** @param {UiState} next */
export function showPairing(next) {
  if (!state || !isEdited()) {
    byId("port").value = next.port;
    byId("name").value = next.name;
  }
  state = next;
  const [tone, text, advice] = headline(next);
  document.body.dataset.tone = tone;
  setText("status", text);
  setText("advice", advice);
  byId("token").placeholder = next.hasToken ? "Saved. Paste another to replace it" : "Paste it here";
  byId("disconnect").hidden = next.status === "unpaired" || next.status === "off";
}
