// CSV leaves out the pager that would show a table to be one page of several, so a notice names it.
import { cut, element, notice } from "../text/syntax.js";
import { CELLS, TABLES, isNode, nodesIn, rawText, squeeze } from "./tree.js";

/** @import { Style } from "../text/syntax.js" */

/** In elements before and after a table. */
const REACH = 12;
const PAGE_TURN = /^\W*(go to )?((next|previous)( page)?|(page )?(?<number>\d+))\W*$/i;
/** Of a long pager, from each end. */
const TURNS_SHOWN = 2;
const NAME_CHARS = 30;

/** @param {PageNode} node */
const wordsOf = (node) => cut(node.name ?? squeeze(rawText(node.children)), NAME_CHARS);

/** @param {PageNode} node */
const turnsPage = (node) =>
  /^(link|button)$/.test(node.role) && !node.attrs?.disabled && !node.attrs?.current && PAGE_TURN.test(wordsOf(node));

/**
 * Any pager offers one of the first two pages, or the next. Other numbers alone may be years or counts.
 * @param {PageNode} turn
 */
const isTelling = (turn) => /^[12]?$/.test(PAGE_TURN.exec(wordsOf(turn))?.groups?.number ?? "");

/** @param {string} role */
const isBoundary = (role) => role === "heading" || TABLES.has(role) || CELLS.has(role);

/**
 * What lies beyond a heading or a table is of another section, though a pager may have a heading of its own.
 * @param {PageNode[]} nodes going away from a table
 */
function turnsIn(nodes) {
  const end = nodes.findIndex(({ role }, index) => isBoundary(role) && nodes[index - 1]?.role !== "navigation");
  return (end < 0 ? nodes : nodes.slice(0, end)).filter(turnsPage);
}

/**
 * @param {Item[]} page
 * @param {PageNode} table
 */
function turnsAround(page, table) {
  const nodes = [...nodesIn(page)];
  const start = nodes.findIndex(({ ref }) => ref === table.ref);
  const end = start + [...nodesIn([table])].length;
  const after = turnsIn(nodes.slice(end, end + REACH));
  const before = turnsIn(nodes.slice(Math.max(start - REACH, 0), start).reverse()).reverse();
  return [after, before].find((turns) => turns.some(isTelling)) ?? [];
}

/**
 * @param {Item[]} page
 * @param {Item | undefined} table
 * @param {Style} style
 */
export function pagerNotices(page, table, style) {
  const turns = table && isNode(table) ? turnsAround(page, table) : [];
  if (!turns.length) return [];
  const listed = turns.map((turn) => element({ ...turn, name: wordsOf(turn) }, style));
  if (listed.length > 2 * TURNS_SHOWN) listed.splice(TURNS_SHOWN, listed.length - 2 * TURNS_SHOWN, "…");
  return [notice(`there seems to be a pager, so other pages may hold more rows: ${listed.join(" ")}`)];
}
