// Where to scroll sideways at each height, in order to have seen every column. The first line finds that out.
/* global pieces, scrollers */
/* exported ColumnStops */
class ColumnStops {
  /** @type {{left: number, columns: Set<number>, isNeeded: boolean}[]} */
  #stops = [];
  #isKnown = false;
  /** On a line that has been seen before, no stop brings news. */
  #wasForgotten = false;
  /** @type {Set<number>} */
  #columns = new Set();
  #box;

  /** @param {Element | undefined} box that scrolls sideways */
  constructor(box) {
    this.#box = box;
  }

  /**
   * The columns that a look's cells declare.
   * @param {Piece} piece
   * @returns {number[]}
   */
  static #columnsIn(piece) {
    if (piece.shell?.role !== "row") return piece.parts.flatMap(ColumnStops.#columnsIn);
    return pieces.isHeader(piece) ? [] : ColumnStops.#cellsIn(piece);
  }

  /**
   * @param {Piece} piece
   * @returns {number[]}
   */
  static #cellsIn = ({ parts }) => parts.flatMap((part) => part.index ?? ColumnStops.#cellsIn(part));

  /**
   * The rows of data that the last look had, with all that earlier looks added to them.
   * @param {Piece} piece
   * @returns {Piece[]}
   */
  static #recentRows(piece) {
    if (!piece.isRecent) return [];
    return piece.shell?.role === "row" ? [piece] : piece.parts.flatMap(ColumnStops.#recentRows);
  }

  /**
   * How many cells the rows of a finished line lack. A busy page may have been looked at half drawn.
   * @param {Piece} whole
   */
  holesIn(whole) {
    // A grid with pinned columns may draw a row in several pieces.
    const byIndex = Map.groupBy(ColumnStops.#recentRows(whole), (row) => row.index ?? row);
    const all = Array.from(byIndex.values(), (parts) => new Set(parts.flatMap(ColumnStops.#columnsIn)));
    const rows = all.filter((row) => row.size > 1); // one cell alone is a group's heading
    for (const row of rows) for (const column of row) this.#columns.add(column);
    return rows.reduce((holes, row) => holes + this.#columns.size - row.size, 0);
  }

  /** Find the stops anew. */
  forget() {
    this.#stops = [];
    this.#isKnown = false;
    this.#wasForgotten = true;
  }

  /** Keep only the stops that show a column which no other does. */
  #thinOut() {
    const stops = this.#stops.filter((stop, index) => stop.isNeeded || index === 0);
    const shown = (/** @type {typeof stops} */ some) => new Set(some.flatMap(({ columns }) => [...columns])).size;
    const all = shown(stops);
    this.#stops = stops;
    for (const stop of all ? stops.slice(1) : []) {
      const others = this.#stops.filter((other) => other !== stop);
      if (shown(others) === all) this.#stops = others;
    }
    this.#isKnown = true;
  }

  /**
   * Where to go after a look, or undefined at the end of the line.
   * @param {{look: Look, isNews: boolean, further: number}} seen with how far the next look could start
   */
  after({ look, isNews, further }) {
    const box = this.#box;
    if (!box) return undefined;
    const left = box.scrollLeft;
    if (this.#isKnown) return this.#stops.find((stop) => stop.left > left + 1)?.left;
    const isStuck = this.#stops.at(-1)?.left === left;
    this.#stops.push({
      left,
      columns: new Set(ColumnStops.#columnsIn(look.whole)),
      isNeeded: isNews || this.#wasForgotten,
    });
    // From right to left, the start is the greatest offset.
    const last = getComputedStyle(box).direction === "rtl" ? 0 : scrollers.slackOf(box, true);
    if (left < last - 1 && !isStuck) return further;
    this.#thinOut();
    return undefined;
  }
}
