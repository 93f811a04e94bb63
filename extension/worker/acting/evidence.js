// The lines of an `act` reply that tell what happened besides changes to the page, from its events alone.
import { maskData } from "../text/data.js";
import { HIDDEN, isSecretWording } from "../text/masking.js";
import { counted, cut, notice, quote } from "../text/syntax.js";
import { isSameSite, redirectText, requestPath } from "../text/requests.js";

/** @import { Viewpoint } from "../text/requests.js" */
/** @typedef {Counted<PageEvent & {kind: "request"}>} Exchange */

const SHOWN = { dialogs: 10, errors: 3, ownRequests: 5, foreignRequests: 2, announcements: 4, asides: 2 };
const ERROR_CHARS = 300;
const COPIED_CHARS = 1000;
/** @type {Record<string, string>} */
const OUTCOMES = { sent: "no answer seen", failed: "failed", aborted: "cancelled by the page", 0: "sent" };
/** What an app says while it works, and takes back when it is done. */
const PASSING = /(…|\.\.\.)$|^loading$/i;

/** @param {number} count */
const times = (count) => (count > 1 ? ` (${count.toLocaleString("en")} times)` : "");

/** @param {PageEvent} event */
export const isSending = (event) => event.kind === "sent" || (event.kind === "request" && event.outcome === "sent");

/**
 * Each request once, with how it ended and how often it went that way.
 * @param {Counted<PageEvent>[]} events
 * @returns {Exchange[]}
 */
function exchangesIn(events) {
  const requests = events.filter((event) => event.kind === "request");
  const byAddress = Map.groupBy(requests, ({ method, text, aside }) => `${aside} ${method} ${text}`);
  const total = (/** @type {Exchange[]} */ some) => some.reduce((sum, { count }) => sum + count, 0);
  return [...byAddress.values()].flatMap((alike) => {
    const byOutcome = Map.groupBy(alike, ({ outcome, redirect }) => (redirect ? `${outcome} ${redirect}` : outcome));
    const sent = total(byOutcome.get("sent") ?? []);
    const ended = total(alike) - sent;
    const exchanges = [...byOutcome].map(([outcome, some]) => ({
      ...some[0],
      count: outcome === "sent" ? sent - ended : total(some),
    }));
    return exchanges.filter(({ count }) => count > 0);
  });
}

/** @param {Exchange} exchange */
const wentWell = ({ outcome }) => typeof outcome === "number" && outcome < 400;

/**
 * @param {Exchange} exchange
 * @param {Viewpoint} viewpoint
 */
function describeExchange({ method, text, outcome, redirect, count }, viewpoint) {
  const ending = `${OUTCOMES[outcome] ?? outcome}${redirectText(redirect, viewpoint)}`;
  return `${method} ${requestPath(text, viewpoint)} → ${ending}${times(count)}`;
}

/**
 * The requests that the action sent, in order. Failures are the last to be left out, and other sites' the first: most
 * are analytics.
 * @param {Counted<PageEvent>[]} events
 * @param {Viewpoint} viewpoint
 */
export function requestLines(events, viewpoint) {
  const exchanges = exchangesIn(events).filter(({ aside }) => !aside);
  const ranked = exchanges.toSorted((a, b) => Number(wentWell(a)) - Number(wentWell(b)));
  const own = ranked.filter(({ text }) => isSameSite(text, viewpoint.origin));
  const foreign = ranked.filter((exchange) => !own.includes(exchange));
  const inOrder = (/** @type {Exchange[]} */ some) => exchanges.filter((exchange) => some.includes(exchange));
  const shown = [...inOrder(own.slice(0, SHOWN.ownRequests)), ...inOrder(foreign.slice(0, SHOWN.foreignRequests))];
  const lines = shown.map((exchange) => notice(describeExchange(exchange, viewpoint)));
  const left = exchanges.filter((exchange) => !shown.includes(exchange));
  if (!left.length) return lines;
  const sum = (/** @type {Exchange[]} */ some) => some.reduce((total, { count }) => total + count, 0);
  const unwell = sum(left.filter((exchange) => !wentWell(exchange)));
  return [...lines, notice(`${counted(sum(left), "more request")}${unwell ? `, ${unwell} without success` : ""}`)];
}

/**
 * For a reply with nothing else to tell: beacons, and requests that the page also makes by itself.
 * @param {Counted<PageEvent>[]} events
 * @param {Viewpoint} viewpoint
 * @returns {string} "" if none could have changed anything
 */
export function asideRequests(events, viewpoint) {
  const sent = exchangesIn(events).filter(({ aside, method }) => aside && !/^(GET|HEAD)$/.test(method));
  const named = new Set(sent.map(({ method, text }) => `${method} ${requestPath(text, viewpoint)}`));
  return [...named].slice(0, SHOWN.asides).join(", ");
}

/** @param {Counted<PageEvent>[]} events */
export function errorLines(events) {
  const errors = events.filter((event) => event.kind === "error");
  const texts = [...new Set(errors.map(({ text }) => cut(maskData(text), ERROR_CHARS)))];
  const lines = texts.slice(0, SHOWN.errors).map((text) => notice(`uncaught error ${quote(text)}`));
  const left = texts.length - lines.length;
  return left ? [...lines, notice(`more errors: use read_console`)] : lines;
}

/**
 * @param {PageEvent} event
 * @returns {string | []}
 */
function dialogLine(event) {
  if (event.kind === "invalid") return notice(`the form is not valid: ${quote(event.text)}`);
  if (event.kind === "alert") return notice(`alert dialog ${quote(event.text)}`);
  if (event.kind !== "confirm" && event.kind !== "prompt") return [];
  const answer = event.accepted ? "accepted" : 'dismissed. To accept it, act again with dialog="accept"';
  return notice(`${event.kind} dialog ${quote(event.text)}, ${answer}`);
}

/** @param {PageEvent[]} events */
export const dialogLines = (events) => [...new Set(events.flatMap(dialogLine))].slice(0, SHOWN.dialogs);

/**
 * What the clipboard would hold now. A page may copy a secret that it does not show, so a button's name counts too.
 * @param {PageEvent[]} events
 * @param {StepRecord[]} records
 */
export function copiedLines(events, records) {
  const copied = events.findLast((event) => event.kind === "copied");
  if (!copied) return [];
  const names = records.flatMap(({ element }) => (element?.role === "textbox" ? [] : (element?.name ?? [])));
  const isSecret = names.some((name) => /copy/i.test(name) && isSecretWording(name));
  const text = isSecret ? HIDDEN : quote(cut(maskData(copied.text), COPIED_CHARS));
  const length = copied.chars > COPIED_CHARS ? ` (${counted(copied.chars, "character")} in all)` : "";
  const what = copied.text ? text + length : "something that is not text";
  return [notice(`the page copied ${what}. The user's clipboard is untouched`)];
}

/**
 * @param {Announcement[]} announcements
 * @param {string} when
 */
export function announcementLines(announcements, when) {
  const told = announcements.filter(({ isAlert, text }) => isAlert || !PASSING.test(text));
  const lines = told.map(({ isAlert, text }) => notice(`${isAlert ? "alert" : "message"} ${when}: ${quote(text)}`));
  return [...new Set(lines)].slice(-SHOWN.announcements);
}
