// Reading plain text, which has no node of its own in a page's model.
import { takeSnapshot } from "./snapshot.js";
import { isBlank, multiline, nodesIn, spokenContent } from "./tree.js";

/** @import { Located, Snapshot } from "./snapshot.js" */

/**
 * How far above a target's element the one is that holds the whole match of its text.
 * @param {Snapshot} snapshot
 * @param {Located} located
 */
export const levelsToWhole = ({ matches }, { node }) => matches.find(({ ref }) => ref === node.ref)?.levelsUp ?? 0;

/**
 * The node to read for a target. That of plain text has only a short name, and a match may run on past its first
 * element, so these get the content of the element that holds the whole match.
 * @param {Snapshot} snapshot
 * @param {Located} located
 * @returns {Promise<PageNode>}
 */
export async function withContent(snapshot, located) {
  const { node, doc, id } = located;
  const levelsUp = levelsToWhole(snapshot, located);
  if (node.role !== "text" && !levelsUp) return node;
  const { items } = await takeSnapshot(doc, undefined, {
    read: (each) => (each === doc ? doc.ask("model.readContent", { id, levelsUp }) : undefined),
  });
  const isJustName = multiline(spokenContent(items)) === node.name && !nodesIn(items).some(({ ref }) => ref);
  if (isJustName || items.every(isBlank)) return node;
  // Any other node is among the items, with its ref.
  return { role: "text", ref: node.role === "text" ? node.ref : undefined, children: items };
}
