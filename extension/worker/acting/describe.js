// A batch of steps in words for the approval window, and holding the steps to what it showed.
import { ToolError } from "../errors.js";
import { takeSnapshot } from "../reading/snapshot.js";
import { resolveSurely, snapshotFor } from "../reading/targets.js";
import { defuse, label } from "../text/syntax.js";
import { kindOf } from "./kinds.js";

/** @import { Describe } from "../control/access.js" */
/** @import { Doc } from "../control/door.js" */
/** @import { Need } from "../control/policy.js" */
/** @import { Located, Snapshot } from "../reading/snapshot.js" */

/**
 * The element that the user was shown for each step.
 * @type {WeakMap<Step, {ref?: number, words: string}>}
 */
const shownFor = new WeakMap();

/**
 * Acting in a frame is acting on the pages around it too.
 * @param {Doc} doc
 * @returns {Need[]}
 */
export const needsToActIn = (doc) => doc.urls.map((url) => ({ access: "act", url, mayBeGranted: true }));

/**
 * An element as the approval window names it: with its row, and its frame's site.
 * @param {Located} located
 */
async function nameOf({ node, doc, id }) {
  const history = node.control ? await doc.ask("refs.history", id) : undefined;
  const words = history?.was ?? label(node);
  return doc.host ? `${words} (in a frame from ${new URL(doc.origin).host})` : words;
}

/**
 * A role and name can come to mean another item while the user decides.
 * @param {Step} step
 * @param {Located} located
 */
export async function requireAsShown(step, located) {
  const shown = shownFor.get(step);
  if (!shown || shown.ref === located.node.ref) return;
  const now = await nameOf(located);
  if (now === shown.words) return;
  throw new ToolError(
    "stale_ref",
    defuse(`The user allowed ${shown.words}, but that is now ${now}. Read the page again`),
  );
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
 * @param {Target | undefined} target
 * @param {Located | undefined} located
 */
function wordsFor(target, located) {
  if (located) return nameOf(located);
  return target ? `${target.given} (not on the page yet)` : "";
}

/**
 * The other site that a step would lead to, or "".
 * @param {Step} step
 * @param {Located | undefined} located
 */
async function destinationOf(step, located) {
  if (!located || !kindOf(step).leadsTo) return "";
  return (await located.doc.ask("steps.leadsTo", { id: located.id, step })).address;
}

/**
 * @param {Step} step
 * @param {{target: string, to: string}} named
 */
const inWords = (step, named) => kindOf(step).describe(step, named).filter(Boolean).join(" ");

/**
 * @param {Snapshot} snapshot
 * @param {Step} step
 * @param {Step | undefined} previous
 * @returns {Promise<{line: string, needs: Need[]}>}
 */
async function describeStep(snapshot, step, previous) {
  const kind = kindOf(step);
  if (!kind.perform) return { line: inWords(step, { target: step.target?.given ?? "", to: "" }), needs: [] };
  const from = await locate(snapshot, step.target, !previous);
  const to = await locate(snapshot, step.to, !previous);
  const named = { target: await wordsFor(step.target, from), to: await wordsFor(step.to, to) };
  if (from) shownFor.set(step, { ref: from.node.ref, words: named.target });

  // Enter with no target goes to the field of the step before.
  const isKeyed = !step.target && kind.usesKeyboard;
  const activated = isKeyed ? await locate(snapshot, previous?.target, false).catch(() => undefined) : from;
  const leadsTo = await destinationOf(step, activated);
  const needs = from ? needsToActIn(from.doc) : [];
  if (!leadsTo) return { line: inWords(step, named), needs };
  return {
    line: `${inWords(step, named)}, which leads to ${leadsTo}`,
    needs: [...needs, { access: "navigate", url: leadsTo }],
  };
}

/**
 * The steps with their targets resolved, and the frames and other sites that they would reach.
 * @param {Doc} top
 * @param {Step[]} steps
 * @returns {ReturnType<Describe>}
 */
export async function describeSteps(top, steps) {
  const snapshot = await takeSnapshot(top);
  const described = [];
  for (const [index, step] of steps.entries()) described.push(await describeStep(snapshot, step, steps[index - 1]));
  return {
    wish: "act on this page",
    url: top.urls[0],
    lines: described.map(({ line }) => line),
    needs: described.flatMap(({ needs }) => needs),
  };
}
