import { FIND_BYTES } from "../limits.js";
import { Budget } from "../reading/budget.js";
import { caveats, isEmpty, undrawnHint } from "../reading/gaps.js";
import { renderTree } from "../reading/render.js";
import { takeSnapshot } from "../reading/snapshot.js";
import { squeeze } from "../reading/tree.js";
import { loosely, maskedAlike } from "../reading/wording.js";
import { byteLength, counted, cut, defuse, header, notice, quote, styleOf } from "../text/syntax.js";

/** @import { Line } from "../reading/flow.js" */
/** @import { Snapshot } from "../reading/snapshot.js" */

const LINE_CHARS = 1200;
const WORD_CHARS = 200;
const CONTROLS_AFTER = 3;

/**
 * A long line, cut down to the part around the match.
 * @param {Line} line
 * @param {string} query
 */
function excerpt({ text }, query) {
  const start = text.length > LINE_CHARS ? loosely(text).indexOf(query) - LINE_CHARS / 2 : 0;
  if (start <= 0) return cut(text, LINE_CHARS);
  const rest = text.slice(start, start + 2 * LINE_CHARS);
  // From a space, so that an escape is not parted from what it escapes.
  const space = rest.indexOf(" ");
  const whole = space >= 0 && space < WORD_CHARS ? rest.slice(space) : defuse(rest.replace(/^\p{Cs}/u, ""));
  return `…${cut(whole, LINE_CHARS)}`;
}

/** @param {Line} line */
const isRow = (line) => line.nodes[0]?.role === "row";
/** @param {Line} line */
const holdsField = (line) => line.nodes.some((node) => node.control && node.role !== "link");

/**
 * The lines that give a match its meaning: its regions, its table's header, and the controls just after it.
 * @param {Line[]} lines
 * @param {number} index
 */
function contextOf(lines, index) {
  const line = lines[index];
  const context = [line];
  for (let { parent } = line; parent; { parent } = parent) context.push(parent);
  if (isRow(line)) return [...context, lines.find((other) => other.parent === line.parent && isRow(other)) ?? line];
  if (holdsField(line)) return context;
  for (const next of lines.slice(index + 1, index + 1 + CONTROLS_AFTER)) {
    if (!holdsField(next) || next.plain.length > 80) break;
    context.push(next);
  }
  return context;
}

/**
 * As many matches as fit, with their context, in the page's order.
 * @param {Line[]} lines
 * @param {number[]} matches
 * @param {string} query
 */
function selection(lines, matches, query) {
  /** @type {Map<Line, string>} */
  const shown = new Map();
  let room = FIND_BYTES;
  let count = 0;
  for (; count < matches.length && room > 0; count++) {
    for (const line of contextOf(lines, matches[count]).filter((each) => !shown.has(each))) {
      const text = excerpt(line, query);
      shown.set(line, text);
      room -= byteLength(text);
    }
  }
  return { shown: lines.flatMap((line) => shown.get(line) ?? []), leftOut: matches.length - count };
}

/**
 * @param {Snapshot} snapshot
 * @param {string} query
 * @param {string | undefined} role
 */
function noMatch({ gaps, blockedFrames }, query, role) {
  const wanted = quote(cut(query, 100)) + (role ? ` with role ${quote(cut(role, 30))}` : "");
  if (gaps.length) return `${wanted} was not seen in the part of the page that could be read`;
  return `no line holds ${wanted}${blockedFrames ? `, leaving out ${counted(blockedFrames, "blocked frame")}` : ""}`;
}

/** @type {import("../control/gate.js").TabTool} */
export const find = {
  access: "read",
  async run({ args }, tab) {
    const snapshot = await takeSnapshot(await tab.open());
    const { wanted, comparable } = maskedAlike(snapshot, squeeze(args.query));
    const query = loosely(wanted);
    const role = args.role?.toLowerCase().replace(/^img$/, "image");
    const budget = new Budget();
    const lines = renderTree(snapshot.items, styleOf(snapshot), budget);
    const isMatch = (/** @type {Line} */ { plain, nodes }) =>
      loosely(comparable(squeeze(plain))).includes(query) && (!role || nodes.some((node) => node.role === role));
    const matches = [...lines.keys()].filter((index) => isMatch(lines[index]));

    const { shown, leftOut } = selection(lines, matches, query);
    const rest = leftOut ? `, of which ${leftOut} are left out. Narrow the query` : "";
    const summary = matches.length
      ? counted(matches.length, "matching line") + rest
      : noMatch(snapshot, args.query, role);
    const hint = matches.length || isEmpty(snapshot) ? [] : undrawnHint(snapshot);
    return [
      [...header(snapshot), "", ...shown, ...caveats(snapshot), ...budget.notices(), notice(summary), ...hint].join(
        "\n",
      ),
    ];
  },
};
