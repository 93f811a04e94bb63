import { doneLines, failureLines } from "../acting/account.js";
import { Batch } from "../acting/batch.js";
import { describeBlindly, describeSteps, dialogNotes } from "../acting/describe.js";
import { kindOf } from "../acting/kinds.js";
import { TAB_CLOSED, report } from "../acting/report.js";
import { ToolError, hasCode } from "../errors.js";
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
 */
async function failure(batch, error) {
  const { call, steps, index } = batch;
  // A page that is stalled, or that the user has just withheld, is not asked again.
  const isReadable = !call.signal.aborted && !hasCode(error, "page_busy", "leave_prompt", "blocked", "no_tab");
  const effects = isReadable && call.record.ran !== "no" ? await report(batch, false) : [];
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
      const effects = await report(batch, true);
      call.signal.throwIfAborted();
      return success(batch, effects);
    } catch (error) {
      const isAllDone = batch.records.every(({ state }) => state === "done");
      if (isAllDone && hasCode(error, "no_tab")) return success(batch, [TAB_CLOSED]);
      throw error instanceof ToolError ? await failure(batch, error) : error;
    }
  },
};
