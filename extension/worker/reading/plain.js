// Reading plain text, which has no node of its own in a page's model.
import { takeSnapshot } from "./snapshot.js";
import { isBlank, nodesIn, spokenContent, squeeze } from "./tree.js";

/**
 * The node to read for a target. That of plain text has only a short name, so it is given its content if that is more.
 * @param {import("./snapshot.js").Located} located
 * @returns {Promise<PageNode>}
 */
export async function withContent({ node, doc, id }) {
  if (node.role !== "text") return node;
  const read = (/** @type {typeof doc} */ each) => (each === doc ? doc.ask("model.readContent", id) : undefined);
  const { items } = await takeSnapshot(doc, undefined, { read });
  const isJustName = squeeze(spokenContent(items)) === node.name && !nodesIn(items).some(({ ref }) => ref);
  return isJustName || items.every(isBlank) ? node : { ...node, children: items, nameInContent: true };
}
