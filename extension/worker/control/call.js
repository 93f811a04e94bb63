import { ToolError } from "../errors.js";
import { LAST_WORDS_MS } from "../limits.js";
import { sleep } from "../time.js";
import { Lease } from "./lease.js";
import { CallRecord } from "./record.js";

/**
 * @typedef {{data: string, mime?: string, save?: string}} Block with `save`, it is for a file: that is the file's id, and after a space the part's
 * @typedef {{id: string, tool: string, args: Record<string, any>, client: string, session?: string, deadline: number}} CallMessage
 */

/** The gateway answers for a call half a second after its deadline. */
const OVERTIME_MS = 250;

/**
 * @template T
 * @param {Promise<T>} promise
 * @param {AbortSignal} signal
 * @returns {Promise<T>}
 */
function untilAborted(promise, signal) {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    signal.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
    if (signal.aborted) abort();
  });
}

/** One tool call, from its arrival to its answer. */
export class Call {
  /** Nothing more may begin. */
  #stopped = new AbortController();
  /** Nothing more is waited for. */
  #over = new AbortController();
  #expiry;
  /**
   * Whether it has been allowed to read a page. Until it has passed the gate, it has not.
   * @type {(url: string) => boolean}
   */
  mayRead = () => false;
  /** The page has answered an attempt to leave it with a prompt for the user. */
  leavePrompted = false;
  /**
   * Hears the signals that matter only to a batch of steps. Set by acting/batch.js.
   * @type {((signal: InterimSignal | LastEvents, docId: string) => void) | undefined}
   */
  onSignal;

  /**
   * @param {CallMessage} message
   * @param {() => void} onChange of its record
   */
  constructor({ tool, args, client, session = "", deadline }, onChange) {
    this.tool = tool;
    this.args = args;
    this.client = client;
    this.session = session;
    this.deadline = deadline;
    this.record = new CallRecord(onChange);
    this.lease = new Lease((signal, docId) => this.#hear(signal, docId));
    this.#expiry = setTimeout(() => this.#expire(), this.msLeft);
  }

  get msLeft() {
    return this.deadline - Date.now();
  }

  /** Aborted once the call is stopped or has ended. */
  get signal() {
    return this.#stopped.signal;
  }

  /**
   * @param {Signal} signal
   * @param {string} [docId]
   */
  #hear(signal, docId = "") {
    if (signal.kind === "leavePrompt") this.leavePrompted = true;
    else if (signal.kind === "departing") this.record.noteSite(signal.address);
    else if (signal.kind === "deciding") this.record.noteDeciding(signal.index, signal.note);
    else if (signal.kind === "checked") this.record.noteLastCheck(signal.index, signal.result);
    else this.onSignal?.(signal, docId);
  }

  #expire() {
    this.stop(new ToolError("timeout", "The call's time ran out. Read the page to see where things stand."));
  }

  /** @param {ToolError} reason */
  stop(reason) {
    this.#stopped.abort(reason);
    setTimeout(() => this.#over.abort(this.signal.reason), Math.min(LAST_WORDS_MS, this.msLeft + OVERTIME_MS));
  }

  /** The answer is ready. Whatever the call changed in a page is undone, and nothing of it can go on. */
  end() {
    clearTimeout(this.#expiry);
    this.#stopped.abort(new ToolError("cancelled", "The call has ended."));
    this.lease.end();
  }

  /** Throw if it may not go on. */
  check() {
    if (this.msLeft <= 0) this.#expire();
    this.signal.throwIfAborted();
  }

  /** @param {number} ms */
  async sleep(ms) {
    await this.orStopped(sleep(ms));
    this.check();
  }

  /**
   * Stop waiting for something once the call is stopped.
   * @template T
   * @param {Promise<T>} promise
   */
  orStopped(promise) {
    return untilAborted(promise, this.signal);
  }

  /**
   * The same, but a little later, for what tells how far the call got.
   * @template T
   * @param {Promise<T>} promise
   */
  orLastWords(promise) {
    return untilAborted(promise, this.#over.signal);
  }
}
