// Narrowing a target's candidates to those that `within` means.

/** @import { Doc } from "../control/door.js" */
/** @import { Located } from "./snapshot.js" */

/** Roles that stand for the row or card around them, as text does. All others are looked into. */
const LEAVES = new Set(["text", "heading", "image", "cell", "gridcell", "rowheader"]);

/**
 * A candidate's number in a document: its own, or that of the frame that it is in.
 * @param {Pick<Located, "doc" | "id">} located
 * @param {Doc} doc
 * @returns {number | undefined}
 */
function numberIn({ doc: own, id }, doc) {
  if (own.id === doc.id) return id;
  return own.host && numberIn({ doc: own.host.doc, id: own.host.frameId }, doc);
}

/**
 * @param {Located[]} fitting
 * @param {Located[]} anchors
 * @param {boolean} areText the anchors were named by their text
 */
export async function narrow(fitting, anchors, areText) {
  const selected = new Set();
  for (const inDoc of Map.groupBy(anchors, ({ doc }) => doc.id).values()) {
    const [{ doc }] = inDoc;
    const ids = fitting.flatMap((located) => numberIn(located, doc) ?? []);
    const described = inDoc.map(({ id, node }) => ({
      id,
      isRegion: !areText && !node.control && !LEAVES.has(node.role),
    }));
    const kept = new Set(await doc.ask("belonging.select", { anchors: described, ids }));
    for (const located of fitting) if (kept.has(numberIn(located, doc) ?? 0)) selected.add(located);
  }
  return fitting.filter((located) => selected.has(located));
}
