import { FIND_BYTES } from "../limits.js";
import { openDocument } from "../control/page.js";
import { byteLength } from "../reading/paging.js";
import { styleOf } from "../reading/reading.js";
import { renderTree } from "../reading/render.js";
import { caveats, takeSnapshot } from "../reading/snapshot.js";
import { counted, cut, defuse, header, notice, quote } from "../text/syntax.js";
import { squeeze } from "../reading/tree.js";

/** @import { Line } from "../reading/flow.js" */

const LINE_CHARS = 1200;

/**
 * A long line, cut down to the part around the match.
 * @param {Line} line
 * @param {string} query
 */
function excerpt({ text }, query) {
  const start = text.length > LINE_CHARS ? text.toLowerCase().indexOf(query) - LINE_CHARS / 2 : 0;
  // From a space, so that an escape is not parted from what it escapes.
  const space = text.indexOf(" ", start);
  if (start <= 0) return cut(text, LINE_CHARS);
  return `…${cut(space >= 0 && space < start + 200 ? text.slice(space) : defuse(text.slice(start).replace(/^\p{Cs}/u, "")), LINE_CHARS)}`;
}

/**
 * The lines that give a match its meaning: its regions, its table's header, and the controls just after it.
 * @param {Line[]} lines
 * @param {number} index
 */
function contextOf(lines, index) {
  const line = lines[index];
  const context = [line];
  for (let { parent } = line; parent; { parent } = parent) context.push(parent);
  const isRow = (/** @type {Line} */ other) => other.nodes[0]?.role === "row";
  if (isRow(line)) return [...context, lines.find((other) => other.parent === line.parent && isRow(other)) ?? line];
  if (line.nodes.some((node) => node.control && node.role !== "link")) return context;
  for (const next of lines.slice(index + 1, index + 4)) {
    if (!next.nodes.some((node) => node.control && node.role !== "link") || next.plain.length > 80) break;
    context.push(next);
  }
  return context;
}

/** @type {import("../control/gate.js").Tool} */
export const find = {
  access: "read",
  async run(call, tab) {
    const query = squeeze(call.args.query).toLowerCase();
    const role = call.args.role?.toLowerCase().replace(/^img$/, "image");
    const snapshot = await takeSnapshot(call, await openDocument(call, tab));
    const lines = renderTree(snapshot.items, styleOf(snapshot));
    const matches = [...lines.keys()].filter((index) => {
      const { plain, nodes } = lines[index];
      return squeeze(plain).toLowerCase().includes(query) && (!role || nodes.some((node) => node.role === role));
    });

    /** @type {Map<Line, string>} */
    const shown = new Map();
    let [room, left] = [FIND_BYTES, matches.length];
    for (; left && room > 0; left--) {
      for (const line of contextOf(lines, matches[matches.length - left])) {
        if (!shown.has(line)) room -= byteLength(shown.set(line, excerpt(line, query)).get(line) ?? "");
      }
    }
    const summary = matches.length
      ? `${counted(matches.length, "matching line")}${left ? `, of which ${left} are left out. Narrow the query` : ""}`
      : `no line holds ${quote(cut(call.args.query, 100))}${role ? ` with role ${quote(cut(role, 30))}` : ""}`;
    return [
      [
        ...header(snapshot),
        "",
        ...lines.flatMap((line) => shown.get(line) ?? []),
        ...caveats(snapshot),
        notice(summary),
      ].join("\n"),
    ];
  },
};
