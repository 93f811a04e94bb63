// What an `act` reply says of changes from before its steps that the client had not been shown. The "Delete" beside
// Ann may keep its ref when Bob takes her place.
import { News } from "../reading/news.js";
import { maskSplitSecrets } from "../reading/splits.js";
import { squeeze } from "../reading/tree.js";
import { counted, cut, notice, quote } from "../text/syntax.js";

/** @import { Novelty } from "../reading/novelties.js" */
/** @import { Piece } from "../reading/pieces.js" */
/** @import { Batch } from "./batch.js" */
/** @typedef {{place: number, novelty: Novelty, distance: number}} Change with its distance from a target, in pieces */

const RUNS_SHOWN = 3;
const RUN_CHARS = 60;
/** Of a long text, before the first character that differs. */
const LEAD_CHARS = 30;
const NEAR_PIECES = 12;

/**
 * The changes that bear on the steps that ran. A ref that was given after a change cannot mean what was there before.
 * @param {Batch} batch
 * @param {News} news
 * @returns {Change[]}
 */
function changesFor({ steps, records, targetRefs }, { pieces, pending }) {
  const acts = steps.filter((_, index) => !records[index].passive && records[index].state !== "not started");
  if (!acts.length || !pending.length) return [];
  const given = acts.flatMap(({ target, to }) => (to ? [target, to] : [target]));
  const oldestRef = Math.min(...given.map((target) => (target?.kind === "ref" ? target.ref : 0)));
  const targets = [...pieces.keys()].filter((place) => targetRefs.has(pieces[place].ref ?? 0));
  const distanceOf = (/** @type {number} */ place) =>
    Math.min(Number.MAX_SAFE_INTEGER, ...targets.map((target) => Math.abs(target - place)));
  return pending
    .filter(([, { lastRef }]) => oldestRef <= lastRef)
    .map(([place, novelty]) => ({ place, novelty, distance: distanceOf(place) }))
    .filter(({ novelty, distance }) => novelty.state === "unseen" || distance <= NEAR_PIECES);
}

/**
 * Changes that follow each other, the nearest to a target first.
 * @param {Change[]} changes in the page's order
 */
function runsOf(changes) {
  // Along a run, a place and its index rise together.
  const runs = [...Map.groupBy(changes, ({ place }, index) => place - index).values()];
  const distanceOf = (/** @type {Change[]} */ run) =>
    run.reduce((least, each) => Math.min(least, each.distance), Infinity);
  return runs.sort((one, other) => distanceOf(one) - distanceOf(other));
}

/**
 * @param {Batch} batch
 * @param {Change[]} run
 * @param {Piece[]} pieces
 */
function quoteOf({ tab }, run, pieces) {
  const texts = run.map(({ place }) => pieces[place].text);
  // A step may have typed a secret that the page already showed.
  maskSplitSecrets(texts, tab.secrets);
  const text = tab.mask(texts.join(" "));
  const { from = 0 } = run[0].novelty;
  const telling = from > LEAD_CHARS && text.length > RUN_CHARS ? `…${text.slice(from - LEAD_CHARS)}` : text;
  return quote(cut(squeeze(telling).toWellFormed(), RUN_CHARS));
}

/**
 * To be taken before a new page is read, since that reading marks as seen whatever it shows.
 * @param {Batch} batch
 * @returns {{lines: string[], markTold: () => void}}
 */
export function forewarning(batch) {
  const { news, announcements } = batch.atFirstInput ?? { news: new News(), announcements: [] };
  // Alerts and toasts have lines of their own.
  news.markSeenIn(announcements.map(({ text }) => text).join("\n"));
  const changes = changesFor(batch, news);
  const gaps = changes.filter(({ novelty }) => novelty.followsGap);
  const runs = runsOf(changes.filter(({ novelty }) => !novelty.followsGap));
  const shown = runs.slice(0, RUNS_SHOWN);
  const rest = runs.slice(RUNS_SHOWN);
  const quotes = shown.map((run) => quoteOf(batch, run, news.pieces)).join(", ");
  const more = rest.length ? `, and in ${counted(rest.length, "more place")}` : "";
  const findings = [
    ...(runs.length ? [`the page had changed to show ${quotes}${more}`] : []),
    ...(gaps.length ? ["something near the target had gone"] : []),
  ];
  return {
    lines: findings.length ? [notice(`before these steps, ${findings.join("; ")}`)] : [],
    markTold() {
      for (const { novelty } of [...shown.flat(), ...gaps]) novelty.state = "seen";
      for (const { novelty } of rest.flat()) novelty.state = "faint";
    },
  };
}
