import { arrivalSnapshot } from "../acting/arrival.js";
import { awaitArrival, prepareToLeave } from "../acting/loading.js";
import { lostText } from "../acting/report.js";
import { ToolError, UNREACHABLE, hasCode, ignoring } from "../errors.js";
import { ARRIVAL_BYTES } from "../limits.js";
import { readingOf } from "../reading/reading.js";
import { bareUrl, cut, notice } from "../text/syntax.js";

/** @import { Departure } from "../acting/loading.js" */
/** @import { Call } from "../control/call.js" */
/** @import { TabHandle } from "../control/tab-handle.js" */

/** @type {Record<string, number | undefined>} */
const HISTORY_STEPS = { back: -1, forward: 1 };

/**
 * @param {Call} call
 * @param {TabHandle} tab
 * @param {Departure} departure
 */
async function setOff({ args, record }, tab, { doc }) {
  const [step] = record.steps;
  const steps = HISTORY_STEPS[args.history];
  if (!steps || !doc) {
    await tab.go(step, args);
    return;
  }
  await doc.perform(step, "leaving.goInHistory", steps).catch((error) => {
    // The page may be gone before it has answered.
    if (!hasCode(error, "page_changed") || error.undelivered) throw error;
  });
}

/**
 * Throw if a tab that kept its document has not moved within it either.
 * @param {Call} call
 * @param {TabHandle} tab
 * @param {Departure} departure
 */
async function requireMoved({ args, record }, tab, departure) {
  const { url, history } = args;
  const { address } = await tab.refresh();
  if (address !== departure.address || (url && new URL(url).href === address)) return;
  // An app can have several history entries at one URL.
  const identity = departure.doc && (await tab.identify().catch(ignoring(...UNREACHABLE)));
  if (identity && identity.entry !== departure.entry) return;
  if (url) {
    record.advance(record.steps[0], "started");
    throw new ToolError("not_loaded", "The tab stayed where it was: that URL is a download, or sent no page.");
  }
  record.withdraw(record.steps[0]);
  throw new ToolError(
    "not_loaded",
    history === "reload" ? "The page did not reload." : `There is no page to go ${history} to.`,
  );
}

/**
 * @param {Call} call
 * @param {TabHandle} tab
 * @param {string[]} lost
 */
async function readArrival(call, tab, lost) {
  try {
    const snapshot = await arrivalSnapshot(call, tab);
    call.record.note({ address: snapshot.doc.urls[0] });
    return [...readingOf(snapshot, { maxBytes: ARRIVAL_BYTES }), ...lost].join("\n");
  } catch (error) {
    if (!(error instanceof ToolError)) throw error;
    if (error.code === "unreadable_page") {
      return [`URL: ${cut(bareUrl(tab.state.url), 2000)}`, `Tab: ${tab.id}`, notice(error.message), ...lost].join("\n");
    }
    throw new ToolError(
      error.code,
      [`Tab ${tab.id} went there, but cannot be read. ${error.message}`, ...lost].join("\n"),
    );
  }
}

/** @type {import("../control/gate.js").TabTool} */
export const navigate = {
  access: "navigate",
  tabId: ({ args }) => args.tabId ?? (args.url ? "new" : undefined),

  async describe({ args }, tab) {
    const { address } = tab.state;
    if (args.url) {
      const place = tab.exists ? `in place of ${address}` : "in a new background tab";
      return { wish: "open this address", url: new URL(args.url).href, lines: [place] };
    }
    const wish = args.history === "reload" ? "reload this page" : `go ${args.history} from this page`;
    return { wish, url: address, lines: [] };
  },

  async run(call, tab) {
    const { args, record } = call;
    // Only the page itself can go through its history without skipping entries.
    const departure = await prepareToLeave(tab, { mustAnswer: args.history in HISTORY_STEPS });
    await setOff(call, tab, departure);
    const arrival = await awaitArrival(call, tab, departure);
    if (arrival === "pending") {
      record.advance(record.steps[0], "started");
      throw new ToolError("timeout", `Tab ${tab.id} is still loading: the site has not answered. Use wait_for.`);
    }
    if (arrival === "stayed") await requireMoved(call, tab, departure);
    record.advance(record.steps[0], "done");
    return [await readArrival(call, tab, arrival === "arrived" ? lostText(departure.unsaved) : [])];
  },
};
