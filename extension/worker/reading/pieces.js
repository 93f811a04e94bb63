// A page as a run of short texts, by which two looks at it are compared.
import { titleLine, urlLine } from "../text/syntax.js";
import { isBlank, isNode, spokenContent } from "./tree.js";

/**
 * @typedef {{url: string, title: string, items: Item[]}} PageState
 *
 * @typedef {object} Piece a block of text, or what an element says
 * @property {string} text "" for a control that says nothing
 * @property {number} [ref] of the element
 */

/** The states by which a page says which record is meant. */
const CHOICES = ["checked", "selected", "current", "pressed"];
const TOGGLES = new Set(["checkbox", "radio", "switch"]);

/**
 * @param {PageNode} node
 * @returns {Piece}
 */
function pieceOf({ ref, role, name, nameInContent, attrs = {}, children }) {
  const ownName = (!nameInContent && name) || "";
  const states = CHOICES.filter((state) => attrs[state] && attrs[state] !== "false");
  const chosen = states.map((state) => (attrs[state] === "mixed" ? `partly ${state}` : state));
  if (TOGGLES.has(role) && !attrs.checked) chosen.push("unchecked");
  const subject = chosen.length && !ownName ? [role, ...chosen, spokenContent(children)] : [ownName, ...chosen];
  const words = [...subject, attrs.text, attrs.value].filter(Boolean);
  // Records can take turns in a panel that folds or slides.
  if (attrs.unseen && words.length) words.push("(unseen)");
  return { text: words.join(" "), ref };
}

/** @param {PageState} page */
export function piecesOf({ url, title, items }) {
  /** @type {Piece[]} */
  const pieces = [{ text: titleLine(title) }, { text: urlLine(url) }];
  /** @param {Item} item */
  function visit(item) {
    if (!isNode(item)) {
      if (!isBlank(item)) for (const text of item.split("\n")) if (!isBlank(text)) pieces.push({ text: text.trim() });
    } else if (item.role !== "notice") {
      const piece = pieceOf(item);
      if (piece.text || item.control) pieces.push(piece);
      item.children?.forEach(visit);
    }
  }
  items.forEach(visit);
  // What has gone is noted on the piece after it, so the page's last text needs one too.
  return [...pieces, { text: "" }];
}
