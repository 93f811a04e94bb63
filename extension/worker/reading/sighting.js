// Whether one snapshot shows the text or the element that a wait is for.
import { cut, defuse, label, quote } from "../text/syntax.js";
import { describeGaps } from "./gaps.js";
import { shownName } from "./render.js";
import { isInOneLine, shownLines } from "./shown.js";
import { candidates, historyOf, roleAdvice, similarElements } from "./targets.js";
import { nodesIn, squeeze } from "./tree.js";
import { hasStruckText, loosely, looselyButForStrikes, maskedAlike, similarTo, startOf } from "./wording.js";

/** @import { Located, Snapshot } from "./snapshot.js" */
/**
 * @typedef {Pick<Step, "text" | "target" | "gone" | "timeoutMs">} Wanted
 * @typedef {{kind: "there", shown: string} | {kind: "absent"} | {kind: "unseen", why: string}} Sighting
 */

const SIMILAR_SHOWN = 3;

/**
 * @param {Snapshot} snapshot
 * @returns {Sighting}
 */
function notSeen({ gaps, loading }) {
  if (gaps.length) return { kind: "unseen", why: describeGaps(gaps) };
  return loading ? { kind: "unseen", why: "the page is still loading" } : { kind: "absent" };
}

/**
 * A skip link is there, though its words do not show.
 * @param {PageNode} node
 */
const showsWords = (node) => !node.attrs?.unseen && (!node.stowedWords || shownName(node) !== "");

/**
 * @param {Snapshot} snapshot
 * @param {Target} target
 * @returns {Promise<Sighting>}
 */
export async function sightElement(snapshot, target) {
  const isStruckText = target.kind === "text" && hasStruckText(target.name);
  if (isStruckText && sightText(snapshot, target.name).kind !== "there") return notSeen(snapshot);
  const counts = (/** @type {Located} */ { node }) => (target.kind === "text" ? showsWords(node) : !node.isStowed);
  const [fitting] = await candidates(snapshot, target, counts);
  const history = !fitting && target.kind === "ref" ? await historyOf(snapshot, target.ref) : undefined;
  // An element whose label has moved on, as a progress button's does, is still there.
  const located = fitting ?? snapshot.byRef.get(history?.nowRef ?? 0);
  if (located && counts(located)) {
    const { node } = located;
    return { kind: "there", shown: `[ref_${node.ref} ${label(node)}${node.attrs?.unseen ? " unseen" : ""}]` };
  }
  if (target.kind === "text" && !snapshot.matches.length && isInOneLine(snapshot, target.name)) {
    if (target.within) {
      return { kind: "unseen", why: "a reading has those words in no one element, which within cannot place" };
    }
    return { kind: "there", shown: defuse(cut(target.given, 100)) };
  }
  return history?.removed ? { kind: "absent" } : notSeen(snapshot);
}

/**
 * Whether a change of figures alone could end a wait. A ref counts, since what it stands for may have any text.
 * @param {Wanted} wanted
 */
export const mindsFigures = ({ target, text = "" }) => /\p{N}/u.test(target?.given ?? text);

/**
 * Whether a snapshot that was taken for something else shows what is wanted. A ref and `within` are not looked for.
 * @param {Snapshot} snapshot
 * @param {Wanted} wanted
 */
export async function alreadyShows(snapshot, { target, text = "" }) {
  if (target?.kind === "ref" || target?.within) return false;
  const sighting =
    target?.kind === "role" ? await sightElement(snapshot, target) : sightText(snapshot, target?.name ?? text);
  return sighting.kind === "there";
}

/**
 * What to look for from now on. Once "Saving…" has been seen just so, it does not stand for the start of
 * "Saving is done".
 * @param {Snapshot} snapshot
 * @param {Wanted} wanted
 * @returns {Wanted}
 */
export function narrowed(snapshot, wanted) {
  const { target } = wanted;
  if (target?.kind !== "text" || target.within || !startOf(target.name)) return wanted;
  return sightText(snapshot, target.name).kind === "there"
    ? { ...wanted, target: undefined, text: target.name }
    : wanted;
}

/**
 * The element that a reading lists as wanted, but that does not show.
 * @param {Snapshot} snapshot
 * @param {Wanted} wanted
 */
function outOfSight(snapshot, { target, text = "" }) {
  if (target?.kind === "ref") return [snapshot.byRef.get(target.ref)?.node].find((node) => node?.isStowed);
  const words = loosely(target?.name ?? text);
  /** @param {PageNode} node */
  function fits({ role, name = "", attrs, isStowed }) {
    if (target?.kind === "role") return isStowed && role === target.role && (!words || loosely(name) === words);
    return attrs?.unseen && loosely(name).includes(words);
  }
  return [...nodesIn(snapshot.items)].find((node) => node.ref && fits(node));
}

/**
 * What the page has that comes close to what is wanted, if anything.
 * @param {Snapshot} snapshot
 * @param {Wanted} wanted
 */
export function similar(snapshot, wanted) {
  const { target, text = "" } = wanted;
  const unseen = outOfSight(snapshot, wanted);
  if (unseen) return [`[ref_${unseen.ref} ${label(unseen)}] is on the page, but out of sight`];
  const elements = target ? similarElements(snapshot, target) || roleAdvice(snapshot, target) : "";
  const words = target?.kind === "text" ? target.name : text;
  if (elements || !words) return elements ? [elements] : [];
  const lines = similarTo(words, [...new Set(shownLines(snapshot))], (line) => line).slice(0, SIMILAR_SHOWN);
  return lines.length ? [`Similar: ${lines.map((line) => quote(cut(line, 120))).join(", ")}`] : [];
}

/**
 * @param {Snapshot} snapshot
 * @param {string} text
 * @returns {Sighting}
 */
export function sightText(snapshot, text) {
  // Marks that the client gives must be there: it may be waiting for a task to be ticked off.
  const plainer = hasStruckText(text) ? looselyButForStrikes : loosely;
  const { wanted, comparable } = maskedAlike(snapshot, squeeze(text));
  const timesIn = (/** @type {string} */ words) =>
    comparable(plainer(squeeze(words))).split(plainer(wanted)).length - 1;
  const times = timesIn(shownLines(snapshot).join(" "));
  if (!times) return notSeen(snapshot);
  // An icon's name can spell the words that a client expects in a message.
  const pictures = [...nodesIn(snapshot.items)].filter(
    (node) => node.role === "image" && showsWords(node) && timesIn(node.name ?? "") > 0,
  );
  const isOnlyPictured = pictures.length >= times;
  return {
    kind: "there",
    shown: isOnlyPictured ? `[ref_${pictures[0].ref} ${label(pictures[0])}]` : quote(cut(wanted, 100)),
  };
}
