// The lines of `read_console` and `read_network`.
import { INSPECT_BYTES } from "../limits.js";
import { redirectText, requestPath } from "../text/requests.js";
import { withoutMarks } from "../text/secrets.js";
import { byteLength, counted, cut, notice, quote } from "../text/syntax.js";

/** @import { Recordings, Request } from "./recordings.js" */
/** @typedef {{text: string, weight: number}} Listed the lighter go first when there is no room for all */

const URL_CHARS = 200;
const REASON_CHARS = 200;
const LACKS = {
  binary: "not text",
  stream: "a stream, which cannot be copied",
  unreadable: "not readable by the page",
};

/** @param {Request} request */
export const hasFailed = ({ status = 0, failure }) => status >= 400 || failure === "failed";

/**
 * A page is never told why a request got no answer.
 * @param {Request} request
 * @param {string} origin of the page
 */
function outcomeOf({ url, status, failure, initiator, isTapped }, origin) {
  if (failure === "aborted") return "cancelled by the page";
  const mayBeCors = /^(fetch|xhr|xmlhttprequest)$/.test(initiator) && !url.startsWith(`${origin}/`);
  if (failure) {
    return mayBeCors
      ? "failed (cross-origin: no CORS header allows it, or the host is down; Chrome tells a page no more)"
      : "failed (no answer)";
  }
  if (status === undefined) return "pending";
  if (status) return String(status);
  return mayBeCors && !isTapped ? "status unknown (it may have failed, as by CORS)" : "status unknown";
}

/**
 * @param {Request} request
 * @param {Recordings["viewpoint"]} viewpoint
 */
export function exchangeText(request, viewpoint, chars = URL_CHARS) {
  const { method, url, initiator } = request;
  const verb = initiator === "navigation" ? "page" : method;
  const ending = outcomeOf(request, viewpoint.origin) + redirectText(request.redirect, viewpoint);
  return `${verb} ${requestPath(url, viewpoint, chars)} → ${ending}`;
}

/**
 * Whether the user lets the site that answered a request be read.
 * @param {Request} request
 * @param {Recordings["viewpoint"]} viewpoint
 */
export const mayShowBodies = ({ url, redirect = url }, { isReadable }) => isReadable(url) && isReadable(redirect);

/**
 * The start of a failed request's answer, to go after its line. An error page's start is only markup.
 * @param {Request} request
 * @param {Recordings["viewpoint"]} viewpoint
 */
export function reasonText(request, viewpoint) {
  const text = request.received?.text.replace(/\s+/g, " ").trim();
  const isShown = text && hasFailed(request) && !text.startsWith("<") && mayShowBodies(request, viewpoint);
  return isShown ? `: ${quote(cut(text, REASON_CHARS))}` : "";
}

/**
 * @param {Request} request
 * @param {Recordings["viewpoint"]} viewpoint
 * @param {number} [chars] for its address
 */
export function requestLine(request, viewpoint, chars) {
  const { name, mime, ms } = request;
  return [name, exchangeText(request, viewpoint, chars), mime, ms && `${ms} ms`].filter(Boolean).join(" ");
}

/**
 * @param {string} title
 * @param {RecordedBody | undefined} body
 */
export function bodyLines(title, body) {
  if (!body) return [];
  if (body.lack) return [`${title}: (${LACKS[body.lack]})`];
  const rest = "only its start was kept: it is longer than 12,000 characters, or was still coming after 2 s";
  return [`${title}: ${quote(body.text)}`, ...(body.isCut ? [notice(rest)] : [])];
}

/**
 * The lines that hold a query, as many as fit. They are masked already, so a query cannot probe a secret.
 * @param {Listed[]} all the oldest first
 * @param {string | undefined} query
 * @param {string} noun
 */
export function fitted(all, query, noun) {
  const wanted = query?.trim().toLowerCase() ?? "";
  const matching = all.filter(({ text }) => withoutMarks(text).toLowerCase().includes(wanted));
  if (!matching.length) return [wanted ? `No ${noun} holds ${quote(query ?? "")}.` : `No ${noun} is on record.`];
  const kept = new Set();
  let bytes = 0;
  for (const line of matching.toReversed().sort((a, b) => b.weight - a.weight)) {
    bytes += byteLength(`${line.text}\n`);
    if (bytes > INSPECT_BYTES) break;
    kept.add(line);
  }
  const lines = matching.filter((line) => kept.has(line)).map(({ text }) => text);
  const left = matching.length - kept.size;
  return left ? [notice(`${counted(left, "older or lesser line")} left out. Narrow it with query`), ...lines] : lines;
}
