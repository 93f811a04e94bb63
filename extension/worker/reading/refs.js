// The numbers that clients see. Each document numbers its own elements from 1; here, stretches of those numbers get
// stretches of one counter for the whole browser, so that a ref never comes to mean an element of another document.
import { local, session } from "../browser/storage.js";
import { REF_DOCUMENTS } from "../limits.js";

/** @typedef {[local: number, global: number, length: number]} Stretch */

/**
 * By document, the least recently used first.
 * @type {Map<string, Stretch[]>}
 */
const documents = new Map();
let next = 1;

// The counter is in local storage, which outlasts a reload of the extension as tabs do.
export const refsLoaded = Promise.all([local.get("nextRef"), session.get(null)]).then(([{ nextRef }, stored]) => {
  next = Number(nextRef) || 1;
  for (const [key, stretches] of Object.entries(stored)) {
    if (key.startsWith("refs ")) documents.set(key.slice(5), /** @type {Stretch[]} */ (stretches));
  }
});

/** The highest ref so far. A later one is always higher. */
export const lastRef = () => next - 1;

/** A browser that has just started has new tabs and documents, so numbers can be short again. */
export async function forgetRefs() {
  await refsLoaded;
  if (!documents.size) next = 1;
}

/**
 * Make room for a document's numbers.
 * @param {string} documentId
 * @param {number} highest
 * @returns {(local: number) => number}
 */
export function numbering(documentId, highest) {
  const stretches = documents.get(documentId) ?? [];
  documents.delete(documentId);
  documents.set(documentId, stretches);
  const last = stretches.at(-1);
  const covered = last ? last[0] + last[2] - 1 : 0;
  if (highest > covered) {
    if (last && last[1] + last[2] === next) last[2] += highest - covered;
    else stretches.push([covered + 1, next, highest - covered]);
    next += highest - covered;
    local.set({ nextRef: next });
    session.set({ [`refs ${documentId}`]: stretches });
  }
  for (const old of documents.keys()) {
    if (documents.size <= REF_DOCUMENTS) break;
    documents.delete(old);
    session.remove(`refs ${old}`);
  }
  return (own) => {
    const [from, global] = /** @type {Stretch} */ (stretches.findLast(([start]) => start <= own));
    return global + own - from;
  };
}

/**
 * A ref's number within a document, if it is of that document.
 * @param {string} documentId
 * @param {number} ref
 */
export function localNumber(documentId, ref) {
  const stretch = documents.get(documentId)?.find(([, global, length]) => ref >= global && ref < global + length);
  return stretch && stretch[0] + ref - stretch[1];
}
