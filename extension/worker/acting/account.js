// What an `act` reply says of its steps, from their records alone.
import { cut, defuse, label, quote } from "../text/syntax.js";

/**
 * A step as a reply names it. The client knows its values, and a reply must not repeat a secret.
 * @param {Step} step
 * @param {PageNode} [element]
 */
function brief({ action, target, direction, key }, element) {
  const isNamedKey = key && (key.held.length > 0 || /\w\w/.test(key.key));
  const subject = element ? label(element) : defuse(cut(target?.given ?? "", 100));
  return [action, isNamedKey && key.given, direction, subject].filter(Boolean).join(" ");
}

/** @param {string[]} notes on one step */
export const joinNotes = (...notes) => notes.filter(Boolean).join("; ");

/**
 * A line for each step that is done.
 * @param {Step[]} steps
 * @param {StepRecord[]} records
 */
export function doneLines(steps, records) {
  return records.flatMap(({ state, passive, element, note }, index) => {
    if (state !== "done") return [];
    if (passive) return `${index + 1}. ${steps[index].action}: ${note}`;
    // A checkbox with no name is known only by its row.
    const row = element?.attrs?.row;
    const outcome = ["ok", row && `in row ${quote(String(row))}`, note && defuse(note)].filter(Boolean).join(", ");
    return `${index + 1}. ${brief(steps[index], element)}: ${outcome}`;
  });
}

/**
 * @param {StepRecord} record
 * @param {number} number
 */
function unfinished({ state, passive, note }, number) {
  if (passive) return [];
  if (state === "unknown") return [`Step ${number} may have run: check the page before repeating it.`];
  return state === "started" ? [`Step ${number} had started${note ? `: ${note}` : ""}.`] : [];
}

/**
 * Which step failed and why, and how far the batch got.
 * @param {Step[]} steps
 * @param {StepRecord[]} records
 * @param {number} index
 * @param {string} cause
 */
export function failureLines(steps, records, index, cause) {
  const record = records[index];
  const sentence = cause.endsWith(".") || cause.includes("\n") ? cause : `${cause}.`;
  const heading = `${record.state === "done" ? "After step" : "Step"} ${index + 1} (${brief(steps[index])}): ${sentence}`;
  const done = doneLines(steps, records);
  const partly = unfinished(record, index + 1);
  if (steps.length === 1) return [heading, ...done, ...partly];
  if (done.length) return [heading, `Steps that ran, of ${steps.length}:`, ...done, ...partly];
  return [heading, ...(partly.length ? partly : [`None of the ${steps.length} steps was completed.`])];
}
