// Comparing a client's words with a masked page.
import { HIDDEN } from "../text/masking.js";
import { withoutMarks } from "../text/secrets.js";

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
