// From a target to exactly one element.
import { ToolError } from "../errors.js";
import { cut, defuse, element, quote, styleOf } from "../text/syntax.js";
import { describeGaps, partNotices } from "./gaps.js";
import { isNestingNotice } from "./nesting.js";
import { localNumber, numbering } from "./refs.js";
import { renderTree } from "./render.js";
import { absenceHint } from "./resting.js";
import { isInOneLine } from "./shown.js";
import { takeSnapshot } from "./snapshot.js";
import { isNode, nodesIn, squeeze } from "./tree.js";
import { narrow } from "./within.js";
import { loosely, maskedAlike, similarTo, startOf } from "./wording.js";

/** @import { Located, Snapshot } from "./snapshot.js" */

const CANDIDATES_SHOWN = 10;
const NOT_IN_ROLE = /[^\p{L}-]+/u;

/**
 * Labels often end in a colon, or the star of a required field.
 * @param {string} words
 */
function bare(words) {
  let end = words.length;
  while (end > 1 && " :*".includes(words[end - 1])) end--;
  return loosely(words.slice(0, end));
}

/**
 * 0 for the same, 1 but for case and marks, 2 for a start that was given as such: "Delete" must never press "Delete account".
 * @param {string} name
 * @param {string} wanted
 */
function closeness(name, wanted) {
  if (name === wanted) return 0;
  if (bare(name) === bare(wanted)) return 1;
  return startOf(wanted) && bare(name).startsWith(loosely(wanted.slice(0, -1))) ? 2 : Infinity;
}

/**
 * Every element that fits a name, with how closely.
 * @param {Snapshot} snapshot
 * @param {Exclude<Target, {kind: "ref"}>} target
 */
function ranked(snapshot, target) {
  const { wanted, comparable } = maskedAlike(snapshot, target.name ?? "");
  const matches = target.kind === "text" ? [...snapshot.matches] : [];
  for (const node of nodesIn(snapshot.items)) {
    const fitsRole = target.kind === "text" ? node.control && node.role === "button" : node.role === target.role;
    if (!node.ref || !fitsRole) continue;
    const name = comparable(squeeze(node.name ?? String(node.attrs?.hint ?? "")));
    const rank = target.name === undefined ? 0 : closeness(name, wanted);
    if (rank < Infinity) matches.push({ ref: node.ref, rank });
  }
  return matches;
}

/**
 * What a modal dialog covers cannot be meant, if something in the dialog fits.
 * @param {Snapshot} snapshot
 * @param {Located[]} fitting
 */
function preferFront({ items }, fitting) {
  const coveredFrom = items.findIndex((item) => isNode(item) && item.role === "notice" && !isNestingNotice(item));
  const front = new Set(nodesIn(items.slice(0, Math.max(coveredFrom, 0))));
  const inFront = fitting.filter(({ node }) => front.has(node));
  return inFront.length ? inFront : fitting;
}

/**
 * A snapshot in which a target can be found. Plain text has a ref only in one that was taken for it.
 * @param {Snapshot} snapshot
 * @param {Target} target
 */
export function snapshotFor(snapshot, target) {
  const isPlainText = target.kind === "text" || (target.kind === "ref" && !snapshot.byRef.has(target.ref));
  return isPlainText ? takeSnapshot(snapshot.doc, target) : snapshot;
}

/**
 * @param {Snapshot} snapshot
 * @param {Target} within
 * @param {Located[]} fitting
 */
async function keepWithin(snapshot, within, fitting) {
  const anchors = await candidates(await snapshotFor(snapshot, within), within);
  return narrow(fitting, anchors, within.kind === "text");
}

/**
 * The elements that fit a target best.
 * @param {Snapshot} snapshot
 * @param {Target} target
 * @param {(located: Located) => boolean} [counts] which elements may be meant
 * @returns {Promise<Located[]>}
 */
