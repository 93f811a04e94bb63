// What the user has selected, for a reading of that alone.
/* global dom, secrets */
/* exported selected */
const selected = (() => {
  /** The text that is selected in the field with the focus. */
  function inField() {
    const field = dom.focused();
    if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return null;
    const text = field.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? 0);
    return text ? { field, text } : null;
  }

  /** @param {ShadowRoot[]} shadowRoots */
  function range(shadowRoots) {
    const selection = getSelection();
    const [deep] = selection?.getComposedRanges({ shadowRoots }) ?? [];
    // A range cannot reach from one tree into another.
    const isInOneTree = deep?.startContainer.getRootNode() === deep?.endContainer.getRootNode();
    const [ends] = isInOneTree ? [deep] : (selection?.getComposedRanges() ?? []);
    const live = new Range();
    if (ends) live.setStart(ends.startContainer, ends.startOffset);
    if (ends) live.setEnd(ends.endContainer, ends.endOffset);
    return live;
  }

  /**
   * @param {Range} chosen
   * @param {Node} node
   */
  function covers(chosen, node) {
    const common = chosen.commonAncestorContainer;
    const tree = common.getRootNode();
    const inTree = [node, ...dom.lineage(dom.parent(node))].find((each) => each.getRootNode() === tree);
    if (inTree) return chosen.intersectsNode(inTree);
    return node instanceof Element && dom.holds(node, common instanceof Element ? common : dom.parent(common));
  }

  /**
   * A cut through a secret would show a piece of it that the worker could not mask.
   * @param {string} text
   * @param {number} start
   * @param {number} end
   */
  function slice(text, start, end) {
    const splitsSecret = secrets.startAround(text, start) >= 0 || secrets.startAround(text, end) >= 0;
    return splitsSecret ? text : text.slice(start, end);
  }

  /**
   * The selected part of a text node.
   * @param {Range} chosen
   * @param {Text} node
   */
  function partOf(chosen, node) {
    if (!covers(chosen, node)) return "";
    const start = node === chosen.startContainer ? chosen.startOffset : 0;
    return slice(node.data, start, node === chosen.endContainer ? chosen.endOffset : node.length);
  }

  /** @returns {string | null} */
  function fieldText() {
    const { field } = inField() ?? {};
    if (!field) return null;
    return secrets.holds(field) ? "<hidden>" : slice(field.value, field.selectionStart ?? 0, field.selectionEnd ?? 0);
  }

  /** A PDF's viewer keeps its selection to itself. */
  function state() {
    const exists =
      inField() !== null || String(getSelection()).trim() !== "" || document.contentType === "application/pdf";
    return {
      exists,
      hasFocus: document.hasFocus() && !dom.is(dom.focused() ?? document.documentElement, "iframe, frame"),
    };
  }

  return { range, covers, partOf, fieldText, state };
})();
