// Comparing a client's words with a masked page, and finding what comes close.
import "../../page/core/typography.js";
import { HIDDEN } from "../text/masking.js";
import { withoutMarks } from "../text/secrets.js";

export const { plainly, onOneLevel, unmarked, startOf } = globalThis.bmcpTypography;

/** The share of the wanted words that a similar text has. */
const SIMILAR = 0.6;
const COMPARED_CHARS = 200;
const COMPARED_ITEMS = 5000;

/**
 * The client's words masked like the page, so that words which hold a secret can be found, and only for that secret.
 * Where the client wrote `<hidden>` as a reading showed it, that stands for any secret. A secret by itself is
 * left as it is, and so matches nothing: a guess must not be confirmed.
 * @param {import("./snapshot.js").Snapshot} snapshot
 * @param {string} words
 * @returns {{wanted: string, comparable: (pageText: string) => string}}
 */
export function maskedAlike({ doc }, words) {
  const comparable = words.includes(HIDDEN) ? withoutMarks : (/** @type {string} */ text) => text;
  const masked = doc.tab.mask(words);
  return { wanted: withoutMarks(masked) === HIDDEN ? words : comparable(masked), comparable };
}

/**
 * In lower case and with plain marks, so that "Don't" is "don’t".
 * @param {string} text
 */
export const loosely = (text) => unmarked(plainly(text)).toLowerCase();

/** @param {string} text */
export const looselyButForStrikes = (text) => onOneLevel(plainly(text)).toLowerCase();

/** @param {string} text */
export const hasStruckText = (text) => unmarked(text) !== onOneLevel(text);

/** @param {string} text */
function letterTriples(text) {
  const letters = ` ${loosely(text).replace(/[^\p{L}\p{N}]+/gu, " ")} `;
  return new Set(Array.from({ length: letters.length - 2 }, (_, index) => letters.slice(index, index + 3)));
}

/**
 * The items whose text holds most of some words, the closest first.
 * @template T
 * @param {string} words
 * @param {T[]} items
 * @param {(item: T) => string} textOf
 */
export function similarTo(words, items, textOf) {
  const wanted = letterTriples(words.slice(0, COMPARED_CHARS));
  const scored = items.slice(0, COMPARED_ITEMS).map((item) => {
    const text = textOf(item).slice(0, COMPARED_CHARS);
    const shared = [...letterTriples(text)].filter((triple) => wanted.has(triple)).length;
    return { item, share: text && loosely(text).includes(loosely(words)) ? 1 : shared / wanted.size };
  });
  const close = scored.filter(({ share }) => share >= SIMILAR);
  return close.sort((a, b) => b.share - a.share).map(({ item }) => item);
}
