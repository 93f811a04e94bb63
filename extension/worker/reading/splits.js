// Masking knows a secret only whole, so the marks around struck-out text must not cut one in two.
import { hasRole, isNode, nodesIn } from "./tree.js";

/**
 * @param {Item} item
 * @returns {Item[]}
 */
const unstruck = (item) => (isNode(item) && item.role === "deletion" ? (item.children ?? []) : [item]);

/**
 * Take the marks off text in which they would part a secret. The items are edited.
 * @param {Item[]} items
 * @param {(text: string) => string} mask
 */
export function joinSplitSecrets(items, mask) {
  for (const children of [items, ...nodesIn(items).map((node) => node.children ?? [])]) {
    if (!children.some((item) => hasRole(item, "deletion"))) continue;
    const plain = children.flatMap(unstruck);
    const pieces = plain.map((item) => (isNode(item) ? "\n" : item));
    if (mask(pieces.join("")) === pieces.map(mask).join("")) continue;
    children.length = 0;
    for (const item of plain) children.push(item);
  }
}
