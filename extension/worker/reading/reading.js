// From a snapshot to the text of a reply.
import { READ_BYTES } from "../limits.js";
import { notice, styleOf } from "../text/syntax.js";
import { isIn, markHeard } from "./announcements.js";
import { Budget } from "./budget.js";
import { joinLinks, onlyControls } from "./condense.js";
import { renderCsv } from "./csv.js";
import { caveats } from "./gaps.js";
import { renderMarkdown } from "./markdown.js";
import { TOO_DEEP, isNestingNotice } from "./nesting.js";
import { part } from "./paging.js";
import { renderTree } from "./render.js";
import { scope } from "./scope.js";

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

/**
 * The first part of a reading.
 * @param {Snapshot} snapshot
 * @param {{node?: PageNode, mode?: string, urls?: Style["urls"], maxBytes?: number}} [options]
 */
export function readingOf(snapshot, { node, mode = "tree", urls, maxBytes = READ_BYTES } = {}) {
  const page = snapshot.items.filter((item) => !isNestingNotice(item));
  const items = node ? scope(page, node) : page;
  const style = { ...styleOf(snapshot, urls), allOptions: Boolean(node?.options) };
  const budget = new Budget();
  const lines = render(items, mode, style, budget);

  // Limits go with the caveats, so that the first part names them whatever the mode and the target.
  const limitsHit = budget.notices();
  if (snapshot.items.some(isNestingNotice)) limitsHit.push(notice(TOO_DEEP));

  const { title, url, tabId } = snapshot;
  const bytes = new TextEncoder().encode(lines.map((line) => line.text).join("\n"));
  const reading = {
    page: { title, url, tabId },
    sources: snapshot.docs.flatMap((doc) => doc.urls),
    bare: mode === "csv",
    bytes,
  };
  const blocks = part(reading, 0, maxBytes, { caveats: [...caveats(snapshot), ...limitsHit], lines });
  markHeard(snapshot.announcements.filter((announcement) => isIn(announcement, blocks[0])));
  return blocks;
}
