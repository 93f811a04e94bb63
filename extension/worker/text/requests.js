// How a page's requests are named.
import { bareUrl } from "./syntax.js";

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
 * @param {{origin: string, isReadable: (url: string) => boolean}} viewpoint
 */
export function requestPath(url, { origin, isReadable }, chars = PATH_CHARS) {
  if (url.startsWith(`${origin}/`)) return bareUrl(url.slice(origin.length), chars);
  return isReadable(url) ? bareUrl(url, chars) : "(a site that the user has blocked)";
}
