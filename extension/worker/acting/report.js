// The part of an `act` reply that says what came of the steps.
import { ToolError, hasCode } from "../errors.js";
import { isIn, markHeard } from "../reading/announcements.js";
import { describeGaps, editorCaveats, partNotices, undrawnHint } from "../reading/gaps.js";
import { News } from "../reading/news.js";
import { restingHint } from "../reading/resting.js";
import { cut, notice, quote } from "../text/syntax.js";
import { awaitAftermath, isExplained } from "./aftermath.js";
import { isSplashText } from "./arrival.js";
import { newTexts } from "./changes.js";
import { leadsIn, reportDownloads } from "./downloads.js";
import { announcementLines, copiedLines, dialogLines, errorLines, requestLines } from "./evidence.js";
import { forewarning, interimNotices, uncheckedNotices } from "./forewarning.js";
import { noChange } from "./no-change.js";

/** @import { Unheard } from "../reading/announcements.js" */
/** @import { Snapshot } from "../reading/snapshot.js" */
/** @import { Aftermath } from "./aftermath.js" */
/** @import { Batch } from "./batch.js" */

const GLIMPSE_CHARS = 300;
/** As a sign-in popup does when it is done. */
const TAB_CLOSED = notice("the tab has closed");

/** @param {string[]} fields */
export function lostText(fields) {
  if (!fields.length) return [];
  const named = fields.map((name) => quote(cut(name, 60))).join(", ");
  return [notice(`text typed into ${named} was not seen to be submitted, and may be lost`)];
}

/**
 * The alerts and toasts that the client has not heard of, from before the steps and since.
 * @param {Batch} batch
 * @param {Snapshot} [after]
 */
function unheardAnnouncements({ before, observer }, after) {
  const older = before?.announcements ?? [];
  const isOlder = (/** @type {Unheard} */ { doc, id }) => older.some((it) => it.doc.id === doc.id && it.id === id);
  const ofLeftPages = observer.announcements.filter(({ doc }) => !after?.docs.some(({ id }) => id === doc.id));
  const newer = [...ofLeftPages, ...(after?.announcements ?? [])].filter((announcement) => !isOlder(announcement));
  return { older, newer };
}

/**
 * @param {Batch} batch
 * @param {{older: Unheard[], newer: Unheard[]}} announcements
 * @param {string[]} changedLines a newer one that they show needs no line of its own
 */
function linesAnnouncing({ tab }, { older, newer }, changedLines) {
  const added = changedLines.filter((line) => !line.startsWith("- ")).join("\n");
  /** @param {Unheard[]} some */
  const masked = (some) => tab.mask(some.map(({ id, isAlert, text }) => ({ id, isAlert, text })));
  const unshown = masked(newer).filter((announcement) => !isIn(announcement, added));
  return { older: announcementLines(masked(older), "before these steps"), newer: announcementLines(unshown, "shown") };
}

/**
 * Requests are told as the page that the steps began on would see them.
 * @param {Batch} batch
 * @param {Counted<PageEvent>[]} events
 */
const sentLines = ({ before, top }, events) => requestLines(events, (before?.doc ?? top).viewpoint);

/**
 * Text that the page showed and took back, such as "Saved" beside a button.
 * @param {Batch} batch
 */
function glimpsed({ tab, before, observer: { glimpse } }) {
  if (!before || !glimpse) return [];
  const texts = newTexts(before, glimpse).filter((text) => !isSplashText(text));
  return texts.length ? [notice(`shown for a moment: ${quote(cut(tab.mask(texts.join(" ")), GLIMPSE_CHARS))}`)] : [];
}

/**
 * What the steps did besides changing lines and sending requests.
 * @param {Batch} batch
 * @param {Counted<PageEvent>[]} events
 * @param {Aftermath} aftermath
 * @param {string[]} announced the lines for the alerts and toasts that they brought
 */
async function evidenceLines(batch, events, aftermath, announced) {
  const { call, tab, newTabs, records } = batch;
  const downloads = await reportDownloads(call, tab, [...leadsIn(events, batch.top.urls[0]), ...newTabs.leads]);
  return [
    ...errorLines(events),
    ...dialogLines(events),
    ...announced,
    ...(announced.length || aftermath.lines.length ? [] : glimpsed(batch)),
    ...downloads.lines,
    ...copiedLines(events, records),
    ...(await newTabs.report(events)),
    ...lostText(tab.mask(batch.lost)),
  ];
}

/**
 * Why the outcome may be still to come.
 * @param {Batch} batch
 * @param {Aftermath} aftermath
 * @param {boolean} completed whether all steps ran
 */
