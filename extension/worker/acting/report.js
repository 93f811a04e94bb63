// The part of an `act` reply that says what came of the steps.
import { ToolError } from "../errors.js";
import { isIn, markHeard } from "../reading/announcements.js";
import { describeGaps, editorCaveats, partNotices, restingHint, undrawnHint } from "../reading/gaps.js";
import { cut, notice, quote } from "../text/syntax.js";
import { awaitAftermath, isExplained } from "./aftermath.js";
import { isSplashText } from "./arrival.js";
import { newTexts } from "./changes.js";
import { leadsIn, reportDownloads } from "./downloads.js";
import { announcementLines, asideRequests, copiedLines, dialogLines, errorLines, requestLines } from "./evidence.js";
import { forewarning, interimNotices, uncheckedNotices } from "./forewarning.js";

/** @import { Unheard } from "../reading/announcements.js" */
/** @import { Aftermath } from "./aftermath.js" */
/** @import { Batch } from "./batch.js" */

const GLIMPSE_CHARS = 300;
const CHECK = "Check before repeating it";
/**
 * The most telling first.
 * @type {Record<Reaction, string>}
 */
const REACTIONS = {
  form: `sent a form, which may have changed something. ${CHECK}`,
  socket: `used a WebSocket, which may have changed something. ${CHECK}`,
  message: `sent a message, perhaps to a worker or a page whose requests are not seen. ${CHECK}`,
  log: "logged an error. read_console gives it, or starts recording for the next try",
  timer: `set a timer, and may still act. ${CHECK}`,
  image: `loaded an image, which can tell a server something. ${CHECK}`,
  fetch: "fetched something",
  longTimer: `set a long timer, which may be only an idle timeout. It may also ignore synthetic input. ${CHECK}`,
};
/** As a sign-in popup does when it is done. */
export const TAB_CLOSED = notice("the tab has closed");

/** @param {string[]} fields */
export function lostText(fields) {
  if (!fields.length) return [];
  const named = fields.map((name) => quote(cut(name, 60))).join(", ");
  return [notice(`text typed into ${named} was not seen to be submitted, and may be lost`)];
}

/**
 * The alerts and toasts that the changed lines do not show.
 * @param {Batch} batch
 * @param {Aftermath} aftermath
 */
function announced({ tab, before, observer }, { after, lines }) {
  const earlier = before?.announcements ?? [];
  const isEarlier = (/** @type {Unheard} */ { doc, id }) => earlier.some((it) => it.doc.id === doc.id && it.id === id);
  const ofLeftPages = observer.announcements.filter(({ doc }) => !after.docs.some(({ id }) => id === doc.id));
  const later = [...ofLeftPages, ...after.announcements].filter((announcement) => !isEarlier(announcement));
  markHeard([...earlier, ...later]);
  const added = lines.filter((line) => !line.startsWith("- ")).join("\n");
  /** @param {Unheard[]} some */
  const masked = (some) => tab.mask(some.map(({ id, isAlert, text }) => ({ id, isAlert, text })));
  const unshown = masked(later).filter((announcement) => !isIn(announcement, added));
  return {
    earlier: announcementLines(masked(earlier), "before these steps"),
    later: announcementLines(unshown, "shown"),
  };
}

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
 * What to say when the reading is as it was, and there is no other evidence.
 * @param {Batch} batch
 * @param {Counted<PageEvent>[]} events
 * @param {Aftermath} aftermath
 * @param {boolean} tellsOfEarlier whether the reply also has an alert from before the steps
 */
