// What the recorder has kept in each of a tab's documents. The page can falsify it, so every field is made what it
// should be here, and masked.
import { UNREACHABLE, ignoring } from "../errors.js";
import { describeGaps } from "../reading/gaps.js";
import { takeSnapshot } from "../reading/snapshot.js";
import { BETWEEN_ARGUMENTS, maskData } from "../text/data.js";
import { counted, cut, header, notice } from "../text/syntax.js";

/** @import { Doc } from "../control/door.js" */
/** @import { TabHandle } from "../control/tab-handle.js" */

/**
 * @typedef {NetworkEntry & {name: string}} Request with the name by which a client knows it
 * @typedef {object} Recordings
 * @property {string[]} opening the reply's header, and what the recordings lack
 * @property {ConsoleEntry[]} lines
 * @property {Request[]} requests
 * @property {{lines: number, requests: number}} dropped
 * @property {Doc["viewpoint"]} viewpoint
 */

const ENTRIES = 600;
const TEXT_CHARS = 16_000;
/** The page cuts text before anything is masked, and the start of a secret is masked only from this length. */
const UNSAFE_END_CHARS = 24;

/**
 * @template {string} T
 * @param {unknown} value
 * @param {T[]} options
 */
const oneOf = (value, options) => options.find((option) => option === value);
/** @param {unknown} value */
const whole = (value) => (Number.isFinite(value) ? Math.max(Math.round(Number(value)), 0) : undefined);
/**
 * @param {unknown} value
 * @param {RegExp} pattern
 */
const fitting = (value, pattern) => (typeof value === "string" && pattern.test(value) ? value : "");

/** @param {any} holder of `text` and `isCut` */
function textOf(holder) {
  const given = String(holder?.text ?? "");
  const masked = maskData(cut(given, TEXT_CHARS)).replaceAll(BETWEEN_ARGUMENTS, " ");
  return holder?.isCut && given.length > 1000 ? `${masked.slice(0, -UNSAFE_END_CHARS)}…` : masked;
}

/**
 * @param {any} said
 * @returns {ConsoleEntry}
 */
function asLine(said) {
  return {
    level: oneOf(said?.level, ["error", "warn"]) ?? "info",
    cause: oneOf(said?.cause, ["uncaught", "rejection", "csp"]),
    text: textOf(said),
    isCut: said?.isCut === true,
    source: String(said?.source ?? ""),
    count: whole(said?.count) ?? 1,
    at: whole(said?.at) ?? 0,
  };
}

/**
 * @param {any} said
 * @returns {RecordedBody | undefined}
 */
const asBody = (said) =>
  said && {
    text: textOf(said),
    isCut: said.isCut === true,
    lack: oneOf(said.lack, ["binary", "stream", "unreadable"]),
  };

/**
 * What tells a frame's requests from the top document's, in their names.
 * @param {Doc} doc
 * @returns {string}
 */
const suffixOf = ({ host }) => (host ? `${suffixOf(host.doc)}.${host.frameId}` : "");

/**
 * @param {any} said
 * @param {Doc} doc
 * @returns {Request}
 */
function asRequest(said, doc) {
  const id = whole(said?.id) ?? 0;
  return {
    id,
    name: `req_${id}${suffixOf(doc)}`,
    method: fitting(said?.method, /^[A-Z-]{1,20}$/) || "?",
    url: String(said?.url),
    initiator: fitting(said?.initiator, /^[a-z-]{1,20}$/),
    status: whole(said?.status),
    failure: oneOf(said?.failure, ["failed", "aborted"]),
    redirect: said?.redirect ? String(said.redirect) : undefined,
    mime: fitting(said?.mime, /^[\w.+-]{1,30}\/[\w.+-]{1,70}$/),
    ms: whole(said?.ms),
    at: whole(said?.at) ?? 0,
    isTapped: said?.isTapped === true,
    sent: asBody(said?.sent),
    received: asBody(said?.received),
  };
}

/**
 * @param {any} part
 * @returns {unknown[]}
 */
const entriesOf = (part) => (Array.isArray(part?.entries) ? part.entries.slice(-ENTRIES) : []);

/**
 * @param {Doc} doc
 * @param {string | undefined} wanted the name of the request whose bodies are wanted
 */
async function recordingOf(doc, wanted) {
  const [, id, suffix] = /^req_(\d+)(.*)/.exec(wanted ?? "") ?? [];
  const read = () => doc.ask("recorder.read", { request: suffix === suffixOf(doc) ? Number(id) : undefined });
  await doc.tab.keepRecording(doc);
  const kept = await read();
  if (kept) return { doc, ...kept };
  await doc.ask("recorder.install", undefined);
  return { doc, ...(await read()) };
}

/** @param {number} time */
export function ago(time) {
  const seconds = Math.max(Math.round((Date.now() - time) / 1000), 0);
  return seconds < 120 ? `${seconds} s ago` : `${Math.round(seconds / 60).toLocaleString("en")} min ago`;
}

/** @param {Awaited<ReturnType<typeof recordingOf>>[]} recordings the top document's first */
function sinceWhen([top, ...frames]) {
  if (!top.network) {
    return "nothing can be recorded here: the page is sandboxed against all scripts, or hinders the recorder";
  }
  const since = whole(top.network.since);
  const reload = "Reload (navigate with history=reload) to get the start";
  if (since) {
    const earlier = top.network.isIncomplete ? "the first 250 loads" : "what loaded";
    return `recording since ${ago(since)}. Of the time before, only ${earlier} is known, without methods or bodies. ${reload}`;
  }
  const late = frames.filter(({ network }) => !network || network.since).length;
  return `recording since the page began to load${late ? `, and in ${counted(late, "frame")} only since later. ${reload}` : ""}`;
}

/**
 * @param {TabHandle} tab
 * @param {string} [wanted] the name of the request whose bodies are wanted
 * @returns {Promise<Recordings>}
 */
export async function readRecordings(tab, wanted) {
  // A reading finds the frames, and the secrets that a log may repeat.
  const snapshot = await takeSnapshot(await tab.open());
  const [top, ...frames] = snapshot.docs;
  const inFrames = frames.map((doc) => recordingOf(doc, wanted).catch(ignoring("not_allowed", ...UNREACHABLE)));
  const recordings = (await Promise.all([recordingOf(top, wanted), ...inFrames])).filter((each) => each !== undefined);

  const caveats = [sinceWhen(recordings)];
  const left = snapshot.docs.length - recordings.length + snapshot.blockedFrames;
  if (left) caveats.push(`${counted(left, "frame")} left out, of sites that may not be inspected`);
  if (snapshot.gaps.length) caveats.push(`${describeGaps(snapshot.gaps)}, so frames may be missing`);
  const droppedFrom = (/** @type {"console" | "network"} */ part) =>
    recordings.reduce((sum, recording) => sum + (whole(recording[part]?.dropped) ?? 0), 0);
  const byTime = (/** @type {{at: number}} */ a, /** @type {{at: number}} */ b) => a.at - b.at;
  return {
    opening: [...header(snapshot), "", ...caveats.map(notice)],
    lines: recordings.flatMap((recording) => entriesOf(recording.console).map(asLine)).sort(byTime),
    requests: recordings
      .flatMap(({ network, doc }) => entriesOf(network).map((said) => asRequest(said, doc)))
      .sort(byTime),
    dropped: { lines: droppedFrom("console"), requests: droppedFrom("network") },
    viewpoint: top.viewpoint,
  };
}
