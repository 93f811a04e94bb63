import { leavePrompt, prepareToLeave } from "../acting/loading.js";
import { lostText } from "../acting/report.js";
import { BUSY_MS } from "../limits.js";
import { maskUrl } from "../text/masking.js";
import { counted, cut, defuse, notice, visible } from "../text/syntax.js";
import { within } from "../time.js";
import { describeLook } from "./asking.js";

/** @import { ListTool, TabTool } from "../control/gate.js" */

const CLOSING_POLL_MS = 500;

/** @type {ListTool} */
export const listTabs = {
  access: "list",
  run({ listed, blocked, browser }) {
    const entries = listed.map(({ id, url, title, active, loading, discarded, isPrivate, isOwn }) => ({
      id,
      url: defuse(cut(maskUrl(url), url.startsWith("data:") ? 30 : 2000)),
      title: defuse(cut(maskUrl(visible(title)), 300)), // Chrome titles an untitled page with its URL
      active,
      browser,
      ...(loading && { loading }),
      ...(discarded && { discarded }),
      ...(isPrivate && { private: true }),
      ...(isOwn && { openedByBmcp: true }),
    }));
    const notices = blocked ? [notice(`${counted(blocked, "tab")} on blocked sites not listed`)] : [];
    return [JSON.stringify(entries), ...notices];
  },
};

/** @type {TabTool} */
export const focusTab = {
  access: "read",
  describe: describeLook("bring this tab to the front"),
  async run(_, tab) {
    await tab.focus();
    return [`Focused tab ${tab.id}.`];
  },
};

/** @type {TabTool} */
export const closeTab = {
  access: "act",
  describe: async (_, { state }) => ({
    wish: "close this tab",
    url: state.address,
    notes: [["Its title is ", { name: state.title }]],
  }),
  async run(call, tab) {
    const [step] = call.record.steps;
    const { unsaved } = await prepareToLeave(tab);
    const closed = tab.close(step).then(() => true);
    const giveUp = Date.now() + BUSY_MS;
    while (!(await call.orLastWords(within(CLOSING_POLL_MS, closed)))) {
      if (call.leavePrompted) throw leavePrompt();
      if (Date.now() > giveUp) throw leavePrompt(", or it is busy");
    }
    call.record.advance(step, "done");
    return [[`Closed tab ${tab.id}.`, ...lostText(unsaved)].join("\n")];
  },
};
