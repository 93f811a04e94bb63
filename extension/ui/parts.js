// What more than one of the extension's pages shows.
import { LEVELS } from "../worker/control/policy.js";
import { make, revealed } from "./dom.js";

/** @type {Record<string, string>} */
const TOOLS = {
  list_tabs: "List tabs",
  read_page: "Read",
  find: "Search",
  wait_for: "Wait",
  screenshot: "Picture",
  focus_tab: "Show tab",
  navigate: "Open",
  close_tab: "Close tab",
  act: "Act",
  inject_script: "Run script",
  read_console: "Console",
  read_network: "Requests",
};

export const levelOptions = () => Object.entries(LEVELS).map(([value, { label }]) => make("option", { value }, label));

/** @param {RecentCall[]} calls */
export const byCall = (calls) => new Map(calls.map((call) => [JSON.stringify(call), call]));

/**
 * When, what, where and how it ended.
 * @param {RecentCall} call
 */
export function callCells({ time, client, tool, sites, outcome, approval }) {
  const isAllowed = outcome === "ok" && (approval === "once" || approval === "timed");
  const where = [sites.join(", "), revealed(client)].filter(Boolean).join(" · ");
  return [
    make("time", { className: "quiet" }, new Date(time).toTimeString().slice(0, 8)),
    make("span", { title: tool }, TOOLS[tool] ?? tool),
    make("span", { className: "where quiet", title: where }, where),
    make(
      "span",
      { className: outcome === "ok" ? "quiet" : "error" },
      isAllowed ? "allowed" : outcome.replaceAll("_", " "),
    ),
  ];
}
