// The downloads that one call has started. Chrome does not say which tab a download is of, so they are known by the
// addresses that the call saw its page ask for. The user's others never get past this file.
import { downloadsSince } from "../browser/downloads.js";
import { isWeb } from "./policy.js";

/**
 * @typedef {{address: string, from?: string}} Asked an address, and the page that set off for it
 * @typedef {object} Download
 * @property {string} address as the page asked for it
 * @property {"complete" | "in_progress" | "interrupted" | "questioned" | "blocked"} state
 * @property {string} path "" until Chrome has chosen one
 * @property {number} bytes so far
 * @property {string} [cause] of its interruption
 */

/** As much as page/acting/watch.js passes on. */
const ADDRESS_CHARS = 2000;
const HARMLESS = ["safe", "accepted", "deepScannedSafe", "allowlistedByPolicy"];

/** @param {string} address */
const keyOf = (address) => address.slice(0, ADDRESS_CHARS).split("#", 1)[0];

/**
 * @param {chrome.downloads.DownloadItem} item
 * @param {string} address
 * @param {(url: string) => boolean} isReadable
 * @returns {Download}
 */
function describe({ url, finalUrl, filename, state, danger, bytesReceived, error }, address, isReadable) {
  if (![url, finalUrl].filter(isWeb).every(isReadable)) return { address, state: "blocked", path: "", bytes: 0 };
  const isQuestioned = state === "in_progress" && !HARMLESS.includes(danger);
  return { address, state: isQuestioned ? "questioned" : state, path: filename, bytes: bytesReceived, cause: error };
}

/**
 * @param {Asked[]} asked
 * @param {number} since
 * @param {(url: string) => boolean} isReadable
 * @returns {Promise<Download[] | undefined>} undefined without the permission
 */
export async function downloadsOf(asked, since, isReadable) {
  return (await downloadsSince(since))?.flatMap((item) => {
    const isAt = (/** @type {Asked} */ { address }) => [item.url, item.finalUrl].map(keyOf).includes(keyOf(address));
    // Chrome counts a page that sends its tab on by itself as the first of the redirects.
    const own = asked.find(isAt) ?? asked.find(({ from }) => from && keyOf(from) === keyOf(item.url));
    return own ? describe(item, own.address, isReadable) : [];
  });
}
