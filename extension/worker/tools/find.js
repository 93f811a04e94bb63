import { FIND_BYTES } from "../limits.js";
import { Budget } from "../reading/budget.js";
import { caveats, isEmpty, partNotices, undrawnParts } from "../reading/gaps.js";
import { Gathering, scrollingTabs } from "../reading/gathering.js";
import { renderTree } from "../reading/render.js";
import { absenceHint, outcomeHint } from "../reading/resting.js";
import { takeSnapshot } from "../reading/snapshot.js";
import { squeeze } from "../reading/tree.js";
import { loosely, maskedAlike } from "../reading/wording.js";
import { byteLength, counted, cut, defuse, header, notice, quote, styleOf } from "../text/syntax.js";
import { describeLook } from "./asking.js";

/** @import { Call } from "../control/call.js" */
/** @import { Doc } from "../control/door.js" */
/** @import { Line } from "../reading/flow.js" */
/** @import { Snapshot } from "../reading/snapshot.js" */

const LINE_CHARS = 1200;
const WORD_CHARS = 200;
const CONTROLS_AFTER = 3;

/**
 * A long line, cut down to the part around the match.
 * @param {Line} line
 * @param {string} query
 */
function excerpt({ text }, query) {
  const start = text.length > LINE_CHARS ? loosely(text).indexOf(query) - LINE_CHARS / 2 : 0;
  if (start <= 0) return cut(text, LINE_CHARS);
  const rest = text.slice(start, start + 2 * LINE_CHARS);
  // From a space, so that an escape is not parted from what it escapes.
  const space = rest.indexOf(" ");
  const whole = space >= 0 && space < WORD_CHARS ? rest.slice(space) : defuse(rest.replace(/^\p{Cs}/u, ""));
  return `…${cut(whole, LINE_CHARS)}`;
}

/** @param {Line} line */
const isRow = (line) => line.nodes[0]?.role === "row";
/** @param {Line} line */
const holdsField = (line) => line.nodes.some((node) => node.control && node.role !== "link");

/**
 * The lines that give a match its meaning: its regions, its table's header, and the controls just after it.
 * @param {Line[]} lines
 * @param {number} index
 */
function contextOf(lines, index) {
  const line = lines[index];
  const context = [line];
  for (let { parent } = line; parent; { parent } = parent) context.push(parent);
  if (isRow(line)) return [...context, lines.find((other) => other.parent === line.parent && isRow(other)) ?? line];
  if (holdsField(line)) return context;
  for (const next of lines.slice(index + 1, index + 1 + CONTROLS_AFTER)) {
    if (!holdsField(next) || next.plain.length > 80) break;
    context.push(next);
  }
  return context;
}

/**
 * As many matches as fit, with their context, in the page's order.
 * @param {Line[]} lines
 * @param {number[]} matches
 * @param {string} query
 */
function selection(lines, matches, query) {
  /** @type {Map<Line, string>} */
  const shown = new Map();
  let room = FIND_BYTES;
  let count = 0;
  for (; count < matches.length && room > 0; count++) {
    for (const line of contextOf(lines, matches[count]).filter((each) => !shown.has(each))) {
      const text = excerpt(line, query);
      shown.set(line, text);
      room -= byteLength(text);
    }
  }
  return { shown: lines.flatMap((line) => shown.get(line) ?? []), leftOut: matches.length - count };
}

/**
 * @param {Snapshot} snapshot
 * @param {Record<string, any>} args
 * @param {boolean} isPartial
 */
function noMatch({ gaps, blockedFrames }, { query, role }, isPartial) {
  const wanted = quote(cut(query, 100)) + (role ? ` with role ${quote(cut(role, 30))}` : "");
  if (gaps.length) return `${wanted} was not seen in the part of the page that could be read`;
  if (isPartial) return `${wanted} was not seen in the part that is drawn`;
  return `no line holds ${wanted}${blockedFrames ? `, leaving out ${counted(blockedFrames, "blocked frame")}` : ""}`;
}

/**
 * A reading shows "switch" or "checked" in lines whose words do not hold it.
 * @param {Line[]} lines
 * @param {string} query
 */
