import { arrivalCaveats, awaitStart } from "../acting/arrival.js";
import { reportDownloads } from "../acting/downloads.js";
import { awaitArrival, prepareToLeave } from "../acting/loading.js";
import { lostText } from "../acting/report.js";
import { ToolError, UNREACHABLE, hasCode, ignoring } from "../errors.js";
import { parseFields } from "../reading/parsing.js";
import { withContent } from "../reading/plain.js";
import { arrivalReading } from "../reading/reading.js";
import { takeSnapshot } from "../reading/snapshot.js";
import { resolve } from "../reading/targets.js";
import { bareUrl, cut, notice } from "../text/syntax.js";

/** @import { Departure } from "../acting/loading.js" */
/** @import { Call } from "../control/call.js" */
/** @import { TabHandle } from "../control/tab-handle.js" */

/** @type {Record<string, number | undefined>} */
const HISTORY_STEPS = { back: -1, forward: 1 };
/** @type {ErrorCode[]} */
const CLOSED = ["no_tab"];
/** @type {ErrorCode[]} */
const NOT_AS_ASKED = ["target_not_found", "ambiguous_target", "stale_ref", "no_table"];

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
  await doc.askAsStep(step, "leaving.goInHistory", steps).catch((error) => {
    // The page may be gone before it has answered.
    if (!hasCode(error, "page_changed") || error.undelivered) throw error;
  });
}

/**
 * Whether a tab that kept its document has moved within it.
 * @param {Call} call
 * @param {TabHandle} tab
 * @param {Departure} departure
 */
async function hasMoved({ args: { url } }, tab, departure) {
  const { address } = await tab.refresh();
  if (address !== departure.address || (url && new URL(url).href === address)) return true;
  // An app can have several history entries at one URL.
  const identity = departure.doc && (await tab.identify().catch(ignoring(...UNREACHABLE)));
  return Boolean(identity && identity.entry !== departure.entry);
}

/**
 * The reply where no page came, which is a success only for a download.
 * @param {Call} call
 * @param {TabHandle} tab
 * @param {boolean} hasClosed Chrome closes a new tab whose first page turns out to be a download
 */
async function noPage(call, tab, hasClosed) {
  const { url, history } = call.args;
  const [step] = call.record.steps;
  if (!url) {
    call.record.withdraw(step);
    const cause = history === "reload" ? "The page did not reload." : `There is no page to go ${history} to.`;
    throw new ToolError("not_loaded", cause);
  }
  const lead = {
    address: new URL(url).href,
    odds: /** @type {"certain" | "likely"} */ (hasClosed ? "certain" : "likely"),
  };
  const { lines, isListed } = await reportDownloads(call, tab, [lead]);
  const isDownload = isListed ?? hasClosed;
  call.record.advance(step, isDownload ? "done" : "started");
  const where = hasClosed ? "No tab stayed open" : "The tab stayed where it was";
  if (isDownload) return [`${where}: that URL is a download.`, ...lines].join("\n");
  if (hasClosed) throw new ToolError("no_tab", "The new tab was closed before it had loaded.");
  throw new ToolError("not_loaded", [`${where}.`, ...lines].join("\n"));
}

/**
 * @param {Call} call
 * @param {TabHandle} tab
 * @param {import("../acting/loading.js").Departure} [left] the document that it has left, unless it only moved within one
 */
async function readArrival(call, tab, left) {
  const lost = lostText(left?.unsaved ?? []);
  const { target, mode, maxBytes } = call.args;
  try {
    const arrival = await awaitStart(call, tab);
    const { doc, isPdf } = arrival.snapshot;
    call.record.note({ address: doc.urls[0] });
    const needsAnother = isPdf || target?.kind === "text";
    const snapshot = needsAnother ? await takeSnapshot(doc, target, { withPdfs: true }) : arrival.snapshot;
    if (left) snapshot.news.markSeen();
    const node = target && (await withContent(snapshot, await resolve(snapshot, target)));
    const caveats = await arrivalCaveats(arrival, snapshot);
    return arrivalReading(snapshot, { node, mode, maxBytes }, [...caveats, ...lost]);
  } catch (error) {
    if (!(error instanceof ToolError)) throw error;
    const url = `URL: ${cut(bareUrl(tab.state.url), 2000)}`;
    if (hasCode(error, "unreadable_page", "too_large")) {
      return [[url, `Tab: ${tab.id}`, notice(error.message), ...lost].join("\n")];
    }
    // A log-in page in place of the one asked for is the likelier cause.
    const isElsewhere = call.args.url && new URL(call.args.url).href !== tab.state.address;
    const went = isElsewhere ? "went there and was sent on to the URL below, which" : "went there, but";
    const lines = hasCode(error, ...NOT_AS_ASKED)
      ? [`Tab ${tab.id} ${went} cannot be read as asked; go on with read_page. ${error.message}`, url]
      : [`Tab ${tab.id} went there, but cannot be read. ${error.message}`];
    throw new ToolError(error.code, [...lines, ...lost].join("\n"));
  }
}

/** @type {import("../control/gate.js").TabTool} */
export const navigate = {
  access: "navigate",
  parse: parseFields,
  tabId: ({ args }) => args.tabId ?? (args.url ? "new" : undefined),

  async describe({ args }, tab) {
    const { address } = tab.state;
    if (args.url) {
      const place = tab.exists ? ["In place of ", { name: address }] : ["In a new background tab."];
      return { wish: "open this address", url: new URL(args.url).href, notes: [place] };
    }
    const wish = args.history === "reload" ? "reload this page" : `go ${args.history} from this page`;
    return { wish, url: address };
  },

  async run(call, tab) {
    const { args, record } = call;
    // Only the page itself can go through its history without skipping entries.
    const departure = await prepareToLeave(tab, { mustAnswer: args.history in HISTORY_STEPS });
    const isNewTab = !tab.exists;
    await setOff(call, tab, departure);
    const arrival = await awaitArrival(call, tab, departure).catch(ignoring(...(isNewTab ? CLOSED : [])));
    if (!arrival) return [await noPage(call, tab, true)];
    if (arrival === "pending") {
      record.advance(record.steps[0], "started");
      throw new ToolError("timeout", `Tab ${tab.id} is still loading: the site has not answered. Use wait_for.`);
    }
    if (arrival === "stayed" && isNewTab) {
      record.advance(record.steps[0], "started");
      throw new ToolError("not_loaded", `Tab ${tab.id} was opened, and is still empty: that URL gave no page.`);
    }
    if (arrival === "stayed" && !(await hasMoved(call, tab, departure))) return [await noPage(call, tab, false)];
    record.advance(record.steps[0], "done");
    return readArrival(call, tab, arrival === "arrived" ? departure : undefined);
  },
};
