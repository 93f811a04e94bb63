// How much of each grid and list a gathering has brought, over all of its calls, against the size that it declares.
import { counted } from "../text/syntax.js";
import { extentsOf, isPartial, isShort, nameOf, someOf } from "./extents.js";

/** @import { Count, Extent } from "./extents.js" */
/** @typedef {Extent & {lines: Count}} Counted */

const NAMED = 4;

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
  return part.noun === "row" || first === earlier.lines.drawn + 1 || (first !== 1 && isShort(earlier.lines));
}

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
  return `${nameOf(extent)}: ${counts.filter(Boolean).join(" and ")}${why}${flaws.join("")}`;
}

export class Tally {
  /** @type {Counted[]} */
  #sums = [];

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
    const added = new Set(parts.map((part) => this.#count(part)));
    const due = this.#sums.filter((sum) => added.has(sum) || (isDone && lacksLines(sum)));
    const shortFirst = due.toSorted((a, b) => Number(isPartial(b)) - Number(isPartial(a)));
    const others = due.length > NAMED ? [`${due.length - NAMED} more not named`] : [];
    return [...shortFirst.slice(0, NAMED).map((sum) => describe(sum, isDone)), ...others];
  }

  /**
   * Whether as many rows or items have come as it declares.
   * @param {Extent} extent as it was before the scrolling
   */
  hasAllOf(extent) {
    const least = Math.max(extent.lines?.total ?? Infinity, extent.lines?.drawn ?? 0);
    return this.#sums.some((sum) => isInSamePlace(sum, extent) && !isShort(sum.lines) && sum.lines.drawn >= least);
  }
}
