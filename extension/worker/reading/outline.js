// The notice that lists the landmarks and headings which the first part of a reading does not reach.
import { byteLength, cut, notice, quote } from "../text/syntax.js";

/** @import { Line } from "./flow.js" */

const LANDMARK = /^(banner|complementary|contentinfo|dialog|form|iframe|main|navigation|region|search|table|grid)$/;
/** Pages have many of these, and one without a name tells little. */
const NEEDS_NAME = new Set(["table", "form", "iframe"]);
const NAME_CHARS = 50;
/** For the notice's own words. */
const WORDING_BYTES = 60;
const SEPARATOR = ", ";

/**
 * As a heading's level: the lower, the more important.
 * @param {PageNode} node
 */
function rankOf({ role, name, attrs }) {
  if (role === "heading") return Number(attrs?.level);
  return NEEDS_NAME.has(role) && !name ? 3 : 1;
}

/** @param {PageNode} node */
function entryOf({ ref, role, name }) {
  return name ? `ref_${ref} ${role} ${quote(cut(name, NAME_CHARS))}` : `ref_${ref} ${role}`;
}

/**
 * The least important entries are left out until the rest fit.
 * @param {Line[]} lines
 * @param {number} maxBytes
 * @returns {string[]} the notice, unless nothing fits
 */
export function outline(lines, maxBytes) {
  const nodes = lines.flatMap((line) => line.nodes);
  const marks = nodes.filter((node) => node.role === "heading" || LANDMARK.test(node.role));
  const fitting = new Set();
  let bytes = WORDING_BYTES;
  for (const node of marks.toSorted((a, b) => rankOf(a) - rankOf(b))) {
    bytes += byteLength(entryOf(node)) + SEPARATOR.length;
    if (bytes >= maxBytes) break;
    fitting.add(node);
  }
  if (fitting.size === 0) return [];
  const entries = marks.filter((node) => fitting.has(node)).map(entryOf);
  if (entries.length < marks.length) entries.push("…");
  return [notice(`still to come, readable by target: ${entries.join(SEPARATOR)}`)];
}
