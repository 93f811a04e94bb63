// Small helpers over the model's items. Those that recurse need a pruned model, whose depth is limited.

export const CELLS = new Set(["cell", "columnheader", "gridcell", "rowheader"]);
export const TABLES = new Set(["table", "grid", "treegrid"]);

/**
 * @param {Item} item
 * @returns {item is PageNode}
 */
export const isNode = (item) => typeof item !== "string";

/** @param {Item} item */
export const isBlank = (item) => typeof item === "string" && !/[^\s\p{Cc}]/u.test(item);

/**
 * @param {Item | undefined} item
 * @param {string} role
 */
export const hasRole = (item, role) => typeof item === "object" && item.role === role;

/**
 * On one line, with single spaces.
 * @param {string} text
 */
export const squeeze = (text) => text.replace(/[\s\p{Cc}]+/gu, " ").trim();

/**
 * The text without its white space, for telling whether two texts say the same.
 * @param {string} text
 */
export const unspaced = (text) => text.replace(/[\s\p{Cc}]+/gu, "");

/**
 * A notice inside the tree. Pages cannot make one: the role is not one that they can declare.
 * @param {string} text
 * @returns {PageNode}
 */
export const noticeNode = (text) => ({ role: "notice", name: text });

/**
 * Every node at any depth, in document order.
 * @param {Item[]} [items]
 * @returns {Generator<PageNode>}
 */
export function* nodesIn(items = []) {
  const pending = items.filter(isNode).reverse();
  for (let node = pending.pop(); node; node = pending.pop()) {
    yield node;
    for (const child of node.children?.filter(isNode).reverse() ?? []) pending.push(child);
  }
}

/**
 * A copy of some items, with others in the place of a node.
 * @param {Item[]} items
 * @param {(node: PageNode) => boolean} isReplaced
 * @param {(node: PageNode) => Item[]} replacementOf
 * @returns {Item[]}
 */
export function spliced(items, isReplaced, replacementOf) {
  return items.flatMap((item) => {
    if (!isNode(item)) return item;
    if (isReplaced(item)) return replacementOf(item);
    return item.children ? { ...item, children: spliced(item.children, isReplaced, replacementOf) } : item;
  });
}

/**
 * The text that people see, with the model's breaks still in it.
 * @param {Item[]} [items]
 * @returns {string}
 */
export function rawText(items = []) {
  let text = "";
  for (const item of items) text += isNode(item) ? rawText(item.children) : item;
  return text;
}

/**
 * The same, with marks around what is struck out.
 * @param {Item[]} [items]
 * @returns {string}
 */
export function markedText(items = []) {
  const textOf = (/** @type {PageNode} */ { role, children }) =>
    role === "deletion" ? `~~${rawText(children)}~~` : markedText(children);
  return items.map((item) => (isNode(item) ? textOf(item) : item)).join("");
}

/**
 * The model's text as lines, with the spaces and blank lines that the page preserves.
 * @param {string} raw
 */
export function multiline(raw) {
  const blocks = raw.split("\n").filter((block) => /[^ ]/.test(block));
  // A line break that ends a block adds no line.
  const trimmed = blocks.map((block) => block.trim().replace(/\cB$/, ""));
  return trimmed
    .join("\n")
    .replace(/ {2,}/g, " ")
    .replace(/ ?[\n\cB] ?/g, "\n")
    .replace(/ $/, "")
    .replaceAll("\u0001", " ");
}

/**
 * The other way: lines as the model's text, with their spaces and breaks kept.
 * @param {string} lines
 */
export const preserved = (lines) => lines.replaceAll(" ", "\u0001").replaceAll("\n", "\u0002");

/**
 * What a node says to someone who cannot act on it.
 * @param {PageNode} node
 * @returns {string}
 */
export function spoken({ role, name = "", attrs = {}, children }) {
  if (attrs.secret) return "<hidden>";
  if (/checkbox|radio|switch/.test(role)) {
    const tick = attrs.checked === "mixed" ? "[-]" : "[x]";
    const box = attrs.checked ? tick : "[ ]";
    return name ? `${box} ${name}` : box;
  }
  if (attrs.value !== undefined) return String(attrs.value);
  if (/textbox|searchbox|spinbutton/.test(role)) return "";
  if (role === "deletion") return `~~${spokenContent(children)}~~`;
  if (children?.length) return spokenContent(children);
  return String(attrs.text ?? (name || (role === "image" && attrs.hint) || ""));
}

/**
 * What some content says, with the values of its fields.
 * @param {Item[]} [items]
 */
export function spokenContent(items = []) {
  let text = "";
  for (const item of items) text += isNode(item) ? spoken(item) : item;
  return text;
}
