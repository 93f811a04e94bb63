import { ToolError } from "../errors.js";
import {
  bodyLines,
  exchangeText,
  fitted,
  hasFailed,
  mayShowBodies,
  reasonText,
  requestLine,
} from "../inspecting/listing.js";
import { ago, readRecordings } from "../inspecting/recordings.js";
import { requestPath } from "../text/requests.js";
import { counted, notice, quote } from "../text/syntax.js";

/** @import { TabTool } from "../control/gate.js" */
/** @import { Recordings } from "../inspecting/recordings.js" */

const WEIGHTS = { error: 2, warn: 1, info: 0, all: 0 };
const CAUSES = { uncaught: "uncaught", rejection: "unhandled rejection", csp: "CSP violation" };
const UNSEEN = "not seen: workers, a WebSocket's messages, the bodies of scripts and other files, and earlier pages";

/** @type {NonNullable<TabTool["describe"]>} */
async function describe({ tool }, tab) {
  const wish = tool === "read_console" ? "read this page's console" : "read this page's requests and their answers";
  const note = "They can hold more than the page shows. This site's pages keep a record for the next 15 minutes.";
  return { wish, url: tab.state.address, notes: [[note]] };
}

/**
 * @param {number} count
 * @param {string} noun
 */
const droppedLines = (count, noun) => (count ? [notice(`${counted(count, noun)} dropped, to bound memory`)] : []);

/**
 * Chrome's own console lists failed loads too.
 * @param {Recordings} recordings
 */
function consoleLines({ lines, requests, viewpoint }) {
  const logged = lines.map(({ level, cause, text, source, count, at }) => {
    const place = source && ` at ${requestPath(source, viewpoint)}`;
    return { level, said: `${cause ? `${CAUSES[cause]} ` : ""}${quote(text)}${place}`, count, at };
  });
  const failures = Map.groupBy(
    requests.filter(hasFailed),
    (request) => exchangeText(request, viewpoint) + reasonText(request, viewpoint),
  );
  const failed = [...failures].map(([text, alike]) => {
    const { name, at } = alike[alike.length - 1];
    return { level: /** @type {const} */ ("error"), said: `${name} ${text}`, count: alike.length, at };
  });
  return [...logged, ...failed].sort((a, b) => a.at - b.at);
}

/** @type {TabTool} */
export const readConsole = {
  access: "inspect",
  describe,
  async run({ args }, tab) {
    const recordings = await readRecordings(tab);
    const least = WEIGHTS[/** @type {keyof typeof WEIGHTS} */ (args.level ?? "all")];
    const listed = consoleLines(recordings).map(({ level, said, count, at }) => {
      const repeats = count > 1 ? `${count.toLocaleString("en")} times, last ` : "";
      return { text: `${level} ${said} (${repeats}${ago(at)})`, weight: WEIGHTS[level] };
    });
    const noun = ["line", "warning or error", "error"][least];
    const lines = fitted(
      listed.filter(({ weight }) => weight >= least),
      args.query,
      noun,
    );
    return [[...recordings.opening, ...droppedLines(recordings.dropped.lines, "line"), ...lines].join("\n")];
  },
};

/**
 * @param {Recordings} recordings
 * @param {string} name
 */
function oneRequest({ requests, viewpoint }, name) {
  const request = requests.find((each) => each.name === name);
  if (!request) {
    const cause = `${name} is not on record: it is of an earlier page, or was dropped.`;
    throw new ToolError("invalid_argument", `${cause} Call read_network without request.`);
  }
  const line = requestLine(request, viewpoint, 2000);
  if (!mayShowBodies(request, viewpoint)) return [line];
  const bodies = [...bodyLines("Sent", request.sent), ...bodyLines("Received", request.received)];
  const why = "bodies are kept only of fetch, XMLHttpRequest and beacons, from when recording began";
  return [line, ...bodies, ...(request.isTapped && request.initiator !== "socket" ? [] : [notice(why)])];
}

/** @type {TabTool} */
export const readNetwork = {
  access: "inspect",
  describe,
  async run({ args }, tab) {
    const recordings = await readRecordings(tab, args.request);
    if (args.request) return [oneRequest(recordings, args.request).join("\n")];
    const { opening, requests, dropped, viewpoint } = recordings;
    const listed = requests
      .filter((request) => !args.failed || hasFailed(request) || (request.method === "?" && request.status === 0))
      .map((request) => ({
        text: requestLine(request, viewpoint) + reasonText(request, viewpoint),
        weight: 2 * Number(hasFailed(request)) + Number(request.isTapped),
      }));
    const lines = fitted(listed, args.query, args.failed ? "failed request" : "request");
    return [[...opening, notice(UNSEEN), ...droppedLines(dropped.requests, "request"), ...lines].join("\n")];
  },
};
