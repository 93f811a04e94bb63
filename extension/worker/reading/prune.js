// The second stage of a reading: take out what says nothing, or says it twice. Each pass gives what replaces a node.
import { CELLS, TABLES, hasControl, isBlank, isNode, nodesIn, rawText, spoken, squeeze, toLines } from "./tree.js";

/** A clickable box with more text than this is read as content, not as a name. */
const NAME_CHARS = 300;
const SHOWN_EMPTY = new Set(["iframe", "notice", "row", "progressbar", "meter", "video", "audio", ...CELLS]);
const NAMED_BY_CONTENT = /^(button|checkbox|clickable|heading|link|menuitem\w*|option|radio|switch|tab|treeitem)$/;

/** @typedef {(node: PageNode, children: Item[]) => Item[] | undefined} Pass */

/** @param {string} text */
const essence = (text) => text.replace(/[\s\p{Cc}]+/gu, "");
/**
 * The white space at an end of some content, which parts its element from the text beside it.
 * @param {Item | undefined} item
 * @param {RegExp} end
 */
const edge = (item, end) => (typeof item === "string" && end.test(item) ? " " : "");

/** @type {Pass} */
function unwrap(node, children) {
  const says = node.name || node.attrs;
  const isWrapper =
    node.role === "label" ||
    (!node.front && node.role === "layer") ||
    (!says && /^(list|group|figure|region)$/.test(node.role));
  if (isWrapper) return children;
  // A box that is clickable only because it holds controls.
  const holdsOnlyControls = () =>
    hasControl(children) && children.every((item) => isBlank(item) || (isNode(item) && item.control));
  if (node.role === "clickable" && !node.attrs?.draggable && holdsOnlyControls()) return children;
}

/** @type {Pass} */
function dropEmpty(node, children) {
  if (node.control || SHOWN_EMPTY.has(node.role) || !children.every(isBlank)) return;
  if (node.role === "image" ? !node.name && !node.attrs : node.role !== "heading" || !node.name) return children;
}

/**
 * An editor's content is its value.
 * @type {Pass}
 */
function foldEditor(node, children) {
  if (!node.editor || hasControl(children)) return;
  const value = toLines(rawText(children)).join("\n");
  if (value.trim()) node.attrs = { ...node.attrs, value };
  node.children = undefined;
  return [node];
}

/**
 * Content that became the name is not said again.
 * @type {Pass}
 */
function foldName(node, children) {
  if (!children.length || !(NAMED_BY_CONTENT.test(node.role) || node.role === "image")) return;
  const text = squeeze(rawText(children));
  const said = hasControl(children) ? spoken({ role: "", children }) : text;
  const inName = essence(node.name ?? "").includes(essence(said));
  if (hasControl(children) || (node.role === "clickable" && text.length > NAME_CHARS)) {
    const controls = [...nodesIn(children)].filter((inner) => inner.control);
    const isOnlyWrapper = controls.length === 1 && essence(controls[0].name ?? "") === essence(node.name ?? "");
    const holdsList = nodesIn(children).some((inner) => /^(group|menu|listbox)$/.test(inner.role));
    if (node.role === "clickable" || isOnlyWrapper || holdsList) node.nameInContent = true;
    else if (inName && node.role === "heading") node.children = controls.flatMap((control) => [" ", control]);
    return [node];
  }
  if (!inName) node.attrs = { ...node.attrs, text };
  node.children = undefined;
  return [edge(children[0], /^\s/), node, edge(children.at(-1), /\s$/)];
}

/**
 * A caption or legend that names its container.
 * @type {Pass}
 */
function dropEcho(node, children) {
  const first = children.findIndex((item) => !isBlank(item));
  const item = children[first];
  if (!node.name || typeof item !== "string" || !(node.role === "group" || TABLES.has(node.role))) return;
  const [line, ...rest] = item.trimStart().split("\n");
  if (squeeze(line) === node.name) children[first] = ["", ...rest].join("\n");
}

/**
 * A field that shows its choice as content.
 * @type {Pass}
 */
function foldChoice(node, children) {
  if (node.role !== "combobox" || !children.length || hasControl(children)) return;
  const value = squeeze(rawText(children));
  if (value) node.attrs = { value, ...node.attrs };
  node.children = undefined;
  return [node];
}

/**
 * An article that has its region to itself marks nothing off.
 * @type {Pass}
 */
function unwrapLoneArticle(node, children) {
  if (node.role !== "main") return;
  const articles = children.filter((item) => isNode(item) && item.role === "article");
  const [only] = /** @type {PageNode[]} */ (articles);
  if (articles.length === 1 && !only.name && !only.attrs) {
    children.splice(children.indexOf(only), 1, ...(only.children ?? []));
  }
}

const PASSES = [foldEditor, unwrap, dropEmpty, foldName, foldChoice, dropEcho, unwrapLoneArticle];

/**
 * @param {Item[]} items
 * @param {PageNode[]} front collects what lies in front of the page
 * @returns {Item[]}
 */
function pruneAll(items, front) {
  /** @type {Item[]} */
  const kept = [];
  /** @param {Item} item */
  const keep = (item) => {
    if (!isNode(item) && typeof kept.at(-1) === "string") kept[kept.length - 1] += item;
    else if (item) kept.push(item);
  };
  for (const item of items) {
    if (!isNode(item)) keep(item);
    else {
      const children =
        (item.children &&= item.role === "iframe" ? prune(item.children) : pruneAll(item.children, front)) ?? [];
      let replacement;
      for (const pass of PASSES) if ((replacement = pass(item, children))) break;
      if (item.front && !replacement) front.push(item);
      else (replacement ?? [item]).forEach(keep);
    }
  }
  return kept;
}

/**
 * One document's items, with any dialog or overlay first.
 * @param {Item[]} items
 * @returns {Item[]}
 */
export function prune(items) {
  /** @type {PageNode[]} */
  const front = [];
  const rest = pruneAll(items, front);
  const covered = front.some((node) => node.front === "modal");
  const first = front.flatMap((node) => (node.role === "layer" ? ["\n", ...(node.children ?? []), "\n"] : node));
  return covered
    ? [...first, { role: "notice", name: "what follows is covered by the dialog or overlay above" }, ...rest]
    : [...first, ...rest];
}
