// One open socket to the gateway, from its challenge to its close.
import { userScriptsAllowed } from "../browser/injection.js";
import { siteAccess } from "../browser/site-access.js";
import { settings } from "../control/settings.js";
import { withdrawEarlyScripts } from "../control/early-scripts.js";
import { cancelAll, cancelCall, runCall } from "./calls.js";
import { PROTOCOL, answerChallenge } from "./handshake.js";

/** @typedef {{kind: "new"} | {kind: "greeted", proves: (proof: unknown) => Promise<boolean>} | {kind: "proven"} | {kind: "ended"}} Stage */

/**
 * By close code.
 * @type {Record<number, ConnectionStatus>}
 */
export const REFUSALS = { 4001: "wrong_token", 4002: "version_mismatch", 4003: "name_taken", 4004: "mcp_port" };

export class Link {
  lastHeard = Date.now();
  #socket;
  #onStatus;
  /** @type {Stage} */
  #stage = { kind: "new" };
  /** Proofs take a moment, and no message may overtake one. */
  #inOrder = Promise.resolve();

  /**
   * @param {WebSocket} socket
   * @param {(status: ConnectionStatus) => void} onStatus "connected", or why it has ended
   */
  constructor(socket, onStatus) {
    this.#socket = socket;
    this.#onStatus = onStatus;
    socket.onmessage = ({ data }) => {
      this.lastHeard = Date.now();
      this.#inOrder = this.#inOrder.then(() => this.#take(JSON.parse(data))).catch(() => this.end("impostor"));
    };
    socket.onclose = ({ code }) => this.end(REFUSALS[code] ?? "not_running");
  }

  get #hasEnded() {
    return this.#stage.kind === "ended";
  }

  /** @param {ConnectionStatus} why */
  end(why) {
    if (this.#hasEnded) return;
    this.#stage = { kind: "ended" };
    this.#socket.close();
    cancelAll();
    withdrawEarlyScripts();
    this.#onStatus(why);
  }

  /** @param {object} message */
  #send(message) {
    if (!this.#hasEnded) this.#socket.send(JSON.stringify(message));
  }

  /**
   * Only a proven gateway is ever served.
   * @param {any} message
   */
  async #take(message) {
    const stage = this.#stage;
    if (stage.kind === "new") await this.#takeChallenge(message);
    else if (stage.kind === "greeted") await this.#takeWelcome(message, stage.proves);
    else if (stage.kind === "proven") this.#serve(message);
  }

  /** @param {any} challenge */
  async #takeChallenge(challenge) {
    if (challenge.type !== "challenge" || !/^[\da-f]{64}$/.test(challenge.nonce)) throw new Error("no challenge");
    const { hello, proves } = await answerChallenge(settings.pairing, challenge.nonce);
    this.#send(hello);
    if (challenge.protocol !== PROTOCOL) this.end("version_mismatch");
    if (!this.#hasEnded) this.#stage = { kind: "greeted", proves };
  }

  /**
   * @param {any} welcome
   * @param {(proof: unknown) => Promise<boolean>} proves
   */
  async #takeWelcome(welcome, proves) {
    if (welcome.type !== "welcome" || !(await proves(welcome.proof))) throw new Error("no proof");
    if (this.#hasEnded) return;
    this.#stage = { kind: "proven" };
    this.#onStatus("connected");
  }

  /** @param {any} message */
  async #serve(message) {
    if (message.type === "call") runCall(message, (reply) => this.#send(reply));
    else if (message.type === "cancel") cancelCall(message.id);
    else if (message.type === "ping") {
      const state = { userScripts: await userScriptsAllowed(), siteAccess: await siteAccess() };
      this.#send({ type: "pong", ...state, rulesDamaged: !settings.policy, now: Date.now() });
    }
  }
}
