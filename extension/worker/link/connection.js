// The WebSocket to the gateway: the only network request that the extension makes.
import { cancelAll, cancelCall, runCall } from "./calls.js";
import { PROTOCOL, answerChallenge } from "./handshake.js";
import { REPLY_CHARS, RETRY_MS, SILENCE_MS } from "../limits.js";
import { settings } from "../control/settings.js";
import { status } from "../control/status.js";
import { userScriptsAllowed } from "../tools/inject-script.js";

/** @type {Record<number, ConnectionStatus>} */
const REFUSALS = { 4001: "wrong_token", 4002: "version_mismatch", 4003: "name_taken" };
/** After many failures Chrome holds each attempt back for up to 5 s, so several are kept under way. */
const MAX_ATTEMPTS = 10;
const REFUSED_RETRY_MS = 5000;

/** @type {Set<WebSocket>} */
const attempts = new Set();
/**
 * The open socket, proven or not.
 * @type {WebSocket | null}
 */
let current = null;
let [timer, lastHeard, notBefore] = [0, 0, 0];

/** Start over with the stored pairing. */
export function reconnect() {
  const { token, wanted } = settings.pairing;
  clearInterval(timer);
  dropAttempts();
  if (current) end(current, "connecting");
  notBefore = 0;
  status.update({ connection: !token ? "unpaired" : wanted ? "connecting" : "off" });
  if (!token || !wanted) return void chrome.alarms.clear("wake");
  // Wakes a stopped worker. Chrome makes it 30 s for a packed extension.
  chrome.alarms.create("wake", { periodInMinutes: 2 / 60 });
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
  if (current && Date.now() - lastHeard > SILENCE_MS) end(current, "not_running");
  if (current || attempts.size >= MAX_ATTEMPTS || Date.now() < notBefore) return;
  const socket = new WebSocket(`ws://127.0.0.1:${settings.pairing.port}/ws`);
  attempts.add(socket);
  socket.onclose = () => {
    attempts.delete(socket);
    status.update({ connection: "not_running" });
  };
  socket.onopen = () => {
    attempts.delete(socket);
    dropAttempts();
    adopt(socket);
  };
}

/**
 * @param {WebSocket} socket
 * @param {ConnectionStatus} why
 */
function end(socket, why) {
  if (socket !== current) return;
  current = socket.onmessage = socket.onclose = null;
  socket.close();
  cancelAll();
  if (Object.values(REFUSALS).includes(why)) notBefore = Date.now() + REFUSED_RETRY_MS;
  status.update({ connection: why });
}

/** @param {WebSocket} socket */
function adopt(socket) {
  [current, lastHeard] = [socket, Date.now()];
  const send = (/** @type {object} */ message) => socket.send(JSON.stringify(message));

  /**
   * What takes the next message. Only a proven gateway ever reaches `serve`.
   * @type {(message: any) => Promise<unknown> | void}
   */
  let take = async (challenge) => {
    if (challenge.type !== "challenge" || !/^[\da-f]{64}$/.test(challenge.nonce)) throw new Error("no challenge");
    const { hello, proves } = await answerChallenge(settings.pairing, challenge.nonce);
    send(hello);
    if (challenge.protocol !== PROTOCOL) return end(socket, "version_mismatch");
    take = async (welcome) => {
      if (welcome.type !== "welcome" || !(await proves(welcome.proof))) throw new Error("no proof");
      take = (message) => void serve(message, socket);
      if (socket === current) status.update({ connection: "connected" });
    };
  };

  let inOrder = Promise.resolve();
  socket.onmessage = ({ data }) => {
    lastHeard = Date.now();
    inOrder = inOrder
      .then(async () => void (socket === current && (await take(JSON.parse(data)))))
      .catch(() => end(socket, "impostor"));
  };
  socket.onclose = ({ code }) => end(socket, REFUSALS[code] ?? "not_running");
}

/**
 * @param {any} message
 * @param {WebSocket} socket
 */
async function serve(message, socket) {
  /** @param {object} reply */
  const send = (reply) => socket === current && socket.send(JSON.stringify(reply));
  if (message.type === "ping") send({ type: "pong", userScripts: await userScriptsAllowed(), now: Date.now() });
  if (message.type === "cancel") cancelCall(message.id);
  if (message.type !== "call") return;
  const result = { type: "result", id: message.id, ...(await runCall(message)) };
  // The gateway would close the connection on an oversize message.
  const size = (result.blocks ?? []).reduce((sum, block) => sum + block.data.length, result.error?.message.length ?? 0);
  const error = { code: "too_large", message: "The reply is too large to send. Ask for less.", ran: "yes" };
  send(size > REPLY_CHARS ? { ...result, blocks: undefined, error } : result);
}
