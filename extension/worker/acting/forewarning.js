// What an `act` reply says of changes that its steps met, and that the client has not been shown. The "Delete" beside
// Ann may keep its ref when Bob takes her place.
import { News } from "../reading/news.js";
import { maskSplitSecrets } from "../reading/splits.js";
import { squeeze } from "../reading/tree.js";
import { counted, cut, notice, quote } from "../text/syntax.js";

/** @import { Novelty } from "../reading/novelties.js" */
/** @import { Piece } from "../reading/pieces.js" */
/** @import { Batch } from "./batch.js" */
/** @import { Encounter } from "./encounters.js" */
/** @typedef {Piece & {place: number, novelty: Novelty, distance: number}} Change with its distance from a target, in pieces */

const RUNS_SHOWN = 3;
const RUN_CHARS = 60;
/** Of a long text, before the first character that differs. */
const LEAD_CHARS = 30;
const NEAR_PIECES = 12;

/**
 * The changes that bear on some steps. A ref that first appeared after a change cannot mean what was there before, but
 * any other target can.
 * @param {Step[]} steps
 * @param {News} news
 * @param {Set<number>} refs of the elements that steps were aimed at
 * @returns {Change[]}
 */
export function changesFor(steps, { pieces, pending }, refs) {
  if (!steps.length || !pending.length) return [];
  const given = steps.flatMap(({ target, to }) => (to ? [target, to] : [target]));
  const oldestRef = Math.min(...given.map((target) => (target?.kind === "ref" ? target.ref : 0)));
  const targets = [...pieces.keys()].filter((place) => refs.has(pieces[place].ref ?? 0));
  const distanceOf = (/** @type {number} */ place) =>
    Math.min(Number.MAX_SAFE_INTEGER, ...targets.map((target) => Math.abs(target - place)));
  return pending
    .filter(([, { lastRef }]) => oldestRef <= lastRef)
    .map(([place, novelty]) => ({ ...pieces[place], place, novelty, distance: distanceOf(place) }))
    .filter(({ novelty, distance }) => novelty.state === "unseen" || distance <= NEAR_PIECES);
}

/**
 * Changes of text that follow each other, the nearest to a target first.
 * @param {Change[]} changes in the page's order
 */
function runsOf(changes) {
  const texts = changes.filter(({ novelty }) => !novelty.followsGap);
  // Along a run, a place and its index rise together.
  const runs = [...Map.groupBy(texts, ({ place }, index) => place - index).values()];
  const distanceOf = (/** @type {Change[]} */ run) =>
    run.reduce((least, each) => Math.min(least, each.distance), Infinity);
  return runs.sort((one, other) => distanceOf(one) - distanceOf(other));
}

/**
 * @param {Batch} batch
 * @param {Change[]} run
 */
function quoteOf({ tab }, run) {
  const texts = run.map(({ text }) => text);
  // A step may have typed a secret that the page already showed.
  maskSplitSecrets(texts, tab.secrets);
  // An element's name often repeats the text in it, or beside it.
  const kept = [];
  for (let at = 0; at < texts.length; at++) {
    kept.push(texts[at]);
    const isEchoNext = texts[at] === texts[at + 1] && !run[at].ref !== !run[at + 1].ref;
    if (isEchoNext) at++;
  }
  const text = tab.mask(kept.join(" "));
  const { from = 0, isShortened } = run[0].novelty;
  const telling = from > LEAD_CHARS && text.length > RUN_CHARS ? `…${text.slice(from - LEAD_CHARS)}` : text;
  const quoted = quote(cut(squeeze(telling).toWellFormed(), RUN_CHARS));
  return isShortened && run.length === 1 ? `${quoted} (shortened)` : quoted;
}

/**
 * @param {Batch} batch
 * @param {string} when
 * @param {Change[]} changes
 */
function noticeOf(batch, when, changes) {
  const runs = runsOf(changes);
  const quotes = runs.slice(0, RUNS_SHOWN).map((run) => quoteOf(batch, run));
  const more = runs.length > RUNS_SHOWN ? [`and in ${counted(runs.length - RUNS_SHOWN, "more place")}`] : [];
  const findings = [
    ...(runs.length ? [`the page had changed to show ${[...quotes, ...more].join(", ")}`] : []),
    ...(changes.some(({ novelty }) => novelty.followsGap) ? ["something near the target had gone"] : []),
  ];
  return findings.length ? [notice(`${when}, ${findings.join("; ")}`)] : [];
}

/**
 * To be taken before a new page is read, since that reading marks as seen whatever it shows.
 * @param {Batch} batch
 * @returns {{lines: string[], markTold: () => void}}
 */
export function forewarning(batch) {
  const { news, announcements } = batch.encounters.atFirstInput ?? { news: new News(), announcements: [] };
  // Alerts and toasts have lines of their own.
  news.markSeenIn(announcements.map(({ text }) => text).join("\n"));
  const { steps, records, encounters } = batch;
  const acts = steps.filter((_, index) => !records[index].passive && records[index].state !== "not started");
  const changes = changesFor(acts, news, encounters.targetRefs);
  return {
    lines: noticeOf(batch, "before these steps", changes),
    markTold() {
      for (const { novelty } of changes) novelty.state = "seen";
      for (const { novelty } of runsOf(changes).slice(RUNS_SHOWN).flat()) novelty.state = "faint";
    },
  };
}

