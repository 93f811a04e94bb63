// Hand-made models, and short ways to read them.
import { renderCsv } from "../../extension/worker/reading/csv.js";
import { renderMarkdown } from "../../extension/worker/reading/markdown.js";
import { renderTree } from "../../extension/worker/reading/render.js";

export const STYLE = { urls: "short", origin: "https://shop.test", path: "/orders" };

export const box = (role, ...children) => ({ role, children });
export const button = (ref, name) => ({ role: "button", ref, name, control: true });
export const link = (ref, name, href) => ({ role: "link", ref, name, control: true, attrs: { href } });
export const heading = (ref, level, name) => ({ role: "heading", ref, name, attrs: { level } });
export const listItem = (marker, ...children) => ({ role: "listitem", marker, children });
export const spanning = (columns, rows, text) => ({ role: "cell", span: [columns, rows], children: [text] });
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Each row is a list of cells, and a cell may be given as its one item. */
export function table(rows, ref = 1) {
  const toCell = (item) => (item.role === "cell" ? item : box("cell", item));
  return { role: "table", ref, children: rows.map((cells) => ({ role: "row", children: cells.map(toCell) })) };
}

/** An item inside `depth` others, each made by `wrap` from the one within and its own number. */
export function nested(depth, wrap, innermost) {
  let item = innermost;
  for (let number = depth; number > 0; number--) item = wrap(item, number);
  return item;
}

export const texts = (lines) => lines.map((line) => line.text);
export const tree = (items, budget) => texts(renderTree(items, STYLE, budget));
export const markdown = (items, budget) => texts(renderMarkdown(items, STYLE, budget));
export const csv = (items, budget) => texts(renderCsv(items, budget));
