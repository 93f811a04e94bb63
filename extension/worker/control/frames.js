// Going from a frame element to the document inside it, under the policy.
import { RollCall, findByGreeting } from "../browser/frames.js";
import { FRAME_MS } from "../limits.js";
import { within } from "../time.js";
import { Doc } from "./door.js";
import { isWeb, levelOf } from "./policy.js";
import { settings } from "./settings.js";

/** @typedef {{kind: "document", doc: Doc, blank: boolean} | {kind: "blocked" | "private" | "failed" | "silent"}} Inside */

/** A frame that has kept a call waiting once gets only this long the next time. */
const KNOWN_SILENT_MS = 300;

/**
 * @param {string[]} urls
 * @returns {Inside}
 */
const withheld = (urls) => ({
  kind: urls.some((url) => levelOf(settings.policy, url) === "blocked") ? "blocked" : "private",
});

/** The frames of one tab at one moment. */
export class Frames {
  #owner;
  #silentPaths;
  /** @type {RollCall | undefined} */
  #rollCall;

  /**
   * @param {ConstructorParameters<typeof Doc>[0]} owner
   * @param {Set<string>} silentPaths kept for the whole call
   */
  constructor(owner, silentPaths) {
    this.#owner = owner;
    this.#silentPaths = silentPaths;
  }

  /**
   * @param {Doc} parent
   * @param {number} frameId
   * @param {string} path
   */
  async #find(parent, frameId, path) {
    const tabId = parent.tab.id;
    const ms = this.#silentPaths.has(path) ? KNOWN_SILENT_MS : FRAME_MS;
    this.#rollCall ??= new RollCall(tabId, FRAME_MS);
    if (!path.includes("-1")) return (await within(ms, this.#rollCall.find(path))) ?? "silent";
    // Frames in shadow roots share a path. All must be listening before one is greeted.
    const others = await within(ms, this.#rollCall.ended);
    if (others === "absent" && (await this.#rollCall.find(path)) === "absent") return "absent";
    const greet = (/** @type {string} */ token) => parent.ask("subframes.greet", { id: frameId, token });
    const report = await findByGreeting(tabId, KNOWN_SILENT_MS * 3, greet);
    return report === "silent" && others === "absent" ? "absent" : report;
  }

  /**
   * @param {Doc} parent
   * @param {{id: number, index: number, address?: string}} frame its number and index in the parent, and its `src`
   * @returns {Promise<Inside>}
   */
  async inside(parent, { id, index, address }) {
    const { mayEnter } = this.#owner.access;
    const path = `${parent.path}/${index}`;
    const report = await this.#owner.call.orStopped(this.#find(parent, id, path));
    if (report === "silent") this.#silentPaths.add(path);
    else this.#silentPaths.delete(path);
    if (typeof report === "string") {
      if (address && !mayEnter(address)) return withheld([address]);
      return { kind: report === "absent" ? "failed" : "silent" };
    }
    // A srcdoc, about:blank or data: frame has no site of its own, and inherits.
    const own = [report.url, report.origin].find(isWeb);
    const urls = own ? [...parent.urls, own] : parent.urls;
    if (!urls.every(mayEnter)) return withheld(urls);
    const doc = new Doc(this.#owner, {
      id: report.documentId,
      address: report.url,
      createdAt: report.createdAt,
      urls,
      origin: report.origin,
      path,
      host: { doc: parent, frameId: id },
    });
    return { kind: "document", doc, blank: report.url === "about:blank" };
  }
}
