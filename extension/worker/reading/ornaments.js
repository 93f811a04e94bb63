// Icons that say nothing new: one that repeats its neighbour, or one beside the content of every cell in its column.
import { Budget } from "./budget.js";
import { layOut } from "./table.js";
import { TABLES, isBlank, isNode } from "./tree.js";

/** @param {PageNode} icon */
const wordsOf = ({ name, attrs }) => `${name} ${attrs?.hint}`;

/**
 * A cell's text and elements, out of any lists around them.
 * @param {PageNode} node
 * @returns {Item[]}
 */
function leavesOf({ children = [] }) {
  return children.flatMap((item) => (isWrapper(item) ? leavesOf(item) : item)).filter((item) => !isBlank(item));
}

/**
 * @param {Item} item
 * @returns {item is PageNode & {children: Item[]}}
 */
const isWrapper = (item) => isNode(item) && Boolean(item.children?.length) && !TABLES.has(item.role);

/**
 * @param {Item} item
 * @returns {item is PageNode & {icon: string}}
 */
const isIcon = (item) => isNode(item) && item.icon !== undefined;

/**
 * A column of nothing but ticks, or of red signs beside every name, still tells a state.
 * @param {PageNode[]} cells of one column
 * @returns {PageNode[]}
 */
function ornamentsOf(cells) {
  const filled = cells.map(leavesOf).filter((leaves) => leaves.length);
  if (filled.length < 2 || filled.some((leaves) => leaves.every(isIcon))) return [];
  const icons = filled.map((leaves) => leaves.filter(isIcon));
  const everywhere = icons.map((inCell) => new Set(inCell.map(wordsOf))).reduce((all, each) => all.intersection(each));
  return icons.flat().filter((icon) => icon.icon === "plain" && everywhere.has(wordsOf(icon)));
}

/**
 * In place, since a table's layout holds copies of some cells.
 * @param {PageNode} node
 * @param {Set<Item>} dropped
 */
function dropFrom({ children = [] }, dropped) {
  for (const [index, item] of children.entries()) {
    if (dropped.has(item)) children[index] = " ";
    else if (isWrapper(item)) dropFrom(item, dropped);
  }
}

/** @param {PageNode} table */
export function dropOrnaments(table) {
  const { rows } = layOut(table, new Budget());
  const cells = rows.flatMap(({ slots }) =>
    slots.flatMap((slot, column) => (slot && !slot.from ? { cell: slot.cell, column } : [])),
  );
  const data = cells.filter(({ cell }) => cell.role !== "columnheader" && (cell.span?.[0] ?? 1) === 1);
  for (const inColumn of Map.groupBy(data, ({ column }) => column).values()) {
    const dropped = new Set(ornamentsOf(inColumn.map(({ cell }) => cell)));
    if (dropped.size) inColumn.forEach(({ cell }) => dropFrom(cell, dropped));
  }
}

/**
 * Icons alike that follow each other, as the stars of a rating do, become one with their number.
 * @param {Item[]} items
 * @returns {Item[]}
 */
export function countRepeats(items) {
  /** @type {Item[]} */
  const kept = [];
  /** @type {{first: PageNode, words: string, hint: unknown, count: number, end: number} | undefined} */
  let run;
  for (const item of items) {
    if (run && isIcon(item) && wordsOf(item) === run.words) {
      run.count++;
      run.first.attrs = { hint: `${run.hint} ×${run.count}` };
      kept.length = run.end;
      continue;
    }
    kept.push(item);
    if (isBlank(item)) continue;
    const startsRun = isIcon(item) && !item.name;
    run = startsRun
      ? { first: item, words: wordsOf(item), hint: item.attrs?.hint, count: 1, end: kept.length }
      : undefined;
  }
  return kept;
}
