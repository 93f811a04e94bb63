// A batch of steps in words for the approval window, and holding the steps to what it showed.
import { ToolError } from "../errors.js";
import { localNumber } from "../reading/refs.js";
import { takeSnapshot } from "../reading/snapshot.js";
import { resolveSurely, snapshotFor } from "../reading/targets.js";
import { defuse, quote } from "../text/syntax.js";
import { kindOf } from "./kinds.js";
import { phraseOf, phraseOfTarget } from "./phrases.js";
import { focusedDoc } from "./plan.js";

/** @import { Describe } from "../control/access.js" */
/** @import { Doc } from "../control/door.js" */
/** @import { Need } from "../control/policy.js" */
/** @import { Located, Snapshot } from "../reading/snapshot.js" */

/**
 * What the user was shown of each step: the refs of its elements, where it has any, and their words.
 * @typedef {{ref?: number, words: Phrase[]}} Shown
 * @type {WeakMap<Step, {target?: Shown, to?: Shown, isForecast: boolean}>}
 */
const shownFor = new WeakMap();

/**
 * Acting in a frame is acting on the pages around it too.
 * @param {Doc} doc
 * @returns {Need[]}
 */
export const needsToActIn = (doc) => doc.urls.map((url) => ({ access: "act", url, mayBeGranted: true }));

/** @param {Phrase[]} phrases */
const asText = (phrases) =>
  phrases.map((each) => (typeof each === "string" ? each : quote(Object.values(each)[0]))).join(" ");

/**
 * What a step would do in a document, with its element as the window names it.
 * @param {Step} step
 * @param {{doc: Doc, id?: number}} place
 */
async function explain(step, { doc, id }) {
  const explanation = await doc.ask("steps.explain", { id, step });
  const { touches } = explanation;
  const point = step.x === undefined ? [] : [`(at ${step.x}, ${step.y})`];
  const frame = doc.host ? [`(in a frame from ${new URL(doc.origin).host})`] : [];
  return { ...explanation, words: [...(touches ? phraseOf(touches) : ["the page"]), ...point, ...frame] };
}

/** @param {Located} located */
const wordsOf = async (located) => (await explain(/** @type {Step} */ ({ action: "hover" }), located)).words;

/**
 * A name, a point or the focus can come to mean another element while the user decides, or by an earlier step.
 * @param {Step} step
 * @param {import("./plan.js").Plan} plan
 * @returns {Promise<boolean>} false if an earlier step may be the cause, so that the user is to be asked again
 */
export async function isAsShown(step, { doc, target, to }) {
  const shown = shownFor.get(step);
  if (!shown) return true;
  const isSameElement = step.x === undefined && target && shown.target?.ref === target.node.ref;
  const pairs = [
    { was: shown.target, now: shown.target && !isSameElement && (await explain(step, target ?? { doc })).words },
    { was: shown.to, now: shown.to && to && shown.to.ref !== to.node.ref && (await wordsOf(to)) },
  ];
  for (const { was, now } of pairs) {
    if (!was || !now || asText(now) === asText(was.words)) continue;
    shownFor.delete(step);
    if (shown.isForecast) return false;
    throw new ToolError(
      "stale_ref",
      defuse(`The user allowed ${asText(was.words)}, but that is now ${asText(now)}. Read the page again`),
    );
  }
  return true;
}

/**
 * A later step's target may appear only after the earlier ones. One that can never resolve is not worth asking about.
 * @param {Snapshot} common
 * @param {Target | undefined} target
 * @param {boolean} isFirst
 */
async function locate(common, target, isFirst) {
  if (!target) return undefined;
  return resolveSurely(await snapshotFor(common, target), target).catch((error) => {
    const isHopeless = !error.retry && (isFirst || error.code === "stale_ref");
    if (!(error instanceof ToolError) || isHopeless) throw error;
    return undefined;
  });
}

/**
 * An element that a ref stands for is known even while it is hidden.
 * @param {Snapshot | undefined} snapshot
 * @param {Target | undefined} target
 * @returns {Promise<Phrase[]>}
 */
async function wordsForAbsent(snapshot, target) {
  if (!target) return ["whatever then has the focus or the pointer"];
  for (const doc of snapshot?.docs ?? []) {
    const id = target.kind === "ref" ? localNumber(doc.id, target.ref) : undefined;
    if (id) return [...(await wordsOf(/** @type {Located} */ ({ doc, id }))), "(hidden now)"];
  }
  return [...phraseOfTarget(target), ...(snapshot ? ["(not on the page yet)"] : [])];
}

