// Running code in a page. Each injection is pinned to one document, checked by the gate, and bounded in time.
import { ToolError } from "../errors.js";
import { demand } from "./gate.js";
import { LOAD_MS, STALL_MS } from "../limits.js";
import { defuse } from "../text/syntax.js";
import { findTab, whileActive } from "../browser/tabs.js";
import { within } from "../time.js";

/** @import { Call } from "./call.js" */
/** @import { Tab } from "../browser/tabs.js" */

/**
 * @typedef {object} Doc one document in a tab
 * @property {number} tabId
 * @property {string} id Chrome's document id, which no other document ever has
 * @property {string[]} urls the web pages whose policy binds it: the top one's first, its own last
 * @property {string} path its frame's indices from the top
 * @property {{doc: Doc, frameId: number}} [host] the frame element that holds it
 */

/**
 * @param {string} folder
 * @param {string} names
 */
const files = (folder, names) => names.split(" ").map((name) => `page/${folder}/${name}.js`);
const READING = [
  ...files("core", "dom secrets chars"),
  ...files("reading", "budget boxes colours sight roles pseudo names hints states refs elements runs walk layers"),
  ...files("reading", "numbering search subframes model camera index"),
];
const ACTING = files(
  "acting",
  "pacing events aim mouse links editing keyboard defaults readback fields scrolling dragging watch steps index",
);

/** Failures that mean only that a document cannot be reached just now. */
export const UNREACHABLE = ["page_changed", "page_busy", "error_page", "unreadable_page", "no_tab"];

/** @param {Error} error */
function explain({ message }) {
  if (/error page/.test(message)) {
    return new ToolError(
      "error_page",
      "The tab shows Chrome's error page: the site did not load. Check the URL, or navigate with history=reload.",
    );
  }
  if (/No tab with id/.test(message)) return new ToolError("no_tab", "The tab was closed. Use list_tabs.");
  if (/No (document|frame) with|was removed/.test(message)) {
    return new ToolError("page_changed", "The page was replaced meanwhile. Read it again.", { retry: true });
  }
  // Chrome's own message can quote a URL that the policy has not seen.
  return new ToolError(
    "unreadable_page",
    "Chrome keeps extensions out of this page. Check the extension's Site access at chrome://extensions.",
  );
}

/**
 * Every injection goes through here.
 * @param {Call} call
 * @param {object} injection
 * @param {number} [ms]
 * @returns {Promise<chrome.scripting.InjectionResult<any>>}
 */
export async function inject(call, injection, ms = STALL_MS) {
  // Without injectImmediately, a page that never finishes loading never runs it.
  const injected = chrome.scripting.executeScript(/** @type {any} */ ({ ...injection, injectImmediately: true }));
  const results = await call.orStopped(
    within(
      ms,
      injected.catch((error) => Promise.reject(explain(error))),
    ),
  );
  if (!results) {
    throw new ToolError(
      "page_busy",
      "The page is not responding: it is busy or showing a dialog. Try again, or ask the user to look at it.",
    );
  }
  if (!results[0]) throw explain(new Error("was removed"));
  return results[0];
}

/** @param {Doc} doc */
export const pinnedTo = (doc) => ({ tabId: doc.tabId, documentIds: [doc.id] });

/**
 * Which document a tab shows, before any policy.
 * @param {Call} call
 * @param {number} tabId
 * @param {number} [ms]
 */
export async function probe(call, tabId, ms) {
  const func = () => [
    location.href,
    document.contentType,
    document.readyState,
    Object.hasOwn(globalThis, "bmcp"),
    navigation.currentEntry?.key,
  ];
  const { documentId, result } = await inject(call, { target: { tabId, frameIds: [0] }, func }, ms);
  if (!result) throw explain(new Error("was removed"));
  const [url, contentType, readyState, prepared, entry] =
    /** @type {[string, string, DocumentReadyState, boolean, string]} */ (result);
  return {
    doc: /** @type {Doc} */ ({ tabId, id: documentId, urls: [url], path: "" }),
    contentType,
    readyState,
    prepared,
    entry,
  };
}

/**
 * Bring back a tab that Chrome has put to sleep.
 * @param {Call} call
 * @param {Tab} tab
 */
