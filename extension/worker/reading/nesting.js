// The limit on nesting, which lets every later stage recurse. Controls and frames can nest deeper than the call stack.
import { isNode } from "./tree.js";

const MAX_DEPTH = 256;
/** Rendering goes over a text once for each of these around it, so they may nest far less. */
const ENCLOSURES = new Set(["row", "pre"]);
const MAX_ENCLOSURES = 8;
export const TOO_DEEP = "the page is past the limit on nesting, so its deepest parts are shown flat";

/** @param {Item} item */
export const isNestingNotice = (item) => isNode(item) && item.role === "notice" && item.name === TOO_DEEP;

/**
 * Flatten, in place, whatever is nested too deep. No text and no control is lost.
 * @param {Item[]} items
 * @param {number} [depth] of the items
 * @param {number} [enclosures] how many rows and preformatted blocks are around them
 * @returns {boolean} whether anything was too deep
 */
export function limitNesting(items, depth = 1, enclosures = 0) {
  let flattened = false;
  for (const node of items) {
    if (!isNode(node) || !node.children) continue;
    const around = enclosures + (ENCLOSURES.has(node.role) ? 1 : 0);
    if (depth < MAX_DEPTH && around < MAX_ENCLOSURES) {
      if (limitNesting(node.children, depth + 1, around)) flattened = true;
    } else if (node.children.some(hasChildNodes)) {
      node.children = flatten(node.children);
      flattened = true;
    }
  }
  return flattened;
}

/** @param {Item} item */
const hasChildNodes = (item) => isNode(item) && Boolean(item.children?.some(isNode));

/**
 * The items with no element inside another. One that held others is followed by its content, or dropped if it has no ref.
 * @param {Item[]} items
 */
function flatten(items) {
  /** @type {Item[]} */
  const flat = [];
  const pending = items.toReversed();
  while (pending.length) {
    const item = /** @type {Item} */ (pending.pop());
    if (!isNode(item) || !hasChildNodes(item)) {
      flat.push(item);
      continue;
    }
    for (const child of item.children?.toReversed() ?? []) pending.push(child);
    item.children = undefined;
    if (item.ref) flat.push(item);
  }
  return flat;
}
