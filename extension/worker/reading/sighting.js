// Whether one snapshot shows the text or the element that a wait is for.
import { cut, defuse, label, quote, styleOf } from "../text/syntax.js";
import { describeGaps } from "./gaps.js";
import { renderTree } from "./render.js";
import { candidates, historyOf, roleAdvice, similarElements } from "./targets.js";
import { squeeze } from "./tree.js";
import { hasStruckText, loosely, looselyButForStrikes, maskedAlike, similarTo } from "./wording.js";

/** @import { Snapshot } from "./snapshot.js" */
/**
 * @typedef {Pick<Step, "text" | "target" | "gone" | "timeoutMs">} Wanted
 * @typedef {{kind: "there", shown: string} | {kind: "absent"} | {kind: "unseen", why: string}} Sighting
 */

const SIMILAR_SHOWN = 3;
const SHOW_THEIR_NAMES = new Set(["clickable", "heading"]);

/**
 * @param {Snapshot} snapshot
 * @returns {Sighting}
 */
function notSeen({ gaps, loading }) {
  if (gaps.length) return { kind: "unseen", why: describeGaps(gaps) };
  return loading ? { kind: "unseen", why: "the page is still loading" } : { kind: "absent" };
}

/**
 * @param {Snapshot} snapshot
 * @param {Target} target
 * @returns {Promise<Sighting>}
 */
export async function sightElement(snapshot, target) {
  const isStruckText = target.kind === "text" && hasStruckText(target.name);
  if (isStruckText && sightText(snapshot, target.name).kind !== "there") return notSeen(snapshot);
  const [fitting] = await candidates(snapshot, target);
  const history = !fitting && target.kind === "ref" ? await historyOf(snapshot, target.ref) : undefined;
  // An element whose label has moved on, as a progress button's does, is still there.
  const located = fitting ?? snapshot.byRef.get(history?.nowRef ?? 0);
  if (located) return { kind: "there", shown: `[ref_${located.node.ref} ${label(located.node)}]` };
  if (target.kind === "text" && !snapshot.matches.length && isInOneLine(snapshot, target.name)) {
    if (target.within) {
      return { kind: "unseen", why: "those words stand in several elements, which within cannot place" };
    }
    return { kind: "there", shown: defuse(cut(target.given, 100)) };
  }
  return history?.removed ? { kind: "absent" } : notSeen(snapshot);
}

/** @param {Snapshot} snapshot */
const linesOf = (snapshot) => renderTree(snapshot.items, { ...styleOf(snapshot, "none"), showingOnly: true });

/** @param {Snapshot} snapshot */
const shownLines = (snapshot) => linesOf(snapshot).map((line) => squeeze(line.plain));

/**
 * A reading joins boxes that stand side by side into one line, as in "Status Running". No one element shows those
 * words, and yet they are not gone. A field's value, a label that does not show and a part of a link do not count.
 * @param {Snapshot} snapshot
 * @param {string} text
 */
function isInOneLine(snapshot, text) {
  const { wanted, comparable } = maskedAlike(snapshot, text);
  const words = loosely(wanted);
  if (!words.includes(" ")) return false;
  const whole = new RegExp(`(?<![\\p{L}\\p{N}])${RegExp.escape(words)}(?![\\p{L}\\p{N}])`, "u");
  const plainer = (/** @type {unknown} */ said) => comparable(loosely(squeeze(String(said ?? ""))));
  /** @param {PageNode} node */
  function accountsFor({ role, name, attrs }) {
    if (SHOW_THEIR_NAMES.has(role) || (role === "link" && plainer(name) === words)) return false;
    return [name, attrs?.value, attrs?.text].some((said) => whole.test(plainer(said)));
  }
  return linesOf(snapshot).some(({ plain, nodes }) => whole.test(plainer(plain)) && !nodes.some(accountsFor));
}

/**
 * What the page has that comes close to what is wanted, if anything.
 * @param {Snapshot} snapshot
 * @param {Wanted} wanted
 */
export function similar(snapshot, { target, text = "" }) {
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
  const page = plainer(squeeze(shownLines(snapshot).join(" ")));
  const { wanted, comparable } = maskedAlike(snapshot, squeeze(text));
  return comparable(page).includes(plainer(wanted))
    ? { kind: "there", shown: quote(cut(wanted, 100)) }
    : notSeen(snapshot);
}
