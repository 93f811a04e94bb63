// Putting a table's cells in their columns.
import { contentsOf } from "./contents.js";
import { asDeclared, asPlaced } from "./indexed.js";
import { CELLS, TABLES, isBlank, isNode } from "./tree.js";

/** @import { Budget } from "./budget.js" */

/**
 * @typedef {object} Slot one column of one row
 * @property {PageNode} cell
 * @property {"above" | "left"} [from] where the cell comes from, if it only spans into this slot
 *
 * @typedef {object} Row
 * @property {PageNode} node
 * @property {(Slot | undefined)[]} slots undefined where the row has no cell before one that spans into it
 *
 * @typedef {object} Layout
 * @property {Row[]} rows
 * @property {Item[]} others what the table holds besides its rows, such as a caption
 * @property {number} width the columns of its longest row
 */

/** Stands for the cell above. */
export const CONTINUED = "^";

/**
 * @param {PageNode} table
 * @param {Budget} budget
 * @returns {Layout}
 */
export function layOut(table, budget) {
  const { rowNodes, looseCells, others } = splitRows(table);
  const lines = [...asDeclared(rowNodes.map((node) => ({ node, cells: cellsOf(node) }))), ...asPlaced(looseCells)];
  const cells = lines.map((line) => line.cells);
  const grid = placeWithSpans(cells, budget) ?? cells.map((row) => row.map((cell) => ({ cell })));
  // Pages write colspan=100 for "to the end". Columns in which no cell starts are not drawn there.
  const width = grid.reduce((widest, slots) => Math.max(widest, slots.findLastIndex(isStart) + 1), 0);
  const rows = lines.map(({ node }, index) => ({ node, slots: grid[index].slice(0, width) }));
  return { rows, others, width };
}

/** @param {Slot | undefined} slot */
const isStart = (slot) => slot !== undefined && slot.from !== "left";

/**
 * How many empty cells to put after each row, to make the table a rectangle. The header always gets its own.
 * @param {Layout} layout
 * @param {Budget} budget
 */
export function paddingOf({ rows, width }, budget) {
  const padding = rows.map(({ slots }) => width - slots.length);
  const total = padding.reduce((sum, cells) => sum + cells, 0);
  if (!budget.spend("paddingCells", total)) padding.fill(0, 1);
  return padding;
}

/**
 * A row's cells. Content outside any gets one of its own.
 * @param {PageNode} row
 * @returns {PageNode[]}
 */
export function cellsOf(row) {
  /** @type {PageNode[]} */
  const cells = [];
  /** @param {Item} item */
  function collect(item) {
    if (isBlank(item)) return;
    if (isNode(item) && isCell(item)) cells.push(item);
    else if (isNode(item) && item.children?.some(isCell)) item.children.forEach(collect);
    else cells.push({ role: "cell", children: [item] });
  }
  row.children?.forEach(collect);
  return cells;
}

/** @param {Item} item */
const isCell = (item) => isNode(item) && CELLS.has(item.role);

/**
 * A table's rows, its cells that are in none, and the rest of its content. Data grids often keep their rows in a box that scrolls.
 * @param {PageNode} table
 */
function splitRows(table) {
  /** @type {PageNode[]} */
  const rowNodes = [];
  /** @type {PageNode[]} */
  const looseCells = [];
  /** @type {Item[]} */
  const others = [];
  /** @param {Item} item */
  function collect(item) {
    if (isNode(item) && item.role === "row") {
      rowNodes.push(item);
    } else if (isNode(item) && item.at) {
      looseCells.push(item);
    } else if (isNode(item) && !TABLES.has(item.role) && contentsOf(item).row) {
      if (item.ref) others.push({ ...item, children: [] });
      item.children?.forEach(collect);
    } else {
      others.push(item);
    }
  }
  table.children?.forEach(collect);
  return { rowNodes, looseCells, others };
}

/**
 * The columns and rows that a cell covers. ARIA's spans can be any number, and a row span of 0 reaches the end.
 * @param {PageNode} cell
 * @param {number} rowsLeft counting the cell's own
 */
function spanOf({ span = [1, 1] }, rowsLeft) {
  const [columns, rows] = span.map(Math.ceil);
  return { across: Math.max(columns, 1), down: rows > 0 ? Math.min(rows, rowsLeft) : rowsLeft };
}

/**
 * How many slots the cells cover besides their own.
 * @param {PageNode[][]} rows
 */
function spannedSlots(rows) {
  let count = 0;
  for (const [index, cells] of rows.entries()) {
    for (const cell of cells) {
      const { across, down } = spanOf(cell, rows.length - index);
      count += across * down - 1;
    }
  }
  return count;
}

/**
 * @param {PageNode[][]} rows
 * @param {Budget} budget
 * @returns {Row["slots"][] | undefined} undefined if the spans are past the budget
 */
function placeWithSpans(rows, budget) {
  const spanned = spannedSlots(rows);
  if (!budget.spend("spannedCells", spanned)) return undefined;
  /** @type {Row["slots"][]} */
  const grid = rows.map(() => []);
  for (const [index, cells] of rows.entries()) {
    let column = 0;
    for (const cell of cells) {
      while (grid[index][column]) column++;
      const { across, down } = spanOf(cell, rows.length - index);
      /** @type {Slot} */
      const fromLeft = { cell, from: "left" };
      for (let below = 0; below < down; below++) {
        const slots = grid[index + below];
        // A span far to the right makes each row that it reaches as long.
        const gap = Math.max(column - slots.length, 0);
        if (!budget.spend("spannedCells", gap)) return undefined;
        while (slots.length < column) slots.push(undefined);
        slots[column] = below ? { cell, from: "above" } : { cell };
        for (let beside = 1; beside < across; beside++) slots[column + beside] = fromLeft;
      }
    }
  }
  return grid;
}
