// Rows and cells that declare their places. A grid with pinned columns draws each row in several pieces, in any order.
import { spoken, unspaced } from "./tree.js";

/** @typedef {{node: PageNode, cells: PageNode[]}} Line a row with its cells */

const MAX_FILLED_CELLS = 2_000_000;

/** @param {PageNode} cell */
const wordsOf = (cell) => unspaced(spoken(cell));

/**
 * The cells of a row's pieces together and each once, or undefined if two disagree, which shows that their indices mean nothing.
 * @param {Line[]} lines
 */
function joinedCells(lines) {
  /** @type {Map<number | undefined, PageNode>} */
  const byIndex = new Map();
  for (const cell of lines.flatMap((line) => line.cells)) {
    const twin = byIndex.get(cell.index);
    if (!cell.index || (twin && wordsOf(twin) && wordsOf(cell) && wordsOf(twin) !== wordsOf(cell))) return undefined;
    if (!twin || !wordsOf(twin)) byIndex.set(cell.index, cell);
  }
  return [...byIndex.values()];
}

/**
 * @param {Line[]} lines
 * @returns {Line[]}
 */
function inRowOrder(lines) {
  const groups = [...Map.groupBy(lines, (line) => line.node.index ?? line).values()];
  const joined = groups.flatMap((group) => {
    const cells = joinedCells(group);
    return cells ? { node: group.find((line) => line.node.ref)?.node ?? group[0].node, cells } : group;
  });
  // A row without an index stays after the one that it follows.
  let place = 0;
  const placed = joined.map((line) => {
    place = line.node.index ?? place;
    return { line, place };
  });
  return placed.sort((a, b) => a.place - b.place).map(({ line }) => line);
}

/**
 * With an empty cell wherever a row lacks a column that another has.
 * @param {Line[]} lines
 * @returns {Line[]}
 */
function inColumnOrder(lines) {
  const indexOf = (/** @type {PageNode} */ cell) => cell.index ?? 0;
  const isIndexed = (/** @type {Line} */ { cells }) =>
    cells.every(indexOf) && new Set(cells.map(indexOf)).size === cells.length;
  if (!lines.every(isIndexed)) return lines;
  const sorted = lines.map(({ node, cells }) => ({ node, cells: cells.toSorted((a, b) => indexOf(a) - indexOf(b)) }));
  const all = lines.flatMap((line) => line.cells);
  const columns = [...new Set(all.map(indexOf))].sort((a, b) => a - b);
  if (all.some((cell) => cell.span && cell.span[1] !== 1) || columns.length * lines.length > MAX_FILLED_CELLS) {
    return sorted;
  }
  return sorted.map(({ node, cells }) => {
    const byIndex = new Map(cells.map((cell) => [indexOf(cell), cell]));
    let coveredTo = 0;
    const filled = columns.flatMap((index, at) => {
      const cell = byIndex.get(index);
      if (!cell) return index < coveredTo || !cells.length ? [] : { role: "cell", children: [], isMissing: true };
      coveredTo = index + (cell.span?.[0] ?? 1);
      if (!cell.span) return cell;
      // Some of the columns that it spans may not be drawn.
      const drawn = columns.slice(at, at + cell.span[0]).filter((other) => other < coveredTo).length;
      return { ...cell, span: /** @type {[number, number]} */ ([drawn, 1]) };
    });
    return { node, cells: filled };
  });
}

/** @param {Line[]} lines */
export const asDeclared = (lines) => (lines.some(({ node }) => node.index) ? inColumnOrder(inRowOrder(lines)) : lines);

/**
 * Cells that are in no row: those at one height make a row, and those at one distance from the side a column.
 * @param {PageNode[]} cells
 * @returns {Line[]}
 */
export function asPlaced(cells) {
  const least = cells.reduce((left, { at }) => Math.min(left, at?.left ?? 0), 0);
  const rows = [...Map.groupBy(cells, ({ at }) => at?.top ?? 0)].sort(([above], [below]) => above - below);
  const lines = rows.map(([, children]) => ({
    node: { role: "row", children },
    cells: children.map((cell) => ({ ...cell, index: (cell.at?.left ?? 0) - least + 1 })),
  }));
  return inColumnOrder(lines);
}