export async function candidates(snapshot, target, counts = () => true) {
  const matches = target.kind === "ref" ? [{ ref: target.ref, rank: 0 }] : ranked(snapshot, target);
  const locate = (/** @type {typeof matches} */ some) => [
    ...new Set(some.flatMap(({ ref }) => snapshot.byRef.get(ref) ?? [])),
  ];
  const inside = target.within && new Set(await keepWithin(snapshot, target.within, locate(matches)));
  const eligible = matches
    .filter((match) => !inside || inside.has(locate([match])[0]))
    .filter((match) => locate([match]).every(counts));
  const best = eligible.reduce((least, { rank }) => Math.min(least, rank), Infinity);
  return preferFront(snapshot, locate(eligible.filter(({ rank }) => rank === best)));
}

/**
 * Elements with the lines around them, to tell them apart.
 * @param {Snapshot} snapshot
 * @param {PageNode[]} nodes
 */
function listing(snapshot, nodes) {
  const style = styleOf(snapshot);
  const lines = renderTree(snapshot.items, style);
  const listed = nodes.slice(0, CANDIDATES_SHOWN).map((node) => {
    const index = lines.findIndex((line) => line.nodes.includes(node));
    const nearby = [lines[index], lines[index - 1]].map((line) => squeeze(line?.plain ?? ""));
    const around = nearby.find((text) => text && text !== node.name);
    const brief = element({ ...node, name: node.name && cut(node.name, 100), options: undefined }, style);
    return `\n${cut(brief, 500)}${around ? ` near ${quote(cut(around, 80))}` : ""}`;
  });
  return listed.join("") + (nodes.length > CANDIDATES_SHOWN ? "\n…" : "");
}

/**
 * What became of a ref's element, if it was of this page.
 * @param {Snapshot} snapshot
 * @param {number} ref
 */
export async function historyOf(snapshot, ref) {
  for (const doc of snapshot.docs) {
    const id = localNumber(doc.id, ref);
    if (!id) continue;
    const { nowId, ...history } = await doc.ask("refs.history", id);
    return { ...history, nowRef: nowId && numbering(doc.id, nowId)(nowId) };
  }
  return undefined;
}

/**
 * @param {Snapshot} snapshot
 * @param {Target} target
 */
function unseen(snapshot, target) {
  const cause = `${defuse(cut(target.given, 100))} is not in the part of the page that could be read`;
  return new ToolError("target_not_found", `${cause}, but ${describeGaps(snapshot.gaps)}`, { retry: true });
}

/**
 * @param {Snapshot} snapshot
 * @param {Target & {kind: "ref"}} target
 */
async function explainStale(snapshot, target) {
  const history = await historyOf(snapshot, target.ref);
  const stale = (/** @type {string} */ cause, retry = false) =>
    new ToolError("stale_ref", `ref_${target.ref} ${cause}. Read the page again`, { retry });
  const was = `was ${defuse(history?.was ?? "an element")}`;
  if (history?.now) return stale(`${was}, and now shows ${defuse(history.now)}, which is ref_${history.nowRef}`);
  if (history?.removed) return stale(`${was}, and has been removed`);
  if (snapshot.gaps.length) return unseen(snapshot, target);
  if (history) return stale(`${was}, and is hidden now`, true);
  return stale("is not of this page: the page has changed since, or it is of another tab");
}

/**
 * The elements whose names come close to a target's, listed, or "".
 * @param {Snapshot} snapshot
 * @param {Target} target
 */
export function similarElements(snapshot, target) {
  if (target.kind === "ref" || !target.name) return "";
  // A field is often called by the words that it shows, which are no name.
  const wordsOf = (/** @type {PageNode} */ { name, attrs }) => name ?? String(attrs?.value ?? attrs?.hint ?? "");
  const named = [...nodesIn(snapshot.items)].filter((node) => node.ref && wordsOf(node));
  const similar = similarTo(target.name, named, wordsOf);
  return similar.length ? `Similar:${listing(snapshot, similar)}` : "";
}

