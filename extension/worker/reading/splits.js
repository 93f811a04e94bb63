// Secrets that elements cut into pieces, as when a page turns the "@name" in one into a link.
// Masking a string knows a secret only whole, so this looks for them in the text of the whole model.
import { CELLS, isNode, rawText, squeeze } from "./tree.js";

/** @import { Extent, Secrets } from "../text/secrets.js" */

/**
 * @typedef {{items: Item[], next: number, node?: PageNode, outer?: Level}} Level some items, and the nodes around them
 * @typedef {{text: string, start: number, level: Level, index: number}} Piece a string, and its place in the whole text
 */

/**
 * A link whose content is just its name comes from the page without that content.
 * @param {PageNode} node
 */
const contentOf = ({ role, name, children }) => children ?? (role === "link" && name ? [name] : []);

/**
 * A loop, not recursion: until they are pruned, frames within frames can nest deeper than the call stack.
 * @param {Item[]} items
 */
function flatten(items) {
  /** @type {Piece[]} */
  const pieces = [];
  let whole = "";
  /** @type {Level | undefined} */
  let level = { items, next: 0 };
  while (level) {
    const index = level.next;
    /** @type {Item | undefined} */
    const item = level.items[index];
    level.next++;
    if (item === undefined) {
      level = level.outer;
    } else if (isNode(item)) {
      if (CELLS.has(item.role)) whole += "\n";
      level = { items: contentOf(item), next: 0, node: item, outer: level };
    } else {
      pieces.push({ text: item, start: whole.length, level, index });
      whole += item;
    }
  }
  return { pieces, whole };
}

/**
 * The controls and headings around a part of a secret that repeat it in their names. One that holds all of the secret
 * has had its name masked already.
 * @param {Level} innermost
 * @param {string} part
 * @param {string} blot
 */
function* namedBy(innermost, part, blot) {
  for (let level = innermost; level.node && level.outer; level = level.outer) {
    const { control, role, name = "" } = level.node;
    if ((control || role === "heading") && name.includes(part) && !name.includes(blot)) yield level;
  }
}

/**
 * @param {Piece} piece
 * @param {Extent[]} extents that overlap it, in order
 * @returns {Level[]} those whose nodes need a new name
 */
function maskPiece({ text, start, level, index }, extents) {
  const misnamed = [];
  let masked = "";
  let copied = 0;
  for (const extent of extents) {
    const from = Math.max(extent.start - start, 0);
    const part = text.slice(from, extent.end - start);
    masked += text.slice(copied, from) + extent.blot;
    copied = from + part.length;
    if (part.trim()) misnamed.push(...namedBy(level, part.trim(), extent.blot));
  }
  level.items[index] = masked + text.slice(copied);
  return misnamed;
}

/**
 * Mask each piece of such a secret where it stands. The items are edited.
 * @param {Item[]} items
 * @param {Secrets} secrets
 */
export function maskSplitSecrets(items, secrets) {
  if (secrets.isEmpty) return;
  const { pieces, whole } = flatten(items);
  /** @type {Map<Piece, Extent[]>} */
  const overlaps = new Map();
  let first = 0;
  for (const extent of secrets.extentsIn(whole)) {
    while (pieces[first + 1]?.start <= extent.start) first++;
    for (let index = first; pieces[index]?.start < extent.end; index++) {
      const piece = pieces[index];
      if (!overlaps.has(piece)) overlaps.set(piece, []);
      overlaps.get(piece)?.push(extent);
    }
  }
  const misnamed = [...overlaps].flatMap(([piece, extents]) => maskPiece(piece, extents));
  for (const { node, items: content } of new Set(misnamed)) {
    if (node) node.name = squeeze(rawText(content));
  }
}
