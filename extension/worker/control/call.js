import { ToolError } from "../errors.js";
import { sleep } from "../time.js";

/** @typedef {{data: string, mime?: string}} Block */

/** One tool call, from its arrival to its answer. */
export class Call {
  #abort = new AbortController();
  signal = this.#abort.signal;
  /**
   * What to say if it fails from here on.
   * @type {"no" | "yes" | "unknown"}
   */
  ran = "no";
  /**
   * For the audit record.
   * @type {{url?: string, targets?: string[], approval?: string}}
   */
  facts = {};
  /**
   * The pages whose content it has read, to be checked again before it answers.
   * @type {Set<string>}
   */
  sources = new Set();
  /**
   * What the user has allowed it, as "access origin".
   * @type {Set<string>}
   */
  approved = new Set();
  /**
   * The element that the user was shown for each step.
   * @type {Map<Step, {ref?: number, words: string}>}
   */
  shown = new Map();

  /** @param {{tool: string, args: Record<string, any>, client: string, deadline: number}} message */
  constructor({ tool, args, client, deadline }) {
    this.tool = tool;
    this.args = args;
    this.client = client;
    this.deadline = deadline;
  }

  get msLeft() {
    return this.deadline - Date.now();
  }

  /** @param {ToolError} reason */
  stop(reason) {
    this.#abort.abort(reason);
  }

  expire() {
    this.stop(new ToolError("timeout", "The call's time ran out. Read the page to see where things stand."));
  }

  /** Throw if it may not go on. */
  check() {
    if (this.msLeft <= 0) this.expire();
    this.signal.throwIfAborted();
  }

  /** @param {number} ms */
  async sleep(ms) {
    await sleep(ms);
    this.check();
  }

  /**
   * Stop waiting for something once the call is stopped.
   * @template T
   * @param {Promise<T>} promise
   * @returns {Promise<T>}
   */
  orStopped(promise) {
    return new Promise((resolve, reject) => {
      const stopped = () => reject(this.signal.reason);
      this.signal.addEventListener("abort", stopped);
      promise.then(resolve, reject).finally(() => this.signal.removeEventListener("abort", stopped));
      if (this.signal.aborted) stopped();
    });
  }

  /** @param {string} address */
  noteUrl(address) {
    const url = URL.parse(address);
    if (url?.protocol.startsWith("http")) this.facts.url = url.origin + url.pathname;
  }

  /** @param {string} label */
  noteTarget(label) {
    (this.facts.targets ??= []).push(label);
  }
}
