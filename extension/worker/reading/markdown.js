// The model as the lines of mode=text.
import { Flow } from "./flow.js";
import { defuse, notice, showUrl } from "../text/syntax.js";
import { TABLES, isBlank, isNode, layOut, rawText, spoken, squeeze } from "./tree.js";

/** @import { Style } from "../text/syntax.js" */

/**
 * @param {Item[]} items
 * @param {Style} style
 */
export function renderMarkdown(items, style) {
  /** @param {Flow} flow */
  const gap = (flow) => (flow.end(), flow.lead || flow.indent || flow.end(true));

  /**
   * @param {PageNode} table
   * @param {Flow} flow
   */
  function addTable(table, flow) {
    const { rows, others } = layOut(table);
    if (table.name) flow.text(`\n${table.name}\n`);
    addAll(others, flow);
    gap(flow);
    const width = rows.reduce((most, { slots }) => Math.max(most, slots.length), 0);
    for (const [index, { slots }] of rows.entries()) {
      const cells = Array.from({ length: width }, (_, column) => {
        const inner = new Flow();
        if (slots[column] && slots[column].from !== "left") addAll(slots[column].cell.children, inner);
        return inner;
      });
      flow.row("", [], cells);
      if (index === 0) flow.row("", [], Array(width).fill("---"));
    }
    gap(flow);
  }

  /**
   * @param {PageNode} node
   * @param {Flow} flow
   */
  function add(node, flow) {
    const { role, name = "", attrs = {}, children } = node;
    const href = style.urls !== "none" && attrs.href;
    if (TABLES.has(role)) return addTable(node, flow);
    if (role === "notice") return (flow.end(), flow.markup(notice(name)), flow.end());
    if (role === "deletion") return (flow.text("~~"), addAll(children, flow), flow.text("~~"));
    if (role === "blockquote") return (gap(flow), flow.nested("> ", null, () => addAll(children, flow)), gap(flow));
    if (role === "heading") {
      gap(flow);
      flow.markup(`${"#".repeat(Math.min(Number(attrs.level), 6))} ${defuse(String(attrs.text ?? name))}`, node);
      return gap(flow);
    }
    if (role === "pre") {
      // Longer than any run of backticks inside, so that the code cannot close it.
      const fence = "`".repeat(
        (rawText(children).match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3),
      );
      return (
        gap(flow),
        flow.markup(fence),
        flow.end(),
        addAll(children, flow),
        flow.end(),
        flow.markup(fence),
        gap(flow)
      );
    }
    if (role === "listitem") {
      flow.end();
      flow.lead += `${node.marker} `;
      const first = flow.lines.length;
      flow.nested("  ", null, () => addAll(children, flow));
      if (flow.lines[first]) flow.lines[first].text = flow.lines[first].text.replace(/^ {2}/, "");
      return void (flow.lead = "");
    }
    if (children?.length) return (node.role === "group" && name && flow.text(`\n${name}\n`), addAll(children, flow));
    const isField = /textbox|searchbox|combobox|listbox|spinbutton|slider/.test(role);
    const said = isField ? `${name && `${name}: `}${attrs.secret || attrs.value ? spoken(node) : ""}` : spoken(node);
    if (role === "image") flow.text(name && ` ![${name}] `);
    else if (href && said) flow.text(`[${squeeze(said)}](${showUrl(String(href), style).replaceAll(")", "%29")})`);
    else flow.text(role === "link" ? said : ` ${said} `);
  }

  /**
   * @param {Item[] | undefined} all
   * @param {Flow} flow
   */
  function addAll(all = [], flow) {
    const isListItem = (/** @type {Item | undefined} */ item) => typeof item === "object" && item.role === "listitem";
    for (const [index, item] of all.entries()) {
      if (isNode(item)) add(item, flow);
      else if (!isBlank(item) || !isListItem(all[index - 1]) || !isListItem(all[index + 1])) addParagraphs(item, flow);
    }
  }

  /**
   * @param {string} text
   * @param {Flow} flow
   */
  function addParagraphs(text, flow) {
    for (const [index, paragraph] of text.split(/\n+/).entries()) {
      if (index) gap(flow);
      flow.text(paragraph);
    }
  }

  const flow = new Flow();
  addAll(items, flow);
  return flow.finish();
}
