// Fields and editors: which take text, what they hold, and single edits made the way typing makes them.
/* global events, secrets */
/* exported editing */
const editing = (() => {
  const TEXT_TYPES = /^(text|search|url|tel|email|password|number|textarea)$/;

  /**
   * @param {Element} el
   * @returns {el is HTMLInputElement | HTMLTextAreaElement}
   */
  const isTextField = (el) =>
    (el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement) && TEXT_TYPES.test(el.type);
  /** @param {Element} el */
  const isEditor = (el) => el instanceof HTMLElement && el.isContentEditable;
  /** @param {Element} el */
  const takesText = (el) => (isTextField(el) ? !el.readOnly : isEditor(el));

  /**
   * Editors keep their own selection, and Chrome would tell them of a change only later.
   * @param {StepRun} run
   */
  const announceSelection = (run) => run.send(document, new Event("selectionchange"));

  /**
   * @param {StepRun} run
   * @param {Element} el
   */
  async function selectAll(run, el) {
    if (isTextField(el)) el.select();
    else getSelection()?.selectAllChildren(isEditor(el) ? el : document.documentElement);
    await announceSelection(run);
  }

  /**
   * @param {StepRun} run
   * @param {Element} el
   */
  async function caretToEnd(run, el) {
    await selectAll(run, el);
    if (isTextField(el)) getSelection()?.modify("move", "forward", "documentboundary");
    else getSelection()?.collapseToEnd();
    await announceSelection(run);
  }

  /** The `inputType` of each command. */
  const INPUT_TYPES = {
    insertText: "insertText",
    insertLineBreak: "insertLineBreak",
    insertParagraph: "insertParagraph",
    delete: "deleteContentBackward",
    forwardDelete: "deleteContentForward",
    undo: "historyUndo",
    redo: "historyRedo",
  };

  /**
   * execCommand sends a trusted `input` but no `beforeinput`.
   * @param {StepRun} run
   * @param {Element} el
   * @param {keyof typeof INPUT_TYPES} command
   * @param {string} [data]
   */
  async function edit(run, el, command, data) {
    const init = { ...events.BUBBLING, inputType: INPUT_TYPES[command], data };
    if (!(await run.send(el, new InputEvent("beforeinput", init)))) return;
    document.execCommand(command, false, data);
    secrets.holds(el); // learnt at once, since the page may empty the field before the step ends
    await announceSelection(run);
  }

  /**
   * @param {ChildNode} node
   * @returns {string}
   */
  function textOfPart(node) {
    if (node instanceof Text) return node.data;
    // The last line break of a block only holds it open.
    if (node instanceof HTMLBRElement) return node.nextSibling ? "\n" : "";
    return editorText(node);
  }

  /**
   * The text of an editor, a line for each block.
   * @param {Node} node
   * @returns {string}
   */
  function editorText(node) {
    let text = "";
    let afterBlock = false;
    for (const child of node.childNodes) {
      const el = child instanceof HTMLElement ? child : null;
      const display = el ? getComputedStyle(el).display : "inline";
      // Placeholders and other widgets are not content.
      if (display === "none" || el?.ariaHidden === "true" || !(el || child instanceof Text)) continue;
      const isBlock = !display.startsWith("inline");
      if (afterBlock || (isBlock && text)) text += "\n";
      afterBlock = isBlock;
      text += textOfPart(child);
    }
    return text.replaceAll("\u00a0", " ").replace(/[\u200b\ufeff]/g, "");
  }

  /** @param {Element} el */
  const textOf = (el) => ("value" in el && !isEditor(el) ? String(el.value) : editorText(el));

  return { isTextField, isEditor, takesText, selectAll, caretToEnd, announceSelection, edit, textOf };
})();
