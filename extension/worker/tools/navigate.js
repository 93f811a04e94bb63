import { arrivalSnapshot, awaitArrival } from "../acting/loading.js";
import { lostText } from "../acting/report.js";
import { ToolError, hasCode, ignoring } from "../errors.js";
import { ARRIVAL_BYTES } from "../limits.js";
import { UNREACHABLE, inject, look, pinnedTo, probe } from "../control/page.js";
import { isWeb } from "../control/policy.js";
import { readingOf } from "../reading/reading.js";
import { bareUrl, cut, notice } from "../text/syntax.js";
import { findTab, openInBackground, rememberOpened } from "../browser/tabs.js";

/** @import { Call } from "../control/call.js" */
/** @import { Doc } from "../control/page.js" */
/** @import { Tab } from "../browser/tabs.js" */

/** A stuck page must not hold up leaving it. */
const GLANCE_MS = 500;

/**
 * The document that a tab is about to leave, and the fields in it with unsent text.
 * @param {Call} call
 * @param {Tab} tab
 * @returns {Promise<{doc?: Doc, entry?: string, unsaved: string[]}>}
 */
export async function lookBeforeLeaving(call, tab) {
  const asleep = tab.discarded || tab.frozen || !isWeb(tab.url);
  const state = asleep ? undefined : await probe(call, tab.id, GLANCE_MS).catch(ignoring(...UNREACHABLE));
  const unsaved = state?.prepared ? await look(call, state.doc, "steps.unsaved").catch(ignoring(...UNREACHABLE)) : [];
  return { doc: state?.doc, entry: state?.entry, unsaved: unsaved ?? [] };
}

/**
 * @param {Call} call
 * @param {Tab} tab
 * @param {Doc | undefined} doc
 * @returns {Promise<number>} the id of the tab that is on its way
 */
async function setOff(call, tab, doc) {
  const { url, history } = call.args;
  if (tab.id === chrome.tabs.TAB_ID_NONE) return rememberOpened(await openInBackground(url));
  const back = history === "back";
  if (url) await chrome.tabs.update(tab.id, { url });
  else if (history === "reload") await chrome.tabs.reload(tab.id);
  // Chrome's own Back skips pages that the user never touched, which is all those that bmcp opened.
  else if (doc) {
    await inject(call, {
      target: pinnedTo(doc),
      func: (/** @type {number} */ step) => window.history.go(step),
      args: [back ? -1 : 1],
    }).catch(ignoring("page_changed"));
  } else await (back ? chrome.tabs.goBack(tab.id) : chrome.tabs.goForward(tab.id)).catch(() => {});
  return tab.id;
}

/** @type {import("../control/gate.js").Tool} */
export const navigate = {
  access: "navigate",
  tabId: ({ args }) => args.tabId ?? (args.url ? chrome.tabs.TAB_ID_NONE : undefined),
  async describe({ args }, tab) {
    if (args.history) {
      return {
        wish: args.history === "reload" ? "reload this page" : `go ${args.history} from this page`,
        url: tab.url,
        lines: [],
      };
    }
    return {
      wish: "open this address",
      url: new URL(args.url).href,
      lines: [tab.url ? `in place of ${tab.url}` : "in a new background tab"],
    };
  },
  async run(call, tab) {
    const { url, history } = call.args;
    const { doc, entry, unsaved } = await lookBeforeLeaving(call, tab);
    call.check();
    call.ran = "yes";
    const tabId = await setOff(call, tab, doc);
    const arrival = await awaitArrival(call, tabId, doc?.id);
    const now = await findTab(tabId);
    if (arrival === "pending") {
      throw new ToolError(
        "timeout",
        `Tab ${tabId} is still loading: the site has not answered. Use wait_for, or try later.`,
      );
    }
    // An app can have several history entries at one URL.
    const stayed = arrival === "stayed" && (await lookBeforeLeaving(call, now)).entry === entry;
    if (stayed && now.url === tab.url && (!url || new URL(url).href !== tab.url)) {
      if (url) {
        throw new ToolError("not_loaded", "The tab stayed where it was: that URL is a download, or sent no page.");
      }
      throw new ToolError(
        "not_loaded",
        history === "reload" ? "The page did not reload." : `There is no page to go ${history} to.`,
        { ran: "no" },
      );
    }
    const lost = arrival === "arrived" ? lostText(unsaved) : [];
    try {
      const snapshot = await arrivalSnapshot(call, tabId);
      call.noteUrl(snapshot.url);
      return [[...readingOf(snapshot, { maxBytes: ARRIVAL_BYTES }), ...lost].join("\n")];
    } catch (error) {
      if (hasCode(error, "unreadable_page")) {
        return [[`URL: ${cut(bareUrl(now.url), 2000)}`, `Tab: ${tabId}`, notice(error.message), ...lost].join("\n")];
      }
      if (error instanceof ToolError) {
        error.message = [`Tab ${tabId} went there, but cannot be read. ${error.message}`, ...lost].join("\n");
      }
      throw error;
    }
  },
};