/**
 * What to say where a role that nothing has is a word that the page shows, or "".
 * @param {Snapshot} snapshot
 * @param {Target} target
 */
export function roleAdvice(snapshot, target) {
  if (target.kind !== "role" || target.name !== undefined) return "";
  const lines = renderTree(snapshot.items, styleOf(snapshot));
  const isShown = lines.some(({ plain }) => loosely(plain).split(NOT_IN_ROLE).includes(target.role));
  return isShown
    ? `A word alone is taken for a role. The page shows that word: use text ${quote(cut(target.role, 100))}`
    : "";
}

/**
 * Whether it is the target that is missing, or what it is to be within, or only that they are not together.
 * @param {Snapshot} snapshot
 * @param {Target} target
 * @param {Target} within
 */
async function explainOutside(snapshot, target, within) {
  const anywhere = await candidates(snapshot, { ...target, within: undefined });
  if (!anywhere.length) return undefined;
  const around = await snapshotFor(snapshot, within);
  if (!(await candidates(around, within)).length) return explainAbsence(around, within);
  const nodes = anywhere.map(({ node }) => node);
  const cause = `Nothing matches ${defuse(cut(target.given, 200))}. Elsewhere on the page:${listing(snapshot, nodes)}`;
  return new ToolError("target_not_found", cause, { retry: true });
}

/**
 * @param {Snapshot} snapshot
 * @param {Target} target
 * @returns {Promise<ToolError>}
 */
async function explainAbsence(snapshot, target) {
  const outside = target.within && (await explainOutside(snapshot, target, target.within));
  if (outside) return outside;
  if (target.kind === "ref") return explainStale(snapshot, target);
  if (snapshot.gaps.length) return unseen(snapshot, target);
  if (target.kind === "text" && target.into === "fields" && startOf(target.name)) {
    const cause = `Nothing on the page matches ${defuse(cut(target.given, 100))}`;
    const advice = 'A final "…" is taken literally here: give all the words to select';
    return new ToolError("target_not_found", `${cause}. ${advice}`, { retry: true });
  }
  if (target.kind === "text" && isInOneLine(snapshot, target.name)) {
    const cause = `No one element shows ${defuse(cut(target.given, 100))}, though a reading has those words`;
    return new ToolError("target_not_found", `${cause}. Give fewer of them, or use find`, { retry: true });
  }
  const similar = similarElements(snapshot, target) || roleAdvice(snapshot, target);
  const advice = similar || 'Use find to see what is there, or text "…" for plain text';
  const cause = `Nothing on the page matches ${defuse(cut(target.given, 100))}. ${advice}`;
  const hint = [...partNotices(snapshot), ...(similar ? [] : await absenceHint(snapshot))];
  return new ToolError("target_not_found", [cause, ...hint].join("\n"), { retry: true });
}

/**
 * The one element that fits, in what the snapshot could see. For a reply that names the gaps.
 * @param {Snapshot} snapshot
 * @param {Target} target
 * @returns {Promise<Located>}
 */
export async function resolve(snapshot, target) {
  const fitting = await candidates(snapshot, target);
  if (fitting.length === 1) return fitting[0];
  if (!fitting.length) throw await explainAbsence(snapshot, target);
  const nodes = fitting.map(({ node }) => node);
  throw new ToolError(
    "ambiguous_target",
    `${nodes.length} elements match. Use the ref of one:${listing(snapshot, nodes)}`,
  );
}

/**
 * The same for acting, where a twin in a gap could be the one that was meant.
 * @param {Snapshot} snapshot
 * @param {Target} target
 */
export async function resolveSurely(snapshot, target) {
  const located = await resolve(snapshot, target);
  if (target.kind === "ref" || !snapshot.gaps.length) return located;
  const cause = `One element matches, but ${describeGaps(snapshot.gaps)}, so there may be others`;
  throw new ToolError(
    "ambiguous_target",
    `${cause}. If this is the one, use its ref:${listing(snapshot, [located.node])}`,
  );
}
