// The first stage of a step: which elements it means, and in which document.
import { ToolError, UNREACHABLE, ignoring } from "../errors.js";
import { takeSnapshot } from "../reading/snapshot.js";
import { resolveSurely } from "../reading/targets.js";
import { kindOf } from "./kinds.js";

/** @import { Doc } from "../control/door.js" */
/** @import { Located, Snapshot } from "../reading/snapshot.js" */
/** @typedef {{snapshot: Snapshot, isCurrent: boolean}} Basis with whether nothing can have moved since */
/** @typedef {{doc: Doc, target?: Located, to?: Located}} Plan */

/**
 * The document that has the keyboard.
 * @param {Snapshot} snapshot
 * @param {Doc} doc
 * @returns {Promise<Doc>}
 */
export async function focusedDoc(snapshot, doc) {
  const frameId = await doc.ask("subframes.focused", undefined);
  if (frameId === null) return doc;
  const inner = snapshot.docs.find(({ host }) => host?.doc.id === doc.id && host.frameId === frameId);
  if (!inner) throw new ToolError("unsupported", "The focus is in a frame that cannot be used. Give a target");
  return focusedDoc(snapshot, inner);
}

/**
 * Whether its frames are as a snapshot has them. The document that a step starts in sees to that itself.
 * @param {Snapshot} snapshot
 */
async function hasSameFrames({ docs, basis }) {
  const frames = docs.filter(({ host }) => host);
  const asked = frames.map((doc) => doc.ask("interim.hasChanged", basis).catch(ignoring(...UNREACHABLE)));
  return (await Promise.all(asked)).every((hasChanged) => hasChanged === false);
}

/**
 * What to plan a step on. The snapshot of the step before serves for a ref, if a look at its row alone confirms it.
 * @param {Doc} top
 * @param {Step} step
 * @param {Basis | undefined} last
 * @returns {Promise<Basis>}
 */
export async function basisFor(top, { target, to }, last) {
  const located = target?.kind === "ref" && last?.snapshot.doc.id === top.id && last.snapshot.byRef.get(target.ref);
  if (located && last.isCurrent) return last;
  const standsAlone = located && !located.doc.host && !target.within && !to;
  if (standsAlone && (await top.ask("recheck.holds", located.id)) && (await hasSameFrames(last.snapshot))) return last;
  return { snapshot: await takeSnapshot(top, target, { isBasis: true }), isCurrent: true };
}

/**
 * The element that a step's record names: its target, or what lies under its point.
 * @param {Step} step
 * @param {Plan} plan
 * @returns {Promise<PageNode | undefined>}
 */
export async function elementOf(step, { doc, target }) {
  if (target || step.x === undefined) return target?.node;
  const { touches } = await doc.ask("steps.explain", { step });
  return touches && { role: touches.role, name: touches.name || touches.hint };
}

/**
 * @param {Snapshot} snapshot taken for the step's target
 * @param {Step} step
 * @returns {Promise<Plan>}
 */
export async function planStep(snapshot, step) {
  const target = step.target && (await resolveSurely(snapshot, step.target));
  const to = step.to && (await resolveSurely(await takeSnapshot(snapshot.doc, step.to), step.to));
  const doc = target?.doc ?? (kindOf(step).usesKeyboard ? await focusedDoc(snapshot, snapshot.doc) : snapshot.doc);
  if (to && to.doc.id !== doc.id) throw new ToolError("unsupported", "A drag cannot cross from one frame to another");
  return { doc, target, to };
}
