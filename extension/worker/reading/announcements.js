// Which of a page's alerts and toasts a client has yet to hear of. The page keeps them: page/reading/announcements.js.
import { Recent } from "./recent.js";

/** @import { Doc } from "../control/door.js" */
/** @typedef {Announcement & {doc: Doc}} Unheard */

const KEPT = 500;
/**
 * The numbers of those that have been heard of, by listener and document.
 * @type {Recent<Set<number>>}
 */
const heard = new Recent(KEPT);

/**
 * What a document announced before a client first saw it is no news.
 * @param {Doc} doc
 * @param {Announcement[]} announcements
 */
function heardIn(doc, announcements) {
  const keys = doc.tab.listeners.map((listener) => `${listener} ${doc.id}`);
  const [own, byName] = keys.map((key) => heard.get(key));
  const numbers = own ?? new Set(byName ?? announcements.map(({ id }) => id));
  for (const key of keys) heard.set(key, numbers);
  return numbers;
}

/**
 * @param {Doc} doc
 * @param {Announcement[]} announcements all that it has kept
 * @returns {Unheard[]}
 */
export function unheard(doc, announcements) {
  const numbers = heardIn(doc, announcements);
  for (const id of numbers) if (id < announcements[0]?.id) numbers.delete(id);
  return announcements.filter(({ id }) => !numbers.has(id)).map((announcement) => ({ ...announcement, doc }));
}

/** @param {Unheard[]} announcements */
export function markHeard(announcements) {
  for (const { doc, id } of announcements) heardIn(doc, []).add(id);
}

/**
 * Whether a reply holds an announcement, which it may have broken up with the elements in it.
 * @param {Announcement} announcement
 * @param {string} reply
 */
export const isIn = ({ text }, reply) => (text.match(/[\p{L}\p{N}]+/gu) ?? []).every((word) => reply.includes(word));
