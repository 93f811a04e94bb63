import { runScript } from "../../page/main/script.js";
import { ToolError } from "../errors.js";
import { demand } from "../control/gate.js";
import { SCRIPT_RESULT_CHARS, STALL_MS } from "../limits.js";
import { inject, openDocument, pinnedTo } from "../control/page.js";
import { cut, notice, quote } from "../text/syntax.js";

/** @import { Call } from "../control/call.js" */
/** @import { Doc } from "../control/page.js" */

/**
 * A hint for the user and the model. Code can always hide what it uses.
 * @type {[RegExp, string][]}
 */
const MENTIONS = [
  [
    /\b(fetch|XMLHttpRequest|WebSocket|EventSource|sendBeacon|RTCPeerConnection)\b|\bimport\s*\(|new\s+Image\b/,
    "network",
  ],
  [/\bcookie(Store)?\b/, "cookie"],
  [/\b(localStorage|sessionStorage|indexedDB|caches)\b/, "storage"],
];
const PARSER_WORLD = "parser";

/** @param {string} code */
const warningsFor = (code) =>
  MENTIONS.flatMap(([pattern, kind]) => (pattern.test(code) ? `the code mentions ${kind} APIs` : []));

/** The object stays after the switch is turned off, so only a call tells. */
export async function userScriptsAllowed() {
  try {
    return Boolean(await chrome.userScripts.getScripts());
  } catch {
    return false;
  }
}

/**
 * For pages whose CSP forbids compiling text.
 * @param {Call} call
 * @param {Doc} doc
 * @param {string[]} forms
 * @returns {Promise<string | undefined>}
 */
async function runAsUserScript(call, doc, forms) {
  if (!(await userScriptsAllowed())) {
    const step =
      "The user can permit it with Allow scripts on strict sites in the bmcp popup, which leads to Chrome's Allow User Scripts switch";
    throw new ToolError(
      "csp_blocked",
      `This page's Content Security Policy forbids scripts. ${step}. Other tools work without it.`,
      { ran: "no" },
    );
  }
  /**
   * @param {string} code
   * @param {object} where
   */
  const execute = async (code, where) => {
    demand(call, "script", doc.urls);
    const injected = chrome.userScripts.execute({
      target: pinnedTo(doc),
      js: [{ code }],
      injectImmediately: true,
      ...where,
    });
    return /** @type {any} */ ((await call.orStopped(injected))[0]?.result);
  };
  // A syntax error in a user script comes back as nothing at all, so the code is first parsed, not run, in a world of its own.
  await chrome.userScripts.configureWorld({ worldId: PARSER_WORLD, csp: "script-src 'self' 'unsafe-eval'" });
  const parse = `${JSON.stringify(forms)}.map((form) => { try { (async () => {}).constructor(form); return ""; } catch (error) { return String(error); } })`;
  /** @type {string[]} */
  const faults = await execute(parse, { world: "USER_SCRIPT", worldId: PARSER_WORLD });
  if (!faults.includes("")) return JSON.stringify({ syntax: faults.at(-1) });
  const compiled = `async function () {\n${forms[faults.indexOf("")]}\n}`;
  return execute(
    `(${runScript})([], ${Math.min(call.deadline, Date.now() + STALL_MS)}, ${SCRIPT_RESULT_CHARS}, ${compiled})`,
    { world: "MAIN" },
  );
}

/** @type {import("../control/gate.js").Tool} */
export const injectScript = {
  access: "script",
  async describe({ args }, tab) {
    const warnings = warningsFor(args.code).map((warning) => `${warning[0].toUpperCase()}${warning.slice(1)}.`);
    return { wish: "run a script on this page", url: tab.url, lines: [], code: args.code, warnings };
  },
  async run(call, tab) {
    const { code } = call.args;
    const doc = await openDocument(call, tab);
    // A lone expression gives its value; anything else is a function body.
    const forms = [`return (${code.replace(/;\s*(\/\/[^\n"'`]*)?\s*$/, "")}\n);`, code];
    demand(call, "script", doc.urls);
    call.ran = "unknown";
    const args = [forms, Math.min(call.deadline, Date.now() + STALL_MS), SCRIPT_RESULT_CHARS];
    const { result } = await inject(
      call,
      { target: pinnedTo(doc), world: "MAIN", func: runScript, args },
      call.msLeft + 1000,
    );
    let outcome = JSON.parse(result ?? "{}");
    if (outcome.forbidden) outcome = JSON.parse((await runAsUserScript(call, doc, forms)) ?? "{}");

    // The page's own world has produced these, so each is checked or quoted.
    const said = (/** @type {unknown} */ text) => quote(cut(String(text), 2000));
    if (outcome.syntax) {
      throw new ToolError("script_error", `The code does not parse: ${said(outcome.syntax)}. Correct it.`, {
        ran: "no",
      });
    }
    if (outcome.expired) {
      throw new ToolError("page_busy", "The page was busy or showing a dialog. Try again.", { ran: "no" });
    }
    if ("threw" in outcome) {
      throw new ToolError("script_error", `The script threw ${said(outcome.threw)}.`, { ran: "yes" });
    }
    if (!outcome.undefined && typeof outcome.json !== "string") {
      throw new ToolError(
        "page_changed",
        "The script gave no result: the page navigated away first, or is sandboxed against all scripts. Read the page.",
      );
    }
    call.ran = "yes";
    const notices = [
      ...(outcome.undefined ? ["the script ran and returned undefined"] : []),
      ...(outcome.cut
        ? [`the value was cut to about ${SCRIPT_RESULT_CHARS.toLocaleString("en")} characters. Return less`]
        : []),
      ...warningsFor(code),
    ];
    return [outcome.undefined ? "null" : JSON.stringify(JSON.parse(outcome.json)), ...notices.map(notice)];
  },
};
