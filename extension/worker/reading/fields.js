// One cell of a table as a field of CSV.
import { defuse, defuseHeaders } from "../text/syntax.js";
import { hasRole, isBlank, isNode, multiline, nodesIn, rawText, spoken, spokenContent } from "./tree.js";

/** A spreadsheet runs a cell that starts so, unless it is a signed amount or the dashes that stand for none. */
const FORMULA_START = /^[=+\-@＝＋－＠]/;
const SIGNED_AMOUNT = /^[-+] ?[$€£¥]?[.,]*\d[\d., ]*(e[-+]?\d+)? ?[%$€£¥]?$/i;
/** Spaces that the page preserves, as in a line of code. */
const INDENT = /^\s*\cA/;
const DASHES = /^-+$/;
/** What some reader of CSV takes for the end of a field or row, such as a tab or a carriage return, but for "\n". */
const SEPARATORS = /[^\P{Cc}\n]|[\u2028\u2029]/gu;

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
  if (item.isUnseen) return "";
  const name = item.hasNoLabel ? undefined : (item.drawn ?? item.name);
  return { ...item, name, children: item.children?.map(asDrawn) };
}

/**
 * @param {Item[]} items
 * @param {(node: PageNode) => unknown} isDropped
 * @returns {Item[]}
 */
const without = (items, isDropped) =>
  items.map((item) => {
    if (!isNode(item)) return item;
    return isDropped(item) ? "" : { ...item, children: item.children && without(item.children, isDropped) };
  });

/**
 * Icons are the data only where nothing else is, so that an amount stays a number. A row's menu comes after both.
 * @param {PageNode} cell
 * @returns {{text: string, hasIcons: boolean}} with whether the text holds the cell's icons
 */
function contentOf(cell) {
  const drawn = withoutTools(cell).map(asDrawn);
  const text = spokenContent(without(drawn, ({ icon, isTool }) => icon || isTool));
  if (!isBlank(text)) return { text, hasIcons: false };
  const icons = [...nodesIn(drawn)].filter(({ icon }) => icon).map(spoken);
  return { text: icons.length ? icons.join(", ") : spokenContent(drawn), hasIcons: true };
}

/** @param {PageNode} node */
export const holdsIcon = ({ children }) => nodesIn(children).some(({ icon, isBadge }) => icon || isBadge);

/** @param {PageNode} cell */
export const losesIcon = (cell) => holdsIcon(cell) && !contentOf(cell).hasIcons;

/** @param {PageNode} cell */
export function field(cell) {
  const lines = multiline(contentOf(cell).text);
  const words = lines.replace(SEPARATORS, " ").replaceAll("\u00a0", " ").trim();
  const indent = words && INDENT.test(rawText(cell.children)) ? /^ */.exec(lines)?.[0] : "";
  let text = indent + defuseHeaders(defuse(words));
  if (FORMULA_START.test(words) && !SIGNED_AMOUNT.test(words) && !DASHES.test(words)) text = `'${text}`;
  const needsQuotes = /[",\n;]/.test(text);
  return needsQuotes ? `"${text.replaceAll('"', '""')}"` : text;
}
