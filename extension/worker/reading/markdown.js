// The pruned model as the lines of mode=text.
import { defuse, notice, showUrl, withoutControls } from "../text/syntax.js";
import { Budget } from "./budget.js";
import { Flow, literalCell } from "./flow.js";
import { CONTINUED, layOut, paddingOf } from "./table.js";
import { TABLES, hasRole, isBlank, isNode, preserved, rawText, spoken, squeeze } from "./tree.js";

/** @import { Style } from "../text/syntax.js" */
/** @import { Cell, Line } from "./flow.js" */
/** @import { Slot } from "./table.js" */

const FIELDS = new Set(["textbox", "searchbox", "combobox", "listbox", "spinbutton", "slider"]);
const INDENTED_LINE = /\n[ \t]+\S/;
const EMPTY_CELL = literalCell("");
const RULE_CELL = literalCell("---");

/**
 * @param {Item[]} items
 * @param {Style} style
 * @param {Budget} [budget] to learn afterwards which limits were hit
 * @returns {Line[]}
 */
export function renderMarkdown(items, style, budget = new Budget()) {
  const flow = new Flow(budget);
  new MarkdownWriter(flow, style, budget).addAll(items);
  return flow.finish();
}

/**
 * Longer than any run of backticks in the code, so that the code cannot close it.
 * @param {string} code
 */
function fenceFor(code) {
  let length = 3;
  for (const [run] of code.matchAll(/`{3,}/g)) length = Math.max(length, run.length + 1);
  return "`".repeat(length);
}

/**
 * What an element with no content says. A field says its label, then its value.
 * @param {PageNode} node
 */
function wordsOf(node) {
  if (!FIELDS.has(node.role)) return spoken(node);
  const label = node.name ? `${node.name.replace(/ ?:$/, "")}: ` : "";
  const hasValue = node.attrs?.secret || node.attrs?.value;
  return hasValue ? label + spoken(node) : label;
}

/** @param {PageNode} node */
const unseenMark = ({ attrs }) => (attrs?.unseen ? " (unseen)" : "");

class MarkdownWriter {
  #flow;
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
    for (const [index, item] of items.entries()) {
      if (isNode(item)) {
        this.#add(item);
        continue;
      }
      const isInList = hasRole(items[index - 1], "listitem") && hasRole(items[index + 1], "listitem");
      if (!isInList || !isBlank(item)) this.#flow.paragraphs(item);
    }
  }

  /** @param {PageNode} node */
  #add(node) {
    const { role, name = "", marker = "-", children = [] } = node;
    if (TABLES.has(role)) {
      this.#addTable(node);
    } else if (role === "notice") {
      this.#flow.line(notice(name));
    } else if (role === "deletion") {
      this.addAll(["~~", ...children, "~~"]);
    } else if (role === "blockquote") {
      this.#flow.gap();
      this.#flow.indented("> ", () => this.addAll(children));
      this.#flow.gap();
    } else if (role === "heading") {
      this.#addHeading(node);
    } else if (role === "pre") {
      this.#addCode(children);
    } else if (FIELDS.has(role) && INDENTED_LINE.test(String(node.attrs?.value))) {
      if (name) this.#flow.text(` ${name}:`);
      this.#addCode([preserved(String(node.attrs?.value))]);
    } else if (role === "listitem") {
      this.#flow.listItem(marker, "  ", () => this.addAll(children));
    } else if (children.length) {
      if (role === "group") this.#addCaption(name);
      this.addAll(children);
    } else {
      const text = this.#leafText(node);
      this.#flow.text(text.replace(/(?<=\S)(?= ?$)/, unseenMark(node)));
    }
  }

  /** @param {string} [name] */
  #addCaption(name) {
    if (name) this.#flow.text(`\n${name}\n`);
  }

  /** @param {PageNode} heading */
  #addHeading(heading) {
    const { name = "", attrs = {} } = heading;
    // `aria-level` can be any number.
    const level = Math.max(1, Math.min(Number(attrs.level) || 1, 6));
    const words = withoutControls(String(attrs.text ?? name));
    this.#flow.gap();
    this.#flow.line(`${"#".repeat(level)} ${defuse(words)}${unseenMark(heading)}`, heading);
    this.#flow.gap();
  }

  /** @param {Item[]} code */
  #addCode(code) {
    const fence = fenceFor(rawText(code));
    this.#flow.gap();
    this.#flow.line(fence);
    this.#flow.preformatted(() => this.addAll(code));
    this.#flow.line(fence);
    this.#flow.gap();
  }

  /** @param {PageNode} node */
  #leafText(node) {
    if (node.role === "image") return (node.name ?? node.attrs?.hint) ? ` ![${node.name ?? node.attrs?.hint}] ` : "";
    const words = node.isBadge ? `${wordsOf(node)} ![${node.attrs?.hint}]` : wordsOf(node);
    const href = node.attrs?.href;
    if (href && words && this.#style.urls !== "none") {
      const url = showUrl(String(href), this.#style).replaceAll(")", "%29");
      return `[${squeeze(words)}](${url})`;
    }
    // A link is part of its sentence, while other controls stand apart.
    return node.role === "link" ? words : ` ${words} `;
  }

  /** @param {PageNode} table */
  #addTable(table) {
    const layout = layOut(table, this.#budget);
    const padding = paddingOf(layout, this.#budget);
    this.#addCaption(table.name);
    this.addAll(layout.others);
    this.#flow.gap();
    /** @type {Map<PageNode, string>} */
    const texts = new Map();
    for (const [index, { slots }] of layout.rows.entries()) {
      const cells = slots.map((slot) => this.#renderSlot(slot, texts));
      this.#flow.row(cells, { padding: padding[index] });
      if (index === 0) this.#flow.row(Array(layout.width).fill(RULE_CELL));
    }
    this.#flow.gap();
  }

  /**
   * Markdown has no spans, so a cell is repeated in each row that it covers.
   * @param {Slot | undefined} slot
   * @param {Map<PageNode, string>} texts of the cells so far, to which this one's is added
   * @returns {Cell}
   */
  #renderSlot(slot, texts) {
    if (!slot || slot.from === "left") return EMPTY_CELL;
    if (slot.from === "above") {
      const text = texts.get(slot.cell) ?? "";
      return literalCell(this.#budget.spend("repeatedChars", text.length) ? text : CONTINUED);
    }
    const flow = this.#flow.startCell();
    new MarkdownWriter(flow, this.#style, this.#budget).addAll(slot.cell.children);
    const cell = flow.finishCell();
    texts.set(slot.cell, cell.text);
    return cell;
  }
}
