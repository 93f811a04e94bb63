// Some apps stop updating while their tab is hidden. Most pages check for that, so only some replies warn of it.
import { UNREACHABLE, ignoring } from "../errors.js";
import { notice } from "../text/syntax.js";
import { showsSpinner, undrawnHint } from "./gaps.js";
import { Recent } from "./recent.js";

/** @import { Doc } from "../control/door.js" */
/** @import { Snapshot } from "./snapshot.js" */

const WARNING = notice(
  "this tab is hidden and the page has checked for that, so it may have stopped updating. focus_tab may help",
);
const KEPT = 500;
/**
 * Who has had the warning, by the client's name and the document: some clients begin a session for each call.
 * @type {Recent<true>}
 */
const warned = new Recent(KEPT);

/** @param {Doc} doc */
const keyOf = (doc) => `${doc.tab.listeners.at(-1)} ${doc.id}`;

/** @param {Doc} doc that is hidden */
async function warnIfItKnows(doc) {
  if (!(await doc.ask("pump.knowsHidden", undefined).catch(ignoring(...UNREACHABLE)))) return [];
  warned.set(keyOf(doc), true);
  return [WARNING];
}

/**
 * For an action or a wait that saw no change.
 * @param {Snapshot} snapshot
 */
export async function restingHint(snapshot) {
  const { doc, mayBeUndrawn } = snapshot;
  return mayBeUndrawn || !doc.hidden ? undrawnHint(snapshot) : warnIfItKnows(doc);
}

/**
 * For a page with a spinner, since such an app may not even fetch its data until it is shown.
 * @param {Snapshot} snapshot
 */
export const spinnerHint = async (snapshot) =>
  snapshot.doc.hidden && showsSpinner(snapshot) ? restingHint(snapshot) : [];

/**
 * For a search that found nothing.
 * @param {Snapshot} snapshot
 */
export const absenceHint = async (snapshot) => (showsSpinner(snapshot) ? restingHint(snapshot) : undrawnHint(snapshot));

/**
 * For a reading that a client may take for the outcome of its actions, such as a list of files after it has renamed one.
 * @param {Snapshot} snapshot
 */
export async function outcomeHint({ doc, mayBeUndrawn }) {
  const isDue = doc.hidden && doc.wasActedIn && !mayBeUndrawn && !warned.has(keyOf(doc));
  return isDue ? warnIfItKnows(doc) : [];
}
