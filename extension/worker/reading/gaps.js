// What a snapshot could not see. Absence is claimed only of a snapshot without gaps.
import { counted, notice } from "../text/syntax.js";
import { describePart, extentsOf, isPartial } from "./extents.js";
import { isNode, nodesIn } from "./tree.js";

/** @import { Snapshot } from "./snapshot.js" */
/** @typedef {{kind: "silentFrame", ref: number} | {kind: "excessFrame", ref: number, limit: string} | {kind: "limit", limit: string}} Gap */

const REFS_NAMED = 5;
const PARTS_NAMED = 3;

/**
 * The gaps as a clause, or "" if there are none.
 * @param {Gap[]} gaps
 */
export function describeGaps(gaps) {
  const silent = gaps.flatMap((gap) => (gap.kind === "silentFrame" ? `ref_${gap.ref}` : []));
  const limits = new Set(gaps.flatMap((gap) => (gap.kind === "silentFrame" ? [] : gap.limit)));
  const clauses = [];
  if (silent.length) {
    const verb = silent.length === 1 ? "is" : "are";
    clauses.push(
      `${counted(silent.length, "frame")} ${verb} not responding (${silent.slice(0, REFS_NAMED).join(", ")})`,
    );
  }
  if (limits.size) clauses.push(`the page is past the limit of ${[...limits].join(" and ")}`);
  return clauses.join(", and ");
}

/**
 * Items without what is inside the frames that these gaps lie in, so that two snapshots can be compared.
 * @param {Item[]} items
 * @param {Gap[]} gaps
 */
export function outsideGaps(items, gaps) {
  const frames = new Set(gaps.flatMap((gap) => (gap.kind === "limit" ? [] : gap.ref)));
  /**
   * @param {Item} item
   * @returns {Item}
   */
  const strip = (item) => {
    if (!isNode(item) || !item.children) return item;
    return { ...item, children: frames.has(item.ref ?? 0) ? [] : item.children.map(strip) };
  };
  return frames.size ? items.map(strip) : items;
}

/** @param {Snapshot} snapshot */
export const isEmpty = ({ items }) => items.every((item) => typeof item === "string" && !item.trim());

/** @param {Snapshot} snapshot */
export const showsSpinner = ({ items }) =>
  nodesIn(items).some(({ role, attrs }) => role === "progressbar" && attrs?.value === undefined);

/**
 * For a reply that found nothing, where the tab's being hidden may be the cause.
 * @param {Pick<Snapshot, "mayBeUndrawn">} snapshot
 */
export function undrawnHint({ mayBeUndrawn }) {
  const hint =
    "this tab is hidden and was loaded without bmcp, so parts of it may not be drawn. focus_tab or a reload may help";
  return mayBeUndrawn ? [notice(hint)] : [];
}

/**
 * @param {number} status 0 if it is not known
 * @param {"page" | "frame"} what
 */
export const statusCaveats = (status, what) =>
  status >= 300 && status !== 304 ? [`this ${what} came with HTTP status ${status}`] : [];

/** @param {Snapshot} snapshot */
export const editorCaveats = ({ hasUndrawnLines }) =>
  hasUndrawnLines
    ? ["an editor draws only its lines in view. For the rest, use a scroll step on it, not scroll=true"]
    : [];

/**
 * What a reader should know about the reading as a whole.
 * @param {Snapshot} snapshot
 * @param {boolean} [isGathered] by scrolling, which may bring nothing new
 */
export function caveats(snapshot, isGathered = false) {
  const { loading, busy, gaps, hidden } = snapshot;
  const texts = statusCaveats(snapshot.status, "page");
  if (loading) texts.push("the page is still loading, so this may be partial");
  if (busy) texts.push("the page marks content as still loading (aria-busy). Use wait_for, or read again");
  if (isEmpty(snapshot) && !loading && !busy && !isGathered) {
    texts.push("no content yet: the app may still be starting or loading. Use wait_for, or screenshot");
  }
  if (gaps.length) texts.push(`${describeGaps(gaps)}, so this is partial`);
  if (snapshot.mayAppear) {
    texts.push("some text further down is hidden, and may appear when scrolled to. scroll=true gets it");
  }
  texts.push(...editorCaveats(snapshot));
  if (hidden > 0) texts.push(`left out ${counted(hidden, "piece")} of text hidden from people`);
  return [...texts.map(notice), ...(isEmpty(snapshot) ? undrawnHint(snapshot) : [])];
}

/**
 * The grids and lists among some items that draw only a part of what they hold.
 * @param {Snapshot} snapshot
 * @param {Item[]} [items]
 */
export function partialExtents(snapshot, items = snapshot.items) {
  const partial = extentsOf(items).filter(isPartial);
  const [share] = snapshot.virtualPages.values();
  if (share && !partial.length) partial.push({ noun: "item", share });
  return partial;
}

/**
 * The first of those, a clause each.
 * @param {Snapshot} snapshot
 * @param {Item[]} [items]
 */
export const undrawnParts = (snapshot, items) =>
  partialExtents(snapshot, items).slice(0, PARTS_NAMED).map(describePart);

/**
 * @param {Snapshot} snapshot
 * @param {Item[]} [items]
 */
export const partNotices = (snapshot, items) =>
  undrawnParts(snapshot, items).map((clause) =>
    notice(`${clause}. read_page or find with scroll=true goes through the rest`),
  );
