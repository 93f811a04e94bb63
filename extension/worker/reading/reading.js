// From a snapshot to the text of a reply.
import { READ_BYTES } from "../limits.js";
import { renderCsv } from "./csv.js";
import { renderMarkdown } from "./markdown.js";
import { part } from "./paging.js";
import { joinLinks, onlyControls, renderTree } from "./render.js";
import { caveats } from "./snapshot.js";
import { isBlank, isNode } from "./tree.js";

/** @import { Snapshot } from "./snapshot.js" */
/** @import { Style } from "../text/syntax.js" */

/**
 * @param {Snapshot} snapshot
 * @param {Style["urls"]} [urls]
 * @returns {Style}
 */
export function styleOf(snapshot, urls = "short") {
  const { origin, pathname, search } = new URL(snapshot.url);
  return { urls, origin, path: pathname + search };
}

/**
 * The lists of items that lead down to a node, outermost first, with the index in each.
 * @param {Item[]} items
 * @param {PageNode} node
 * @returns {[Item[], number][] | undefined}
 */
function pathTo(items, node) {
  for (const [index, item] of items.entries()) {
    const below = item === node ? [] : isNode(item) && item.children && pathTo(item.children, node);
    if (below) return [[items, index], ...below];
  }
}

/**
 * A node, and for a heading all that follows until the next of its rank.
 * @param {Snapshot} snapshot
 * @param {PageNode} node
 * @returns {Item[]}
 */
function scope(snapshot, node) {
  if (node.role !== "heading") return [node];
  let ended = false;
  /**
   * @param {Item[]} items
   * @returns {Item[]}
   */
  const untilNext = (items) =>
    items.flatMap((item) => {
      ended ||= isNode(item) && item.role === "heading" && Number(item.attrs?.level) <= Number(node.attrs?.level);
      return ended ? [] : isNode(item) && item.children ? { ...item, children: untilNext(item.children) } : item;
    });
  /** @type {Item[]} */
  let section = [];
  // A heading may stand alone in a wrapper, with its section after that.
  for (const [items, index] of (pathTo(snapshot.items, node) ?? []).reverse()) {
    section = untilNext(items.slice(index + 1));
    if (ended || !section.every(isBlank)) break;
  }
  return [node, "\n", ...section];
}

/**
 * The first part of a reading.
 * @param {Snapshot} snapshot
 * @param {{node?: PageNode, mode?: string, urls?: Style["urls"], maxBytes?: number}} [options]
 */
export function readingOf(snapshot, { node, mode = "tree", urls, maxBytes = READ_BYTES } = {}) {
  const items = node ? scope(snapshot, node) : snapshot.items;
  const style = { ...styleOf(snapshot, urls), allOptions: Boolean(node?.options) };
  let lines =
    mode === "csv" ? renderCsv(items) : mode === "text" ? renderMarkdown(items, style) : renderTree(items, style);
  if (mode === "interactive") lines = onlyControls(lines, style);
  if (mode === "tree" || mode === "interactive") lines = joinLinks(lines);
  const { title, url, tabId } = snapshot;
  const bytes = new TextEncoder().encode(lines.map((line) => line.text).join("\n"));
  const reading = {
    page: { title, url, tabId },
    sources: snapshot.docs.flatMap((doc) => doc.urls),
    bare: mode === "csv",
    bytes,
  };
  return part(reading, 0, maxBytes, { caveats: caveats(snapshot), lines });
}
