// Waiting for text or an element, for `wait_for` and the wait step.
import { ToolError, ignoring } from "../errors.js";
import { WAIT_MS } from "../limits.js";
import { openDocument } from "../control/page.js";
import { findTab } from "../browser/tabs.js";
import { styleOf } from "./reading.js";
import { numbering } from "./refs.js";
import { renderTree } from "./render.js";
import { cut, defuse, label, quote } from "../text/syntax.js";
import { candidates, fateOf, snapshotFor } from "./targets.js";
import { squeeze } from "./tree.js";

/** @import { Call } from "../control/call.js" */
/** @import { Snapshot } from "./snapshot.js" */

const POLL_MS = 50;

/**
 * What is there of it, in a few words, or "".
 * @param {Call} call
 * @param {Snapshot} snapshot
 * @param {Pick<Step, "text" | "target">} wanted
 */
async function sighting(call, snapshot, { text = "", target }) {
  if (target) {
    let [found] = candidates(snapshot, target);
    // An element whose label has moved on, as a progress button's does, is still there.
    const fate =
      !found && target.startsWith("ref_") ? await fateOf(call, snapshot, Number(target.slice(4))) : undefined;
    if (fate?.nowId) [found] = candidates(snapshot, `ref_${numbering(fate.doc.id, fate.nowId)(fate.nowId)}`);
    return found ? `[ref_${found.node.ref} ${label(found.node)}]` : "";
  }
  const page = renderTree(snapshot.items, { ...styleOf(snapshot, "none"), showingOnly: true })
    .map((line) => line.plain)
    .join(" ");
  return squeeze(page).toLowerCase().includes(squeeze(text).toLowerCase()) ? quote(cut(text, 100)) : "";
}

/**
 * @param {Call} call
 * @param {number} tabId
 * @param {Pick<Step, "text" | "target" | "gone" | "timeoutMs">} wanted
 * @param {() => Promise<unknown>} [meanwhile] run before each look
 */
export async function waitUntil(call, tabId, wanted, meanwhile) {
  const started = Date.now();
  const giveUp = Math.min(started + (wanted.timeoutMs ?? WAIT_MS), call.deadline - 1000);
  const subject = wanted.target ? defuse(cut(wanted.target, 100)) : quote(cut(wanted.text ?? "", 100));
  for (;;) {
    const looked = Date.now();
    await meanwhile?.();
    // A page on its way out or busy for a moment is worth waiting for too.
    const snapshot = await openDocument(call, await findTab(tabId))
      .then((doc) => snapshotFor(call, doc, wanted.target))
      .catch(looked < giveUp ? ignoring("page_changed", "page_busy") : undefined);
    const seen = snapshot && (await sighting(call, snapshot, wanted));
    const after = `after ${Date.now() - started} ms`;
    if (seen && !wanted.gone) return `${seen} is there, ${after}`;
    if (seen === "" && wanted.gone && !snapshot?.loading) return `${subject} is gone, ${after}`;
    if (snapshot && Date.now() >= giveUp) {
      throw new ToolError(
        "wait_timeout",
        `${subject} ${wanted.gone ? "is still there" : "has not appeared"} ${after}. Read the page to see why`,
      );
    }
    // The longer a look takes, the less often the page is made to bear one.
    await call.sleep(Math.max(POLL_MS, Math.min(2 * (Date.now() - looked), 500)));
  }
}
