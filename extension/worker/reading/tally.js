// How much of each grid and list a gathering has brought, over all of its calls, against the size that it declares.
import { counted } from "../text/syntax.js";
import { extentsOf, isShort, nameOf, someOf } from "./extents.js";

/** @import { Count, Extent } from "./extents.js" */
/** @typedef {Extent & {lines: Count}} Counted */

/**
 * @param {Counted} earlier
 * @param {Counted} part
 * @returns {Counted}
 */
function joined(earlier, part) {
  // A grid declares its header rows too, and a later part may come without them.
  const untoldHeaders = Math.max((earlier.headers ?? 0) - (part.headers ?? 0), 0);
  const { drawn, total } = part.lines;
  return {
    ...part,
    lines: { drawn: earlier.lines.drawn + drawn, total: total < 0 ? total : total - untoldHeaders },
    headers: (part.headers ?? 0) + untoldHeaders,
    columns: part.columns ?? earlier.columns,
    holed: (earlier.holed ?? 0) + (part.holed ?? 0),
  };
}

/** @param {Counted} extent */
const lacksLines = ({ lines }) => lines.total > 0 && isShort(lines);

/**
 * @param {Counted} extent
 * @param {boolean} isDone
 */
function describe(extent, isDone) {
  const { lines, columns, noun, holed } = extent;
  const counts = [
    lines.total < 0 ? counted(lines.drawn, noun) : someOf(lines, noun),
    columns && someOf(columns, "column"),
  ];
  const isMissing = (isDone && lacksLines(extent)) || isShort(columns);
  const why = isMissing ? ". The rest were never drawn: they may be on other pages, or hidden" : "";
  const flaws = [
    holed ? `. In ${counted(holed, noun)} some cells were never drawn, and are left empty` : "",
    columns && columns.total > 0 && columns.drawn > columns.total ? ". Some cells may be repeated or misplaced" : "",
  ];
  return {
    text: `${nameOf(extent)}: ${counts.filter(Boolean).join(" and ")}${why}${flaws.join("")}`,
    isWhole: lines.total > 0 && !isShort(lines),
  };
}

export class Tally {
  /**
   * By the ref of the grid or list.
   * @type {Map<number | undefined, Counted>}
   */
  #sums = new Map();

  /**
   * Count a part in, and say how its grids and lists stand. At the end, so too for earlier ones that fell short.
   * @param {Item[]} items
   * @param {boolean} isDone
   */
  add(items, isDone) {
    const refs = new Set();
    for (const { lines, ...rest } of extentsOf(items)) {
      if (!lines) continue;
      const part = { ...rest, lines };
      const earlier = this.#sums.get(part.node?.ref);
      this.#sums.set(part.node?.ref, earlier ? joined(earlier, part) : part);
      refs.add(part.node?.ref);
    }
    const due = [...this.#sums].filter(([ref, sum]) => refs.has(ref) || (isDone && lacksLines(sum)));
    return due.map(([, sum]) => describe(sum, isDone));
  }
}
