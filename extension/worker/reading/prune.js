// The second stage of a reading: take out what says nothing, or says it twice.
// Nodes are edited in place, since a snapshot finds them by ref. A function that asks (`is…`) changes nothing, and one
// that edits (`fold…`, `drop…`, `unwrap…`) returns nothing. `replacementOf` puts them in order.
import { contentsOf, forgetContents } from "./contents.js";
import { TOO_DEEP, limitNesting } from "./nesting.js";
import { countRepeats, dropOrnaments } from "./ornaments.js";
import {
  CELLS,
  TABLES,
  isBlank,
  isNode,
  markedText,
  multiline,
  nodesIn,
  noticeNode,
  rawText,
  spokenContent,
  squeeze,
  unspaced,
} from "./tree.js";
import { onOneLevel } from "./wording.js";

/** A clickable box with more text than this, such as a post in a feed, is read as content and not as a name. */
const NAME_CHARS = 300;
const SEARCHED_CHARS = 200;
const BLANK_CHARS = 1000;
const SHOWN_EMPTY = new Set(["iframe", "notice", "row", "progressbar", "meter", "video", "audio", ...CELLS]);
const GROUPINGS = new Set(["list", "group", "figure", "region"]);
const NAMED_BY_CONTENT =
  /^(button|checkbox|clickable|heading|image|link|menuitem\w*|option|radio|switch|tab|treeitem)$/;

/**
 * A page's items, pruned, with any dialog or overlay first. The nodes given are edited.
 * @param {Item[]} items
 * @returns {Item[]}
 */
export function prune(items) {
  const wasTooDeep = limitNesting(items);
  const pruned = pruneDocument(items);
  if (wasTooDeep) pruned.push(noticeNode(TOO_DEEP));
  return pruned;
}

/**
 * @param {Item[]} items
 * @returns {Item[]}
 */
function pruneDocument(items) {
  /** @type {PageNode[]} */
  const front = [];
  const rest = pruneAll(items, front);
  const first = front.flatMap((node) => (node.role === "layer" ? ["\n", ...(node.children ?? []), "\n"] : node));
  const isCovered = front.some((node) => node.front === "modal");
  if (isCovered) first.push(noticeNode("what follows is covered by the dialog or overlay above"));
  return [...first, ...rest];
}

/**
 * Children go before their parent, which is judged by what is left of them.
 * @param {Item[]} items
 * @param {PageNode[]} front is given the nodes that lie in front of the page, which the result leaves out
 * @returns {Item[]}
 */
function pruneAll(items, front) {
  /** @type {Item[]} */
  const kept = [];
  for (const item of items) {
    if (!isNode(item)) {
      append(kept, item);
      continue;
    }
    // A frame's dialog covers only that frame.
    if (item.children && item.role === "iframe") item.children = pruneDocument(item.children);
    else if (item.children) item.children = pruneAll(item.children, front);

    const replacement = replacementOf(item);
    if (replacement) replacement.forEach((each) => append(kept, each));
    else if (item.front) front.push(item);
    else kept.push(item);
  }
  return kept.some((item) => isNode(item) && item.icon) ? countRepeats(kept) : kept;
}

/**
 * Add an item, joining text to any text before it.
 * @param {Item[]} items
 * @param {Item} item
 */
function append(items, item) {
  if (!isNode(item) && typeof items.at(-1) === "string") items[items.length - 1] += item;
  else if (item) items.push(item);
}

/**
 * Edits a node by the first pass that applies, and returns what takes its place: undefined if it is just itself.
 * @param {PageNode} node
 * @returns {Item[] | undefined}
 */
function replacementOf(node) {
  const { children = [] } = node;

  // 1. Editors go first: their content is a value, whatever the later passes would make of their role.
  if (node.editor && !contentsOf(node).interactive) {
    foldEditor(node);
    return [node];
  }

  // 2. Nodes that say nothing give way to their content, before any of that content is folded into them.
  if (isPlainWrapper(node)) return children;
  if (isBoxOfControls(node) || isEmpty(node)) return children.map(shortenBlank);

  // 3. Content that repeats the node's name or value is folded into the node.
  if (children.length && NAMED_BY_CONTENT.test(node.role)) {
    if (isContentNeeded(node)) {
      dropRepeatedName(node);
      return [node];
    }
    const icons = signalsIn(node);
    foldName(node);
    return [spaceAtStart(children), ...icons, node, spaceAtEnd(children)];
  }
  if (children.length && node.role === "combobox" && !contentsOf(node).interactive) {
    foldChoice(node);
    return [node];
  }

  // 4. What is left are containers, which stay but may lose some of their content.
  if (node.role === "group" || TABLES.has(node.role)) dropCaption(node);
  if (TABLES.has(node.role) && contentsOf(node).icon) dropOrnaments(node);
  if (node.role === "main") unwrapLoneArticle(node);
  return undefined;
}

/**
 * A label, a fixed box that covers nothing (a sticky header), or a list or section without a name.
 * @param {PageNode} node
 */
function isPlainWrapper({ role, name, attrs, front }) {
  if (role === "label") return true;
  if (role === "layer") return !front;
  return GROUPINGS.has(role) && !name && !attrs;
}

/**
 * A box that is clickable only because it holds controls, as a menu's item with `cursor: pointer` around a link is.
 * @param {PageNode} node
 */