function unsettledNotices({ observer, records }, { lacksView }, completed) {
  if (observer.isUnfinished) {
    // After an error, "it" would be taken for the step that failed.
    const [sent, repeated] = completed ? ["it", "it"] : ["something", "what ran"];
    return [notice(`${sent} was sent, and the page is still loading. Do not repeat ${repeated}; use wait_for`)];
  }
  if (lacksView) return [notice("the address changed, but no new view shows: it may be still loading. Use wait_for")];
  const isAtWork = completed && observer.hasLeftWork && !records.at(-1)?.passive;
  return isAtWork ? [notice("the page was still at work, so this may not be the outcome yet. Use wait_for")] : [];
}

/**
 * The rows or lines that a change shows must not pass for all of them. A new page's reading says so itself.
 * @param {Batch} batch
 * @param {Aftermath} aftermath
 */
function partsShown({ before }, { after, lines, isNewPage }) {
  if (isNewPage || !lines.length) return [];
  const known = before ? partNotices(before) : [];
  return [...partNotices(after).filter((part) => !known.includes(part)), ...editorCaveats(after).map(notice)];
}

/**
 * @param {Batch} batch
 * @param {boolean} completed whether all steps ran
 * @returns {Promise<string[]>}
 */
async function reportFromPage(batch, completed) {
  const aftermath = await awaitAftermath(batch, completed);
  const { after, gaps } = aftermath;
  const start = batch.encounters.atFirstInput ?? batch.before;
  if (start) after.news.markSeenSince(start.news);
  const announcements = unheardAnnouncements(batch, after);
  const announced = linesAnnouncing(batch, announcements, aftermath.lines);
  const events = batch.tab.mask(batch.observer.events);
  const evidence = await evidenceLines(batch, events, aftermath, announced.newer);
  const sent = sentLines(batch, events);
  const lines = [...sent, ...evidence, ...unsettledNotices(batch, aftermath, completed)];
  const changedNoLine = completed && !aftermath.lines.length;
  const isSilent = changedNoLine && !lines.length;
  // An app that rests while it is hidden may still send something, such as its layout.
  const hasOnlySent = changedNoLine && !isSilent && lines.length === sent.length;
  const isUnexplained = isSilent && !isExplained(batch);
  if (isUnexplained) lines.push(noChange(batch, events, aftermath, announced.older.length > 0));
  if (gaps.length) lines.push(notice(`${describeGaps(gaps)}, so changes there are not shown`));
  if (isUnexplained || hasOnlySent) lines.push(...(await restingHint(after)));
  else if (isSilent && batch.records.some((record) => record.cameToEnd)) lines.push(...undrawnHint(after));
  markHeard([...announcements.older, ...announcements.newer]);
  return [
    ...announced.older,
    ...interimNotices(batch, after.news),
    ...uncheckedNotices(batch),
    ...lines,
    ...aftermath.lines,
    ...partsShown(batch, aftermath),
  ];
}

/**
 * All that is known without asking the page again, as when it has closed or is stalled. Its warnings are not
 * marked as told, since the call may have been cancelled.
 * @param {Batch} batch
 * @param {ToolError} [cause]
 */
function reportFromMemory(batch, cause) {
  const { tab, observer, records } = batch;
  const announced = linesAnnouncing(batch, unheardAnnouncements(batch), []);
  const events = tab.mask(observer.events);
  return [
    ...announced.older,
    ...interimNotices(batch, new News()),
    ...uncheckedNotices(batch),
    ...sentLines(batch, events),
    ...errorLines(events),
    ...dialogLines(events),
    ...announced.newer,
    ...copiedLines(events, records),
    ...lostText(tab.mask(batch.lost)),
    ...(hasCode(cause, "no_tab") ? [TAB_CLOSED] : []),
  ];
}

/**
 * @param {Batch} batch
 * @param {ToolError} [failure] what ended the steps early
 */
export async function report(batch, failure) {
  const forewarned = forewarning(batch);
  // A page that is stalled, or that the user has just withheld, is not asked again.
  if (batch.call.signal.aborted || hasCode(failure, "page_busy", "leave_prompt", "blocked", "no_tab")) {
    return [...forewarned.lines, ...reportFromMemory(batch, failure)];
  }
  try {
    const lines = await reportFromPage(batch, !failure);
    forewarned.markTold();
    return [...forewarned.lines, ...lines];
  } catch (error) {
    if (!(error instanceof ToolError)) throw error;
    const cause =
      error.code === "no_tab" ? [] : [notice(`the page cannot be shown now. ${error.code}: ${error.message}`)];
    return [...forewarned.lines, ...reportFromMemory(batch, error), ...cause];
  }
}
