// How much of each grid and list a gathering has brought, over all of its calls, against the size that it declares.
import { counted } from "../text/syntax.js";
import { extentsOf, isPartial, isShort, nameOf, someOf } from "./extents.js";

/** @import { Count, Extent } from "./extents.js" */
/** @typedef {Extent & {lines: Count}} Counted */

const NAMED = 4;
const ELSEWHERE = "they may be on other pages, or hidden";

/**
 * @param {Extent} one
 * @param {Extent} other
 */
const isInSamePlace = (one, other) => one.node?.ref === other.node?.ref && one.noun === other.noun;

/**
 * A grid has a ref of its own, but several lists may share the one around them.
 * @param {Counted} earlier
 * @param {Counted} part
 */
function goesOn(earlier, part) {
  if (!isInSamePlace(earlier, part)) return false;
  const [first] = part.indices ?? [];
  if (part.noun === "row" || first === undefined) return earlier.list === part.list;
  return first === earlier.lines.drawn + 1 || (first !== 1 && isShort(earlier.lines));
}

/**
 * @param {Counted} earlier
 * @param {Counted} part
 * @returns {Counted}
 */
function joined(earlier, part) {
  // Most grids count their header rows too, which the first part shows. A later part may come without them.
  const headers = earlier.headers ? Math.max(earlier.headers, part.headers ?? 0) : 0;
  const untoldHeaders = headers - (part.headers ?? 0);
  const { drawn, total } = part.lines;
  return {
    ...part,
    lines: { drawn: earlier.lines.drawn + drawn, total: total < 0 ? total : total - untoldHeaders },
    headers,
    columns: part.columns ?? earlier.columns,
    holed: (earlier.holed ?? 0) + (part.holed ?? 0),
  };
}

/** @param {Counted} extent */
const lacksLines = ({ lines }) => lines.total > 0 && isShort(lines);

/**
 * @param {Counted} extent
 * @param {boolean} isDone
 * @param {string} guess at why some are missing
 */
function describe(extent, isDone, guess) {
  const { lines, columns, noun, holed } = extent;
  const counts = [someOf(lines, noun), columns && someOf(columns, "column")];
  const isMissing = (isDone && lacksLines(extent)) || isShort(columns);
  const why = isMissing ? `. The rest were never drawn: ${guess}` : "";
  const flaws = [
    holed ? `. In ${counted(holed, noun)} some cells were never drawn, and are left empty` : "",
    columns && columns.total > 0 && columns.drawn > columns.total ? ". Some cells may be repeated or misplaced" : "",
  ];
  return `${nameOf(extent)}: ${counts.filter(Boolean).join(" and ")}${why}${flaws.join("")}`;
}

export class Tally {
  /** @type {Counted[]} */
  #sums = [];
  /** Those that were last added to. */
  #latest = new Set();
  #sought;

  /** @param {Extent[]} sought the grids and lists that drew only a part of themselves before the scrolling */
  constructor(sought) {
    this.#sought = sought;
  }

  /**
   * @param {Counted} part
   * @returns {Counted} all so far of its grid or list
   */
  #count(part) {
    const place = this.#sums.findLastIndex((sum) => goesOn(sum, part));
    if (place < 0) this.#sums.push(part);
    else this.#sums[place] = joined(this.#sums[place], part);
    return /** @type {Counted} */ (this.#sums.at(place));
  }

  /**
   * Count a part in, and say how its grids and lists stand. At the end, so too for earlier ones that fell short.
   * @param {Item[]} items
   * @param {boolean} isDone
   */
  add(items, isDone) {
    const parts = extentsOf(items).flatMap(({ lines, ...rest }) => (lines ? { ...rest, lines } : []));
    // A call can run out of time just after the last row, and then the next brings none.
    if (parts.length) this.#latest = new Set(parts.map((part) => this.#count(part)));
    const due = this.#sums.filter((sum) => this.#latest.has(sum) || (isDone && lacksLines(sum)));
    const shortFirst = due.toSorted((a, b) => Number(isPartial(b)) - Number(isPartial(a)));
    const others = due.length > NAMED ? [`${due.length - NAMED} more not named`] : [];
    return [...shortFirst.slice(0, NAMED).map((sum) => this.#describe(sum, isDone)), ...others];
  }

  /** Those that scrolling to the end has left short. */
  get shortfalls() {
    return this.#sums
      .filter(lacksLines)
      .slice(0, NAMED)
      .map((sum) => this.#describe(sum, true));
  }

  /** There was one grid to go through, and all the rows that it declares have come. */
  get isWhole() {
    const [grid, ...others] = this.#sought;
    if (grid?.noun !== "row" || others.length) return false;
    return this.#sums.some((sum) => isInSamePlace(sum, grid) && !isShort(sum.lines));
  }

  /**
   * @param {Counted} sum
   * @param {boolean} isDone
   */
  #describe(sum, isDone) {
    const isAsBefore = this.#sought.some((one) => isInSamePlace(one, sum) && one.lines?.drawn === sum.lines.drawn);
    const mayBeUnscrolled = isAsBefore && this.#sought.length > 1;
    return describe(sum, isDone, mayBeUnscrolled ? "it may need a read_page of its own, with scroll" : ELSEWHERE);
  }
}
