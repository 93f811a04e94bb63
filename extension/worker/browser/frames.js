// Learning which document is in which frame, which Chrome offers no way to ask.
import { announceFrame } from "../../page/entries.js";
import { within } from "../time.js";

/** @typedef {{documentId: string, url: string, origin: string, createdAt: number}} Report a frame's document, as the browser gives it */

/**
 * By token.
 * @type {Map<string, {tabId: number, take: (path: string, report: Report) => void}>}
 */
const listeners = new Map();

/**
 * @param {any} message
 * @param {chrome.runtime.MessageSender} sender
 */
export function hearFrame(message, { tab, documentId, url = "", origin = "", documentLifecycle }) {
  const listener = listeners.get(message?.token);
  if (listener && listener.tabId === tab?.id && documentId && documentLifecycle === "active") {
    listener.take(String(message.path), { documentId, url, origin, createdAt: message.createdAt });
  }
}

/**
 * @param {number} tabId
 * @param {(path: string, report: Report) => void} take
 */
function listen(tabId, take) {
  const token = crypto.randomUUID();
  listeners.set(token, { tabId, take });
  return { token, stop: () => listeners.delete(token) };
}

/** Every frame of a tab, asked once where it is. They answer by message, since one hung frame would hold back the injection's results from all the others. */
export class RollCall {
  /**
   * By path.
   * @type {Map<string, PromiseWithResolvers<Report>>}
   */
  #reports = new Map();
  /**
   * What to make of the frames that have not answered.
   * @type {Promise<"absent" | "silent">}
   */
  ended;

  /**
   * @param {number} tabId
   * @param {number} ms after which answers no longer count
   */
  constructor(tabId, ms) {
    const { token, stop } = listen(tabId, (path, report) => this.#reportAt(path).resolve(report));
    const target = { tabId, allFrames: true };
    const asked = chrome.scripting.executeScript({
      target,
      func: announceFrame,
      args: [token],
      injectImmediately: true,
    });
    this.ended = within(ms, asked)
      .catch(() => undefined)
      .then((allAnswered) => (allAnswered ? "absent" : "silent"));
    this.ended.then(stop);
  }

  /** @param {string} path */
  #reportAt(path) {
    const report = this.#reports.get(path) ?? Promise.withResolvers();
    this.#reports.set(path, report);
    return report;
  }

  /**
   * @param {string} path a frame's indices from the top
   * @returns {Promise<Report | "absent" | "silent">} "absent" if all frames answered and none is there, as when it failed to load
   */
  find(path) {
    return Promise.race([this.#reportAt(path).promise, this.ended]);
  }
}

/**
 * A frame in a shadow root has no index, so its parent greets it with a token, which it passes on.
 * @param {number} tabId
 * @param {number} ms
 * @param {(token: string) => Promise<unknown>} greet
 * @returns {Promise<Report | "silent">}
 */
export async function findByGreeting(tabId, ms, greet) {
  /** @type {PromiseWithResolvers<Report>} */
  const heard = Promise.withResolvers();
  const { token, stop } = listen(tabId, (_, report) => heard.resolve(report));
  try {
    await greet(token);
    return (await within(ms, heard.promise)) ?? "silent";
  } finally {
    stop();
  }
}
