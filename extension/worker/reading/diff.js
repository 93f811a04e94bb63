// What differs between two versions of a page, in O(n log n).

/** @import { Line } from "./flow.js" */

/**
 * @typedef {object} Addition
 * @property {Line} line
 * @property {boolean} moved it was there before, in another place
 * @property {Line | undefined} follows the line before it now
 * @property {Line | undefined} was the line that it is a new state of, as told by a ref
 */

export const NEW = -1;
/** A key that matches none. */
const NO_LINE = "\n";
const QUOTED = /"[^"\\]*(?:\\.[^"\\]*)*"/.source;

/**
 * What a line is compared by: not its indentation, nor the focus, which moves with every action.
 * @param {Line} line
 */
function keyOf({ text, nodes }) {
  const focused = nodes.find(({ attrs }) => attrs?.focused);
  if (!focused) return text.trim();
  // The page's own words may say "focused" too, but within an element only between quotes.
  const upToState = String.raw`(?<!\\)\[ref_${focused.ref} (?:${QUOTED}|[^"])*?`;
  return text.trim().replace(new RegExp(`(${upToState}) focused(?=[ \\]])`), "$1");
}

/**
 * The texts in new elements. One that was matched with its like elsewhere would seem to be missing from its element. But
 * where most lines are alike, the element was only drawn anew, and listing them would bury what changed.
 * @param {Line[]} before
 * @param {Line[]} after
 * @param {number[]} origins
 * @returns {number[]} their places
 */
function textsInNewElements(before, after, origins) {
  if (!origins.includes(NEW)) return [];
  const refsOf = (/** @type {Line} */ { nodes }) => nodes.flatMap(({ ref }) => ref ?? []);
  const oldRefs = new Set(before.flatMap(refsOf));
  const isNewElement = (/** @type {Line} */ line) =>
    refsOf(line).length > 0 && !refsOf(line).some((ref) => oldRefs.has(ref));
  /** @type {Map<Line | null, number[]>} the places of each new element's own line and of all those inside it */
  const placesIn = new Map();
  for (const [index, line] of after.entries()) {
    if (origins[index] === NEW && isNewElement(line)) placesIn.set(line, []);
    for (let /** @type {Line | null} */ around = line; around; around = around.parent) {
      placesIn.get(around)?.push(index);
    }
  }
  return [...placesIn.values()].flatMap((places) => {
    const alike = places.filter((index) => origins[index] !== NEW);
    return alike.length * 2 > places.length ? [] : places.filter((index) => !refsOf(after[index]).length);
  });
}

/**
 * For each line now, the index of the one that it was, or NEW.
 * @param {Line[]} before
 * @param {Line[]} after
 */
function lineOrigins(before, after) {
  const oldKeys = before.map(keyOf);
  const newKeys = after.map(keyOf);
  const origins = originsOf(oldKeys, newKeys);
  const keptAsNew = textsInNewElements(before, after, origins);
  for (const index of keptAsNew) newKeys[index] = NO_LINE;
  return keptAsNew.length ? originsOf(oldKeys, newKeys) : origins;
}

/**
 * @param {Line[]} before
 * @param {Line[]} after
 * @returns {{added: Addition[], removed: Line[]}}
 */
export function difference(before, after) {
  const origins = lineOrigins(before, after);
  const unmoved = longestRisingRun(origins);
  const matched = new Set(origins);
  const unmatched = before.filter((_, index) => !matched.has(index));
  const byRef = new Map(unmatched.flatMap((line) => line.nodes.map(({ ref }) => [ref, line])));
  /** @type {Addition[]} */
  const added = [];
  for (const [index, line] of after.entries()) {
    if (unmoved.has(index)) continue;
    const was = line.nodes.map(({ ref }) => (ref ? byRef.get(ref) : undefined)).find(Boolean);
    added.push({ line, moved: origins[index] !== NEW, follows: after[index - 1], was });
  }

  // A line that only changed, and so still has one of its refs, shows as its new self alone.
  const addedRefs = new Set(added.flatMap(({ line }) => line.nodes).map((node) => node.ref));
  const hasOnlyChanged = (/** @type {Line} */ line) => line.nodes.some((node) => node.ref && addedRefs.has(node.ref));
  return { added, removed: unmatched.filter((line) => !hasOnlyChanged(line)) };
}

/**
 * For each new key, the index of the old one that it is, or NEW.
 * @param {string[]} oldKeys
 * @param {string[]} newKeys
 */
export function originsOf(oldKeys, newKeys) {
  const origins = newKeys.map(() => NEW);
  // Equal ends go first, so that a line which recurs is matched with its own twin.
  let start = 0;
  let oldEnd = oldKeys.length;
  let newEnd = newKeys.length;
  while (start < oldEnd && start < newEnd && oldKeys[start] === newKeys[start]) {
    origins[start] = start;
    start++;
  }
  while (start < oldEnd && start < newEnd && oldKeys[oldEnd - 1] === newKeys[newEnd - 1]) {
    oldEnd--;
    newEnd--;
    origins[newEnd] = oldEnd;
  }

  // Between them, equal lines are matched in order. The first is kept last, since `shift` is slow on a long list.
  const between = [...oldKeys.keys()].slice(start, oldEnd);
  const unmatched = Map.groupBy(between.reverse(), (index) => oldKeys[index]);
  for (let index = start; index < newEnd; index++) origins[index] = unmatched.get(newKeys[index])?.pop() ?? NEW;
  return origins;
}

/**
 * The same, but a key that has moved is NEW too. Keys that occur once are matched first, and the others between them,
 * so that a text which recurs, such as "Delete", is matched with its own twin.
 * @param {string[]} oldKeys
 * @param {string[]} newKeys
 */
export function alignment(oldKeys, newKeys) {
  const origins = originsOf(oldKeys, newKeys);
  if (oldKeys.length === newKeys.length && origins.every((origin, index) => origin === index)) return origins;
  const twins = Map.groupBy([...oldKeys, ...newKeys], (key) => key);
  const anchors = longestRisingRun(
    origins.map((origin, index) => (twins.get(newKeys[index])?.length === 2 ? origin : NEW)),
  );
  const aligned = origins.map((origin, index) => (anchors.has(index) ? origin : NEW));
  let start = 0;
  let oldStart = 0;
  for (const end of [...[...anchors].reverse(), newKeys.length]) {
    const oldEnd = origins[end] ?? oldKeys.length;
    const between = end > start ? originsOf(oldKeys.slice(oldStart, oldEnd), newKeys.slice(start, end)) : [];
    for (const index of longestRisingRun(between)) aligned[start + index] = oldStart + between[index];
    start = end + 1;
    oldStart = oldEnd + 1;
  }
  return aligned;
}

/**
 * The positions of a longest increasing subsequence, by patience sorting: the lines that did not move, last first.
 * @param {number[]} origins
 */
function longestRisingRun(origins) {
  /** @type {number[]} for each length, where the run of that length with the lowest last value ends */
  const ends = [];
  /** @type {(number | undefined)[]} for each position, the one before it in its run */
  const previous = origins.map(() => undefined);
  for (const [position, origin] of origins.entries()) {
    if (origin === NEW) continue;
    let low = 0;
    let high = ends.length;
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      if (origins[ends[middle]] < origin) low = middle + 1;
      else high = middle;
    }
    ends[low] = position;
    if (low > 0) previous[position] = ends[low - 1];
  }
  const run = new Set();
  for (let position = ends.at(-1); position !== undefined; position = previous[position]) run.add(position);
  return run;
}
