// What an `act` reply says of text that had changed before its steps, and that the client had not been shown.
import { maskSplitSecrets } from "../reading/splits.js";
import { squeeze } from "../reading/tree.js";
import { counted, cut, notice, quote } from "../text/syntax.js";

/** @import { News } from "../reading/news.js" */
/** @import { Batch } from "./batch.js" */

const RUNS_SHOWN = 3;
const RUN_CHARS = 60;

/**
 * The news that bears on the steps. A ref that was given with a change cannot mean what was there before.
 * @param {Batch} batch
 * @param {News} news
 */
function newsToTell({ steps, records }, news) {
  const acts = steps.filter((_, index) => !records[index].passive && records[index].state !== "not started");
  const oldestRef = Math.min(...acts.map(({ target }) => (target?.kind === "ref" ? target.ref : 0)));
  return news.unseen.filter(([, { lastRef }]) => oldestRef <= lastRef);
}

/**
 * Places that follow each other, the nearest to one place first.
 * @param {number[]} places in order
 * @param {number} near
 */
function runsOf(places, near) {
  // Along a run, a place and its index rise together.
  const runs = [...Map.groupBy(places, (place, index) => place - index).values()];
  const distance = (/** @type {number[]} */ run) => Math.max(run[0] - near, near - run[run.length - 1]);
  return runs.sort((one, other) => distance(one) - distance(other));
}

/**
 * Nothing may tie a control to its record, so that the "Delete" beside Ann keeps its ref when Bob takes her place.
 * @param {Batch} batch
 * @returns {string[]}
 */
export function forewarning(batch) {
  const { tab, before, firstRef } = batch;
  if (!before) return [];
  // These have lines of their own.
  before.news.markSeenIn(before.announcements.map(({ text }) => text).join("\n"));
  const told = newsToTell(batch, before.news);
  if (!told.length) return [];
  for (const [, novelty] of told) novelty.isSeen = true;
  const { pieces } = before.news;
  const places = told.map(([place]) => place);
  const near = firstRef ? pieces.findIndex(({ ref }) => ref === firstRef) : 0;
  const runs = runsOf(places, near);
  const shown = runs.slice(0, RUNS_SHOWN).map((run) => {
    const texts = run.map((place) => pieces[place].text);
    // A step may have typed a secret that the page already showed.
    maskSplitSecrets(texts, tab.secrets);
    return quote(cut(tab.mask(squeeze(texts.join(" "))), RUN_CHARS));
  });
  const rest = runs.length > RUNS_SHOWN ? `, and in ${counted(runs.length - RUNS_SHOWN, "more place")}` : "";
  return [notice(`before these steps, the page had changed to show ${shown.join(", ")}${rest}`)];
}
