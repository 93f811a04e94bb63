// `select_text`: exactly the text that the target names, or all of an element's.
/* global Refused, aim, approach, chars, dom, editContexts, editing, emphasis, events, mouse, readback, secrets, textRanges, writing */
/* exported selecting */
const selecting = (() => {
  /**
   * @param {StepRun} run
   * @param {HTMLInputElement | HTMLTextAreaElement} field
   * @param {string | undefined} text
   */
  async function inField(run, field, text) {
    const whole = { start: 0, end: field.value.length };
    const { start, end } = text ? textRanges.onlyOne(textRanges.spansOf(text, field.value)) : whole;
    await approach.forText(run, field);
    editing.selectInField(field, start, end);
    await editing.announceSelection(run);
  }

  /**
   * An editor that draws its own selection learns of one only from the mouse.
   * @param {StepRun} run
   * @param {Range} range
   */
  async function byMouse(run, range) {
    const wanted = readback.essence(String(range));
    const rects = [...range.getClientRects()];
    const [first] = rects;
    const last = rects[rects.length - 1];
    await mouse.click(run, mouse.spotAt(first.left + 1, first.top + first.height / 2));
    await run.pause({ kind: "betweenMoves" });
    await mouse.click(run, mouse.spotAt(last.right - 1, last.top + last.height / 2), { modifiers: ["Shift"] });
    const selected = await writing.copied(run, events.keyTarget());
    run.readBack = () => {
      if (readback.essence(selected) === wanted) return "";
      if (!selected) return "by mouse, but the editor does not tell what it has selected";
      throw readback.rejected(`the editor selected ${JSON.stringify(chars.cut(chars.clean(selected), 200))}`);
    };
  }

  function styleNote() {
    const style = emphasis.ofSelection();
    return style && style !== "plain" ? `the selection is ${style}` : "";
  }

  /**
   * @param {StepRun} run
   * @param {Element} el
   * @param {Range} range
   */
  async function inText(run, el, range) {
    await events.focus(run, events.focusableAround(el));
    const { startContainer, startOffset, endContainer, endOffset } = range;
    getSelection()?.setBaseAndExtent(startContainer, startOffset, endContainer, endOffset);
    const wanted = String(getSelection());
    if (!wanted.trim()) throw new Refused("unsupported", "it has no text that can be selected");
    await editing.announceSelection(run);
    // Toolbars for a selection appear as the button is let go.
    const last = [...range.getClientRects()].at(-1);
    if (last) {
      await mouse.up(
        run,
        { x: last.right, y: last.top + last.height / 2, hit: el },
        { detail: 1 },
        { mouseEvents: true },
      );
    }
    run.readBack = () => {
      if (String(getSelection()) === wanted) return styleNote();
      if (dom.focused() !== (events.focusableAround(el) ?? document.body)) return "";
      // A page for marking up text turns a selection into a mark.
      if (!editing.isEditor(el) && !String(getSelection())) return "the page then cleared the selection";
      throw readback.rejected("the page changed the selection");
    };
  }

  /** @param {StepRun} run */
  async function select(run) {
    const { target: el, step } = run;
    const text = step.target?.kind === "text" ? step.target.name : undefined;
    aim.reach(el);
    // The step's line names the element, which may hold more.
    if (text) run.tell(`selected ${readback.quoted(el, text)}`);
    if (editing.isTextField(el)) return inField(run, el, secrets.holds(el) ? undefined : text);
    if (editContexts.of(el) && !text) {
      await approach.forText(run, /** @type {HTMLElement} */ (el));
      await writing.selectDocument(run);
      return undefined;
    }
    const whole = new Range();
    whole.selectNodeContents(el);
    const range = text ? textRanges.onlyOne(textRanges.find(el, text)) : whole;
    return text && writing.isDrawnByEditor(el) ? byMouse(run, range) : inText(run, el, range);
  }

  return { select };
})();
