// A page as a run of short texts, by which two versions of it are compared.
import { titleLine, urlLine } from "../text/syntax.js";
import { isBlank, isNode, rawText, spokenContent, squeeze } from "./tree.js";

/**
 * @typedef {{url: string, title: string, items: Item[]}} PageState
 *
 * @typedef {object} Piece a block of text, or what an element says
 * @property {string} text "" for a control that says nothing
 * @property {number} [ref] of the element
 */

/** The states by which a page says which record is meant. */
const CHOICES = ["checked", "selected", "current", "pressed"];
/** The same, as the ends of a class of a control with no role. */
const CHOICE_CLASS = /(checked|indeterminate|selected|active)$/i;
const TOGGLES = new Set(["checkbox", "radio", "switch"]);

/**
 * The classes that choose a control, and its text. The values of the fields in it are pieces of their own.
 * @param {PageNode} node
 */
function choiceByClass({ attrs, children }) {
  const classes = String(attrs?.class ?? "").split(",");
  const choosing = classes.filter((name) => CHOICE_CLASS.test(name));
  return choosing.length ? [...choosing, squeeze(rawText(children))] : [];
}

/**
 * @param {PageNode} node
 * @returns {Piece}
 */
function pieceOf(node) {
  const { ref, role, name, nameInContent, attrs = {}, children } = node;
  const ownName = (!nameInContent && name) || "";
  const states = CHOICES.filter((state) => attrs[state] && attrs[state] !== "false");
  const chosen = states.map((state) => (attrs[state] === "mixed" ? `partly ${state}` : state));
  if (TOGGLES.has(role) && !attrs.checked) chosen.push("unchecked");
  const subject = chosen.length && !ownName ? [role, ...chosen, spokenContent(children)] : [ownName, ...chosen];
  const words = [...subject, ...choiceByClass(node), attrs.text, attrs.value].filter(Boolean);
  // Records can take turns in a panel that folds or slides.
  if (attrs.unseen && words.length) words.push("(unseen)");
  return { text: words.join(" "), ref };
}

/** @param {PageState} page */
export function piecesOf({ url, title, items }) {
  /** @type {Piece[]} */
  const pieces = [{ text: titleLine(title) }, { text: urlLine(url) }];
  /**
   * @param {Item} item
   * @param {string} strike the marks around struck-out text, if it is
   */
  function visit(item, strike) {
    if (!isNode(item)) {
      const lines = isBlank(item) ? [] : item.split("\n").filter((text) => !isBlank(text));
      for (const text of lines) pieces.push({ text: strike + text.trim() + strike });
    } else if (item.role !== "notice") {
      const piece = pieceOf(item);
      if (piece.text || item.control) pieces.push(piece);
      for (const child of item.children ?? []) visit(child, item.role === "deletion" ? "~~" : strike);
    }
  }
  for (const item of items) visit(item, "");
  // What has gone is noted on the piece after it, so the page's last text needs one too.
  return [...pieces, { text: "" }];
}
