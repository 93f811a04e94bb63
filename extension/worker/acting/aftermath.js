// How the page differs after the steps, once it has had its time to show that.
import { outsideGaps } from "../reading/gaps.js";
import { arrivalReading } from "../reading/reading.js";
import { takeSnapshot } from "../reading/snapshot.js";
import { maskSplitSecrets } from "../reading/splits.js";
import { nodesIn } from "../reading/tree.js";
import { notice } from "../text/syntax.js";
import { arrivalCaveats, isSplashText } from "./arrival.js";
import { changes, newTexts } from "./changes.js";
import { kindOf } from "./kinds.js";

/** @import { Gap } from "../reading/gaps.js" */
/** @import { Snapshot } from "../reading/snapshot.js" */
/** @import { Batch } from "./batch.js" */

/**
 * @typedef {object} Aftermath
 * @property {Snapshot} after
 * @property {string[]} lines
 * @property {Gap[]} gaps in either snapshot of a page that stayed
 * @property {boolean} [isNewPage]
 * @property {boolean} [lacksView] an app has changed its address, and shows nothing new for it
 */

/** Before saying that nothing changed: work that the hooks cannot see, such as a WebSocket's, may be under way. */
const DOUBT_MS = 400;
/** Nor can they see the `import()` of a route's code. */
const VIEW_MS = 2000;
const POLL_MS = 40;
/** A call with less time left does not wait for an animation. */
const SPARE_MS = 6000;
/** Events that have no line of their own. */
const UNTOLD = ["sent", "stayed", "visit", "sunk", "checked", "reacted"];

/**
 * @param {Gap} a
 * @param {Gap} b
 */
const isSameGap = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * An app may redraw its menus for a route before the view itself has come.
 * @param {{items: Item[]}} page
 */
const fillsMain = ({ items }) => nodesIn(items).some(({ role, children }) => role === "main" && children?.length);

/**
 * An address without what only sorts, filters or scrolls a view. A route may be a fragment with a slash.
 * @param {string} url
 */
function routeOf(url) {
  const [page, fragment = ""] = url.split("#");
  return [page, fragment.includes("/") ? fragment : ""].map((part) => part.split("?", 1)[0]).join("#");
}

/**
 * The words that the last wait for something to come was for, if any.
 * @param {Step[]} steps
 */
function awaitedWords(steps) {
  const { text, target } = steps.findLast(({ action, gone }) => action === "wait" && !gone) ?? {};
  return target?.kind === "ref" ? undefined : (text ?? target?.name);
}

/**
 * @param {Batch} batch
 * @returns {Promise<Aftermath>}
 */
async function compare({ tab, before, observer, steps }) {
  const after = await takeSnapshot(await tab.reopen());
  if (after.doc.id !== before?.doc.id) {
    observer.forget();
    return { after, lines: [notice("a new page loaded")], gaps: [], isNewPage: true };
  }
  const gaps = [...after.gaps, ...before.gaps.filter((gap) => !after.gaps.some((other) => isSameGap(gap, other)))];
  // A step may have typed a secret that the page already showed.
  maskSplitSecrets(before.items, tab.secrets);
  const earlier = tab.mask({ url: before.url, title: before.title, items: outsideGaps(before.items, gaps) });
  const later = { ...after, items: outsideGaps(after.items, gaps) };
  const removals = !after.gaps.some(({ kind }) => kind === "limit");
  const lines = changes(earlier, later, { removals, awaited: awaitedWords(steps) });
  const showsNothing = () => (fillsMain(earlier) && !fillsMain(later)) || newTexts(earlier, later).every(isSplashText);
  const lacksView = routeOf(earlier.url) !== routeOf(later.url) && showsNothing();
  return { after, lines: lines.length ? ["Changed:", ...lines] : [], gaps, lacksView };
}

/**
 * Whether the reply tells of some effect even without changed lines.
 * @param {Batch} batch
 */
export function isExplained({ records, observer, newTabs }) {
  const acts = records.filter((record) => !record.passive);
  const isTold = (/** @type {PageEvent} */ event) =>
    event.kind === "request" ? !event.aside : !UNTOLD.includes(event.kind);
  const last = acts.at(-1);
  return (
    !last || kindOf(last).tellsEffect || observer.events.some(isTold) || newTabs.openedAny || observer.isUnfinished
  );
}

/**
 * How long to keep comparing, in case the steps' effect is still to come.
 * @param {Awaited<ReturnType<typeof compare>>} aftermath
 * @param {Batch} batch
 */
function patienceFor({ lacksView, lines }, batch) {
  if (lacksView && !batch.observer.hasGivenUp) return VIEW_MS;
  return lines.length || isExplained(batch) ? 0 : DOUBT_MS;
}

/**
 * @param {Batch} batch
 * @param {boolean} completed whether all steps ran
 */
async function compareWhenSettled(batch, completed) {
  const { call, observer } = batch;
  let aftermath = await compare(batch);
  if (!completed) return aftermath;
  // A frame may be seen to load only now.
  if (observer.isUnfinished && !observer.hasGivenUp) {
    await observer.settle(batch.top, false);
    aftermath = await compare(batch);
  }
  const started = Date.now();
  for (;;) {
    if (Date.now() - started >= patienceFor(aftermath, batch)) return aftermath;
    await call.sleep(POLL_MS);
    await observer.settle(batch.top, false);
    aftermath = await compare(batch);
  }
}

/**
 * What is sliding in may be the very message that tells of a failure. One wait is all, since a carousel never rests.
 * @param {Batch} batch
 * @param {boolean} completed whether all steps ran
 */
async function compareAtRest(batch, completed) {
  const { call, observer } = batch;
  const aftermath = await compareWhenSettled(batch, completed);
  const { movingMs } = aftermath.after;
  if (!movingMs || aftermath.isNewPage || call.msLeft < SPARE_MS) return aftermath;
  observer.glimpse ??= aftermath.after;
  await call.sleep(movingMs);
  if (!observer.hasGivenUp) await observer.settle(batch.top, false);
  return compareWhenSettled(batch, completed);
}

/**
 * @param {Batch} batch
 * @param {boolean} completed whether all steps ran
 */
export async function awaitAftermath(batch, completed) {
  const aftermath = await compareAtRest(batch, completed);
  const { after, isNewPage, lines } = aftermath;
  // Only now, since a reading notes what the client has been shown.
  if (isNewPage) lines.push(...arrivalReading(after, {}, await arrivalCaveats(batch.arrival, after)));
  return aftermath;
}
