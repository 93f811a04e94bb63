// Where to scroll sideways at each height, in order to have seen every column. The first line finds that out.
/* global pieces, scrollers */
/* exported ColumnStops */
class ColumnStops {
  /** @type {{left: number, columns: Set<number>, isNeeded: boolean}[]} */
  #stops = [];
  #isKnown = false;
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
    this.#stops.push({ left, columns: new Set(ColumnStops.#columnsIn(look.whole)), isNeeded: isNews });
    // From right to left, the start is the greatest offset.
    const last = getComputedStyle(box).direction === "rtl" ? 0 : scrollers.slackOf(box, true);
    if (left < last - 1 && !isStuck) return further;
    this.#thinOut();
    return undefined;
  }
}
