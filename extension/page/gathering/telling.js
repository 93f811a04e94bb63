// What has been gathered and not yet told, as a model's items.
/* global pieces */
/* exported telling */
const telling = (() => {
  /**
   * @typedef {object} Extent
   * @property {number} frontier what starts further down has not been scrolled to yet
   * @property {number} pane a block that is no taller is told whole, or not at all
   * @property {boolean} [withHeaders] a table's header is told again
   */

  /**
   * @param {Piece} piece
   * @param {Extent} extent
   */
  const isOne = ({ parts, top, bottom, isInside, shell }, { pane }) =>
    !parts.length ||
    shell?.role === "row" ||
    (isInside && bottom > top && bottom - top <= pane / 2 && !holdsRows(parts));

  /**
   * @param {Piece[]} parts
   * @returns {boolean}
   */
  const holdsRows = (parts) =>
    parts.some((part) => part.shell?.role === "row" || !part.isRecent || holdsRows(part.parts));

  /**
   * @param {Piece} piece
   * @param {Extent} extent
   */
  const isDue = (piece, { frontier }) =>
    !piece.isTold && (!piece.isInside || frontier === Infinity || (piece.top < frontier && !piece.isLoading));

  /**
   * @param {Piece} piece
   * @param {Extent} extent
   */
  const awaitsEnd = (piece, { frontier }) => piece.isTrailing && frontier < Infinity;

  /**
   * About how long a reading of it would be.
   * @param {Piece} piece
   * @param {Extent} extent
   * @returns {number}
   */
  function sizeOf(piece, extent) {
    if (piece.isTold || awaitsEnd(piece, extent)) return 0;
    if (isOne(piece, extent)) return isDue(piece, extent) ? piece.size : 0;
    return piece.parts.reduce((sum, part) => sum + sizeOf(part, extent), 0);
  }

  /**
   * @param {Piece} piece
   * @param {(part: Piece) => Item[]} ofPart
   * @returns {Item[]}
   */
  function assemble({ parts, items, shell, separator }, ofPart) {
    const ordered = parts.every((part) => part.isPlaced && part.isInside && part.index === undefined)
      ? parts.toSorted((a, b) => Math.round(a.top - b.top) || a.left - b.left)
      : parts;
    const children = ordered.flatMap(ofPart);
    if (parts.length && !children.length) return [];
    return [separator, ...(shell ? [{ ...shell, children }] : [...items, ...children]), separator];
  }

  /**
   * @param {Piece} piece
   * @returns {Item[]}
   */
  const allOf = (piece) => assemble(piece, allOf);

  /**
   * Which then counts as told.
   * @param {Piece} piece
   * @param {Extent} extent
   * @returns {Item[]}
   */
  function take(piece, extent) {
    if (awaitsEnd(piece, extent)) return [];
    if (!isOne(piece, extent)) return assemble(piece, (part) => take(part, extent));
    if (!isDue(piece, extent)) return extent.withHeaders && pieces.isHeader(piece) ? allOf(piece) : [];
    for (const pending = [piece]; pending.length;) {
      const told = /** @type {Piece} */ (pending.pop());
      told.isTold = true;
      pending.push(...told.parts);
    }
    return allOf(piece);
  }

  return { sizeOf, take };
})();
