// What an action changed, as the lines of the reading that differ.
import { REPORT_BYTES } from "../limits.js";
import { Budget } from "../reading/budget.js";
import { isNotice } from "../reading/condense.js";
import { NEW, difference, originsOf } from "../reading/diff.js";
import { renderTree } from "../reading/render.js";
import { squeeze } from "../reading/tree.js";
import { loosely, startOf } from "../reading/wording.js";
import { byteLength, counted, cut, notice, quote, styleOf, titleLine, urlLine } from "../text/syntax.js";

/** @import { Addition } from "../reading/diff.js" */
/** @import { Line } from "../reading/flow.js" */
/** @import { PageState } from "../reading/pieces.js" */

const ADDED_CHARS = 500;
const START_CHARS = 150;
const ELEMENT = /((?<!\\)\[ref_\d+ (?:"(?:[^"\\]|\\.)*"|[^"\]])*\])/;
const REMOVED_CHARS = 100;
const NEIGHBOUR_CHARS = 60;
const REMOVED_SHOWN = 5;

/**
 * @param {PageState} before
 * @param {PageState} after
 * @param {object} [options]
 * @param {boolean} [options.removals] whether to list the lines that are gone
 * @param {string} [options.awaited] the words that a step waited for
 * @returns {string[]} empty if nothing changed
 */
export function changes(before, after, { removals = true, awaited = "" } = {}) {
  // One style for both, so that links do not seem to change with the page's own URL.
  const style = styleOf(after);
  const budget = new Budget();
  const oldLines = renderTree(before.items, style).filter((line) => line.text);
  const newLines = renderTree(after.items, style, budget).filter((line) => line.text);
  const { added, removed } = difference(oldLines, newLines);

  const report = [];
  if (after.url !== before.url) report.push(urlLine(after.url));
  if (after.title !== before.title) report.push(titleLine(after.title));
  report.push(...listAdded(added, awaited));
  if (removals) report.push(...listRemoved(removed));
  if (added.length) report.push(...budget.notices());
  return report;
}

/**
 * The words of the lines that are new, and not only moved or in a new state.
 * @param {PageState} before
 * @param {PageState} after
 */
export function newTexts(before, after) {
  const textsOf = (/** @type {PageState} */ { items }) =>
    renderTree(items, styleOf(after, "none")).map((line) => line.plain.trim());
  const known = new Set(["", ...textsOf(before)]);
  return textsOf(after).filter((text) => !known.has(text));
}

/**
 * As many as fit, and how many more there are.
 * @param {Addition[]} added
 * @param {number} room in bytes
 */
function listFitting(added, room) {
  const listed = [];
  let bytes = 0;
  for (const addition of added) {
    const text = describeAddition(addition);
    bytes += byteLength(`${text}\n`);
    if (bytes >= room) break;
    listed.push(text);
  }
  const left = added.length - listed.length;
  const rest = left > 0 ? [notice(`${counted(left, "more new line")}. Use find or read_page`)] : [];
  return { count: listed.length, lines: [...listed, ...rest] };
}

/**
 * What a client waits for is often the heading of the very result that it wants, so the cut must not fall before that.
 * @param {Addition[]} added
 * @param {string} awaited
 */
function listAdded(added, awaited) {
  const { count, lines } = listFitting(added, REPORT_BYTES);
  const words = loosely(squeeze(startOf(awaited) || awaited));
  const index = added.findIndex(({ line }) => loosely(squeeze(line.plain)).includes(words));
  if (index < count) return lines;
  return [added.slice(0, index), added.slice(index)].flatMap((part) => listFitting(part, REPORT_BYTES / 2).lines);
}

/**
 * A long line without the elements and texts that are as they were, or its cut might hide the very change.
 * Its start stays, to know it by, and so do the neighbours of what has gone.
 * @param {string} text
 * @param {string} was
 */
function withoutUnchanged(text, was) {
  const piecesOf = (/** @type {string} */ line) => line.split(ELEMENT).flatMap((piece) => piece.trim() || []);
  const [before, pieces] = [was, text].map(piecesOf);
  const origins = originsOf(before, pieces);
  const isGapAfter = (/** @type {number} */ index) => {
    const [own, next = before.length] = origins.slice(index, index + 2);
    return own !== NEW && next !== NEW && next !== own + 1;
  };
  const kept = [];
  let offset = 0;
  for (const [index, piece] of pieces.entries()) {
    offset += piece.length;
    const isAtChange = origins[index] === NEW || isGapAfter(index) || (index > 0 && isGapAfter(index - 1));
    if (offset <= START_CHARS || isAtChange) kept.push(piece);
    else if (kept.at(-1) !== "…") kept.push("…");
  }
  return kept.join(" ");
}

/** @param {Addition} addition */
function describeAddition({ line, moved, follows, was }) {
  const whole = line.text.trim();
  const telling = was && whole.length > ADDED_CHARS ? withoutUnchanged(whole, was.text.trim()) : whole;
  const text = `+ ${cut(telling, ADDED_CHARS)}`;
  if (!moved) return text;
  if (!follows) return `${text} ${notice("moved to the top")}`;
  return `${text} ${notice(`moved, now after ${briefly(follows)}`)}`;
}

/**
 * A table's rows may all start with the same words, such as their checkbox's name, so a cut line gets its first ref.
 * @param {Line} line
 */
function briefly({ plain, nodes }) {
  const words = plain.trim();
  const ref = words.length > NEIGHBOUR_CHARS && nodes.find((node) => node.ref)?.ref;
  return quote(cut(words, NEIGHBOUR_CHARS)) + (ref ? `, the line of ref_${ref}` : "");
}

/**
 * The inside of a dialog that has closed must not crowd out the row that it deleted.
 * @param {Line[]} lines
 */
function listRemoved(lines) {
  // A notice that has gone is no content of the page's, and is told only if there is no other sign.
  const ofPage = lines.filter((line) => !isNotice(line));
  const removed = ofPage.length ? ofPage : lines;
  const gone = new Set(removed);
  const isInside = (/** @type {Line} */ { parent }) => Number(parent !== null && gone.has(parent));
  const shown = new Set(removed.toSorted((a, b) => isInside(a) - isInside(b)).slice(0, REMOVED_SHOWN));
  const listed = removed.filter((line) => shown.has(line)).map((line) => `- ${cut(line.text.trim(), REMOVED_CHARS)}`);
  const left = removed.length - listed.length;
  if (left > 0) listed.push(notice(`${counted(left, "more line")} gone`));
  return listed;
}