/**
 * @param {Step} step
 * @param {Parameters<StepKind["describe"]>[1]} named
 */
const inWords = (step, named) => /** @type {Phrase[]} */ (kindOf(step).describe(step, named).flat().filter(Boolean));

/** @param {Named} submitter */
const submitting = (submitter) =>
  submitter.role === "form" ? ["which sends its form"] : ["which presses", ...phraseOf(submitter)];

/**
 * Where a step with no target goes: to a point, to the element of the step before, or to what has the focus.
 * @param {Snapshot} snapshot
 * @param {Step} step
 * @param {Step[]} earlier
 * @returns {Promise<{doc: Doc, id?: number} | undefined>} undefined if that cannot be known yet
 */
async function placeWithoutTarget(snapshot, step, earlier) {
  if (!kindOf(step).usesKeyboard) return { doc: snapshot.doc };
  const movesFocus = (/** @type {Step} */ { action, target, x, key }) =>
    !/^(wait|hover|scroll)$/.test(action) && (target || x !== undefined || /Tab|Enter|Escape/.test(key?.key ?? ""));
  const last = earlier.findLast(movesFocus);
  if (!last) return { doc: await focusedDoc(snapshot, snapshot.doc) };
  const located = last.key ? undefined : await locate(snapshot, last.target, false).catch(() => undefined);
  return /^(textbox|searchbox|combobox|spinbutton)$/.test(located?.node.role ?? "") ? located : undefined;
}

/**
 * @param {Snapshot} snapshot
 * @param {Step} step
 * @param {Step[]} earlier
 * @returns {Promise<{line: Phrase[], needs: Need[]}>}
 */
async function describeStep(snapshot, step, earlier) {
  if (!kindOf(step).perform) {
    return { line: inWords(step, { target: await wordsForAbsent(undefined, step.target) }), needs: [] };
  }
  const from = await locate(snapshot, step.target, !earlier.length);
  const to = await locate(snapshot, step.to, !earlier.length);
  const place = step.target ? from : await placeWithoutTarget(snapshot, step, earlier);
  const explanation = place && (await explain(step, place));
  const { choices, submits, leadsTo } = explanation ?? {};
  const named = {
    target: explanation?.words ?? (await wordsForAbsent(snapshot, step.target)),
    to: to ? await wordsOf(to) : await wordsForAbsent(snapshot, step.to),
    submits: submits && submitting(submits),
    choices,
  };
  const isBound = explanation && (from || step.x !== undefined || (!earlier.length && kindOf(step).usesKeyboard));
  shownFor.set(step, {
    target: isBound ? { ref: from?.node.ref, words: named.target } : undefined,
    to: to && { ref: to.node.ref, words: named.to },
    isForecast: earlier.length > 0 && step.x !== undefined,
  });

  const needs = place ? needsToActIn(place.doc) : [];
  if (!leadsTo) return { line: inWords(step, named), needs };
  return {
    line: [...inWords(step, named), "which leads to", { name: leadsTo }],
    needs: [...needs, { access: "navigate", url: leadsTo }],
  };
}

/** @param {Step[]} steps */
const wishFor = ({ length }) => (length === 1 ? "act on this page" : `take ${length} steps on this page`);

/**
 * The steps with their targets resolved, and the frames and other sites that they would reach.
 * @param {Doc} top
 * @param {Step[]} steps
 * @returns {ReturnType<Describe>}
 */
export async function describeSteps(top, steps) {
  const snapshot = await takeSnapshot(top);
  const described = [];
  for (const [index, step] of steps.entries()) {
    described.push(await describeStep(snapshot, step, steps.slice(0, index)));
  }
  return {
    wish: wishFor(steps),
    url: top.urls[0],
    steps: described.map(({ line }) => line),
    needs: described.flatMap(({ needs }) => needs),
  };
}

/**
 * The steps as their client wrote them, where the page could not tell more.
 * @param {string} url
 * @param {Step[]} steps
 * @returns {ReturnType<Describe>}
 */
export async function describeBlindly(url, steps) {
  const lineOf = async (/** @type {Step} */ step) =>
    inWords(step, {
      target: await wordsForAbsent(undefined, step.target),
      to: await wordsForAbsent(undefined, step.to),
    });
  return { wish: wishFor(steps), url, steps: await Promise.all(steps.map(lineOf)) };
}
