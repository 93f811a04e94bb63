// What an action changed, as the lines of the reading that differ.
import { REPORT_BYTES } from "../limits.js";
import { byteLength } from "../reading/paging.js";
import { styleOf } from "../reading/reading.js";
import { renderTree } from "../reading/render.js";
import { bareUrl, counted, cut, defuse, notice, quote } from "../text/syntax.js";

/** @import { Line } from "../reading/flow.js" */
/** @import { Snapshot } from "../reading/snapshot.js" */

const LINE_CHARS = 500;
const REMOVED_SHOWN = 5;

/**
 * Without the focus, which moves with every action.
 * @param {Line} line
 */
const keyOf = (line) => line.text.trim().replace(/ focused(?=[ \]])/, "");

/**
 * The positions of a longest rising run in a sequence: the lines that did not move.
 * @param {number[]} sequence
 */
function inOrder(sequence) {
  /** @type {number[]} */
  const tails = [];
  const previous = sequence.map((value, position) => {
    if (value < 0) return -1;
    let [low, high] = [0, tails.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (sequence[tails[middle]] < value) low = middle + 1;
      else high = middle;
    }
    tails[low] = position;
    return tails[low - 1] ?? -1;
  });
  const kept = new Set();
  for (let position = tails.at(-1) ?? -1; position >= 0; position = previous[position]) kept.add(position);
  return kept;
}

/**
 * @param {Line[]} before
 * @param {Line[]} after
 */
function difference(before, after) {
  const [oldKeys, newKeys] = [before.map(keyOf), after.map(keyOf)];
  // Equal ends go first, so that a line which recurs is matched with its own twin.
  let [head, tail] = [0, 0];
  const shortest = Math.min(before.length, after.length);
  while (head < shortest && oldKeys[head] === newKeys[head]) head++;
  while (tail < shortest - head && oldKeys.at(-1 - tail) === newKeys.at(-1 - tail)) tail++;
  const unmatched = Map.groupBy([...before.keys()].slice(head, before.length - tail), (index) => oldKeys[index]);
  const middle = after.slice(head, after.length - tail);
  const origins = middle.map((_, index) => unmatched.get(newKeys[head + index])?.shift() ?? -1);
  const unmoved = inOrder(origins);
  const added = middle.flatMap((line, index) =>
    unmoved.has(index) ? [] : { line, moved: origins[index] >= 0, follows: after[head + index - 1] },
  );
  // A line that only changed shows as its new self.
  const stillThere = new Set(added.flatMap(({ line }) => line.nodes.flatMap((node) => node.ref ?? [])));
  const removed = [...unmatched.values()]
    .flat()
    .sort((a, b) => a - b)
    .map((index) => before[index]);
  return { added, removed: removed.filter((line) => !line.nodes.some((node) => stillThere.has(node.ref ?? 0))) };
}

/**
 * @param {Snapshot} before
 * @param {Snapshot} after
 * @returns {string[]}
 */
export function changes(before, after) {
  const render = (/** @type {Snapshot} */ snapshot) =>
    renderTree(snapshot.items, styleOf(after)).filter((line) => line.text);
  const { added, removed } = difference(render(before), render(after));
  const report = [];
  if (after.url !== before.url) report.push(`URL: ${cut(bareUrl(after.url), 2000)}`);
  if (after.title !== before.title) report.push(`Page: ${defuse(cut(after.title, 300))}`);

  let room = REPORT_BYTES;
  const shown = added
    .map(
      ({ line, moved, follows }) =>
        `+ ${cut(line.text.trim(), LINE_CHARS)}${moved ? ` ${notice(follows ? `moved, now after ${quote(cut(follows.plain.trim(), 60))}` : "moved to the top")}` : ""}`,
    )
    .filter((text) => (room -= byteLength(text) + 1) > 0);
  report.push(...shown);
  if (shown.length < added.length) {
    report.push(notice(`${counted(added.length - shown.length, "more new line")}. Use find or read_page`));
  }
  report.push(...removed.slice(0, REMOVED_SHOWN).map((line) => `- ${cut(line.text.trim(), 100)}`));
  if (removed.length > REMOVED_SHOWN) {
    report.push(notice(`${counted(removed.length - REMOVED_SHOWN, "more line")} gone`));
  }
  return report;
}
