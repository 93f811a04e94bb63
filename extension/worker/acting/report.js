// The part of an `act` reply that says what came of the steps.
import { ToolError } from "../errors.js";
import { ARRIVAL_BYTES } from "../limits.js";
import { describeGaps, outsideGaps, undrawnHint } from "../reading/gaps.js";
import { readingOf } from "../reading/reading.js";
import { takeSnapshot } from "../reading/snapshot.js";
import { cut, notice, quote } from "../text/syntax.js";
import { changes } from "./changes.js";
import { kindOf } from "./kinds.js";

/** @import { Gap } from "../reading/gaps.js" */
/** @import { Batch } from "./batch.js" */
/** @typedef {{lines: string[], gaps: Gap[], mayBeUndrawn: boolean}} Changes */

const EVENTS_SHOWN = 10;
/** Before saying that nothing changed: work that the hooks cannot see, such as a WebSocket's, may be under way. */
const DOUBT_MS = 400;
const DOUBT_POLL_MS = 40;

/** @param {string[]} fields */
export function lostText(fields) {
  if (!fields.length) return [];
  const named = fields.map((name) => quote(cut(name, 60))).join(", ");
  return [notice(`text typed into ${named} was not seen to be submitted, and may be lost`)];
}

/**
 * @param {PageEvent} event
 * @returns {string | []}
 */
function lineFor(event) {
  if (event.kind === "invalid") return notice(`the form is not valid: ${quote(event.text)}`);
  if (event.kind === "alert") return notice(`alert dialog ${quote(event.text)}`);
  if (event.kind !== "confirm" && event.kind !== "prompt") return [];
  const answer = event.accepted ? "accepted" : 'dismissed. To accept it, act again with dialog="accept"';
  return notice(`${event.kind} dialog ${quote(event.text)}, ${answer}`);
}

/**
 * @param {Batch} batch
 * @returns {Promise<Changes>}
 */
async function changesSoFar({ tab, before, observer }) {
  const after = await takeSnapshot(await tab.reopen());
  if (after.doc.id !== before?.doc.id) {
    observer.forget();
    return {
      lines: [notice("a new page loaded"), ...readingOf(after, { maxBytes: ARRIVAL_BYTES })],
      gaps: [],
      mayBeUndrawn: false,
    };
  }
  const gaps = [...after.gaps, ...before.gaps.filter((gap) => !after.gaps.some((other) => isSameGap(gap, other)))];
  // A step may have typed a secret that the page already showed.
  const earlier = tab.mask({ url: before.url, title: before.title, items: outsideGaps(before.items, gaps) });
  const later = { ...after, items: outsideGaps(after.items, gaps) };
  const lines = changes(earlier, later, { removals: !after.gaps.some(({ kind }) => kind === "limit") });
  return { lines: lines.length ? ["Changed:", ...lines] : [], gaps, mayBeUndrawn: after.mayBeUndrawn };
}

/**
 * @param {Gap} a
 * @param {Gap} b
 */
const isSameGap = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * Whether the reply tells of some effect even without changed lines.
 * @param {Batch} batch
 */
function isExplained({ records, observer, newTabs }) {
  const tellsEffect = (/** @type {StepRecord} */ record) =>
    !record.passive && (record.note || kindOf(record).tellsEffect);
  const onlyWaited = records.every((record) => !kindOf(record).perform);
  const happened = observer.events.some(({ kind }) => kind !== "sent" && kind !== "stayed");
  return onlyWaited || records.some(tellsEffect) || happened || newTabs.openedLinks || observer.isUnfinished;
}

/**
 * @param {Batch} batch
 * @param {boolean} completed
 */
async function awaitChanges(batch, completed) {
  let changed = await changesSoFar(batch);
  // A frame may be seen to load only now.
  if (completed && batch.observer.isUnfinished && !batch.observer.hasGivenUp) {
    await batch.observer.settle(batch.top, false);
    changed = await changesSoFar(batch);
  }
  const giveUp = Date.now() + DOUBT_MS;
  while (completed && !changed.lines.length && !isExplained(batch) && Date.now() < giveUp) {
    await batch.call.sleep(DOUBT_POLL_MS);
    await batch.observer.settle(batch.top, false);
    changed = await changesSoFar(batch);
  }
  return changed;
}

/**
 * What to say when the reading is as it was.
 * @param {Batch} batch
 * @param {Gap[]} gaps
 */
function noChange({ observer }, gaps) {
  if (observer.events.some(({ kind }) => kind === "sent")) {
    return notice(
      "the page sent a request that may have changed something, though it shows no change. Check before repeating it",
    );
  }
  if (observer.events.some(({ kind }) => kind === "stayed")) {
    return notice("it was sent, but no page came: it is a download, or the server sent none");
  }
  if (gaps.length) return "No change shows in the part of the page that could be read.";
  if (observer.mutations) {
    return "Nothing changed. The page did react in a way that a reading does not show, such as its styling.";
  }
  return "Nothing changed. The page may ignore synthetic (untrusted) input or need real CSS :hover, or the target does nothing. If it must be done, ask the user.";
}

/**
 * @param {Batch} batch
 * @param {boolean} completed whether all steps ran
 * @returns {Promise<string[]>}
 */
export async function report(batch, completed) {
  const { tab, observer } = batch;
  let changed;
  try {
    changed = await awaitChanges(batch, completed);
  } catch (error) {
    if (!(error instanceof ToolError)) throw error;
    // Dialog text and the like may be of the page that can no longer be shown.
    return [notice(`the page cannot be shown now. ${error.code}: ${error.message}`)];
  }
  const events = tab.mask(observer.events);
  const happenings = [...new Set(events.flatMap(lineFor))].slice(0, EVENTS_SHOWN);
  const others = [...happenings, ...(await batch.newTabs.report(events)), ...lostText(tab.mask(batch.lost))];
  if (observer.isUnfinished) {
    others.push(notice("it was sent, and the page is still loading. Do not repeat it; use wait_for"));
  }
  const isSilent = completed && !changed.lines.length && !others.length;
  const isUnexplained = isSilent && !isExplained(batch);
  if (isUnexplained) others.push(noChange(batch, changed.gaps));
  if (changed.gaps.length) others.push(notice(`${describeGaps(changed.gaps)}, so changes there are not shown`));
  const foundNothing = isSilent && (isUnexplained || batch.records.some((record) => record.cameToEnd));
  if (foundNothing) others.push(...undrawnHint(changed));
  return [...others, ...changed.lines];
}
