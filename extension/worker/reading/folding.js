// A site repeats its banner and menus on every page. In the reply that brings a new page, those that the client was
// shown whole for the last one fold to a line.
import { notice, styleOf } from "../text/syntax.js";
import { Recent } from "./recent.js";
import { renderTree } from "./render.js";
import { isNode, nodesIn } from "./tree.js";

/** @import { Snapshot } from "./snapshot.js" */

const LANDMARKS = new Set(["banner", "navigation", "complementary", "contentinfo"]);
/** What may be news even in the same words, or is of another document. */
const NEVER_FOLDED = new Set(["alert", "status", "iframe", "notice"]);
/** A smaller landmark is not worth the notice, and a larger one cannot have been shown whole. */
const NODES = { least: 4, most: 300 };
const TABS_KEPT = 100;
const FOLDED = notice("landmarks marked unchanged are as on the last page. Their names work as targets");

/**
 * The landmarks that a client knows of its last page, by client and tab.
 * @type {Recent<Set<string>>}
 */
const known = new Recent(TABS_KEPT);

/**
 * All that a landmark says, or "" if it is none that may fold.
 * @param {PageNode} node
 */
function contentOf(node) {
  if (!LANDMARKS.has(node.role)) return "";
  const inner = [...nodesIn(node.children).take(NODES.most)];
  if (inner.length < NODES.least || inner.length === NODES.most) return "";
  if (inner.some(({ role }) => NEVER_FOLDED.has(role))) return "";
  return JSON.stringify(node, (key, value) => (key === "ref" ? undefined : value));
}

export class Folding {
  /** The page, with those landmarks folded. */
  items;
  /** @type {string[]} */
  caveats = [];
  #key;
  #style;
  /** @type {Set<string>} */
  #folded = new Set();
  /** @type {Map<PageNode, string>} */
  #unfolded = new Map();

  /** @param {Snapshot} snapshot */
  constructor(snapshot) {
    const [client] = snapshot.doc.tab.listeners;
    this.#key = `${client} ${snapshot.tabId}`;
    this.#style = styleOf(snapshot);
    this.items = snapshot.items.map((item) => this.#fold(item));
    if (this.#folded.size) this.caveats.push(FOLDED);
  }

  /**
   * @param {Item} item
   * @returns {Item}
   */
  #fold(item) {
    if (!isNode(item) || !item.children) return item;
    const content = contentOf(item);
    if (known.get(this.#key)?.has(content)) {
      this.#folded.add(content);
      return { ...item, attrs: { ...item.attrs, unchanged: true }, children: undefined };
    }
    if (content) this.#unfolded.set(item, content);
    return { ...item, children: item.children.map((child) => this.#fold(child)) };
  }

  /** @param {string} reply that the client gets */
  remember(reply) {
    const isShown = (/** @type {PageNode} */ node) =>
      renderTree([node], this.#style).every(({ text }) => reply.includes(text.trim()));
    const shown = [...this.#unfolded].filter(([node]) => isShown(node)).map(([, content]) => content);
    known.set(this.#key, new Set([...this.#folded, ...shown]));
  }
}
