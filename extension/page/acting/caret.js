// Where pressing the mouse button leaves the caret and the selection.
/* global dom, editContexts, editing, events, model, textRanges */
/* exported caret */
const caret = (() => {
  /** @typedef {{count: number, extend: boolean}} Press */
  const NO_CARET = "button, select, input, img, video, canvas";

  /** @param {Spot} spot */
  const positionAt = ({ x, y }) => document.caretPositionFromPoint(x, y, { shadowRoots: model.shadowRoots() });

  /**
   * @param {HTMLInputElement | HTMLTextAreaElement} field
   * @param {number} offset
   * @param {number} count of the clicks
   */
  function spanInField({ value, type }, offset, count) {
    if (count === 1) return { start: offset, end: offset };
    if (count === 2 && type !== "password") return textRanges.wordAt(value, offset);
    const start = offset && value.lastIndexOf("\n", offset - 1) + 1;
    return { start, end: value.indexOf("\n", offset) + 1 || value.length };
  }

  /**
   * @param {HTMLInputElement | HTMLTextAreaElement} field
   * @param {Spot} spot
   * @param {Press} press
   */
  function placeInField(field, spot, { count, extend }) {
    const position = positionAt(spot);
    const offset = position?.offsetNode === field ? position.offset : field.value.length;
    if (extend && count === 1) {
      editing.selectInField(field, editing.anchorIn(field), offset);
      return;
    }
    const { start, end } = spanInField(field, offset, count);
    editing.selectInField(field, start, end);
  }

  /**
   * With the break after it, unless an editor starts there.
   * @param {Selection} selection
   */
  function selectParagraph(selection) {
    selection.modify("move", "backward", "paragraphboundary");
    selection.modify("extend", "forward", "paragraphboundary");
    const { focusNode, focusOffset } = selection;
    const text = String(selection).trim();
    selection.modify("extend", "forward", "character");
    if (focusNode && String(selection).trim() !== text) selection.extend(focusNode, focusOffset);
  }

  /**
   * @param {Spot} spot
   * @param {Press} press
   */
  function placeInText(spot, { count, extend }) {
    const selection = getSelection();
    const position = positionAt(spot);
    if (!selection || !position || position.offsetNode instanceof HTMLInputElement) return;
    const { offsetNode: node, offset } = position;
    if (extend && count === 1 && selection.anchorNode) {
      selection.extend(node, offset);
      return;
    }
    selection.collapse(node, offset);
    const word = count === 2 && textRanges.wordAround(node, offset);
    if (word) selection.setBaseAndExtent(word.startContainer, word.startOffset, word.endContainer, word.endOffset);
    if (count === 3) selectParagraph(selection);
  }

  /** @param {Element} el */
  function takesCaret(el) {
    if (editContexts.of(el) && el instanceof HTMLCanvasElement) return false;
    if (editing.isEditor(el)) return true;
    const isDragged = dom.lineage(el).some((around) => dom.is(around, `${NO_CARET}, a[href], [draggable=true]`));
    return !isDragged && getComputedStyle(el).userSelect !== "none";
  }

  /**
   * The default action of `mousedown`, after the focus has moved.
   * @param {StepRun} run
   * @param {Spot} spot
   * @param {Press} press
   * @param {Element | null} hadFocus
   */
  async function place(run, spot, press, hadFocus) {
    const { hit } = spot;
    const isField = editing.isTextField(hit);
    if (!hit.isConnected || !(isField || takesCaret(hit))) return;
    // The page has moved the focus on, as editors with a field of their own do.
    const focused = dom.focused();
    if (focused && editing.takesText(focused) && !dom.holds(focused, hit)) return;
    if (!(await run.send(hit, new Event("selectstart", { ...events.BUBBLING, composed: false })))) return;
    const isEntering = focused !== hadFocus && (isField || editing.isEditor(hit) || editing.takesText(hadFocus ?? hit));
    const how = { count: press.count, extend: press.extend && !isEntering };
    if (isField) placeInField(hit, spot, how);
    else placeInText(spot, how);
    await editing.announceSelection(run);
  }

  return { place };
})();
