// From a target, as a client writes it, to exactly one element.
import { ToolError } from "../errors.js";
import { look } from "../control/page.js";
import { styleOf } from "./reading.js";
import { localNumber, numbering } from "./refs.js";
import { renderTree } from "./render.js";
import { takeSnapshot } from "./snapshot.js";
import { cut, defuse, element, quote } from "../text/syntax.js";
import { isNode, nodesIn, squeeze } from "./tree.js";

/** @import { Call } from "../control/call.js" */
/** @import { Doc } from "../control/page.js" */
/** @import { Located, Snapshot } from "./snapshot.js" */

const CANDIDATES_SHOWN = 10;

/**
 * @param {string} target
 * @returns {{ref?: number, role?: string, name?: string}}
 */
function parse(target) {
  if (target.startsWith("ref_")) return { ref: Number(target.slice(4)) };
  const [, role, quoted] = /** @type {RegExpExecArray} */ (/^(\S+)(?: (".*"))?$/s.exec(target));
  let name = quoted?.slice(1, -1);
  try {
    name &&= JSON.parse(quoted.replace(/(?<!\\)\\\[/g, "["));
  } catch {
    // Quotes inside it were not escaped, and it is meant as it stands.
  }
  return { role: role === "img" ? "image" : role, name: name && squeeze(name) };
}

/**
 * A snapshot that can answer for this target.
 * @param {Call} call
 * @param {Doc} doc
 * @param {string} [target]
 */
export function snapshotFor(call, doc, target) {
  const { role, name } = target ? parse(target) : {};
  return takeSnapshot(call, doc, role === "text" ? name : undefined);
}

/**
 * 0 for the same, 1 but for case, 2 for a start that was given as such.
 * @param {string} text
 * @param {string} wanted
 */
function closeness(text, wanted) {
  // Labels often end in a colon, or the star of a required field.
  const [have, want] = [squeeze(text), wanted].map((words) => words.toLowerCase().replace(/(?<=.)[ :*]+$/, ""));
  if (have === want) return squeeze(text) === wanted ? 0 : 1;
  return want.endsWith("…") && have.startsWith(want.slice(0, -1)) ? 2 : Infinity;
}

/**
 * The elements that fit a target best.
 * @param {Snapshot} snapshot
 * @param {string} target
 * @returns {Located[]}
 */
export function candidates(snapshot, target) {
  const { ref, role, name } = parse(target);
  const located = (/** @type {number} */ number) => snapshot.byRef.get(number) ?? [];
  if (ref !== undefined) return [located(ref)].flat();
  const ranked = role === "text" ? [...snapshot.matches] : [];
  for (const node of nodesIn(snapshot.items)) {
    if (!node.ref || (role === "text" ? !node.control || node.role !== "button" : node.role !== role)) continue;
    const rank = name === undefined ? 0 : closeness(node.name ?? String(node.attrs?.hint ?? ""), name);
    // "Delete" must never come to press "Delete account".
    if (rank < Infinity) ranked.push({ ref: node.ref, rank });
  }
  const best = ranked.reduce((least, { rank }) => Math.min(least, rank), Infinity);
  const found = [...new Set(ranked.filter(({ rank }) => rank === best).map((match) => match.ref))].flatMap(located);
  // What a modal dialog covers cannot be meant, if something in the dialog fits.
  const inFront = new Set(
    nodesIn(
      snapshot.items.slice(
        0,
        Math.max(
          0,
          snapshot.items.findIndex((item) => isNode(item) && item.role === "notice"),
        ),
      ),
    ),
  );
  return found.some(({ node }) => inFront.has(node)) ? found.filter(({ node }) => inFront.has(node)) : found;
}

/**
 * Elements with the lines around them, to tell them apart.
 * @param {Snapshot} snapshot
 * @param {PageNode[]} nodes
 */
function listing(snapshot, nodes) {
  const style = styleOf(snapshot);
  const lines = renderTree(snapshot.items, style);
  const listed = nodes.slice(0, CANDIDATES_SHOWN).map((node) => {
    const index = lines.findIndex((line) => line.nodes.includes(node));
    const around = [lines[index], lines[index - 1]]
      .map((line) => squeeze(line?.plain ?? ""))
      .find((text) => text && text !== node.name);
    return `\n${element({ ...node, name: node.name && cut(node.name, 100), options: undefined }, style)}${around ? ` near ${quote(cut(around, 80))}` : ""}`;
  });
  return listed.join("") + (nodes.length > CANDIDATES_SHOWN ? "\n…" : "");
}

/**
 * What became of a ref's element, if it was of this page.
 * @param {Call} call
 * @param {Snapshot} snapshot
 * @param {number} ref
 */
export async function fateOf(call, snapshot, ref) {
  const doc = snapshot.docs.find(({ id }) => localNumber(id, ref));
  return doc && { doc, ...(await look(call, doc, "model.fate", localNumber(doc.id, ref))) };
}

/**
 * @param {Call} call
 * @param {Snapshot} snapshot
 * @param {number} ref
 */
async function explainStale(call, snapshot, ref) {
  const { doc, was = "an element", now, nowId, removed } = (await fateOf(call, snapshot, ref)) ?? {};
  if (!doc) {
    return new ToolError(
      "stale_ref",
      `ref_${ref} is not of this page: the page has changed since, or it is of another tab. Read the page again`,
    );
  }
  const fate = now
    ? `now shows ${defuse(now)}, which is ref_${numbering(doc.id, nowId)(nowId)}`
    : removed
      ? "has been removed"
      : "is hidden now";
  return new ToolError("stale_ref", `ref_${ref} was ${defuse(was)}, and ${fate}. Read the page again`, {
    retry: !now && !removed,
  });
}

/**
 * @param {Call} call
 * @param {Snapshot} snapshot
 * @param {string} target
 * @returns {Promise<Located>}
 */
export async function resolve(call, snapshot, target) {
  const found = candidates(snapshot, target);
  if (found.length === 1) return found[0];
  if (found.length) {
    throw new ToolError(
      "ambiguous_target",
      `${found.length} elements match. Use the ref of one:${listing(
        snapshot,
        found.map(({ node }) => node),
      )}`,
    );
  }
  const { ref, name } = parse(target);
  if (ref !== undefined) throw await explainStale(call, snapshot, ref);
  const similar = [...nodesIn(snapshot.items)].filter(
    (node) => node.ref && name && node.name?.toLowerCase().includes(name.toLowerCase()),
  );
  const advice = similar.length
    ? `Similar:${listing(snapshot, similar)}`
    : 'Use find to see what is there, or text "…" for plain text';
  throw new ToolError("target_not_found", `Nothing on the page matches ${defuse(cut(target, 100))}. ${advice}`, {
    retry: true,
  });
}
