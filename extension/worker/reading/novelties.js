// Which pieces of a page are not as they were in the version before.
import { NEW, alignment } from "./diff.js";

/** @import { Piece } from "./pieces.js" */

/**
 * @typedef {object} Novelty a piece that has changed. The same object stays with its piece from version to version
 * @property {number} lastRef the highest ref that had been given before the change
 * @property {"unseen" | "faint" | "seen"} state a faint one matters only close to a step's target
 * @property {number} [from] where its text starts to differ from the one that it replaced
 * @property {boolean} [replaces] other text stood in its place
 * @property {boolean} [replacesOther] and was not what its own element said before
 * @property {boolean} [isShortened] its text is a part of the one that it replaced
 * @property {boolean} [followsGap] it is the same, but what stood before it has gone
 *
 * @typedef {object} Version
 * @property {Piece[]} pieces
 * @property {Map<number, Novelty>} novelties by their place among the pieces
 * @property {number} lastRef
 */

/** "12:30:05" and "3 min ago" mostly change by themselves. */
const CLOCK = /(?<!\d)\d+(?::\d\d:\d\d| ?\p{L}+\.? ago)/gu;

/** @param {Piece} piece */
const keyOf = ({ text }) => text.replace(CLOCK, "");

/**
 * @param {string} text
 * @param {string} was
 */
function firstDifference(text, was) {
  let index = 0;
  while (index < text.length && text[index] === was[index]) index++;
  return index;
}

/**
 * The old pieces from one place up to the next that is still there.
 * @param {Piece[]} old
 * @param {Set<number>} kept places
 * @param {number} start
 */
function lostFrom(old, kept, start) {
  let end = start;
  while (end < old.length && !kept.has(end)) end++;
  return old.slice(start, end);
}

/**
 * @param {Version} last
 * @param {Piece[]} pieces
 * @returns {Version["novelties"]} with those of the last version that are still to be seen
 */
export function noveltiesSince({ pieces: old, novelties: earlier, lastRef }, pieces) {
  /** @type {Version["novelties"]} */
  const novelties = new Map();
  const origins = alignment(old.map(keyOf), pieces.map(keyOf));
  const kept = new Set(origins);
  const refs = new Set(pieces.flatMap(({ ref }) => ref ?? []));
  let expected = 0;
  let lost = lostFrom(old, kept, expected);
  for (const [place, origin] of origins.entries()) {
    const { text, ref } = pieces[place];
    if (origin === NEW) {
      const was = old[expected]?.text ?? "";
      const isShortened = was !== text && was.includes(text);
      const from = firstDifference(text, was);
      // What a field said before is replaced by what it says now, and by nothing beside it.
      const replacesOther = lost.some((piece) => !refs.has(piece.ref ?? 0));
      const replaces = replacesOther || lost.some((piece) => piece.ref === ref);
      if (text) novelties.set(place, { lastRef, state: "unseen", from, replaces, replacesOther, isShortened });
      expected++;
      continue;
    }
    const carried = earlier.get(origin);
    const followsGap = origin > expected && !novelties.has(place - 1);
    if (carried?.state === "unseen") novelties.set(place, carried);
    else if (text !== old[origin].text) novelties.set(place, { lastRef, state: "faint" });
    else if (followsGap) novelties.set(place, { lastRef, state: "faint", followsGap });
    else if (carried?.state === "faint") novelties.set(place, carried);
    expected = origin + 1;
    lost = lostFrom(old, kept, expected);
  }
  return novelties;
}
