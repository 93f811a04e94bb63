// Making the lines of mode=tree fewer: only the controls for mode=interactive, and several links to a line.
import { cut, element, quote } from "../text/syntax.js";

/** @import { Style } from "../text/syntax.js" */
/** @import { Line } from "./flow.js" */

const LINKS_A_LINE = 10;
const NAME_CHARS = 200;
const CONTEXT_CHARS = 80;

/** @param {Line} line */
const indentOf = ({ text }) => text.search(/[^ ]|$/);

/** @param {Line} line */
export const isNotice = ({ text, nodes }) => nodes.length === 0 && text.trimStart().startsWith("[bmcp: ");

/**
 * Only the controls and notices, under the regions that hold them.
 * @param {Line[]} lines
 * @param {Style} style
 */
export function onlyControls(lines, style) {
  const nodes = lines.flatMap((line) => line.nodes);
  const namesakes = Map.groupBy(nodes, (node) => node.name);
  /** @type {Map<Line, Line>} each line that is kept, and how it is shown */
  const kept = new Map();

  /** @param {Line | null} region */
  function keepRegion(region) {
    if (!region || kept.has(region)) return;
    keepRegion(region.parent);
    kept.set(region, region);
  }

  for (const line of lines) {
    const controls = line.nodes.filter((node) => node.control || node.attrs?.more);
    if (controls.length === 0 && !isNotice(line)) continue;
    keepRegion(line.parent);
    if (controls.length === 0) {
      kept.set(line, line);
      continue;
    }
    const markup = controls.map((node) => element({ ...node, name: node.name && cut(node.name, NAME_CHARS) }, style));
    const text = " ".repeat(indentOf(line)) + markup.join(" ") + contextOf(line, controls, namesakes);
    kept.set(line, { ...line, text });
  }
  return [...kept.values()];
}

/**
 * The words of a line, where a control needs them to be told apart, as the "Remove" in each row of a basket does.
 * @param {Line} line
 * @param {PageNode[]} controls
 * @param {Map<string | undefined, PageNode[]>} namesakes
 */
function contextOf(line, controls, namesakes) {
  const words = line.plain.replace(/\s+/g, " ").trim();
  const ambiguous = controls.filter((node) => node.role !== "link" && namesakes.get(node.name)?.length !== 1);
  const ownWords = (/** @type {PageNode} */ { name, attrs }) =>
    [name, attrs?.hint, attrs?.row].filter(Boolean).join(" ");
  const wordsHelp = ambiguous.some((node) => words !== ownWords(node));
  return wordsHelp ? ` in ${quote(cut(words, CONTEXT_CHARS))}` : "";
}

/** @param {Line} line */
function isLoneLink(line) {
  const [node] = line.nodes;
  if (line.nodes.length !== 1 || node.role !== "link" || node.children) return false;
  return line.text.startsWith("[ref_", indentOf(line)) && line.text.endsWith("]");
}

/**
 * Menus take fewer tokens with several links to a line, end to end.
 * @param {Line[]} lines
 */
export function joinLinks(lines) {
  /** @type {Line[]} */
  const joined = [];
  /** @type {Line | undefined} the last line, if it holds only links */
  let links;
  for (const line of lines) {
    if (!isLoneLink(line)) {
      links = undefined;
      joined.push(line);
    } else if (links && links.nodes.length < LINKS_A_LINE && indentOf(links) === indentOf(line)) {
      links.text += line.text.trimStart();
      links.nodes.push(line.nodes[0]);
    } else {
      links = { ...line, nodes: [...line.nodes] };
      joined.push(links);
    }
  }
  return joined;
}
