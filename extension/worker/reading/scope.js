// The part of a page that a target stands for.
import { isBlank, isNode } from "./tree.js";

/**
 * A node, and for a heading all that follows until the next of its rank.
 * @param {Item[]} items the whole page
 * @param {PageNode} node
 * @returns {Item[]}
 */
export function scope(items, node) {
  if (node.role !== "heading") return [node];
  const level = Number(node.attrs?.level);
  /** @type {Item[]} */
  let section = [];
  // A heading may stand alone in a wrapper such as `header`, with its section after that.
  for (const { siblings, index } of pathUpFrom(node, items)) {
    const { before, found } = untilHeading(siblings.slice(index + 1), level);
    section = before;
    if (found || !section.every(isBlank)) break;
  }
  return [node, "\n", ...section];
}

/**
 * Where a node stands among its siblings, then where its parent does, and so on. Empty if it is not in the items.
 * @param {PageNode} node
 * @param {Item[]} items
 * @returns {{siblings: Item[], index: number}[]}
 */
function pathUpFrom(node, items) {
  for (const [index, item] of items.entries()) {
    if (!isNode(item)) continue;
    if (item === node) return [{ siblings: items, index }];
    const path = pathUpFrom(node, item.children ?? []);
    if (path.length) return [...path, { siblings: items, index }];
  }
  return [];
}

/**
 * A copy of what comes before the first heading of this level or a higher one, at any depth.
 * @param {Item[]} items
 * @param {number} level
 * @returns {{before: Item[], found: boolean}}
 */
function untilHeading(items, level) {
  /** @type {Item[]} */
  const before = [];
  for (const item of items) {
    if (isNode(item) && item.role === "heading" && Number(item.attrs?.level) <= level) return { before, found: true };
    if (!isNode(item) || !item.children) {
      before.push(item);
      continue;
    }
    const inner = untilHeading(item.children, level);
    before.push({ ...item, children: inner.before });
    if (inner.found) return { before, found: true };
  }
  return { before, found: false };
}
