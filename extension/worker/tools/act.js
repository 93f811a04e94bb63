import { doneLines, failureLines } from "../acting/account.js";
import { Batch } from "../acting/batch.js";
import { describeBlindly, describeSteps, dialogNotes } from "../acting/describe.js";
import { kindOf } from "../acting/kinds.js";
import { report } from "../acting/report.js";
import { ToolError } from "../errors.js";
import { parseFields } from "../reading/parsing.js";

/**
 * The records as a reply may quote them: a step may have typed a secret that an earlier one's element showed.
 * @param {Batch} batch
 */
function maskedRecords({ tab, records }) {
  return records.map((record) => ({ ...record, ...tab.mask({ element: record.element, note: record.note }) }));
}

/**
 * @param {Batch} batch
 * @param {string[]} effects
 */
const success = (batch, effects) => [[...doneLines(batch.steps, maskedRecords(batch)), ...effects].join("\n")];

/**
 * Say which step failed, why, which ran, and what they changed.
 * @param {Batch} batch
 * @param {ToolError} error
 * @param {string[]} effects
 */
function failure(batch, error, effects) {
  const { steps, index } = batch;
  return new ToolError(
    error.code,
    [...failureLines(steps, maskedRecords(batch), index, error.message), ...effects].join("\n"),
  );
}

/** @type {import("../control/gate.js").TabTool} */
export const act = {
  access: "act",
  parse: (args) => ({ ...args, steps: args.steps.map(parseFields) }),
  plan: ({ args }) =>
    args.steps.map((/** @type {Step} */ step) => ({ action: step.action, passive: !kindOf(step).perform })),

  async describe({ args }, tab, how) {
    const { steps } = args;
    const description = await (how?.blindly
      ? describeBlindly(tab.state.address, steps)
      : describeSteps(await tab.open(), steps));
    return { ...description, notes: dialogNotes(args) };
  },

  async run(call, tab) {
    const batch = new Batch(call, await tab.open());
    try {
      await batch.run();
    } catch (error) {
      if (!(error instanceof ToolError)) throw error;
      const isAllDone = batch.records.every(({ state }) => state === "done");
      if (isAllDone && error.code === "no_tab") return success(batch, await report(batch, error));
      throw failure(batch, error, call.record.ran === "no" ? [] : await report(batch, error));
    }
    const effects = await report(batch);
    if (call.signal.aborted) throw failure(batch, call.signal.reason, effects);
    return success(batch, effects);
  },
};