async function revive(call, tab) {
  if (tab.frozen) await whileActive(tab, () => probe(call, tab.id));
  if (!tab.discarded && tab.status !== "unloaded") return;
  await chrome.tabs.reload(tab.id);
  const giveUp = Date.now() + LOAD_MS;
  while ((await findTab(tab.id)).status !== "complete" && Date.now() < giveUp) await call.sleep(30);
}

/**
 * The top document of a tab, if the policy lets the call read it.
 * @param {Call} call
 * @param {Tab} tab
 * @param {{pdfToo?: boolean}} [options]
 */
export async function openDocument(call, tab, { pdfToo = false } = {}) {
  demand(call, "read", [tab.url]);
  await revive(call, tab);
  const { doc, contentType, prepared } = await probe(call, tab.id).catch((error) => {
    if (error.code !== "page_busy" || !tab.pendingUrl) throw error;
    throw new ToolError(
      "page_busy",
      "The page is still loading: the site has not answered, or a leave-page prompt is open. Try again shortly.",
    );
  });
  demand(call, "read", doc.urls);
  if (contentType === "application/pdf" && !pdfToo) {
    throw new ToolError("unreadable_page", "This is a PDF, whose text Chrome keeps from extensions. Use screenshot.");
  }
  return { ...doc, fresh: !prepared };
}

/**
 * Runs in the page. JSON both ways, since Chrome's own serialisation drops and reorders.
 * @param {string} method
 * @param {string} json
 * @param {number} expiry
 */
async function enter(method, json, expiry) {
  // An injection held up by a dialog runs when that closes, long after its call has failed.
  if (Date.now() > expiry) return '{"expired":true}';
  const [module, name] = method.split(".");
  if (!Object.hasOwn(globalThis, "bmcp") || !bmcp[module]) return '{"missing":true}';
  try {
    return JSON.stringify({ value: await bmcp[module][name](...JSON.parse(json)) });
  } catch (error) {
    return JSON.stringify({
      refusal: /** @type {any} */ (error).refusal ?? {
        code: "internal",
        message: `Page code failed: ${error}`,
        ran: true,
      },
    });
  }
}

/**
 * @param {Call} call
 * @param {Doc & {fresh?: boolean}} doc
 * @param {string} method
 * @param {unknown} arg
 * @param {number} ms
 * @param {string[]} needed
 */
async function send(call, doc, method, arg, ms, needed) {
  const load = () => inject(call, { target: pinnedTo(doc), files: needed }, ms);
  if (doc.fresh) await load();
  doc.fresh = false;
  for (const lastTry of [false, true]) {
    const args = [method, JSON.stringify(arg === undefined ? [] : [arg]), Math.min(call.deadline, Date.now() + ms)];
    const { value, refusal, expired, missing } = JSON.parse(
      (await inject(call, { target: pinnedTo(doc), func: enter, args }, ms)).result ?? '{"expired":true}',
    );
    if (refusal) {
      throw new ToolError(refusal.code, defuse(refusal.message), {
        retry: refusal.retry,
        ran: refusal.ran ? "yes" : "no",
      });
    }
    if (expired || (missing && lastTry)) break;
    if (!missing) return value;
    await load();
  }
  throw explain(new Error("was removed"));
}

/**
 * Call page code that only looks.
 * @param {Call} call
 * @param {Doc} doc
 * @param {string} method
 * @param {unknown} [arg]
 * @returns {Promise<any>}
 */
export function look(call, doc, method, arg, ms = STALL_MS) {
  demand(call, "read", doc.urls);
  return send(call, doc, method, arg, ms, /^(steps|watch)\./.test(method) ? [...READING, ...ACTING] : READING);
}

/**
 * Call page code that acts.
 * @param {Call} call
 * @param {Doc} doc
 * @param {string} method
 * @param {unknown} [arg]
 * @returns {Promise<any>}
 */
export function touch(call, doc, method, arg, ms = STALL_MS) {
  demand(call, "act", doc.urls);
  return look(call, doc, method, arg, ms);
}

/**
 * Undo something in a page, even for a call that was stopped. Nothing comes back.
 * @param {Doc} doc
 * @param {string} method
 */
export function tidy(doc, method) {
  const injected = chrome.scripting.executeScript({
    target: pinnedTo(doc),
    func: enter,
    args: [method, "[]", Number.MAX_SAFE_INTEGER],
    injectImmediately: true,
  });
  return injected.then(
    () => {},
    () => {},
  );
}
