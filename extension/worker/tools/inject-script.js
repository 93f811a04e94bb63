import { ToolError } from "../errors.js";
import { SCRIPT_RESULT_CHARS } from "../limits.js";
import { cut, notice, quote } from "../text/syntax.js";

/** @import { Call } from "../control/call.js" */
/** @import { Doc } from "../control/door.js" */

/** A hint for the user and the model. Code can always hide what it uses. */
const MENTIONS = {
  network: /\b(fetch|XMLHttpRequest|WebSocket|EventSource|sendBeacon|RTCPeerConnection)\b|\bimport\s*\(|new\s+Image\b/,
  cookie: /\bcookie(Store)?\b/,
  storage: /\b(localStorage|sessionStorage|indexedDB|caches)\b/,
};

/** @param {string} code */
const mentionsIn = (code) => Object.entries(MENTIONS).flatMap(([kind, pattern]) => (pattern.test(code) ? kind : []));

/**
 * A lone expression gives its value; anything else is a function body.
 * @param {string} code
 */
const formsOf = (code) => [`return (${code.trimEnd().replace(/;\s*(\/\/[^\n"'`]*)?$/, "")}\n);`, code];

/**
 * @param {Call} call
 * @param {Doc} doc
 * @returns {Promise<ScriptOutcome | undefined>}
 */
async function outcomeOf({ args, record }, doc) {
  const [step] = record.steps;
  const forms = formsOf(args.code);
  const outcome = await doc.askAsStep(step, "script.run", { forms, budget: SCRIPT_RESULT_CHARS });
  if (outcome?.kind !== "forbidden") return outcome;

  // The page's CSP forbids compiling text. A syntax error in a user script comes back as nothing, so it is parsed first.
  record.withdraw(step);
  const faults = await doc.ask("script.parse", { forms });
  if (!faults.includes("")) return { kind: "unparsed", text: faults[faults.length - 1] };
  return doc.askAsStep(step, "script.runCompiled", { form: forms[faults.indexOf("")], budget: SCRIPT_RESULT_CHARS });
}

/**
 * The page's own world has produced the outcome, so each part is checked or quoted.
 * @param {ScriptOutcome | undefined} outcome
 * @returns {string[]}
 */
function blocksFor(outcome) {
  const said = (/** @type {unknown} */ text) => quote(cut(String(text), 2000));
  switch (outcome?.kind) {
    case "returned": {
      const wasCut = `the value was cut to about ${SCRIPT_RESULT_CHARS.toLocaleString("en")} characters. Return less`;
      return [JSON.stringify(JSON.parse(outcome.json)), ...(outcome.cut ? [notice(wasCut)] : [])];
    }
    case "undefined":
      return ["null", notice("the script ran and returned undefined")];
    case "threw":
      throw new ToolError("script_error", `The script threw ${said(outcome.text)}.`);
    case "unparsed":
      throw new ToolError("script_error", `The code does not parse: ${said(outcome.text)}. Correct it.`);
    case "late":
      throw new ToolError("page_busy", "The page was busy or showing a dialog. Try again.");
    default: {
      const cause = "the page navigated away first, or is sandboxed against all scripts";
      throw new ToolError("page_changed", `The script gave no result: ${cause}. Read the page.`);
    }
  }
}

/** @type {import("../control/gate.js").TabTool} */
export const injectScript = {
  access: "script",
  async describe({ args }, tab) {
    const warnings = mentionsIn(args.code).map((kind) => `The code mentions ${kind} APIs.`);
    return { wish: "run a script on this page", url: tab.state.address, code: args.code, warnings };
  },
  async run(call, tab) {
    const { args, record } = call;
    const outcome = await outcomeOf(call, await tab.open());
    const kind = outcome?.kind ?? "left";
    if (kind === "unparsed" || kind === "late") record.withdraw(record.steps[0]);
    else if (kind !== "left") record.advance(record.steps[0], "done");
    return [...blocksFor(outcome), ...mentionsIn(args.code).map((api) => notice(`the code mentions ${api} APIs`))];
  },
};