/**
 * Whether a piece is of a step's target, and differs at most in its value.
 * @param {Piece} piece
 * @param {Batch} batch
 * @param {Encounter} encounter
 */
function isTargetValue({ ref = 0, text }, { encounters }, { snapshot }) {
  const { name = "", nameInContent } = snapshot.byRef.get(ref)?.node ?? {};
  return encounters.targetRefs.has(ref) && (nameInContent || text.startsWith(name));
}

/**
 * Whether a piece is a field that holds what a step typed, as after a tab in its text.
 * @param {Piece} piece
 * @param {Step} step
 * @param {Encounter} encounter
 */
function isTypedValue({ ref = 0, text }, step, { snapshot }) {
  const field = snapshot.byRef.get(ref)?.node;
  const lines = step.action === "type" ? (step.value?.match(/[^\t\n]+/g) ?? []) : [];
  return field !== undefined && lines.some((line) => text === `${field.name ?? ""} ${line}`.trimStart());
}

/**
 * Whether something has gone, other than a value that a step was to replace.
 * @param {News} news
 * @param {(piece: Piece) => boolean} isOwnValue
 */
function hasLostText({ pending, pieces }, isOwnValue) {
  return pending.some(
    ([place, { followsGap, replaces, replacesOther }]) =>
      followsGap || replacesOther || (replaces && !isOwnValue(pieces[place])),
  );
}

/**
 * Text that came in the middle of a step, such as a drag, and has gone since. If nothing went as it came, it is more
 * likely a list or a tooltip that the step opened than another record.
 * @param {Batch} batch
 * @param {number} index
 * @param {Encounter} encounter
 * @param {News} atEnd
 */
function midwayNotices(batch, index, encounter, atEnd) {
  /** @type {Set<Novelty>} */
  const told = new Set();
  const { value = "" } = batch.steps[index];
  const mayEchoSecret = encounter.mayEchoSecret || batch.tab.mask(value) !== value;
  /** @param {Piece} piece */
  const isOwnValue = (piece) =>
    isTargetValue(piece, batch, encounter) || isTypedValue(piece, batch.steps[index], encounter);
  return encounter.midway.flatMap((news) => {
    const others = news.pending.filter(([place]) => !isOwnValue(news.pieces[place]));
    const novelties = new Set(others.map(([, novelty]) => novelty));
    // A fill opens a list and moves its highlight, so only what it found at its start counts as lost.
    const atStart = new News({ pieces: encounter.pieces, novelties: new Map() });
    const losses = batch.steps[index].action === "fill" ? atStart.followedBy(news.pieces) : news;
    if (!encounter.hasLostNewText && !hasLostText(losses, isOwnValue)) return [];
    const staying = new Set(news.followedBy(atEnd.pieces).novelties.values());
    const fleeting = novelties.difference(staying).difference(told);
    const untold = changesFor([batch.steps[index]], news, batch.encounters.targetRefs).filter(
      ({ novelty }) => novelty.state === "unseen" && fleeting.has(novelty),
    );
    for (const { novelty } of untold) told.add(novelty);
    const when = `in the middle of step ${index + 1}`;
    if (!mayEchoSecret) return noticeOf(batch, when, untold);
    return untold.length
      ? [notice(`${when}, the page had changed. Its text is left out, in case it repeats a secret`)]
      : [];
  });
}

/**
 * What later steps met. The changed lines have no trace of text that has gone since, and do not tell whether the text
 * around an old control was replaced before the step or by it.
 * @param {Batch} batch
 * @param {News} atEnd
 */
export function interimNotices(batch, atEnd) {
  const { encounters, records } = batch;
  const told = new Set(encounters.atFirstInput?.news.novelties.values());
  const staying = new Set(atEnd.novelties.values());
  return [...encounters.byStep].flatMap(([index, encounter]) => {
    const { ref: target = Infinity, changes } = encounter;
    if (records[index].state === "not started") return [];
    /** @param {Change} change */
    function needsTelling({ novelty, distance, ref = 0 }) {
      if (told.has(novelty) || novelty.followsGap || encounters.targetRefs.has(ref)) return false;
      return !staying.has(novelty) || (novelty.replaces && distance <= NEAR_PIECES && target <= novelty.lastRef);
    }
    const untold = changes.filter(needsTelling);
    for (const { novelty } of untold) told.add(novelty);
    const when = encounters.missedChange(index);
    return [
      ...noticeOf(batch, `before step ${index + 1}`, untold),
      ...(when ? [notice(`${when} step ${index + 1}, another part of the page changed, too late to be read`)] : []),
      // Those without a quotation are all alike.
      ...new Set(midwayNotices(batch, index, encounter, atEnd)),
    ];
  });
}

/**
 * One line for all the steps, since a frame that is stuck stays so.
 * @param {Batch} batch
 */
export function uncheckedNotices({ encounters, records }) {
  const numbers = [...encounters.byStep.keys()]
    .filter((index) => records[index].state !== "not started" && encounters.hasUncheckedFrame(index))
    .map((index) => index + 1);
  if (!numbers.length) return [];
  const steps = `${numbers.length === 1 ? "step" : "steps"} ${numbers.join(", ")}`;
  return [notice(`a frame could not be checked before the input of ${steps}, and may have changed`)];
}