function isBoxOfControls(node) {
  if (node.role !== "clickable" || node.attrs?.draggable || !contentsOf(node).interactive) return false;
  return (node.children ?? []).every((item) => (isNode(item) ? item.control : isBlank(item)));
}

/**
 * Such as a decorative image, or a live region that waits for its message.
 * @param {PageNode} node
 */
function isEmpty({ role, name, attrs, control, children = [] }) {
  if (control || SHOWN_EMPTY.has(role) || !children.every(isBlank)) return false;
  if (role === "image") return !name && !attrs;
  return role !== "heading" || !name;
}

/**
 * Without this, each empty box around a huge blank would read through all of it again.
 * @param {Item} item a node, or blank text
 */
function shortenBlank(item) {
  if (isNode(item) || item.length <= BLANK_CHARS) return item;
  return /[\n\cB]/.test(item) ? "\n" : " ";
}

/**
 * Whether a name cannot stand for the node's content: there is something in it to act on, or a lot to read.
 * @param {PageNode} node
 */
function isContentNeeded(node) {
  if (contentsOf(node).interactive) return true;
  return node.role === "clickable" && squeeze(rawText(node.children)).length > NAME_CHARS;
}

/**
 * Whether a node's name says this text.
 * @param {PageNode} node
 * @param {string} text
 */
function isInName(node, text) {
  const name = unspaced(node.name ?? "");
  const words = unspaced(text);
  // Searching for all of a long text can take quadratic time.
  const start = name.indexOf(words.slice(0, SEARCHED_CHARS));
  return start >= 0 && name.startsWith(words, start);
}

/**
 * A rich-text editor's content is its value.
 * @param {PageNode} node
 */
function foldEditor(node) {
  const value = multiline(rawText(node.children));
  if (value.trim()) node.attrs = { ...node.attrs, value };
  node.children = undefined;
}

/**
 * The icons that tell the state of a link's or a card's item, to stand before it. One with no words has a hint instead.
 * @param {PageNode} node
 * @returns {Item[]}
 */
function signalsIn({ control, children = [] }) {
  if (!control || !children.some(isNode) || isBlank(rawText(children))) return [];
  return [...nodesIn(children)].filter(({ icon }) => icon === "signal").flatMap((icon) => [icon, " "]);
}

/**
 * Content that became the name is not said again. Other content, as under an `aria-label`, becomes `text`.
 * @param {PageNode} node
 */
function foldName(node) {
  const text = squeeze(markedText(node.children));
  const flat = onOneLevel(text);
  // Only the content tells what is raised or lowered.
  if (flat !== text && unspaced(flat) === unspaced(node.name ?? "")) node.name = text;
  else if (!isInName(node, text)) node.attrs = { ...node.attrs, text };
  else if (text && text !== node.name && !node.children?.some(isNode)) node.drawn = text;
  node.children = undefined;
}

/**
 * A hand-made select shows its choice as content.
 * @param {PageNode} node
 */
function foldChoice(node) {
  const value = squeeze(rawText(node.children));
  if (value) node.attrs = { value, ...node.attrs };
  node.children = undefined;
}

/**
 * Where both the name and the content would say the same words, one of them gives way.
 * @param {PageNode} node
 */
function dropRepeatedName(node) {
  const contents = contentsOf(node);
  // A headline that is all one link.
  const isNamedAsItsControl = contents.controls === 1 && contents.controlName === unspaced(node.name ?? "");
  // A card, or a branch of a tree or menu, is named by everything in it.
  if (node.role === "clickable" || isNamedAsItsControl || contents.choices) {
    node.nameInContent = true;
    return;
  }
  // A heading with an "edit" link or a permalink keeps only that. Nested headings would each read all the text again.
  if (node.role !== "heading" || contents.heading || !isInName(node, spokenContent(node.children))) return;
  const controls = [...nodesIn(node.children)].filter((inner) => inner.control);
  node.children = controls.flatMap((control) => [" ", control]);
  forgetContents(node);
}

/**
 * A table's caption or a fieldset's legend, which is already its name.
 * @param {PageNode} node
 */
function dropCaption({ name, children = [] }) {
  const index = children.findIndex((item) => !isBlank(item));
  const first = children[index];
  if (!name || typeof first !== "string") return;
  const text = first.trimStart();
  const [caption] = text.split("\n", 1);
  if (squeeze(caption) === name) children[index] = text.slice(caption.length);
}

/**
 * An article that has the main region to itself, as on most blogs and news sites, marks nothing off.
 * @param {PageNode} main
 */
function unwrapLoneArticle(main) {
  const { children = [] } = main;
  const articles = children.filter(isNode).filter((node) => node.role === "article");
  const [article] = articles;
  if (articles.length !== 1 || article.name || article.attrs) return;
  main.children = children.flatMap((item) => (item === article ? (article.children ?? []) : item));
}

/**
 * White space at the start of a node's content parts the node from the text before it.
 * @param {Item[]} children
 */
function spaceAtStart([first]) {
  return !isNode(first) && /^\s/.test(first) ? " " : "";
}

/** @param {Item[]} children */
function spaceAtEnd(children) {
  const last = children[children.length - 1];
  return !isNode(last) && /\s/.test(last.slice(-1)) ? " " : "";
}
