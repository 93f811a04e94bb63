// Small helpers over the model's items.

/**
 * @param {Item} item
 * @returns {item is PageNode}
 */
export const isNode = (item) => typeof item !== "string";
/** @param {Item} item */
export const isBlank = (item) => typeof item === "string" && !/[^\s\p{Cc}]/u.test(item);
/**
 * On one line, with single spaces.
 * @param {string} text
 */
export const squeeze = (text) => text.replace(/[\s\p{Cc}]+/gu, " ").trim();

export const CELLS = new Set(["cell", "columnheader", "gridcell", "rowheader"]);
export const TABLES = new Set(["table", "grid", "treegrid"]);

/**
 * Every node, in order.
 * @param {Item[]} [items]
 * @returns {Generator<PageNode>}
 */
export function* nodesIn(items = []) {
  for (const item of items) {
    if (!isNode(item)) continue;
    yield item;
    if (item.children) yield* nodesIn(item.children);
  }
}

/**
 * @param {Item[]} [items]
 * @returns {boolean}
 */
export const hasControl = (items = []) =>
  items.some((item) => isNode(item) && (item.control || item.role === "iframe" || hasControl(item.children)));

/**
 * The text that people see, with the model's breaks still in it.
 * @param {Item[]} [items]
 * @returns {string}
 */
export const rawText = (items = []) => items.map((item) => (isNode(item) ? rawText(item.children) : item)).join("");

/**
 * The model's text as lines, with the spaces and blank lines that the page preserves.
 * @param {string} raw
 */
export function toLines(raw) {
  const blocks = raw.split("\n").filter((block) => /[^ ]/.test(block));
  const lines = blocks.flatMap((block) => block.trim().replace(/\cB$/, "").split("\u0002"));
  return lines.map((line) => line.replace(/ +/g, " ").replace(/^ | $/g, "").replaceAll("\u0001", " "));
}

/**
 * What a node says to someone who cannot act on it.
 * @param {PageNode} node
 * @returns {string}
 */
export function spoken({ role, name = "", attrs = {}, children }) {
  if (attrs.secret) return "<hidden>";
  if (/checkbox|radio|switch/.test(role)) return `[${attrs.checked ? "x" : " "}]${name && ` ${name}`}`;
  if (attrs.value !== undefined || /textbox|searchbox|spinbutton/.test(role)) return String(attrs.value ?? "");
  if (children?.length) return children.map((item) => (isNode(item) ? spoken(item) : item)).join("");
  return String(attrs.text ?? name);
}

/**
 * A table's rows, each with its cells in their columns. A cell that spans recurs, marked.
 * @param {PageNode} table
 */
export function layOut(table) {
  /** @typedef {{cell: PageNode, from?: "above" | "left"}} Slot */
  /** @type {{row: PageNode, slots: Slot[]}[]} */
  const rows = [];
  /** @type {Item[]} */
  const others = [];
  /** @param {Item} item */
  const gather = (item) => {
    if (isNode(item) && item.role === "row") rows.push({ row: item, slots: [] });
    else if (isNode(item) && !TABLES.has(item.role) && nodesIn(item.children).some((inner) => inner.role === "row")) {
      if (item.ref) others.push({ ...item, children: [] });
      item.children?.forEach(gather);
    } else others.push(item);
  };
  table.children?.forEach(gather);
  for (const [index, { row, slots }] of rows.entries()) {
    let column = 0;
    for (const cell of cellsOf(row)) {
      const [across, down] = cell.span ?? [1, 1];
      while (slots[column]) column++;
      // A row span of 0 reaches the end.
      for (let below = 0; index + below < rows.length && (below < down || down <= 0); below++) {
        for (let beside = 0; beside < across; beside++) {
          rows[index + below].slots[column + beside] = { cell, from: beside ? "left" : below ? "above" : undefined };
        }
      }
    }
  }
  return { rows, others };
}

/**
 * A row's cells. Content outside any gets one of its own.
 * @param {PageNode} row
 * @returns {PageNode[]}
 */
export function cellsOf({ children = [] }) {
  return children.flatMap((item) => {
    if (isBlank(item)) return [];
    if (isNode(item) && CELLS.has(item.role)) return item;
    return isNode(item) && item.children?.some((inner) => isNode(inner) && CELLS.has(inner.role))
      ? cellsOf(item)
      : { role: "cell", children: [item] };
  });
}
