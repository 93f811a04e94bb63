// Real grids, lists and formulas. Each keeps what it was given in `window.rows`.
import { DataGrid } from "@mui/x-data-grid";
import { AllCommunityModule, ModuleRegistry, createGrid } from "ag-grid-community";
import katex from "katex";
import "katex/dist/katex.css";
import { createElement as h } from "react";
import { createRoot } from "react-dom/client";
import { Grid, List } from "react-window";

const root = document.getElementById("root");
const query = new URLSearchParams(location.search);
const fields = Array.from({ length: 11 }, (_, column) => `C${column}`);
// Every third row is the same as the one before it.
const numberOf = (row) => (row % 3 === 2 ? row - 1 : row);
const rows = Array.from({ length: Number(query.get("rows") ?? 200) }, (_, row) =>
  fields.map((field) => `${field}-${numberOf(row)}`),
);
const records = rows.map((row, id) => ({
  id,
  ...Object.fromEntries(fields.map((field, column) => [field, row[column]])),
}));
Object.assign(window, { rows, fields });
root.style.cssText = "height: 400px; width: 700px";
const render = (element) => createRoot(root).render(element);

const apps = {
  ag() {
    ModuleRegistry.registerModules([AllCommunityModule]);
    const pinned = { C0: "left", C10: "right" };
    createGrid(root, {
      rowData: records,
      columnDefs: fields.map((field) => ({ field, width: 150, pinned: pinned[field] })),
    });
  },
  mui() {
    render(h(DataGrid, { rows: records, columns: fields.map((field) => ({ field, width: 200 })) }));
  },
  list() {
    const rowComponent = ({ index, style, ariaAttributes }) =>
      h("div", { style, ...(query.has("aria") && ariaAttributes) }, rows[index][0]);
    render(h(List, { rowComponent, rowCount: rows.length, rowHeight: (index) => 25 + (index % 4) * 10, rowProps: {} }));
  },
  cells() {
    const cellComponent = ({ rowIndex, columnIndex, style, ariaAttributes }) =>
      h("div", { style, ...ariaAttributes }, rows[rowIndex][columnIndex]);
    const size = { rowCount: rows.length, rowHeight: 30, columnCount: fields.length, columnWidth: 200 };
    render(h(Grid, { cellComponent, cellProps: {}, ...size }));
  },
  katex() {
    const formula = (tex) => katex.renderToString(tex);
    root.innerHTML = `<h2>Half of ${formula("x^2")}</h2><p>Take ${formula("\\frac{3}{4}")} of it.</p>`;
  },
};
apps[root.dataset.app]();
