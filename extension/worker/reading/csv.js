// A table as the lines of mode=csv.
import { ToolError } from "../errors.js";
import { defuse, defuseHeaders, label } from "../text/syntax.js";
import { TABLES, isNode, layOut, spoken, toLines } from "./tree.js";

/** @import { Line } from "./flow.js" */

const NUMBER = /^[-+] ?[$€£¥]?[\d.,]*\d[\d., ]*(e[-+]?\d+)? ?[%$€£¥]?$|^-+$/i;

/** @param {PageNode} cell */
function field(cell) {
  const text = defuseHeaders(
    defuse(
      toLines(spoken({ role: "cell", children: cell.children }))
        .join("\n")
        .replaceAll("\u00a0", " ")
        .trim(),
    ),
  );
  // A spreadsheet would run these as formulas.
  const safe = /^[=+\-@＝＋－＠]/.test(text) && !NUMBER.test(text) ? `'${text}` : text;
  return /[",\n;]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/**
 * The outermost tables.
 * @param {Item[]} [items]
 * @returns {PageNode[]}
 */
const tablesIn = (items = []) =>
  items.filter(isNode).flatMap((node) => (TABLES.has(node.role) ? node : tablesIn(node.children)));

/**
 * @param {Item[]} items holding one table
 * @returns {Line[]}
 */
export function renderCsv(items) {
  const tables = tablesIn(items);
  if (!tables.length) {
    throw new ToolError("no_table", "There is no table or grid here. Use mode=text, or another target.");
  }
  if (tables.length > 1) {
    const start = (/** @type {PageNode} */ table) =>
      label({
        role: table.role,
        name:
          table.name ??
          layOut(table)
            .rows[0]?.slots.map(({ cell }) => field(cell))
            .join(", "),
      });
    const listed = tables.slice(0, 20).map((table) => `[ref_${table.ref} ${start(table)}]`);
    throw new ToolError(
      "ambiguous_target",
      `There are ${tables.length} tables. Give one as target:\n${listed.join("\n")}`,
    );
  }
  const { rows } = layOut(tables[0]);
  const width = rows.reduce((most, { slots }) => Math.max(most, slots.length), 0);
  return rows.flatMap(({ slots }) => {
    const fields = Array.from({ length: width }, (_, column) =>
      slots[column] && slots[column].from !== "left" ? field(slots[column].cell) : "",
    );
    return slots.length ? { text: fields.join(","), plain: "", nodes: [], parent: null } : [];
  });
}
