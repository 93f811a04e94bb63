// Writing into fields and editors: all at once for `fill`, and key by key for `type`.
/* global Refused, dom, editing, events, focusEvents, keyboard, keys, readback */
/* exported writing */
const writing = (() => {
  /**
   * By its key, since an editor may hold more than it draws.
   * @param {StepRun} run
   */
  const selectDocument = (run) => keyboard.pressChord(run, { key: "a", held: ["Control"] });

  /** @param {string} text */
  function asParagraphs(text) {
    const lines = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").split("\n");
    return lines.map((line) => `<p style="white-space:pre-wrap">${line}</p>`).join("");
  }

  /**
   * @param {StepRun} run
   * @param {Element} el
   * @param {string} text
   * @param {boolean} asHtml
   * @returns {Promise<boolean>} whether the page took it
   */
  async function paste(run, el, text, asHtml) {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    if (asHtml) clipboardData.setData("text/html", asParagraphs(text));
    return !(await run.send(el, new ClipboardEvent("paste", { ...events.BUBBLING, clipboardData })));
  }

  /**
   * @param {StepRun} run
   * @param {Element} field
   * @param {string} text
   */
  async function replaceInField(run, field, text) {
    await editing.selectAll(run, field);
    if (text) await editing.edit(run, field, "insertText", text);
    else await editing.edit(run, field, "delete");
  }

  /**
   * Editors take a paste into their own model without auto-indenting it.
   * @param {StepRun} run
   * @param {Element} editor
   * @param {string} text
   */
  async function replaceInEditor(run, editor, text) {
    await selectDocument(run);
    if (!text) await keyboard.press(run, "Backspace");
    else if (!(await paste(run, editor, text, false))) await editing.edit(run, editor, "insertText", text);
    else if (text.includes("\n\n") && editing.textOf(editor).trimEnd() !== text.trimEnd()) {
      // ProseMirror merges the blank lines of plain text.
      await selectDocument(run);
      if (!(await paste(run, editor, text, true))) await editing.edit(run, editor, "insertText", text);
    }
  }

  /**
   * Without this check, the text would go to whatever else has the focus.
   * @param {StepRun} run
   * @param {HTMLElement} field
   */
  async function takeFocus(run, field) {
    const host = editing.isEditor(field) ? (events.focusableAround(field) ?? field) : field;
    await events.focus(run, host);
    if (dom.focused() !== host) {
      throw new Refused("target_covered", "the page moved the focus away from it. Read the page");
    }
  }

  /**
   * Replace all the text of a field or editor.
   * @param {StepRun} run
   * @param {HTMLElement} field
   * @param {string} text
   */
  async function replace(run, field, text) {
    if (field instanceof HTMLInputElement && text.includes("\n")) {
      throw new Refused("invalid_argument", "it holds one line only. To submit, add a press step");
    }
    await takeFocus(run, field);
    run.finishing();
    const replaceIn = editing.isTextField(field) ? replaceInField : replaceInEditor;
    if (text || editing.textOf(field)) await replaceIn(run, field, text);
    await keys.fire(run, "keyup", "Unidentified", [], field); // older pages filter and validate on this
    if (!run.keepFocus) await events.leave(run, field);
    run.readBack = () => readback.checkText(field, text);
  }

  /**
   * Type at the caret, or at the end of a field that lacks the focus.
   * @param {StepRun} run
   * @param {HTMLElement} field
   * @param {string} text
   */
  async function type(run, field, text) {
    if (field !== document.body && dom.focused() !== field) {
      await takeFocus(run, field);
      if (editing.takesText(field)) await editing.caretToEnd(run, field);
    }
    focusEvents.regain();
    const before = editing.textOf(field);
    const handled = await keyboard.type(run, text, readback.guardLine);
    if (!editing.isTextField(field) && !editing.isEditor(field)) {
      run.note = "no text field has the focus, so only key events were sent";
      return;
    }
    // A page that takes keys itself, sends on Enter or moves on to the next box may rightly hold something else.
    const maySend = text.includes("\n") && (handled || field instanceof HTMLInputElement);
    const mayDiffer = maySend || dom.focused() !== field;
    run.readBack = () => readback.checkTyped(field, before, text, { handled, mayDiffer });
  }

  return { replace, type };
})();
