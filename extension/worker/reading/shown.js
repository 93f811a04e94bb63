// The words that a reading shows, line by line, whichever elements they are in.
import { styleOf } from "../text/syntax.js";
import { renderTree } from "./render.js";
import { squeeze } from "./tree.js";
import { loosely, maskedAlike, startOf } from "./wording.js";

/** @import { Snapshot } from "./snapshot.js" */

const SHOW_THEIR_NAMES = new Set(["clickable", "heading"]);
const IN_WORD = "[\\p{Cased}\\d]";

/** @param {Snapshot} snapshot */
const linesOf = (snapshot) => renderTree(snapshot.items, { ...styleOf(snapshot, "none"), showingOnly: true });

/** @param {Snapshot} snapshot */
export const shownLines = (snapshot) => linesOf(snapshot).map((line) => squeeze(line.plain));

/**
 * Some whole words anywhere in a line, or at its start if they are given as a start.
 * @param {string} text
 */
function patternFor(text) {
  const whole = `(?<!${IN_WORD})${RegExp.escape(loosely(text))}(?!${IN_WORD})`;
  const start = loosely(startOf(text));
  return new RegExp(start ? `${whole}|^${RegExp.escape(start)}` : whole, "u");
}

/**
 * Words can be in a line though no one element shows them: in a PDF, or in boxes that stand side by side, as in
 * "Status Running". A field's value, a label that does not show and a part of a link do not count.
 * @param {Snapshot} snapshot
 * @param {string} text
 */
export function isInOneLine(snapshot, text) {
  const { wanted, comparable } = maskedAlike(snapshot, text);
  const pattern = patternFor(wanted);
  const plainer = (/** @type {unknown} */ said) => comparable(loosely(squeeze(String(said ?? ""))));
  /** @param {PageNode} node */
  function accountsFor({ role, name, attrs }) {
    if (SHOW_THEIR_NAMES.has(role) || (role === "link" && plainer(name) === loosely(wanted))) return false;
    return [name, attrs?.value, attrs?.text].some((said) => pattern.test(plainer(said)));
  }
  return linesOf(snapshot).some(({ plain, nodes }) => pattern.test(plainer(plain)) && !nodes.some(accountsFor));
}
