// Gathers text and markup into lines. All page text that reaches a reading is escaped here.
import { defuse, defuseHeaders } from "../text/syntax.js";

/**
 * @typedef {object} Line
 * @property {string} text with its indentation
 * @property {string} plain what it says, without markup, for searching
 * @property {PageNode[]} nodes
 * @property {Line | null} parent the line of the element that it is in
 */

export class Flow {
  /** @type {Line[]} */
  lines = [];
  indent = "";
  /** @type {Line | null} */
  parent = null;
  /** Goes before the next line that has content, such as a bullet. */
  lead = "";
  #done = "";
  #raw = "";
  #plain = "";
  /** @type {PageNode[]} */
  #nodes = [];
  #afterMarkup = false;

  /** @param {string} text from the model */
  text(text) {
    if (!/[\n\cB]/.test(text)) return void (this.#raw += text);
    for (const part of text.split(/([\n\cB])/)) {
      if (part === "\n" || part === "\u0002") this.end(part === "\u0002");
      else this.#raw += part;
    }
  }

  /**
   * @param {string} markup
   * @param {PageNode} [node]
   * @param {string} [plain]
   */
  markup(markup, node, plain = "") {
    const afterBackslash = this.#raw.endsWith("\\"); // which would make it look escaped
    this.#settle();
    if (afterBackslash) this.#done += " ";
    this.#done += markup;
    this.#plain += this.#afterMarkup ? ` ${plain}` : plain;
    this.#afterMarkup = true;
    if (node) this.#nodes.push(node);
  }

  /** Escaping waits until here, so that text split over elements cannot slip through in pieces. */
  #settle() {
    if (!this.#raw) return;
    const spaced = this.#raw.replace(/[ \u00a0]{2,}|\u00a0/g, " ");
    const text = (this.#done ? spaced : spaced.replace(/^ /, "")).replaceAll("\u0001", " ");
    this.#done += this.#done ? defuse(text) : defuseHeaders(defuse(text));
    this.#plain += text;
    this.#raw = "";
    this.#afterMarkup = false;
  }

  /**
   * End the line.
   * @param {boolean} [evenIfEmpty]
   */
  end(evenIfEmpty = false) {
    if (!this.#raw && !this.#done && !evenIfEmpty) return;
    this.#settle();
    const text = this.#done.trimEnd();
    if (text || (evenIfEmpty && this.lines.at(-1)?.text)) {
      this.lines.push({
        text: text && this.indent + this.lead + text,
        plain: this.#plain,
        nodes: this.#nodes,
        parent: this.parent,
      });
      if (text) this.lead = "";
      this.#nodes = [];
    }
    this.#done = this.#plain = "";
    this.#afterMarkup = false;
  }

  /** All the lines, once there is nothing to add. */
  finish() {
    this.end();
    return this.lines.at(-1)?.text === "" ? this.lines.slice(0, -1) : this.lines;
  }

  /**
   * Run `fill` with its lines set in.
   * @param {string} step
   * @param {Line | null} parent
   * @param {() => void} fill
   */
  nested(step, parent, fill) {
    const outer = { indent: this.indent, parent: this.parent };
    Object.assign(this, { indent: this.indent + step, parent });
    fill();
    this.end();
    Object.assign(this, outer);
  }

  /**
   * Add a table row.
   * @param {string} start
   * @param {PageNode[]} nodes
   * @param {(Flow | string)[]} cells
   */
  row(start, nodes, cells) {
    const parts = cells.map((cell) =>
      typeof cell === "string" ? [{ text: cell, plain: "", nodes: [] }] : cell.finish(),
    );
    const text = parts.map((lines) =>
      lines
        .flatMap((line) => line.text.trim() || [])
        .join(" ")
        .replaceAll("|", "\\|"),
    );
    this.end();
    this.markup(
      `${start}|${text.map((cell) => (cell ? ` ${cell} |` : " |")).join("")}`,
      undefined,
      parts
        .flat()
        .map((line) => line.plain)
        .join(" "),
    );
    this.#nodes = [...nodes, ...parts.flat().flatMap((line) => line.nodes)];
    this.end();
  }
}
