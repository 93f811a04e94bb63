import { Batch } from "../acting/batch.js";
import { brief, describeSteps } from "../acting/describe.js";
import { report } from "../acting/report.js";
import { ToolError, hasCode } from "../errors.js";
import { openDocument } from "../control/page.js";

/** @param {Batch} batch */
const numbered = ({ done }) => done.map((line, index) => `${index + 1}. ${line}`);

/**
 * Say which step failed, why, which ran, and what they changed.
 * @param {Batch} batch
 * @param {number} index
 * @param {ToolError} error
 */
async function failure(batch, index, error) {
  const { call, steps, done } = batch;
  const cause = /[.\n]$|\n/.test(error.message) ? error.message : `${error.message}.`;
  const lines = [`${done.length > index ? "After step" : "Step"} ${index + 1} (${brief(steps[index])}): ${cause}`];
  if (steps.length > 1) {
    lines.push(
      done.length ? `Steps that ran, of ${steps.length}:` : `None of the ${steps.length} steps was completed.`,
      ...numbered(batch),
    );
  }
  // A page that is stalled, or that the user has just withheld, is not asked again.
  const readable = !call.signal.aborted && !hasCode(error, "page_busy", "leave_prompt", "blocked", "no_tab");
  if (readable && call.ran !== "no") lines.push(...(await report(batch, false)));
  return new ToolError(error.code, lines.join("\n"), { ran: error.ran === "no" ? call.ran : error.ran });
}

/** @type {import("../control/gate.js").Tool} */
export const act = {
  access: "act",
  describe: async (call, tab) => {
    const description = await describeSteps(call, await openDocument(call, tab), call.args.steps);
    const { dialog, promptText } = call.args;
    if (dialog === "accept") {
      description.lines.push(
        `answer OK if the page asks to confirm${promptText ? `, entering ${JSON.stringify(promptText)}` : ""}`,
      );
    }
    return description;
  },
  async run(call, tab) {
    const batch = new Batch(call, await openDocument(call, tab));
    try {
      for (const index of batch.steps.keys()) {
        await batch
          .runStep(index)
          .catch(async (error) =>
            Promise.reject(error instanceof ToolError ? await failure(batch, index, error) : error),
          );
      }
      return [[...numbered(batch), ...(await report(batch, true))].join("\n")];
    } finally {
      batch.observer.close();
    }
  },
};
