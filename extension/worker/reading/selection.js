// The part of a page that the user has selected.
import { ToolError } from "../errors.js";
import { notice } from "../text/syntax.js";
import { isEmpty } from "./gaps.js";
import { takeSnapshot } from "./snapshot.js";
import { nodesIn } from "./tree.js";

/** @import { Doc } from "../control/door.js" */

/**
 * Each document keeps its own selection, and the one with the focus has the latest.
 * @param {Doc} top
 */
export async function selectedPart(top) {
  const page = await takeSnapshot(top);
  const states = await Promise.all(page.docs.map((doc) => doc.ask("selected.state", undefined)));
  const selecting = page.docs.filter((_, index) => states[index].exists);
  const isFocused = (/** @type {Doc} */ doc) => states[page.docs.indexOf(doc)].hasFocus;
  for (const doc of selecting.toSorted((a, b) => Number(isFocused(b)) - Number(isFocused(a)))) {
    const selected = await takeSnapshot(doc, undefined, { withPdfs: true, selectionIn: doc.id });
    if (!isEmpty(selected)) {
      return {
        ...page,
        items: selected.items,
        news: selected.news,
        hidden: 0,
        mayAppear: false,
        hasUndrawnLines: false,
        virtualPages: new Map(),
      };
    }
  }
  throw new ToolError("target_not_found", "Nothing is selected in this tab.");
}

/**
 * An editor's line looks the same as in a reading of the whole.
 * @param {{items: Item[]}} selected
 */
export function partialValueHint({ items }) {
  const hasValue = [...nodesIn(items)].some((node) => node.role === "textbox" && node.attrs?.value);
  return hasValue ? [notice("an editor's value here is only its selected part")] : [];
}
