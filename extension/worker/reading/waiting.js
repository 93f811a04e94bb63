// Waiting for text or an element, for `wait_for` and the wait step.
import { ToolError, hasCode } from "../errors.js";
import { WAIT_MS } from "../limits.js";
import { cut, defuse, label, notice, quote, styleOf } from "../text/syntax.js";
import { describeGaps, editorCaveats, partNotices, restingHint } from "./gaps.js";
import { renderTree } from "./render.js";
import { takeSnapshot } from "./snapshot.js";
import { candidates, historyOf, roleAdvice, similarElements } from "./targets.js";
import { squeeze } from "./tree.js";
import { Vigil } from "./vigil.js";
import { loosely, maskedAlike, similarTo } from "./wording.js";

/** @import { Call } from "../control/call.js" */
/** @import { TabHandle } from "../control/tab-handle.js" */
/** @import { Snapshot } from "./snapshot.js" */
/**
 * @typedef {Pick<Step, "text" | "target" | "gone" | "timeoutMs">} Wanted
 * @typedef {{kind: "there", shown: string} | {kind: "absent"} | {kind: "unseen", why: string}} Sighting
 */

const RETRY_MS = 50;
const RESERVE_MS = 1000;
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
 * @param {Snapshot} snapshot
 * @param {Target} target
 * @returns {Promise<Sighting>}
 */
async function sightElement(snapshot, target) {
  const [fitting] = await candidates(snapshot, target);
  const history = !fitting && target.kind === "ref" ? await historyOf(snapshot, target.ref) : undefined;
  // An element whose label has moved on, as a progress button's does, is still there.
  const located = fitting ?? snapshot.byRef.get(history?.nowRef ?? 0);
  if (located) return { kind: "there", shown: `[ref_${located.node.ref} ${label(located.node)}]` };
  if (target.kind === "text" && !target.within && isInOneLine(snapshot, target.name)) {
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
 * words, and yet they are not gone. A part of one element's name or value does not count.
 * @param {Snapshot} snapshot
 * @param {string} text
 */
function isInOneLine(snapshot, text) {
  const { wanted, comparable } = maskedAlike(snapshot, text);
  const words = loosely(wanted);
  if (!words.includes(" ")) return false;
  const whole = new RegExp(`(?<![\\p{L}\\p{N}])${RegExp.escape(words)}(?![\\p{L}\\p{N}])`, "u");
  const holds = (/** @type {unknown} */ said) => whole.test(comparable(loosely(squeeze(String(said ?? "")))));
  const says = (/** @type {PageNode} */ { name, attrs }) => [name, attrs?.value, attrs?.text].some(holds);
  return linesOf(snapshot).some(({ plain, nodes }) => holds(plain) && !nodes.some(says));
}

/**
 * What the page has that comes close to what is wanted, if anything.
 * @param {Snapshot} snapshot
 * @param {Wanted} wanted
 */
function similar(snapshot, { target, text = "" }) {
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
function sightText(snapshot, text) {
  const page = loosely(squeeze(shownLines(snapshot).join(" ")));
  const { wanted, comparable } = maskedAlike(snapshot, squeeze(text));
  return comparable(page).includes(loosely(wanted))
    ? { kind: "there", shown: quote(cut(wanted, 100)) }
    : notSeen(snapshot);
}

/**
 * @param {TabHandle} tab
 * @param {Wanted} wanted
 * @param {Vigil} vigil
 */
async function sight(tab, { target, text = "" }, vigil) {
  const snapshot = await takeSnapshot(await tab.reopen(), target, { withPdfs: !target, wait: vigil.id });
  const sighting = target ? await sightElement(snapshot, target) : sightText(snapshot, text);
  return { ...sighting, snapshot };
}

/**
 * @param {string} subject
 * @param {Sighting & {snapshot: Snapshot}} sighting
 * @param {Wanted} wanted
 * @param {string} after
 */
async function timedOut(subject, sighting, wanted, after) {
  if (sighting.kind === "unseen") {
    return new ToolError("wait_timeout", `${subject} was not seen ${after}, but ${sighting.why}, so it may be there`);
  }
  const state = sighting.kind === "there" ? "is still there" : "has not appeared";
  const hints = [
    ...(wanted.gone ? [] : similar(sighting.snapshot, wanted)),
    ...(wanted.gone ? [] : [...partNotices(sighting.snapshot), ...editorCaveats(sighting.snapshot).map(notice)]),
    ...(await restingHint(sighting.snapshot)),
  ];
  return new ToolError(
    "wait_timeout",
    [`${subject} ${state} ${after}. Read the page to see why.`, ...hints].join("\n"),
  );
}

/**
 * @param {Call} call
 * @param {TabHandle} tab
 * @param {Wanted} wanted
 * @param {() => Promise<unknown>} [meanwhile] run between looks
 */
export async function waitUntil(call, tab, wanted, meanwhile) {
  const started = Date.now();
  const giveUp = Math.min(started + (wanted.timeoutMs ?? WAIT_MS), call.deadline - RESERVE_MS);
  const subject = wanted.target ? defuse(cut(wanted.target.given, 100)) : quote(cut(wanted.text ?? "", 100));
  let wasSeen = false;
  const vigil = new Vigil(call, giveUp, meanwhile);
  await meanwhile?.();
  for (;;) {
    const looked = Date.now();
    const sighting = await sight(tab, wanted, vigil).catch((error) => {
      // A page on its way out or busy for a moment is worth waiting for too.
      if (!hasCode(error, "page_changed", "page_busy") || looked >= giveUp) throw error;
    });
    const after = `after ${Date.now() - started} ms`;
    if (sighting?.kind === "there" && !wanted.gone) return `${sighting.shown} is there, ${after}`;
    if (sighting?.kind === "absent" && wanted.gone) {
      // What was never seen may only be misspelt.
      return [`${subject} is gone, ${after}`, ...(wasSeen ? [] : similar(sighting.snapshot, wanted))].join(". ");
    }
    wasSeen ||= sighting?.kind === "there";
    if (sighting && Date.now() >= giveUp) throw await timedOut(subject, sighting, wanted, after);
    if (sighting) await vigil.rest(sighting.snapshot, Date.now() - looked);
    else await call.sleep(RETRY_MS).then(meanwhile);
  }
}
