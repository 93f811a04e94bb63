// Waiting for text or an element, for `wait_for` and the wait step.
import { ToolError, hasCode } from "../errors.js";
import { WAIT_MS } from "../limits.js";
import { cut, defuse, notice, quote } from "../text/syntax.js";
import { editorCaveats, partNotices, undrawnParts } from "./gaps.js";
import { restingHint } from "./resting.js";
import { mindsFigures, narrowed, sightElement, sightText, similar } from "./sighting.js";
import { takeSnapshot } from "./snapshot.js";
import { Vigil } from "./vigil.js";
import { hasStruckText, startOf } from "./wording.js";

/** @import { Call } from "../control/call.js" */
/** @import { TabHandle } from "../control/tab-handle.js" */
/** @import { Sighting, Wanted } from "./sighting.js" */
/** @import { Snapshot } from "./snapshot.js" */

const RETRY_MS = 50;
const RESERVE_MS = 1000;

/**
 * @param {TabHandle} tab
 * @param {Wanted} wanted
 * @param {Vigil} vigil
 */
async function sight(tab, wanted, vigil) {
  const { target, text = "" } = wanted;
  const withPdfs = !target || target.kind === "text";
  const awaitsText = !target && !wanted.gone && !hasStruckText(text);
  const wait = { id: vigil.id, mindsFigures: mindsFigures(wanted), awaitsText };
  const snapshot = await takeSnapshot(await tab.reopen(), target, { withPdfs, wait });
  const sighting = target ? await sightElement(snapshot, target) : sightText(snapshot, text);
  return { ...sighting, snapshot };
}

/**
 * A client that waits for "Saving…" to go may not have meant "Saving is done" by it.
 * @param {string} shown
 * @param {Wanted} wanted
 */
function startAdvice(shown, { target }) {
  if (target?.kind !== "text" || !startOf(target.name)) return [];
  return [`With its "…" it stands for a start, and matches ${shown}. For those very characters, give them as text.`];
}

/**
 * A row or line that is not drawn must not pass for one that was deleted.
 * @param {Snapshot} snapshot
 */
function undrawnDoubt(snapshot) {
  const parts = [...undrawnParts(snapshot), ...editorCaveats(snapshot)];
  return parts.length ? [`Only what is drawn was searched: ${parts.join("; ")}`] : [];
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
    ...(sighting.kind === "there" ? startAdvice(sighting.shown, wanted) : []),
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
  let sought = wanted;
  const vigil = new Vigil(call, giveUp, meanwhile);
  await meanwhile?.();
  for (;;) {
    const looked = Date.now();
    const sighting = await sight(tab, sought, vigil).catch((error) => {
      // A page on its way out or busy for a moment is worth waiting for too.
      if (!hasCode(error, "page_changed", "page_busy") || looked >= giveUp) throw error;
    });
    const after = `after ${Date.now() - started} ms`;
    if (sighting?.kind === "there" && !wanted.gone) {
      sighting.snapshot.news.markSeenIn(sighting.shown);
      return `${sighting.shown} is there, ${after}`;
    }
    if (sighting?.kind === "absent" && wanted.gone) {
      // What was never seen may only be misspelt.
      const alike = wasSeen ? [] : similar(sighting.snapshot, wanted);
      return [`${subject} is gone, ${after}`, ...undrawnDoubt(sighting.snapshot), ...alike].join(". ");
    }
    if (sighting?.kind === "there") {
      wasSeen = true;
      sought = narrowed(sighting.snapshot, sought);
    }
    if (sighting && Date.now() >= giveUp) throw await timedOut(subject, sighting, sought, after);
    if (sighting) await vigil.rest(sighting.snapshot, Date.now() - looked);
    else await call.sleep(RETRY_MS).then(meanwhile);
  }
}
