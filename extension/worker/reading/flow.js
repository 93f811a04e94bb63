// Gathers text and markup into lines. All page text that reaches a reading is escaped here.
import { defuse, defuseHeaders, withoutControls } from "../text/syntax.js";

/** @import { Budget } from "./budget.js" */

/**
 * @typedef {object} Line
 * @property {string} text with its indentation
 * @property {string} plain what it says, without markup, for searching
 * @property {PageNode[]} nodes
 * @property {Line | null} parent the line of the element that it is in
 *
 * @typedef {object} Cell a table cell, rendered
 * @property {string} text on one line, and escaped
 * @property {Pick<Line, "plain" | "nodes">[]} lines that it was made of
 */

/** The model's mark for a line break that the page preserves. Its "\n" only ends a block. */
const KEPT_BREAK = "\u0002";
const BREAKS = /[\n\cB]+/;

/**
 * A cell that only shows some text, which is already escaped.
 * @param {string} text
 * @returns {Cell}
 */
export const literalCell = (text) => ({ text, lines: [{ plain: "", nodes: [] }] });

export class Flow {
  #budget;
  #bar;
  /** @type {Line[]} */
  #lines = [];
  #indent = "";
  /** @type {Line | null} */
  #parent = null;
  /** Goes before the next line that has content. */
  #bullet = "";
  #isPreformatted = false;
  /**
   * The lines whose end shows even in a cell: a table's rows, and preformatted text at its own breaks.
   * @type {Set<Line | undefined>}
   */
  #broken = new Set();

  // The open line: its finished start, then the page text that is yet to be escaped.
  #escaped = "";
  #unescaped = "";
  #plain = "";
  /** @type {PageNode[]} */
  #nodes = [];
  #endsInMarkup = false;

  /**
   * @param {Budget} budget
   * @param {string} [bar] how to write `|`, which gets a backslash for each table cell around it
   */
  constructor(budget, bar = "|") {
    this.#budget = budget;
    this.#bar = bar;
  }

