// Grids and lists that draw only a part of what they hold, which must never pass for all of it.
import { Budget } from "./budget.js";
import { layOut } from "./table.js";
import { TABLES, isNode } from "./tree.js";

/**
 * @typedef {{drawn: number, total: number}} Count the total is -1 if the page does not know it
 *
 * @typedef {object} Extent
 * @property {PageNode} [node] the grid, or the nearest element with a ref around the list
 * @property {"row" | "item"} noun
 * @property {number} [list] which list element holds its items
 * @property {Count} [lines] its rows or items, without a header
 * @property {number} [headers] how many header rows are drawn and counted
 * @property {boolean} [isRough] the page does not tell whether its row numbers count those headers
 * @property {Count} [columns]
 * @property {number} [holed] how many of its rows lack a cell that others have
 * @property {number[]} [indices] of the lines that are drawn, from 1
 * @property {number} [share] of its length that is drawn, if it declares no count
 */

/** @param {number} number */
const spelled = (number) => number.toLocaleString("en");
/** @param {Count} [count] */
export const isShort = (count) => count !== undefined && (count.total < 0 || count.drawn < count.total);
/** @param {Extent} extent */
export const isPartial = ({ lines, columns, share }) => isShort(lines) || isShort(columns) || share !== undefined;

/**
 * @param {PageNode} node
 * @returns {Extent}
 */
function ofGrid(node) {
  const { rows, width } = layOut(node, new Budget());
  const isHeader = (/** @type {(typeof rows)[number]} */ { slots }) =>
    slots.some((slot) => slot?.cell.role === "columnheader");
  const body = rows.filter((row) => !isHeader(row));
  // Some grids leave their header out of the count, and start it at the first row of data.
  const headers = body[0]?.node.index === 1 ? 0 : rows.length - body.length;
  const { rows: total, columns } = node.size ?? {};
  return {
    node,
    noun: "row",
    lines: total ? { drawn: body.length, total: total < 0 ? total : total - headers } : undefined,
    headers,
    isRough: headers > 0 && !rows[0].node.index,
    columns: columns && rows.length ? { drawn: width, total: columns } : undefined,
    holed: body.filter(({ slots }) => slots.some((slot) => slot?.cell.isMissing)).length,
    indices: body.flatMap(({ node: { index } }) => (index ? index - headers : [])),
  };
}

/**
 * @param {PageNode[]} entries that declare how many they are
 * @param {PageNode | undefined} node
 * @returns {Extent}
 */
function ofList(entries, node) {
  const lines = { drawn: entries.length, total: entries.at(-1)?.siblings ?? 0 };
  return { node, noun: "item", list: entries[0].list, lines, indices: entries.flatMap(({ index }) => index ?? []) };
}

/**
 * A list has no node of its own, so the entries of neighbours are told apart by what they declare.
 * @param {PageNode[]} entries
 */
function splitIntoLists(entries) {
  /** @type {PageNode[][]} */
  const lists = [];
  const indices = new Set();
  for (const [place, entry] of entries.entries()) {
    const previous = entries[place - 1];
    // A feed declares more as it grows, and a virtual list may draw its entries in any order.
    const isInSameElement = entry.list === previous?.list;
    const follows = entry.index === undefined ? isInSameElement : entry.index - 1 === previous?.index;
    const fits = isInSameElement && entry.siblings === previous?.siblings && !indices.has(entry.index);
    if (!previous || !(follows || fits)) {
      lists.push([]);
      indices.clear();
    }
    lists[lists.length - 1].push(entry);
    indices.add(entry.index);
  }
  return lists;
}

/**
 * Every grid and list that declares its size, and every box that seems to be a virtual list.
 * @param {Item[]} items
 * @param {PageNode} [around]
 * @returns {Extent[]}
 */
export function extentsOf(items, around) {
  const nodes = items.filter(isNode);
  // The branches of a tree each count their own.
  const entries = nodes.filter((node) => node.siblings && node.role !== "treeitem");
  const extents = splitIntoLists(entries).map((list) => ofList(list, around));
  for (const node of nodes) {
    const inner = node.children ? extentsOf(node.children, node.ref ? node : around) : [];
    if (TABLES.has(node.role) && node.size) extents.push(ofGrid(node), ...inner.filter(({ share }) => !share));
    else if (node.shareDrawn && !inner.some(isPartial)) extents.push({ node, noun: "item", share: node.shareDrawn });
    else extents.push(...inner);
  }
  return extents;
}

/**
 * @param {Count} count
 * @param {string} noun
 */
export const someOf = ({ drawn, total }, noun) =>
  `${spelled(drawn)} of ${total < 0 ? "an unknown number of" : spelled(total)} ${noun}s`;

/** @param {Extent} extent */
export const nameOf = ({ node }) => (node ? `${node.role} ref_${node.ref}` : "a list on this page");

/**
 * Which part a grid or list draws, as a clause.
 * @param {Extent} extent
 */
export function describePart(extent) {
  const { noun, lines, columns, indices = [], share, isRough } = extent;
  if (share) return `${nameOf(extent)} draws only about ${Math.max(Math.round(share * 100), 1)}% of its content`;
  const [first] = indices;
  const last = indices.at(-1) ?? 0;
  const range = last - first + 1 === lines?.drawn && first > 0 ? ` (${spelled(first)} to ${spelled(last)})` : "";
  const doubt = isRough ? ", give or take its header" : "";
  const parts = [
    lines && isShort(lines) && someOf(lines, noun) + range + doubt,
    columns && isShort(columns) && someOf(columns, "column"),
  ];
  return `${nameOf(extent)} draws only ${parts.filter(Boolean).join(" and ")}`;
}
