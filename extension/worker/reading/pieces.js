// A page as a run of short texts, by which two looks at it are compared.
import { titleLine, urlLine } from "../text/syntax.js";
import { isBlank, isNode, spokenContent } from "./tree.js";

/**
 * @typedef {{url: string, title: string, items: Item[]}} PageState
 *
 * @typedef {object} Piece a block of text, or what an element says
 * @property {string} text "" for a control that says nothing
 * @property {number} [ref]
 * @property {boolean} [isChosen]
 */

/** The states by which a page says which record is meant. */
const CHOICES = ["checked", "selected", "current"];

/**
 * @param {PageNode} node
 * @returns {Piece}
 */
function pieceOf({ ref, role, name, nameInContent, attrs, children }) {
  const ownName = (!nameInContent && name) || "";
  if (!attrs) return { text: ownName, ref };
  const chosen = CHOICES.filter((state) => attrs[state]);
  const subject = chosen.length && !ownName ? [role, ...chosen, spokenContent(children)] : [ownName, ...chosen];
  return { text: [...subject, attrs.text, attrs.value].filter(Boolean).join(" "), ref, isChosen: chosen.length > 0 };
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
  return pieces;
}