  /** A flow for one cell of a row that this flow is to get. End it with `finishCell`. */
  startCell() {
    return new Flow(this.#budget, `\\${this.#bar}`);
  }

  /** @param {string} text from the model */
  text(text) {
    let rest = text;
    for (let breaks = BREAKS.exec(rest); breaks; breaks = BREAKS.exec(rest)) {
      const [marks] = breaks;
      this.#unescaped += rest.slice(0, breaks.index);
      rest = rest.slice(breaks.index);
      // Breaks that are left in the text become spaces when it is escaped.
      if (!this.#mayBreak()) break;
      this.end(marks.startsWith(KEPT_BREAK));
      if (this.#isPreformatted && marks.includes(KEPT_BREAK)) this.#broken.add(this.#lines.at(-1));
      if (marks.includes(KEPT_BREAK, 1)) this.end(true);
      rest = rest.slice(marks.length);
    }
    this.#unescaped += rest;
  }

  /**
   * The same, with a blank line between blocks.
   * @param {string} text
   */
  paragraphs(text) {
    for (const [index, paragraph] of text.split(/\n+/).entries()) {
      if (index > 0 && this.#mayBreak()) this.gap();
      else if (index > 0) this.text(" ");
      this.text(paragraph);
    }
  }

  /**
   * @param {string} markup bmcp's own, with any page text in it already escaped
   * @param {PageNode} [node] that it stands for
   * @param {string} [plain]
   */
  markup(markup, node, plain = "") {
    const wouldLookEscaped = this.#unescaped.endsWith("\\");
    this.#escape();
    if (wouldLookEscaped) this.#escaped += " ";
    this.#escaped += this.#escapeBars(markup);
    this.#plain += this.#endsInMarkup ? ` ${plain}` : plain;
    this.#endsInMarkup = true;
    if (node) this.#nodes.push(node);
  }

  /**
   * Markup on a line of its own.
   * @param {string} markup
   * @param {PageNode} [node]
   * @param {string} [plain]
   */
  line(markup, node, plain) {
    this.end();
    this.markup(markup, node, plain);
    this.end();
  }

  /**
   * End the open line.
   * @param {boolean} [evenIfBlank] though never for a second blank line running
   */
  end(evenIfBlank = false) {
    if (!this.#isOpen() && !evenIfBlank) return;
    this.#escape();
    const text = this.#escaped.trimEnd();
    if (text) {
      const indent = this.#budget.spend("indentChars", this.#indent.length) ? this.#indent : "";
      this.#addLine(indent + this.#bullet + text);
      this.#bullet = "";
    } else if (evenIfBlank && this.#lines.at(-1)?.text) {
      this.#addLine("");
    }
    this.#escaped = "";
    this.#plain = "";
    this.#endsInMarkup = false;
  }

  /** End the open line and leave a blank one, except within a list or a quotation. */
  gap() {
    this.end();
    if (!this.#bullet && !this.#indent) this.end(true);
  }

  /**
   * Indent the lines that `fill` adds.
   * @param {string} step
   * @param {() => void} fill
   */
  indented(step, fill) {
    const outer = this.#indent;
    this.end();
    this.#indent += step;
    fill();
    this.end();
    this.#indent = outer;
  }

  /**
   * Keep the line breaks of the text that `fill` adds, even in a cell.
   * @param {() => void} fill
   */
  preformatted(fill) {
    const outer = this.#isPreformatted;
    this.#isPreformatted = true;
    fill();
    this.#isPreformatted = outer;
  }

  /**
   * Make the lines that `fill` adds the content of the last line.
   * @param {() => void} fill
   */
  underLastLine(fill) {
    const outer = this.#parent;
    this.end();
    this.#parent = this.#lines.at(-1) ?? null;
    this.indented(" ", fill);
    this.#parent = outer;
  }

  /**
   * Put a marker before the first line that `fill` adds, and indent the others.
   * @param {string} marker
   * @param {string} step
   * @param {() => void} fill
   */
  listItem(marker, step, fill) {
    this.end();
    this.#bullet += `${marker} `;
    const start = this.#lines.length;
    this.indented(step, fill);
    this.#bullet = "";
    const first = this.#lines[start];
    if (first?.text.startsWith(step)) first.text = first.text.slice(step.length);
  }

  /**
   * Add a table row.
   * @param {Cell[]} cells
   * @param {{node?: PageNode, start?: string, padding?: number}} [row] its markup, and how many empty cells end it
   */
  row(cells, { node, start = "", padding = 0 } = {}) {
    const bar = this.#bar;
    const columns = cells.map(({ text }) => (text ? ` ${text} ${bar}` : ` ${bar}`)).join("");
    const lines = cells.flatMap((cell) => cell.lines);
    const plain = lines.map((line) => line.plain).join(" ");
    this.end();
    this.markup(start, node, plain);
    this.#escaped += bar + columns + ` ${bar}`.repeat(padding);
    this.#nodes = this.#nodes.concat(lines.flatMap((line) => line.nodes));
    this.end();
    // Or two rows in a cell would read as one, with an empty cell between them.
    this.#broken.add(this.#lines.at(-1));
  }

  /** All the lines, once there is nothing to add. */
  finish() {
    this.end();
    if (this.#lines.at(-1)?.text === "") this.#lines.pop();
    return this.#lines;
  }

  /**
   * The same, as one cell of a table.
   * @returns {Cell}
   */
  finishCell() {
    const lines = this.finish();
    const filled = lines.filter(({ text }) => text.trim());
    // A line of code keeps its indentation.
    const texts = filled.map(({ text }, index) => {
      if (index === 0) return lines.length === 1 ? text : text.trim();
      return this.#broken.has(filled[index - 1]) ? `<br>${text}` : ` ${text.trim()}`;
    });
    return { text: texts.join(""), lines };
  }

  /** @param {string} text */
  #escapeBars(text) {
    return this.#bar === "|" ? text : text.replaceAll("|", this.#bar);
  }

  #isOpen() {
    return Boolean(this.#unescaped || this.#escaped);
  }

  /** Only a break that ends a line is counted. */
  #mayBreak() {
    return !this.#isOpen() || this.#budget.spend("lineBreaks", 1);
  }

  /** @param {string} text */
  #addLine(text) {
    this.#lines.push({ text, plain: this.#plain, nodes: this.#nodes, parent: this.#parent });
    this.#nodes = [];
  }

  /** This waits for markup or the line's end, so that text split over elements cannot slip through in pieces. */
  #escape() {
    if (!this.#unescaped) return;
    const startsLine = !this.#escaped;
    let text = this.#unescaped.replace(/[ \u00a0]{2,}|\u00a0/g, " ");
    if (startsLine && text.startsWith(" ")) text = text.slice(1);
    // This also turns the model's mark for a preserved space into one, now that the others are collapsed.
    text = withoutControls(text);
    const defused = startsLine ? defuseHeaders(defuse(text)) : defuse(text);
    this.#escaped += this.#escapeBars(defused);
    this.#plain += text;
    this.#unescaped = "";
    this.#endsInMarkup = false;
  }
}
