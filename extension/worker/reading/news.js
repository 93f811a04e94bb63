// Text that has come up in a tab, and that no reply has shown to a client. The page may now show another record than
// the one that the client means to act on.
import { KNOWN_CHARS } from "../limits.js";
import { NEW, longestRisingRun, originsOf } from "./diff.js";
import { Recent } from "./recent.js";
import { isBlank, isNode, squeeze } from "./tree.js";

/** @import { TabHandle } from "../control/tab-handle.js" */

/**
 * @typedef {object} Piece a block of text, or what an element says
 * @property {string} text
 * @property {number} [ref]
 * @property {boolean} [contradicts] a reading of a part around it showed something else
 *
 * @typedef {object} Novelty a piece that is new to a client
 * @property {number} lastRef the highest from before it came
 * @property {boolean} isSeen
 *
 * @typedef {object} Known a tab as it was at a client's last look
 * @property {string[]} keys of its pieces
 * @property {number} chars
 * @property {number} lastRef
 * @property {Map<number, Novelty>} novelties by their place among the pieces
 * @property {Map<number, Set<string>>} parts the keys in each element that has been read alone since
 */

/** The states by which a page says which record is meant. */
const CHOICES = ["checked", "selected", "current"];
/** "12:30:05" and "3 min ago" change by themselves. */
const CLOCK = /(?<!\d)\d+(?::\d\d:\d\d| ?\p{L}+\.? ago)/gu;
const TABS_KEPT = 100;
/** Each is searched for in all of the page. */
const MOST_SOUGHT = 100;

/** @type {Recent<Known>} by client and tab */
const known = new Recent(KNOWN_CHARS, ({ chars }) => Math.max(chars, KNOWN_CHARS / TABS_KEPT));

/** @param {TabHandle} tab */
const namesFor = (tab) => tab.listeners.map((listener) => `${listener} ${tab.id}`);

/** @param {Piece} piece */
const keyOf = ({ text }) => text.trim().replace(CLOCK, "");

/** @param {PageNode} node */
function wordsOf({ role, name, nameInContent, attrs }) {
  const own = (!nameInContent && name) || "";
  if (!attrs) return own;
  const chosen = CHOICES.filter((state) => attrs[state]);
  return [own || (chosen.length ? role : ""), attrs.text, attrs.value, ...chosen].filter(Boolean).join(" ");
}

/**
 * @param {Item[]} items
 * @param {Known["parts"]} [parts]
 */
function piecesOf(items, parts) {
  /** @type {Piece[]} */
  const pieces = [];
  /** @type {(piece: Piece, part?: Set<string>) => void} */
  const add = (piece, part) => pieces.push(part && !part.has(keyOf(piece)) ? { ...piece, contradicts: true } : piece);
  /** @type {(item: Item, outerPart?: Set<string>) => void} */
  function visit(item, outerPart) {
    if (!isNode(item)) {
      if (!isBlank(item)) for (const text of item.split("\n")) if (!isBlank(text)) add({ text }, outerPart);
    } else if (item.role !== "notice") {
      const part = parts?.get(item.ref ?? 0) ?? outerPart;
      const text = wordsOf(item);
      if (text || item.control) add({ text, ref: item.ref }, part);
      for (const child of item.children ?? []) visit(child, part);
    }
  }
  for (const item of items) visit(item);
  return pieces;
}

/**
 * For each key, its place among the old ones. One that has moved, as from a list into the pane beside it, is NEW.
 * @param {string[]} oldKeys
 * @param {string[]} keys
 */
function placesBefore(oldKeys, keys) {
  const origins = originsOf(oldKeys, keys);
  if (origins.every((origin, index) => origin === index)) return origins;
  // Of several equal texts, none can be said to have moved.
  const twins = Map.groupBy(keys, String);
  const isUnique = (/** @type {number} */ index) => twins.get(keys[index])?.length === 1;
  const unmoved = longestRisingRun(origins.map((origin, index) => (isUnique(index) ? origin : NEW)));
  return origins.map((origin, index) => (isUnique(index) && !unmoved.has(index) ? NEW : origin));
}

/**
 * @param {Known} last
 * @param {Piece[]} pieces
 * @param {string[]} keys
 * @returns {Known["novelties"]}
 */
function noveltiesSince(last, pieces, keys) {
  const novelties = new Map();
  for (const [index, origin] of placesBefore(last.keys, keys).entries()) {
    const earlier = last.novelties.get(origin);
    const isNew = keys[index] && (origin === NEW || pieces[index].contradicts);
    if (isNew) novelties.set(index, { lastRef: last.lastRef, isSeen: false });
    else if (earlier && !earlier.isSeen) novelties.set(index, earlier);
  }
  return novelties;
}

/**
 * A new session goes on from the last one of its name, but what it is shown is still new to that one.
 * @param {TabHandle} tab
 */
function lastLook(tab) {
  const [own, byName] = namesFor(tab).map((name) => known.get(name));
  if (own || !byName) return own;
  return { ...byName, novelties: structuredClone(byName.novelties) };
}

/**
 * @param {TabHandle} tab
 * @param {Known} look
 */
function keep(tab, look) {
  for (const name of namesFor(tab)) known.set(name, look);
}

/** What one look at a tab holds that is new to a client. */
export class News {
  /**
   * @param {Piece[]} [pieces]
   * @param {Known["novelties"]} [novelties]
   */
  constructor(pieces = [], novelties = new Map()) {
    this.pieces = pieces;
    this.novelties = novelties;
  }

  /** Their places among the pieces, with each. */
  get unseen() {
    return [...this.novelties].filter(([, { isSeen }]) => !isSeen);
  }

  /** @param {News} [except] those that this look held already */
  markSeen(except) {
    const earlier = new Set(except?.novelties.values());
    for (const novelty of this.novelties.values()) novelty.isSeen ||= !earlier.has(novelty);
  }

  /**
   * A text that the page holds twice, as in a list and in the pane beside it, must be in the reply twice.
   * @param {string} reply that shows only some of the page
   */
  markSeenIn(reply) {
    const { unseen } = this;
    if (!unseen.length || unseen.length > MOST_SOUGHT) return;
    const page = squeeze(this.pieces.map(({ text }) => text).join(" "));
    for (const [index, novelty] of unseen) {
      const text = squeeze(this.pieces[index].text);
      novelty.isSeen = reply.includes(text) && reply.split(text).length >= page.split(text).length;
    }
  }
}

/**
 * Note a look at a whole tab. What it holds at a client's first look is no news.
 * @param {TabHandle} tab
 * @param {Item[]} items
 * @param {number} lastRef
 */
export function newsIn(tab, items, lastRef) {
  const last = lastLook(tab);
  const pieces = piecesOf(items, last?.parts);
  const keys = pieces.map(keyOf);
  const novelties = last ? noveltiesSince(last, pieces, keys) : new Map();
  const chars = keys.reduce((sum, key) => sum + key.length, 0);
  keep(tab, { keys, chars, lastRef, novelties, parts: new Map() });
  return new News(pieces, novelties);
}

/**
 * Note a look at one element, which may show something else by the next look at the whole tab.
 * @param {TabHandle} tab
 * @param {number} ref
 * @param {Item[]} items
 */
export function notePart(tab, ref, items) {
  const last = lastLook(tab);
  if (last) keep(tab, { ...last, parts: new Map(last.parts).set(ref, new Set(piecesOf(items).map(keyOf))) });
}
