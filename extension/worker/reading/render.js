// The third stage of a reading: the pruned model as the lines of mode=tree.
import { element, notice } from "../text/syntax.js";
import { Budget } from "./budget.js";
import { Flow, literalCell } from "./flow.js";
import { CONTINUED, cellsOf, layOut } from "./table.js";
import { CELLS, TABLES, isBlank, isNode } from "./tree.js";

/** @import { Style } from "../text/syntax.js" */
/** @import { Cell, Line } from "./flow.js" */
/** @import { Slot } from "./table.js" */

const EMPTY_CELL = literalCell("");
const CONTINUED_CELL = literalCell(CONTINUED);

const WORDS = /[\p{L}\p{M}\p{N}]+/gu;

/**
 * @param {Item[]} items
 * @param {Style} style
 * @param {Budget} [budget] to learn afterwards which limits were hit
 * @returns {Line[]}
 */
export function renderTree(items, style, budget = new Budget()) {
  const flow = new Flow(budget);
  new TreeWriter(flow, style, budget).addAll(items);
  return flow.finish();
}

/**
 * A name without its words that are put away.
 * @param {PageNode} node
 */
export function shownName({ name = "", stowedWords = "" }) {
  const stowed = [...(stowedWords.toLowerCase().match(WORDS) ?? [])];
  if (!stowed.length) return name;
  const shown = name.replace(WORDS, (word) => {
    const index = stowed.indexOf(word.toLowerCase());
    if (index < 0) return word;
    stowed.splice(index, 1);
    return "";
  });
  return shown.trim();
}

/**
 * What an element says, for searching.
 * @param {PageNode} node
 * @param {Style} style
 */
function plainOf(node, { showingOnly }) {
  const { role, attrs = {}, options = [], nameInContent } = node;
  if (showingOnly && attrs.unseen) return "";
  const name = showingOnly ? shownName(node) : (node.name ?? "");
  if (role === "link" && name && !attrs.text) return name;
  const showing = [nameInContent ? "" : name, attrs.value, attrs.text];
  const parts = showingOnly ? showing : [...showing, attrs.placeholder, attrs.hint, attrs.row, ...options];
  return parts.filter((part) => part !== undefined).join(" ");
}

/** @param {PageNode} node */
const unnamed = (node) => ({ ...node, name: undefined });

/** @param {PageNode} cell */
const isEmptyCell = (cell) => !cell.ref && Boolean(cell.children?.every(isBlank));

class TreeWriter {
  #flow;
  /** In a list's item with no bullet, which does not indent the items below it by itself. */
  #isInBareItem = false;
  #style;
  #budget;

  /**
   * @param {Flow} flow
   * @param {Style} style
   * @param {Budget} budget
   */
  constructor(flow, style, budget) {
    this.#flow = flow;
    this.#style = style;
    this.#budget = budget;
  }

  /** @param {Item[]} [items] */
  addAll(items = []) {
    for (const item of items) {
      if (isNode(item)) this.#add(item);
      else this.#flow.text(item);
    }
  }

  /** @param {PageNode} node */
  #add(node) {
    const { role, children } = node;
    if (role === "notice") {
      this.#flow.line(notice(node.name ?? ""));
    } else if (role === "listitem" && !node.ref) {
      this.#addListItem(node);
    } else if (role === "row") {
      const cells = cellsOf(node).map((cell) => this.#renderCell(cell));
      this.#addRow(node, cells);
    } else if (role === "deletion") {
      this.addAll(["~~", ...(children ?? []), "~~"]);
    } else if (role === "blockquote") {
      this.#flow.indented("> ", () => this.addAll(children));
    } else if (role === "pre") {
      this.#flow.preformatted(() => (node.ref ? this.#addElement(node) : this.addAll(children)));
    } else if (node.ref) {
      this.#addElement(node);
    } else {
      this.addAll(children);
    }
  }

  /** @param {PageNode} node */
  #addElement(node) {
    const { role, children = [] } = node;
    const isLeaf = children.every(isBlank);
    const contentSaysName = node.nameInContent || (CELLS.has(role) && !isLeaf);
    const markup = element(contentSaysName ? unnamed(node) : node, this.#style);
    if (!isLeaf) this.#flow.end();
    this.#flow.markup(markup, node, plainOf(node, this.#style));
    if (isLeaf) return;

    if (role === "heading") {
      const onOneLine = children.map((item) => (isNode(item) ? item : item.replaceAll("\n", " ")));
      this.addAll([" ", ...onOneLine]);
    } else if (TABLES.has(role)) {
      this.#flow.underLastLine(() => this.#addTable(node));
    } else {
      this.#flow.underLastLine(() => this.addAll(children));
    }
  }

  /** @param {PageNode} item */
  #addListItem({ marker = "-", children = [] }) {
    const first = children.find((item) => !isBlank(item));
    // Menus are lists of links, and an element starts its line plainly enough without a bullet.
    const isBare = marker === "-" && Boolean(first && isNode(first) && first.ref);
    const wasInBareItem = this.#isInBareItem;
    this.#isInBareItem = isBare;
    this.#flow.indented(wasInBareItem ? " " : "", () => {
      if (isBare) this.addAll(children);
      else this.#flow.listItem(marker, " ", () => this.addAll(children));
    });
    this.#isInBareItem = wasInBareItem;
  }

  /** @param {PageNode} table */
  #addTable(table) {
    const { rows, others } = layOut(table, this.#budget);
    this.addAll(others);
    /** @type {Set<PageNode>} */
    const withContent = new Set();
    for (const { node, slots } of rows) {
      for (const slot of slots) {
        if (slot && !slot.from && !isEmptyCell(slot.cell)) withContent.add(slot.cell);
      }
      const isSpacer = !node.ref && !slots.some((slot) => slot && withContent.has(slot.cell));
      if (isSpacer) continue;
      const cells = slots.map((slot) => this.#renderSlot(slot));
      this.#addRow(node, cells);
    }
  }

  /**
   * @param {PageNode} node
   * @param {Cell[]} cells
   */
  #addRow(node, cells) {
    const start = node.ref ? `${element(unnamed(node), this.#style)} ` : "";
    this.#flow.row(cells, { node, start });
  }

  /** @param {Slot | undefined} slot */
  #renderSlot(slot) {
    if (!slot || slot.from === "left") return EMPTY_CELL;
    if (slot.from === "above") return CONTINUED_CELL;
    return this.#renderCell(slot.cell);
  }

  /** @param {PageNode} cell */
  #renderCell(cell) {
    const flow = this.#flow.startCell();
    const nameSaysAll = cell.ref && cell.children && !cell.children.some(isNode);
    if (nameSaysAll) {
      flow.markup(element(cell, this.#style), cell, plainOf(cell, this.#style));
      return flow.finishCell();
    }
    if (cell.ref) flow.markup(element(unnamed(cell), this.#style), cell);
    new TreeWriter(flow, this.#style, this.#budget).addAll(cell.children);
    return flow.finishCell();
  }
}
