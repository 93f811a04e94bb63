// How a page's requests are named.
import { maskData } from "./data.js";
import { bareUrl } from "./syntax.js";

/** @typedef {{origin: string, isReadable: (url: string) => boolean}} Viewpoint */

const PATH_CHARS = 120;

/**
 * Whether two addresses are likely to be of one owner, as an app and its API are.
 * @param {string} url
 * @param {string} origin
 */
export function isSameSite(url, origin) {
  const ending = (/** @type {string} */ address) => URL.parse(address)?.hostname.split(".").slice(-2).join(".");
  return url.startsWith("/") || ending(url) === ending(origin);
}

/**
 * A request's address, masked: its path alone on the page's own origin.
 * @param {string} url
 * @param {Viewpoint} viewpoint
 */
export function requestPath(url, { origin, isReadable }, chars = PATH_CHARS) {
  if (url.startsWith(`${origin}/`)) return bareUrl(maskData(url.slice(origin.length)), chars);
  return isReadable(url) ? bareUrl(maskData(url), chars) : "(a site that the user has blocked)";
}

/**
 * @param {string | undefined} url
 * @param {Viewpoint} viewpoint
 */
export const redirectText = (url, viewpoint) => (url ? ` after a redirect to ${requestPath(url, viewpoint)}` : "");
