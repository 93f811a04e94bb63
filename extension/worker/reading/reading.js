// From a snapshot to the text of a reply.
import { ARRIVAL_BYTES, READ_BYTES } from "../limits.js";
import { notice, styleOf } from "../text/syntax.js";
import { isIn, markHeard } from "./announcements.js";
import { Budget } from "./budget.js";
import { joinLinks, onlyControls } from "./condense.js";
import { choiceNotices, dataTable, iconNotices, renderCsv } from "./csv.js";
import { Folding } from "./folding.js";
import { caveats, partNotices } from "./gaps.js";
import { renderMarkdown } from "./markdown.js";
import { TOO_DEEP, isNestingNotice } from "./nesting.js";
import { pagerNotices } from "./pager.js";
import { part } from "./paging.js";
import { renderTree } from "./render.js";
import { scope } from "./scope.js";
import { nodesIn } from "./tree.js";

/** @import { Line } from "./flow.js" */
/** @import { Reading } from "./paging.js" */
/** @import { Snapshot } from "./snapshot.js" */
/** @import { Style } from "../text/syntax.js" */

/**
 * @param {Item[]} items
 * @param {string} mode
 * @param {Style} style
 * @param {Budget} budget
 */
function render(items, mode, style, budget) {
  if (mode === "csv") return renderCsv(items, budget);
  if (mode === "text") return renderMarkdown(items, style, budget);
  const lines = renderTree(items, style, budget);
  return joinLinks(mode === "interactive" ? onlyControls(lines, style) : lines);
}

/** @param {Item[]} items */
function isOnlyHeader(items) {
  const roles = new Set(nodesIn(items).map((node) => node.role));
  return roles.has("columnheader") && !roles.has("cell") && !roles.has("gridcell");
}

/**
 * @typedef {object} Composed
 * @property {Reading} reading
 * @property {Item[]} items that it shows
 * @property {{caveats: string[], lines: Line[]}} first for its first part
 * @property {(shown: string) => void} noteShown the client has got this much of it
 *
 * @typedef {object} Shape
 * @property {PageNode} [node]
 * @property {string} [mode]
 * @property {Style["urls"]} [urls]
 * @property {boolean} [isGathered] by scrolling, which tells by itself how much it got
 * @property {Uint8Array} [start] of the text
 */

/**
 * @param {Snapshot} snapshot
 * @param {Shape} shape
 * @returns {Composed}
 */
export function compose(snapshot, { node, mode = "tree", urls, isGathered = false, start }) {
  const page = snapshot.items.filter((item) => !isNestingNotice(item));
  const scoped = node ? scope(page, node) : page;
  const items = mode === "csv" && (scoped.length || !isGathered) ? [dataTable(scoped)] : scoped;
  const style = { ...styleOf(snapshot, urls), allOptions: Boolean(node?.options) };
  const budget = new Budget();
  const lines = items.length ? render(items, mode, style, budget) : [];

  // Limits go with the caveats, so that the first part names them whatever the mode and the target.
  const limitsHit = budget.notices();
  if (snapshot.items.some(isNestingNotice)) limitsHit.push(notice(TOO_DEEP));

  if (mode === "csv") {
    limitsHit.push(...choiceNotices(scoped), ...iconNotices(items[0]), ...pagerNotices(page, items[0], style));
  }
  if (mode === "csv" && isOnlyHeader(items)) {
    limitsHit.push(notice("this table has only a header. Its rows may be drawn beside it, where mode=text finds them"));
  }

  const { title, url, tabId } = snapshot;
  const texts = [...(start?.length ? [new TextDecoder().decode(start)] : []), ...lines.map((line) => line.text)];
  const text = texts.join("\n");
  const reading = {
    page: { title, url, tabId },
    sources: snapshot.docs.flatMap((doc) => doc.urls),
    mode,
    bare: mode === "csv",
    bytes: new TextEncoder().encode(text),
  };
  const parts = isGathered ? [] : partNotices(snapshot, items);
  return {
    reading,
    items,
    first: { caveats: [...caveats(snapshot, isGathered), ...parts, ...limitsHit], lines: start?.length ? [] : lines },
    noteShown(shown) {
      markHeard(snapshot.announcements.filter((announcement) => isIn(announcement, shown)));
      const isWhole = !node && shown.includes(text);
      // Text mode leaves out some of what elements say, such as their labels and which tab is selected.
      if (isWhole) snapshot.news.markSeen(({ ref }) => mode === "tree" || (mode === "text" && !ref));
      snapshot.news.markSeenIn(shown);
    },
  };
}

/**
 * The reading in a reply that brings a new page: its start, unless the client has said what it wants of it.
 * @param {Snapshot} snapshot
 * @param {Shape & {maxBytes?: number}} [wanted]
 * @param {string[]} [notices]
 */
export function arrivalReading(snapshot, { node, mode, maxBytes } = {}, notices = []) {
  const isShaped = Boolean(node || mode);
  const folding = isShaped ? undefined : new Folding(snapshot);
  const { reading, first, noteShown } = compose(
    { ...snapshot, items: folding?.items ?? snapshot.items },
    { node, mode },
  );
  first.caveats.push(...(folding?.caveats ?? []), ...notices);
  const blocks = part(reading, 0, maxBytes ?? (isShaped ? READ_BYTES : ARRIVAL_BYTES), first);
  noteShown(blocks[0]);
  folding?.remember(blocks[0]);
  return blocks;
}
