// What can be said of a step whose page has gone, from the signals that the page sent before it did.
import { ToolError } from "../errors.js";
import { defuse } from "../text/syntax.js";
import { sleep } from "../time.js";
import { joinNotes } from "./account.js";
import { kindOf } from "./kinds.js";

/** @import { Doc } from "../control/door.js" */
/** @import { Done } from "./perform.js" */

/** A page's signal can arrive just after the news that the page is gone. */
const SIGNAL_MS = 50;

/**
 * A consent prompt's button often removes the frame that it is in, and so gets no answer out. That is a success only
 * if the page was giving the step's deciding input, or found the step's value as it went.
 * @param {unknown} error
 * @param {Doc} doc
 * @param {Step} step
 * @param {StepRecord} record
 * @returns {Promise<Done>}
 */
export async function outcomeWithoutAnswer(error, doc, step, record) {
  if (!(error instanceof ToolError) || error.code !== "page_changed" || error.undelivered) throw error;
  if (!record.deciding && !record.lastCheck) await sleep(SIGNAL_MS);
  const { deciding, lastCheck } = record;
  const told = lastCheck ?? deciding;
  if (!told) throw error;
  if (lastCheck?.fault) {
    const found = `${doc.host ? "Its frame closed" : "The page went away"} during the input. As it went, ${lastCheck.fault}`;
    throw new ToolError("page_changed", defuse(`${found}. It may have sent the value first, so read the page`));
  }
  const cause = doc.host ? "its frame closed at that moment" : "the page went away at that moment";
  const isUnread = kindOf(step).tellsEffect && (!lastCheck || lastCheck.isDoubtful);
  const note = joinNotes(told.note, isUnread ? `but ${cause}, before it was read back` : cause);
  return { kind: "done", began: true, isUnanswered: true, note, readsBack: false, unsaved: [], events: [] };
}

/**
 * The whole note of a step whose page went after it had answered, and before it could be asked to read the step back.
 * A missing value is only warned of, since a page may send it and empty its field.
 * @param {StepRecord} record
 * @param {Done} outcome
 */
export async function noteWithoutPage(record, outcome) {
  if (!record.lastCheck) await sleep(SIGNAL_MS);
  const { note, fault, isDoubtful } = record.lastCheck ?? { note: outcome.note, isDoubtful: true };
  if (isDoubtful) return joinNotes(note, "but its page went away before it was read back");
  return fault ? joinNotes(note, `but as its page went away, ${fault}`) : note;
}