function noChange({ observer, top }, events, { gaps }, tellsOfEarlier) {
  if (events.some(({ kind }) => kind === "sent")) {
    return notice(`the page sent a request that may have changed something, though it shows no change. ${CHECK}`);
  }
  if (events.some(({ kind }) => kind === "stayed")) return notice(`it was sent, but no page came. ${CHECK}`);
  const checked = events.find((event) => event.kind === "checked");
  if (checked) return notice(`no change shows, and the page checked a field and found: ${quote(checked.text)}`);
  const asides = asideRequests(events, top.viewpoint);
  if (asides) {
    return notice(
      `no change shows. The page sent a request that may be only analytics or polling: ${asides}. ${CHECK}`,
    );
  }
  const reactions = events.flatMap((event) => (event.kind === "reacted" ? event.by : []));
  const reaction = Object.entries(REACTIONS).find(([by]) => reactions.some((each) => each === by));
  if (reaction) return notice(`no change shows, but the page ${reaction[1]}`);
  if (gaps.length) return "No change shows in the part of the page that could be read.";
  const verdict = tellsOfEarlier ? "The steps changed no line." : "Nothing changed in the reading.";
  const cause = observer.mutations
    ? "The page did react in a way that a reading does not show, such as its styling. Check its effect, and do not just repeat it."
    : "The page may ignore synthetic (untrusted) input or need a hover step, or the target does nothing that bmcp can see. If it must be done, check that it was not, then ask the user.";
  return `${verdict} ${cause}`;
}

/**
 * @param {Batch} batch
 * @param {Counted<PageEvent>[]} events
 * @param {Aftermath} aftermath
 * @param {boolean} completed whether all steps ran
 */
async function evidenceLines(batch, events, aftermath, completed) {
  const { call, tab, observer, newTabs, records } = batch;
  const { earlier, later } = announced(batch, aftermath);
  const downloads = await reportDownloads(call, tab, [...leadsIn(events, batch.top.urls[0]), ...newTabs.leads]);
  const lines = [
    ...requestLines(events, (batch.before?.doc ?? batch.top).viewpoint),
    ...errorLines(events),
    ...dialogLines(events),
    ...later,
    ...(later.length || aftermath.lines.length ? [] : glimpsed(batch)),
    ...downloads.lines,
    ...copiedLines(events, records),
    ...(await newTabs.report(events)),
    ...lostText(tab.mask(batch.lost)),
  ];
  if (observer.isUnfinished) {
    // After an error, "it" would be taken for the step that failed.
    const [sent, repeated] = completed ? ["it", "it"] : ["something", "what ran"];
    lines.push(notice(`${sent} was sent, and the page is still loading. Do not repeat ${repeated}; use wait_for`));
  } else if (aftermath.lacksView) {
    lines.push(notice("the address changed, but no new view shows: it may be still loading. Use wait_for"));
  } else if (completed && observer.hasLeftWork && !records.at(-1)?.passive) {
    lines.push(notice("the page was still at work, so this may not be the outcome yet. Use wait_for"));
  }
  return { earlier, lines };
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
async function tell(batch, completed) {
  const aftermath = await awaitAftermath(batch, completed);
  const { after, gaps } = aftermath;
  const start = batch.encounters.atFirstInput ?? batch.before;
  if (start) after.news.markSeenSince(start.news);
  const events = batch.tab.mask(batch.observer.events);
  const { earlier, lines } = await evidenceLines(batch, events, aftermath, completed);
  const isSilent = completed && !aftermath.lines.length && !lines.length;
  const isUnexplained = isSilent && !isExplained(batch);
  if (isUnexplained) lines.push(noChange(batch, events, aftermath, earlier.length > 0));
  if (gaps.length) lines.push(notice(`${describeGaps(gaps)}, so changes there are not shown`));
  if (isUnexplained) lines.push(...(await restingHint(after)));
  else if (isSilent && batch.records.some((record) => record.cameToEnd)) lines.push(...undrawnHint(after));
  return [
    ...earlier,
    ...interimNotices(batch, after.news),
    ...uncheckedNotices(batch),
    ...lines,
    ...aftermath.lines,
    ...partsShown(batch, aftermath),
  ];
}

/**
 * @param {Batch} batch
 * @param {boolean} completed whether all steps ran
 */
export async function report(batch, completed) {
  const earlier = forewarning(batch);
  try {
    const lines = await tell(batch, completed);
    earlier.markTold();
    return [...earlier.lines, ...lines];
  } catch (error) {
    if (!(error instanceof ToolError)) throw error;
    if (error.code === "no_tab") return [...earlier.lines, TAB_CLOSED];
    // Dialog text and the like may be of the page that can no longer be shown.
    return [notice(`the page cannot be shown now. ${error.code}: ${error.message}`)];
  }
}
