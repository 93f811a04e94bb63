// Matching frame elements to the documents inside them, which Chrome offers no way to ask.
import { ignoring } from "../errors.js";
import { FRAME_MS } from "../limits.js";
import { UNREACHABLE, look } from "./page.js";
import { isWeb } from "./policy.js";
import { within } from "../time.js";

/** @import { Call } from "./call.js" */
/** @import { Doc } from "./page.js" */
/** @typedef {{documentId: string, url: string, origin: string, path: string}} Report */

/**
 * Who waits for frames to answer with which token.
 * @type {Map<string, {tabId: number, take: (report: Report) => void}>}
 */
const listening = new Map();

/**
 * A frame's word about itself. Its URL and document come from the browser.
 * @param {any} message
 * @param {chrome.runtime.MessageSender} sender
 */
export function hearFrame(message, { tab, documentId, url = "", origin = "", documentLifecycle }) {
  const listener = listening.get(message?.token);
  if (listener && listener.tabId === tab?.id && documentId && documentLifecycle === "active") {
    listener.take({ documentId, url, origin, path: String(message.path) });
  }
}

/**
 * Runs in every frame. It reads nothing of the page.
 * @param {string} token
 */
async function announce(token) {
  if (window === top) return;
  let path = "";
  for (let view = /** @type {Window} */ (window); view !== top; view = view.parent) {
    let index = view.parent.length - 1;
    while (index >= 0 && view.parent[index] !== view) index--;
    path = `/${index}${path}`;
  }
  if (path.includes("-1") && !Object.hasOwn(globalThis, "bmcpGreeted")) {
    Object.assign(globalThis, { bmcpGreeted: true });
    addEventListener("message", ({ data, source, isTrusted }) => {
      const greeting =
        isTrusted && source === parent && typeof data === "string" && /^\{"bmcpFrame":"([\w-]+)"\}$/.exec(data);
      if (greeting) chrome.runtime.sendMessage({ token: greeting[1] });
    });
  }
  await chrome.runtime.sendMessage({ token, path });
}

/** The frames of one tab at one moment. */
export class Frames {
  /** @type {Promise<Report[]> | undefined} */
  #reports;

  /** @param {Call} call */
  constructor(call) {
    this.call = call;
  }

  /**
   * Collect reports under a new token until `ask` ends or time is up.
   * @param {number} tabId
   * @param {(token: string, heard: Promise<unknown>) => Promise<unknown>} ask
   */
  async #collect(tabId, ask) {
    const token = crypto.randomUUID();
    /** @type {Report[]} */
    const reports = [];
    const { promise: heard, resolve } = Promise.withResolvers();
    listening.set(token, { tabId, take: (report) => resolve(reports.push(report)) });
    await within(FRAME_MS, ask(token, heard)).finally(() => listening.delete(token));
    return reports;
  }

  /**
   * The document in a frame, if it answers.
   * @param {Doc} doc
   * @param {number} frameId
   * @param {number} index
   * @returns {Promise<Doc & {blank: boolean} | undefined>}
   */
  async inside(doc, frameId, index) {
    const { tabId } = doc;
    // By message, since one hung frame would hold back the injection's results from all the others.
    this.#reports ??= this.#collect(tabId, (token) =>
      chrome.scripting
        .executeScript({ target: { tabId, allFrames: true }, func: announce, args: [token], injectImmediately: true })
        .catch(() => {}),
    );
    const path = `${doc.path}/${index}`;
    let report = (await this.#reports).find((each) => each.path === path);
    if (report && path.includes("-1")) {
      // A frame in a shadow root has no index, so its parent is asked to greet it.
      const greet = (/** @type {string} */ token) =>
        look(this.call, doc, "subframes.greet", { id: frameId, token }).catch(ignoring(...UNREACHABLE));
      [report] = await this.#collect(tabId, (token, heard) => greet(token).then(() => heard));
    }
    if (!report) return undefined;
    // A srcdoc, about:blank or data: frame has no site of its own, and inherits.
    const own = [report.url, report.origin].find(isWeb);
    return {
      tabId,
      id: report.documentId,
      urls: own ? [...doc.urls, own] : doc.urls,
      path,
      host: { doc, frameId },
      blank: report.url === "about:blank",
    };
  }
}
