// What a reply says of the downloads that an action or a navigation started. "Saved" is said only on Chrome's word.
import { bareUrl, counted, cut, notice, quote } from "../text/syntax.js";

/** @import { Call } from "../control/call.js" */
/** @import { Download } from "../control/downloads.js" */
/** @import { TabHandle } from "../control/tab-handle.js" */

/**
 * An address that the page asked for, and that gave no page.
 * @typedef {object} Lead
 * @property {string} address
 * @property {string} [from] the page that set off for it
 * @property {"certain" | "likely" | "possible"} odds that it is a download
 * @property {string} [name] that the page gave the file
 */

const POLL_MS = 40;
/** Chrome lists a download once its server has answered. One that it holds back is never listed. */
const LISTED_MS = { certain: 2500, likely: 800, possible: 300 };
const FINISH_MS = 4000;
const SHOWN = 10;
const NAME_CHARS = 100;
const UNCONFIRMED =
  "Saving is not confirmed: bmcp lacks the optional downloads permission, and Chrome may hold back a tab's second download until the user allows it";
const HELD = "Chrome may be asking the user to allow multiple downloads; a reload lifts that for one more";

/** @param {Lead} lead */
function nameOf({ name, address }) {
  if (name) return quote(name);
  const path = /^https?:/.test(address) ? URL.parse(address)?.pathname : undefined;
  const last = path?.split("/").findLast(Boolean);
  return last ? quote(bareUrl(last, NAME_CHARS)) : "that address";
}

/** @param {Download} download */
function describeDownload({ state, path, bytes, cause }) {
  const file = path ? ` ${quote(cut(path, 1000))}` : "";
  if (state === "complete") return `download complete: saved as${file}, ${counted(bytes, "byte")}`;
  if (state === "blocked") return "a download started from a site that the user has blocked";
  if (state === "interrupted") return `download${file} failed, and is not saved: ${cause}`;
  if (state === "questioned") return `download${file} is not saved: Chrome is asking the user whether to keep it`;
  if (!path) return "download started, and is not saved yet: Chrome may be asking the user where to put it";
  return `download${file} is in progress, and not saved yet: ${counted(bytes, "byte")} so far`;
}

/**
 * @param {Lead} lead
 * @param {boolean} isPermitted
 * @returns {string | []}
 */
function describeLead(lead, isPermitted) {
  const name = nameOf(lead);
  if (lead.odds === "possible") return [];
  if (lead.odds === "certain" && !isPermitted) return `download started: ${name}. ${UNCONFIRMED}`;
  if (lead.odds === "certain") return `the download of ${name} has not begun, and is not saved. ${HELD}`;
  const sent = `it was sent, but no page came from ${name}`;
  if (isPermitted) {
    return `${sent}, and no download is known. The server sent an empty answer, or a file that Chrome holds back until the user allows multiple downloads`;
  }
  return `${sent}: a download has started, or the server sent nothing. ${UNCONFIRMED}`;
}

/**
 * The leads that no download answers to.
 * @param {Lead[]} leads
 * @param {Download[]} downloads
 */
function unanswered(leads, downloads) {
  const left = [...leads];
  for (const download of downloads) {
    const index = left.findIndex(({ address }) => address === download.address);
    if (index >= 0) left.splice(index, 1);
  }
  return left;
}

/**
 * @param {Call} call
 * @param {TabHandle} tab
 * @param {Lead[]} leads
 * @returns {Promise<{lines: string[], isListed: boolean | undefined}>} whether Chrome lists a download, if it may be asked
 */
export async function reportDownloads(call, tab, leads) {
  const started = Date.now();
  let downloads = leads.length ? await tab.downloadsOf(leads) : [];
  while (downloads) {
    const elapsed = Date.now() - started;
    const isAwaited = unanswered(leads, downloads).some(({ odds }) => elapsed < LISTED_MS[odds]);
    const isUnderWay = elapsed < FINISH_MS && downloads.some(({ state }) => state === "in_progress");
    if (!(isAwaited || isUnderWay) || call.msLeft < FINISH_MS / 4) break;
    await call.sleep(POLL_MS);
    downloads = await tab.downloadsOf(leads);
  }
  const ofLeads = unanswered(leads, downloads ?? []).flatMap((lead) => describeLead(lead, Boolean(downloads)));
  const texts = tab.mask([...(downloads ?? []).map(describeDownload), ...ofLeads]);
  const rest = texts.length > SHOWN ? [`${counted(texts.length - SHOWN, "more download")} not listed`] : [];
  return { lines: [...texts.slice(0, SHOWN), ...rest].map(notice), isListed: downloads && downloads.length > 0 };
}

/**
 * @param {Counted<PageEvent>[]} events
 * @param {string} from the page's address
 * @returns {Lead[]}
 */
export function leadsIn(events, from) {
  return events.flatMap((event, index) => {
    if (event.kind === "sunk") return { address: event.address, odds: /** @type {const} */ ("possible") };
    if (event.kind === "download") {
      /** @type {Lead} */
      const lead = { address: event.address, name: event.text, odds: "certain" };
      return Array(Math.min(event.count, SHOWN)).fill(lead);
    }
    if (event.kind !== "stayed") return [];
    const visit = events.slice(0, index).findLast((earlier) => earlier.kind === "visit");
    return visit ? { address: visit.address, from, odds: /** @type {const} */ ("likely") } : [];
  });
}
