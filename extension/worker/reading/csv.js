// A table as the lines of mode=csv.
import { ToolError } from "../errors.js";
import { cut, defuse, defuseHeaders, label, notice } from "../text/syntax.js";
import { Budget } from "./budget.js";
import { CONTINUED, layOut, paddingOf } from "./table.js";
import {
  TABLES,
  hasRole,
  isBlank,
  isNode,
  multiline,
  nodesIn,
  rawText,
  spoken,
  spokenContent,
  unspaced,
} from "./tree.js";

/** @import { Line } from "./flow.js" */
/** @import { Slot } from "./table.js" */

const TABLES_LISTED = 20;
/** More than a label shows. */
const HEADER_CHARS = 100;

/** A spreadsheet runs a cell that starts so, unless it is a signed amount or the dashes that stand for none. */
const FORMULA_START = /^[=+\-@＝＋－＠]/;
const SIGNED_AMOUNT = /^[-+] ?[$€£¥]?[.,]*\d[\d., ]*(e[-+]?\d+)? ?[%$€£¥]?$/i;
/** Spaces that the page preserves, as in a line of code. */
const INDENT = /^\s*\cA/;
const DASHES = /^-+$/;
/** What some reader of CSV takes for the end of a field or row, such as a tab or a carriage return, but for "\n". */
const SEPARATORS = /[^\P{Cc}\n]|[\u2028\u2029]/gu;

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
    if (slots.length === 0 || isSpacer(slots) || isBlankHeader(slots)) return [];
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

/**
 * A header's buttons sort and filter, and are no part of its name unless it has no other.
 * @param {PageNode} cell
 */
function withoutTools({ role, children = [] }) {
  const rest = role === "columnheader" ? children.filter((item) => !hasRole(item, "button")) : children;
  return rest.every(isBlank) ? children : rest;
}

/**
 * "Select order 1042" is said to screen readers, and a row's "Edit" shows only under the pointer. Neither is data.
 * @param {Item} item
 * @returns {Item}
 */
function asDrawn(item) {
  if (!isNode(item)) return item;
  // An amount must stay a number, whatever colour is behind it.
  if (item.isUnseen || (item.isBadge && !item.control)) return "";
  const name = item.hasNoLabel ? undefined : (item.drawn ?? item.name);
  return { ...item, name, children: item.children?.map(asDrawn) };
}

/**
 * Beside text, an icon's words are set apart from the data, and a button that shows no words is only a tool.
 * @param {Item} item
 * @returns {Item}
 */
function besideText(item) {
  if (!isNode(item)) return item;
  if (item.isWordless) return " ";
  if (item.icon) return ` [${spoken(item)}] `;
  return { ...item, children: item.children?.map(besideText) };
}

/**
 * What a cell says. That is the name of its icon or button, if it has nothing else.
 * @param {PageNode} cell
 */
function contentOf(cell) {
  const drawn = withoutTools(cell).map(asDrawn);
  const pictures = [...nodesIn(drawn)].filter(({ icon, isWordless }) => icon || isWordless);
  const plain = spokenContent(drawn);
  if (!pictures.length) return plain;
  const isOnlyPictures = unspaced(plain) === unspaced(spokenContent(pictures));
  const hasOneMeaning = pictures.length === 1 || !pictures.some(({ icon }) => icon);
  return isOnlyPictures && hasOneMeaning ? plain : spokenContent(drawn.map(besideText));
}

/** @param {PageNode} cell */
function field(cell) {
  const lines = multiline(contentOf(cell));
  const words = lines.replace(SEPARATORS, " ").replaceAll("\u00a0", " ").trim();
  const indent = words && INDENT.test(rawText(cell.children)) ? /^ */.exec(lines)?.[0] : "";
  let text = indent + defuseHeaders(defuse(words));
  if (FORMULA_START.test(words) && !SIGNED_AMOUNT.test(words) && !DASHES.test(words)) text = `'${text}`;
  const needsQuotes = /[",\n;]/.test(text);
  return needsQuotes ? `"${text.replaceAll('"', '""')}"` : text;
}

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
