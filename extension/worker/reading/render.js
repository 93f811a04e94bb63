// The third stage of a reading: the model as the lines of mode=tree and mode=interactive.
import { Flow } from "./flow.js";
import { cut, element, notice, quote } from "../text/syntax.js";
import { CELLS, TABLES, cellsOf, isBlank, isNode, layOut } from "./tree.js";

/** @import { Line } from "./flow.js" */
/** @import { Style } from "../text/syntax.js" */

const LINKS_A_LINE = 10;

/**
 * @param {PageNode} node
 * @param {Style} style
 */
function plainOf({ role, name = "", attrs, options, nameInContent }, { showingOnly }) {
  if (role === "link" && name && !attrs?.text) return name;
  const more = [
    attrs?.value,
    attrs?.text,
    ...(showingOnly ? [] : [attrs?.placeholder, attrs?.hint, ...(options ?? [])]),
  ].filter((part) => part !== undefined);
  return [nameInContent ? "" : name, ...more].join(" ");
}

/**
 * @param {Item[]} items
 * @param {Style} style
 * @returns {Line[]}
 */
export function renderTree(items, style) {
  /** @param {PageNode} node */
  const markupOf = (node) => element(node.nameInContent ? { ...node, name: undefined } : node, style);

  /**
   * @param {PageNode} row
   * @param {(PageNode | string)[]} cells
   * @param {Flow} flow
   */
  function addRow(row, cells, flow) {
    const flows = cells.map((cell) => {
      if (typeof cell === "string") return cell;
      const inner = new Flow();
      const onlyText = cell.ref && cell.children?.every((item) => !isNode(item));
      if (cell.ref) {
        inner.markup(
          element(onlyText ? cell : { ...cell, name: undefined }, style),
          cell,
          onlyText ? plainOf(cell, style) : "",
        );
      }
      if (!onlyText) addAll(cell.children, inner);
      return inner;
    });
    flow.row(row.ref ? `${element({ ...row, name: undefined }, style)} ` : "", [row], flows);
  }

  /**
   * @param {PageNode} table
   * @param {Flow} flow
   */
  function addTable(table, flow) {
    const { rows, others } = layOut(table);
    addAll(others, flow);
    for (const { row, slots } of rows) {
      if (row.ref || slots.some(({ cell }) => cell.ref || !cell.children?.every(isBlank))) {
        addRow(
          row,
          Array.from(slots, (slot) => (!slot || slot.from === "left" ? "" : slot.from ? "^" : slot.cell)),
          flow,
        );
      }
    }
  }

  /**
   * @param {PageNode} node
   * @param {Flow} flow
   */
  function addListItem({ marker = "-", children = [] }, flow) {
    flow.end();
    // An element starts its line plainly enough without a bullet.
    const start = children.find((item) => !isBlank(item));
    if (marker === "-" && typeof start === "object" && start.ref) return (addAll(children, flow), flow.end());
    flow.lead += `${marker} `;
    const first = flow.lines.length;
    flow.nested(" ", flow.parent, () => addAll(children, flow));
    if (flow.lines[first]) flow.lines[first].text = flow.lines[first].text.replace(/^ /, "");
    flow.lead = "";
  }

  /**
   * @param {PageNode} node
   * @param {Flow} flow
   */
  function add(node, flow) {
    const { role, children } = node;
    if (role === "notice") return (flow.end(), flow.markup(notice(node.name ?? "")), flow.end());
    if (role === "listitem" && !node.ref) return addListItem(node, flow);
    if (role === "row") return addRow(node, cellsOf(node), flow);
    if (role === "deletion") return (flow.text("~~"), addAll(children, flow), flow.text("~~"));
    if (role === "blockquote") return (flow.end(), flow.nested("> ", flow.parent, () => addAll(children, flow)));
    if (!node.ref) return addAll(children, flow);
    if (!children || children.every(isBlank)) return flow.markup(markupOf(node), node, plainOf(node, style));

    flow.end();
    flow.markup(markupOf(CELLS.has(role) ? { ...node, nameInContent: true } : node), node, plainOf(node, style));
    if (role === "heading") {
      return (
        flow.text(" "),
        addAll(
          children.map((item) => (isNode(item) ? item : item.replaceAll("\n", " "))),
          flow,
        )
      );
    }
    flow.end();
    flow.nested(" ", flow.lines.at(-1) ?? null, () =>
      TABLES.has(role) ? addTable(node, flow) : addAll(children, flow),
    );
  }

  /**
   * @param {Item[] | undefined} all
   * @param {Flow} flow
   */
  function addAll(all, flow) {
    for (const item of all ?? []) {
      if (isNode(item)) add(item, flow);
      else flow.text(item);
    }
  }

  const flow = new Flow();
  addAll(items, flow);
  return flow.finish();
}

/**
 * Only the controls, under the regions that hold them. One whose name recurs gets the text of its row.
 * @param {Line[]} lines
 * @param {Style} style
 */
export function onlyControls(lines, style) {
  const namesakes = Map.groupBy(
    lines.flatMap((line) => line.nodes),
    (node) => node.name,
  );
  /** @type {Line[]} */
  const kept = [];
  /** @type {Set<Line>} */
  const shown = new Set();
  /** @param {Line | null} line */
  const showRegion = (line) => {
    if (!line || shown.has(line)) return;
    showRegion(line.parent);
    shown.add(line);
    kept.push(line);
  };
  for (const line of lines) {
    const controls = line.nodes.filter((node) => node.control || node.attrs?.more);
    const isNotice = !line.nodes.length && line.text.trimStart().startsWith("[bmcp: ");
    if (!controls.length && !isNotice) continue;
    showRegion(line.parent);
    shown.add(line);
    const words = line.plain.replace(/\s+/g, " ").trim();
    const unclear = controls.some(
      (node) => node.role !== "link" && namesakes.get(node.name)?.length !== 1 && words !== (node.name ?? ""),
    );
    const text = controls.map((node) => element({ ...node, name: node.name && cut(node.name, 200) }, style)).join(" ");
    kept.push(
      isNotice
        ? line
        : { ...line, text: `${/^ */.exec(line.text)?.[0]}${text}${unclear ? ` in ${quote(cut(words, 80))}` : ""}` },
    );
  }
  return kept;
}

/**
 * Menus take fewer tokens with several links to a line, end to end.
 * @param {Line[]} lines
 */
export function joinLinks(lines) {
  /** @type {Line[]} */
  const joined = [];
  /** The indentation of the last line, if that holds only links. */
  let open = -1;
  for (const line of lines) {
    const indent = line.text.search(/[^ ]/);
    const isLoneLink =
      line.nodes.length === 1 &&
      line.nodes[0].role === "link" &&
      !line.nodes[0].children &&
      line.text.startsWith("[ref_", indent) &&
      line.text.endsWith("]");
    const last = joined[joined.length - 1];
    if (isLoneLink && open === indent && last.nodes.length < LINKS_A_LINE) {
      last.text += line.text.slice(indent);
      last.nodes.push(...line.nodes);
    } else {
      joined.push(line);
      open = isLoneLink ? indent : -1;
    }
  }
  return joined;
}
