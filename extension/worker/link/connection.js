// Keeping a WebSocket open to the gateway: the only network request that the extension makes.
import { keepWaking } from "../browser/extension.js";
import { settings } from "../control/settings.js";
import { status } from "../control/status.js";
import { RETRY_MS, SILENCE_MS } from "../limits.js";
import { Link, REFUSALS } from "./link.js";

/** After many failures Chrome holds each attempt back for up to 5 s, so several are kept under way. */
const MAX_ATTEMPTS = 10;
const REFUSED_RETRY_MS = 5000;

/** @type {Set<WebSocket>} */
const attempts = new Set();
/** @type {Link | null} */
let link = null;
let timer = 0;
let notBefore = 0;

/** Start over with the stored pairing. */
export function reconnect() {
  const { token, wanted } = settings.pairing;
  clearInterval(timer);
  dropAttempts();
  link?.end("connecting");
  notBefore = 0;
  keepWaking(Boolean(token && wanted));
  if (!token || !wanted) {
    status.update({ connection: token ? "off" : "unpaired" });
    return;
  }
  status.update({ connection: "connecting" });
  timer = setInterval(tick, RETRY_MS);
  tick();
}

function dropAttempts() {
  for (const socket of attempts) {
    socket.onclose = null;
    socket.close();
  }
  attempts.clear();
}

function tick() {
  if (link && Date.now() - link.lastHeard > SILENCE_MS) link.end("not_running");
  if (link || attempts.size >= MAX_ATTEMPTS || Date.now() < notBefore) return;
  const socket = new WebSocket(`ws://127.0.0.1:${settings.pairing.port}/ws`);
  attempts.add(socket);
  socket.onclose = () => {
    attempts.delete(socket);
    status.update({ connection: "not_running" });
  };
  socket.onopen = () => {
    attempts.delete(socket);
    dropAttempts();
    link = new Link(socket, onLinkStatus);
  };
}

/** @param {ConnectionStatus} connection */
function onLinkStatus(connection) {
  if (connection !== "connected") link = null;
  if (Object.values(REFUSALS).includes(connection)) notBefore = Date.now() + REFUSED_RETRY_MS;
  status.update({ connection });
}
