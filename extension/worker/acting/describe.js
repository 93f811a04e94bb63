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
 * What the user was shown of each step. A part is a forecast if an earlier step may well change it.
 * @typedef {{key?: string, words: Phrase[]}} Part an element's identity, if it has one, and its words
 * @typedef {Partial<Record<"target" | "to" | "submits", Part>>} Parts
 * @type {WeakMap<Step, {parts: Parts, forecasts: string[], leadsTo?: string, choices?: Choices}>}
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

/** @param {Named} submitter */
const submitting = (submitter) =>
  submitter.role === "form" ? ["which sends its form"] : ["which presses", ...phraseOf(submitter)];

/**
 * What a step would do in a document, with its element as the window names it.
 * @param {Step} step
 * @param {{doc: Doc, id?: number}} place
 */
async function explain(step, { doc, id }) {
  const explanation = await doc.ask("steps.explain", { id, step });
  const { touches, submits } = explanation;
  const point = step.x === undefined ? [] : [`(at ${step.x}, ${step.y})`];
  const frame = doc.host ? [`(in a frame from ${new URL(doc.origin).host})`] : [];
  const keyOf = (/** @type {Named | undefined} */ named) => (named?.id ? `${doc.id} ${named.id}` : undefined);
  const words = [...(touches ? phraseOf(touches) : ["the page"]), ...point, ...frame];
  return {
    ...explanation,
    target: { key: keyOf(touches), words },
    submits: submits && { key: keyOf(submits), words: submitting(submits) },
  };
}

/** @param {Pick<Located, "doc" | "id">} located */
const partOf = async (located) => (await explain(/** @type {Step} */ ({ action: "hover" }), located)).target;

/**
 * Whether the user was asked about a step, and so all that they were shown of it must be looked at again.
 * @param {Step} step
 */
export const wasShown = (step) => shownFor.has(step);

/**
 * An option that has gone is waited for here, or the step might take another that arrives with the same value.
 * @param {Choices} [shown]
 * @param {Choices} [now]
 */
function choosesAsShown(shown = [], now = []) {
  return shown.every((label, index) => {
    if (label === null) return true;
    if (typeof now[index] === "string") return now[index] === label;
    throw new ToolError("invalid_argument", `The user allowed ${quote(label)}, but that option has gone`, {
      retry: true,
    });
  });
}

/**
 * A name, a point or the focus can come to mean another element while the user decides, or by an earlier step.
 * @param {Step} step
 * @param {import("./plan.js").Plan} plan
 * @returns {Promise<boolean>} false if the user is to be asked again: an earlier step may be the cause, or only the
 *   address that it leads to or the option that it chooses has changed
 */
export async function isAsShown(step, { doc, target, to }) {
  const shown = shownFor.get(step);
  if (!shown) return true;
  const explanation = await explain(step, target ?? { doc });
  /** @type {Parts} */
  const parts = { ...explanation, to: to && (await partOf(to)) };
  for (const name of /** @type {const} */ (["target", "to", "submits"])) {
    const was = shown.parts[name];
    const now = parts[name];
    if (!was || !now || (was.key && was.key === now.key) || asText(now.words) === asText(was.words)) continue;
    shownFor.delete(step);
    if (shown.forecasts.includes(name)) return false;
    const change = `The user allowed ${asText(was.words)}, but that is now ${asText(now.words)}`;
    throw new ToolError("stale_ref", defuse(`${change}. Read the page again`));
  }
  const leadsAsShown = !shown.leadsTo || shown.leadsTo === explanation.leadsTo;
  if (leadsAsShown && choosesAsShown(shown.choices, explanation.choices)) return true;
  shownFor.delete(step);
  return false;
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
    if (id) return [...(await partOf({ doc, id })).words, "(hidden now)"];
  }
  return [...phraseOfTarget(target), ...(snapshot ? ["(not on the page yet)"] : [])];
}

/**
 * @param {Step} step
 * @param {Parameters<StepKind["describe"]>[1]} named
 */
const inWords = (step, named) => /** @type {Phrase[]} */ (kindOf(step).describe(step, named).flat().filter(Boolean));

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
  const { target, choices, submits, leadsTo } = explanation ?? {};
  const parts = { target, submits, to: to && (await partOf(to)) };
  const named = {
    target: target?.words ?? (await wordsForAbsent(snapshot, step.target)),
    to: parts.to?.words ?? (await wordsForAbsent(snapshot, step.to)),
    submits: submits?.words,
    choices,
  };
  const forecasts = from && step.x === undefined ? ["submits"] : ["submits", "target"];
  shownFor.set(step, { parts, forecasts: earlier.length ? forecasts : [], leadsTo, choices });

  const needs = place ? needsToActIn(place.doc) : [];
  if (!leadsTo) return { line: inWords(step, named), needs };
  return {
    line: [...inWords(step, named), "which leads to", { name: leadsTo }],
    needs: [...needs, { access: "navigate", url: leadsTo }],
  };
}

/** @param {Record<string, any>} args of `act` */
export function dialogNotes({ dialog, promptText }) {
  const entering = promptText ? ["and enters", { value: promptText }] : [];
  return dialog === "accept" ? [["If the page asks to confirm, it answers OK", ...entering]] : [];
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
