// What a node holds at any depth. Each answer is kept, so that asking at every level of a deep page is not quadratic.
import { isNode, unspaced } from "./tree.js";

/**
 * @typedef {object} Contents
 * @property {number} controls
 * @property {string} controlName of the first control, without white space
 * @property {boolean} interactive it holds a control, or a frame that may
 * @property {boolean} choices it holds a group, menu or list box
 * @property {boolean} heading
 * @property {boolean} icon it holds one that may only decorate
 * @property {boolean} row it holds one, or a cell that is in none
 */

const CHOICES = new Set(["group", "menu", "listbox"]);

/** @type {WeakMap<PageNode, Contents>} */
const known = new WeakMap();
/** @type {Contents} */
const NOTHING = {
  controls: 0,
  controlName: "",
  interactive: false,
  choices: false,
  heading: false,
  icon: false,
  row: false,
};

/**
 * Ask only once the node's descendants are pruned: a later change to them is not seen.
 * @param {PageNode} node
 * @returns {Contents}
 */
export function contentsOf(node) {
  if (!node.children?.some(isNode)) return NOTHING;
  let contents = known.get(node);
  if (!contents) {
    contents = sumUp(node.children.filter(isNode));
    known.set(node, contents);
  }
  return contents;
}

/**
 * For a node whose children have been replaced.
 * @param {PageNode} node
 */
export function forgetContents(node) {
  known.delete(node);
}

/** @param {PageNode[]} children */
function sumUp(children) {
  const sum = { ...NOTHING };
  for (const child of children) {
    const inner = contentsOf(child);
    if (sum.controls === 0) sum.controlName = child.control ? unspaced(child.name ?? "") : inner.controlName;
    sum.controls += inner.controls + (child.control ? 1 : 0);
    sum.interactive ||= inner.interactive || Boolean(child.control) || child.role === "iframe";
    sum.choices ||= inner.choices || CHOICES.has(child.role);
    sum.heading ||= inner.heading || child.role === "heading";
    sum.icon ||= inner.icon || child.icon === "plain";
    sum.row ||= inner.row || child.role === "row" || Boolean(child.at);
  }
  return sum;
}
