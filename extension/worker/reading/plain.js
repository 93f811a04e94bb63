// Reading plain text, which has no node of its own in a page's model.
import { takeSnapshot } from "./snapshot.js";
import { isBlank, multiline, nodesIn, spokenContent } from "./tree.js";

/** @import { Located, Snapshot } from "./snapshot.js" */

/**
 * The node to read for a target. That of plain text has only a short name, and a match may run on past its first
 * element, so these get the content of the element that holds the whole match.
 * @param {Snapshot} snapshot
 * @param {Located} located
 * @returns {Promise<PageNode>}
 */
export async function withContent({ matches }, { node, doc, id }) {
  const levelsUp = matches.find(({ ref }) => ref === node.ref)?.levelsUp ?? 0;
  if (node.role !== "text" && !levelsUp) return node;
  const { items } = await takeSnapshot(doc, undefined, {
    read: (each) => (each === doc ? doc.ask("model.readContent", { id, levelsUp }) : undefined),
  });
  const isJustName = multiline(spokenContent(items)) === node.name && !nodesIn(items).some(({ ref }) => ref);
  if (isJustName || items.every(isBlank)) return node;
  // Any other node is among the items, with its ref.
  return { role: "text", ref: node.role === "text" ? node.ref : undefined, children: items };
}