function markupHint(lines, query) {
  const nodes = lines.flatMap((line) => line.nodes);
  if (nodes.some(({ role }) => role === query)) return [notice("roles are not searched as text. Give it as role")];
  const isState = nodes.some(({ attrs }) => attrs?.[query] === true);
  return isState ? [notice("states are not searched, and the page has this one. Give a role, or read the page")] : [];
}

/**
 * @param {Doc} top
 * @param {Record<string, any>} args
 */
async function search(top, args) {
  const snapshot = await takeSnapshot(top, undefined, { withPdfs: true });
  const { wanted, comparable } = maskedAlike(snapshot, squeeze(args.query));
  const query = loosely(wanted);
  const holdsQuery = (/** @type {string} */ text) => loosely(comparable(squeeze(text))).includes(query);
  const role = args.role?.toLowerCase().replace(/^img$/, "image");
  const budget = new Budget();
  const lines = renderTree(snapshot.items, styleOf(snapshot), budget);
  const isMatch = (/** @type {Line} */ { plain, nodes }) =>
    holdsQuery(plain) && (!role || nodes.some((node) => node.role === role));
  const matches = [...lines.keys()].filter((index) => isMatch(lines[index]));
  return { snapshot, query, holdsQuery, lines, matches, limitsHit: budget.notices() };
}

/**
 * From here to the end, and then from the top.
 * @param {Call} call
 * @param {Awaited<ReturnType<typeof search>>} first
 * @returns {Promise<{found: typeof first, isWhole: boolean, notices: string[]}>}
 */
async function scrollToMatch(call, first) {
  const { snapshot, query, holdsQuery } = first;
  const searchAgain = () => search(snapshot.doc, call.args);
  const stopAt = async (/** @type {string} */ text) => holdsQuery(text) && (await searchAgain()).matches.length > 0;
  const doubts = [];
  for (const fromTop of [false, true]) {
    const gathering = await Gathering.begin(snapshot, { fromTop });
    const outcome = await gathering.advance(call, { stopAt });
    const { share, startedAtTop } = /** @type {Progress} */ (gathering.progress);
    if (outcome !== "end") {
      await gathering.stay(outcome === "found" ? query : "");
      const stop = `scrolled to ${Math.round(share * 100)}% and ran out of time. The same call goes on from there`;
      return { found: await searchAgain(), isWhole: false, notices: outcome === "found" ? [] : [notice(stop)] };
    }
    await gathering.putBack();
    doubts.push(...(fromTop || startedAtTop ? await gathering.shortfalls() : []), ...gathering.doubts());
    if (startedAtTop) break;
  }
  return {
    found: first,
    isWhole: !doubts.length,
    notices: ["scrolled from the top to the end", ...new Set(doubts)].map(notice),
  };
}

/** @type {import("../control/gate.js").TabTool} */
export const find = {
  access: "read",
  describe: describeLook("search this page", ({ query, role }) => ["It looks for ", { value: query || role }]),
  async run(call, tab) {
    const { args } = call;
    const first = await search(await tab.open(), args);
    const scrolls = args.scroll && !first.matches.length && !first.snapshot.isPdf;
    const scrolled = scrolls ? await scrollingTabs.take(tab.id, () => scrollToMatch(call, first)) : undefined;
    const { snapshot, query, lines, matches, limitsHit } = scrolled?.found ?? first;

    const { shown, leftOut } = selection(lines, matches, query);
    snapshot.news.markSeenIn([...header(snapshot), ...shown].join("\n"));
    const rest = leftOut ? `, of which ${leftOut} are left out. Narrow the query` : "";
    const parts = undrawnParts(snapshot);
    const isPartial = scrolled ? !scrolled.isWhole : parts.length > 0 || snapshot.mayAppear;
    const summary = matches.length
      ? counted(matches.length, "matching line") + rest
      : noMatch(snapshot, args, isPartial || snapshot.hasUndrawnLines);
    const extent = scrolled && !matches.length ? scrolled.notices : partNotices(snapshot);
    const hint = matches.length || isEmpty(snapshot) ? [] : await absenceHint(snapshot);
    const notices = [
      ...caveats(scrolled ? { ...snapshot, mayAppear: false } : snapshot),
      ...extent,
      ...limitsHit,
      notice(summary),
      ...(matches.length ? [] : markupHint(lines, query)),
      ...hint,
      ...(await outcomeHint(snapshot)),
    ];
    return [[...header(snapshot), "", ...shown, ...notices].join("\n")];
  },
};
