// A table as the lines of mode=csv.
import { ToolError } from "../errors.js";
import { cut, label, notice, quote } from "../text/syntax.js";
import { Budget } from "./budget.js";
import { field, holdsIcon, losesIcon } from "./fields.js";
import { CONTINUED, layOut, paddingOf } from "./table.js";
import { TABLES, isBlank, isNode, nodesIn } from "./tree.js";

/** @import { Line } from "./flow.js" */
/** @import { Slot } from "./table.js" */

const TABLES_LISTED = 20;
const COLUMNS_LISTED = 5;
/** More than a label shows. */
const HEADER_CHARS = 100;

/**
 * @param {Item[]} items holding one table
 * @param {Budget} [budget] to learn afterwards which limits were hit
 * @returns {Line[]}
 */
export function renderCsv(items, budget = new Budget()) {
  const layout = layOut(dataTable(items), budget);
  const padding = paddingOf(layout, budget);
  const fieldOf = rememberingFields();

  /** @param {Slot | undefined} slot */
  function fieldAt(slot) {
    if (!slot || slot.from === "left") return "";
    const text = fieldOf(slot.cell);
    if (slot.from === "above" && !budget.spend("repeatedChars", text.length)) return CONTINUED;
    return text;
  }

  return layout.rows.flatMap(({ slots }, index) => {
    if (!isWritten({ slots })) return [];
    const text = slots.map(fieldAt).join(",") + ",".repeat(padding[index]);
    return { text, plain: "", nodes: [], parent: null };
  });
}

/**
 * A virtual table keeps the room of its undrawn rows with one blank cell across all columns.
 * @param {(Slot | undefined)[]} slots
 */
function isSpacer([first, ...rest]) {
  const isOneWideCell = rest.length > 0 && rest.every((slot) => slot?.cell === first?.cell);
  return isOneWideCell && (first?.cell.children ?? []).every(isBlank);
}

/**
 * A grid keeps a row for groups of columns even when it has none. A spreadsheet would take that for the names.
 * @param {(Slot | undefined)[]} slots
 */
function isBlankHeader(slots) {
  const cells = slots.flatMap((slot) => (slot && !slot.cell.isMissing ? slot.cell : []));
  return (
    cells.length > 0 && cells.every(({ role, children = [] }) => role === "columnheader" && children.every(isBlank))
  );
}

/** @param {{slots: (Slot | undefined)[]}} row */
const isWritten = ({ slots }) => slots.length > 0 && !isSpacer(slots) && !isBlankHeader(slots);

/** `field`, worked out once for a cell however many slots it spans. */
function rememberingFields() {
  /** @type {Map<PageNode, string>} */
  const fields = new Map();
  return (/** @type {PageNode} */ cell) => {
    const text = fields.get(cell) ?? field(cell);
    fields.set(cell, text);
    return text;
  };
}

/** @param {Item[]} items */
export function dataTable(items) {
  const tables = outermostTables(items);
  if (tables.length === 1) return tables[0];
  const inMain = onlyTableInMain(items);
  if (inMain) return inMain;
  if (tables.length === 0) {
    throw new ToolError("no_table", "There is no table or grid here. Use mode=text, or another target.");
  }
  const listed = tables.slice(0, TABLES_LISTED).map((table) => {
    const name = table.name ?? startOfHeader(table);
    return `[ref_${table.ref} ${label({ role: table.role, name })}]`;
  });
  throw new ToolError(
    "ambiguous_target",
    `There are ${tables.length} tables. Give one as target:\n${listed.join("\n")}`,
  );
}

/**
 * Sidebars and footers have tables of their own. One in a dialog may well be the one that is meant.
 * @param {Item[]} items
 */
function onlyTableInMain(items) {
  const nodes = [...nodesIn(items)];
  const inMain = new Set(outermostTables(nodes.filter(({ role }) => role === "main")));
  const isCovered = nodes.some(({ role, front }) => front || role.endsWith("dialog") || role === "notice");
  return inMain.size === 1 && !isCovered ? [...inMain][0] : undefined;
}

/**
 * Says so if `dataTable` chose among several.
 * @param {Item[]} items
 */
export function choiceNotices(items) {
  const others = outermostTables(items).length - 1;
  return others > 0 ? [notice(`this is the one table in main, leaving out ${others} outside it`)] : [];
}

/**
 * Names the columns whose icons or colours the fields leave out.
 * @param {Item | undefined} table
 */
export function iconNotices(table) {
  if (!table || !isNode(table) || !holdsIcon(table)) return [];
  const rows = layOut(table, new Budget()).rows.filter(isWritten);
  const lossy = rows.flatMap(({ slots }) =>
    slots.flatMap((slot, column) => (slot && !slot.from && losesIcon(slot.cell) ? column : [])),
  );
  const names = [...new Set(lossy)]
    .sort((a, b) => a - b)
    .map((column) => {
      const header = rows[0].slots[column]?.cell;
      const words = header?.role === "columnheader" ? field(header) : "";
      return words ? quote(cut(words, HEADER_CHARS)) : `column ${column + 1}`;
    });
  if (!names.length) return [];
  const listed = names.slice(0, COLUMNS_LISTED).join(", ") + (names.length > COLUMNS_LISTED ? ", …" : "");
  return [notice(`left out icons or colours that may tell a state, in ${listed}. mode=tree shows them`)];
}

/** @param {Item[]} items */
function outermostTables(items) {
  /** @type {PageNode[]} */
  const tables = [];
  /** @param {Item} item */
  function collect(item) {
    if (!isNode(item)) return;
    if (TABLES.has(item.role)) tables.push(item);
    else item.children?.forEach(collect);
  }
  items.forEach(collect);
  return tables;
}

/**
 * Enough of a table's first row to know it by.
 * @param {PageNode} table
 */
function startOfHeader(table) {
  const [header] = layOut(table, new Budget()).rows;
  const fieldOf = rememberingFields();
  const slots = header?.slots.slice(0, HEADER_CHARS) ?? [];
  return slots.map((slot) => (slot ? cut(fieldOf(slot.cell), HEADER_CHARS) : "")).join(", ");
}
