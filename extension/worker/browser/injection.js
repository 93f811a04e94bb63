// Running code in one document. Nothing here checks the policy or gives up waiting: control/door.js does both.
import { describeDocument } from "../../page/entries.js";
import { ToolError } from "../errors.js";

/** @typedef {{tabId: number, documentId: string}} Address of a document; Chrome never gives another the same id */

const PARSER_WORLD = "parser";

/** @param {boolean} [undelivered] */
export const pageChanged = (undelivered = false) =>
  new ToolError("page_changed", "The page was replaced meanwhile. Read it again.", { retry: true, undelivered });

/**
 * Chrome's own message is not passed on, since it can quote a URL that the policy has not seen.
 * @param {Error} error
 */
function explain({ message }) {
  if (/No (document|frame) with/.test(message)) return pageChanged(true);
  if (/was removed|was closed/.test(message)) return pageChanged();
  if (/No tab with id/.test(message)) {
    return new ToolError("no_tab", "The tab was closed. Use list_tabs.", { undelivered: true });
  }
  if (/error page/.test(message)) {
    const advice = "Check the URL, or navigate with history=reload.";
    const cause = "The tab shows Chrome's error page: the site did not load.";
    return new ToolError("error_page", `${cause} ${advice}`, { undelivered: true });
  }
  return new ToolError(
    "unreadable_page",
    "Chrome keeps extensions out of this page. Check the extension's Site access at chrome://extensions.",
    { undelivered: /Cannot access|cannot be scripted/.test(message) },
  );
}

/** @param {Promise<{documentId: string, result?: any}[]>} injected */
async function firstResult(injected) {
  const [first] = await injected.catch((error) => Promise.reject(explain(error)));
  if (!first) throw pageChanged();
  return first;
}

/**
 * Once a document has gone into the back/forward cache, Chrome runs what is pinned to it in the page that took its
 * place, whatever site that is. So each function checks its `Terms` first, and no other page's answer is passed on.
 * @param {Address} address
 * @param {Parameters<typeof firstResult>[0]} injected
 */
async function resultFrom(address, injected) {
  const { documentId, result } = await firstResult(injected);
  const isElsewhere = documentId !== address.documentId;
  if (isElsewhere || result === "elsewhere") throw pageChanged(isElsewhere && result === "elsewhere");
  return result;
}

/**
 * Without `injectImmediately`, a page that never finishes loading never runs it.
 * @param {Address} address
 */
const pinnedTo = ({ tabId, documentId }) => ({ target: { tabId, documentIds: [documentId] }, injectImmediately: true });

/**
 * @param {Address} address
 * @param {"ISOLATED" | "MAIN"} world
 * @param {string[]} files
 */
export async function runFiles(address, world, files) {
  await resultFrom(address, chrome.scripting.executeScript({ ...pinnedTo(address), world, files }));
}

/**
 * @param {Address} address
 * @param {"ISOLATED" | "MAIN"} world
 * @param {(...args: any[]) => unknown} func
 * @param {unknown[]} args
 * @returns {Promise<unknown>}
 */
export function runFunction(address, world, func, args) {
  return resultFrom(address, chrome.scripting.executeScript({ ...pinnedTo(address), world, func, args }));
}

/**
 * Run source text whatever the page's CSP says: in the page's own world, or in one that may compile text.
 * @param {Address} address
 * @param {"user" | "parser"} world
 * @param {string} code
 * @returns {Promise<unknown>}
 */
export async function runSource(address, world, code) {
  if (!(await userScriptsAllowed())) {
    const cause = "This page's Content Security Policy forbids scripts.";
    const advice =
      "The user can permit it with Allow scripts on strict sites on the bmcp options page, which leads to Chrome's Allow User Scripts switch.";
    throw new ToolError("csp_blocked", `${cause} ${advice} Other tools work without it.`, { undelivered: true });
  }
  const script = { ...pinnedTo(address), js: /** @type {[{code: string}]} */ ([{ code }]) };
  if (world === "user") return resultFrom(address, chrome.userScripts.execute({ ...script, world: "MAIN" }));
  await chrome.userScripts.configureWorld({ worldId: PARSER_WORLD, csp: "script-src 'self' 'unsafe-eval'" });
  return resultFrom(address, chrome.userScripts.execute({ ...script, worldId: PARSER_WORLD }));
}

/** The object stays after the switch is turned off, so only a call tells. */
export async function userScriptsAllowed() {
  try {
    return Boolean(await chrome.userScripts.getScripts());
  } catch {
    return false;
  }
}

/**
 * Which document a tab shows.
 * @param {number} tabId
 * @returns {Promise<DocumentIdentity>}
 */
export async function identify(tabId) {
  const target = { tabId, frameIds: [0] };
  const injected = chrome.scripting.executeScript({ target, func: describeDocument, injectImmediately: true });
  const { documentId, result } = await firstResult(injected);
  if (!result) throw pageChanged();
  return { ...result, id: documentId };
}
