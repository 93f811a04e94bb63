// Fields and editors: which take text, what they hold, and single edits made the way typing makes them.
/* global dom, editContexts, events, secrets */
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
  const isEditor = (el) => el instanceof HTMLElement && (el.isContentEditable || el.editContext !== null);
  /** @param {Element} el */
  const takesText = (el) => (isTextField(el) ? !el.readOnly : isEditor(el));
  /** @param {Element} el */
  const acceptsTyping = (el) => takesText(el) && !dom.is(el, ":disabled");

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
    const context = editContexts.of(el);
    context?.updateSelection(0, context.text.length);
    if (isTextField(el)) el.select();
    else if (isEditor(el) && !context) document.execCommand("selectAll");
    else getSelection()?.selectAllChildren(context ? el : document.body);
    await announceSelection(run);
  }

  /**
   * @param {HTMLInputElement | HTMLTextAreaElement} field that has the focus
   * @param {number} anchor
   * @param {number} end
   */
  function selectInField(field, anchor, end) {
    if (field.selectionStart !== null) {
      field.setSelectionRange(Math.min(anchor, end), Math.max(anchor, end), end < anchor ? "backward" : "forward");
      return;
    }
    // Email and number fields have no such method.
    const selection = getSelection();
    field.select();
    selection?.modify("move", "backward", "documentboundary");
    for (let left = anchor; left > 0; left--) selection?.modify("move", "forward", "character");
    const direction = end < anchor ? "backward" : "forward";
    for (let left = Math.abs(end - anchor); left > 0; left--) selection?.modify("extend", direction, "character");
  }

  /**
   * Where the selection in a field began. This may move its other end.
   * @param {HTMLInputElement | HTMLTextAreaElement} field that has the focus
   */
  function anchorIn(field) {
    const { selectionStart, selectionEnd, selectionDirection } = field;
    if (selectionStart !== null) return selectionDirection === "backward" ? Number(selectionEnd) : selectionStart;
    getSelection()?.modify("extend", "backward", "documentboundary");
    return String(getSelection()).length;
  }

  /**
   * @param {StepRun} run
   * @param {Element} el
   */
  async function caretToEnd(run, el) {
    const context = editContexts.of(el);
    context?.updateSelection(context.text.length, context.text.length);
    if (isTextField(el)) {
      el.select();
      getSelection()?.modify("move", "forward", "documentboundary");
    } else {
      getSelection()?.selectAllChildren(el);
      getSelection()?.collapseToEnd();
    }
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
    bold: "formatBold",
    italic: "formatItalic",
    underline: "formatUnderline",
  };

  /**
   * React builds its `onBeforeInput` on this older event, and editors such as Draft.js take all typing from that.
   * @param {string} data
   */
  function textInput(data) {
    const event = document.createEvent("TextEvent");
    event.initTextEvent("textInput", true, true, window, data);
    return event;
  }

  /**
   * execCommand sends a trusted `input`, but neither of the events that come before it.
   * @param {StepRun} run
   * @param {Element} el
   * @param {keyof typeof INPUT_TYPES} command
   * @param {string} [data]
   * @param {InputEventInit} [announced] where it is another kind of input than the command's own
   */
  async function edit(run, el, command, data, announced) {
    const init = { ...events.BUBBLING, inputType: INPUT_TYPES[command], data, ...announced };
    if (!(await run.send(el, new InputEvent("beforeinput", init)))) return;
    if (init.inputType.startsWith("deleteWord")) {
      getSelection()?.modify("extend", command === "delete" ? "backward" : "forward", "word");
    }
    const context = editContexts.of(el);
    if (context) await editContexts.edit(run, context, command, data);
    else if (!data || (await run.send(el, textInput(data)))) document.execCommand(command, false, data);
    secrets.holds(el); // learnt at once: the watch hears no `input` in a shadow root that is newer than itself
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
  const textOf = (el) =>
    editContexts.of(el)?.text ?? ("value" in el && !isEditor(el) ? String(el.value) : editorText(el));

  return {
    isTextField,
    isEditor,
    takesText,
    acceptsTyping,
    selectAll,
    selectInField,
    anchorIn,
    caretToEnd,
    announceSelection,
    edit,
    textOf,
  };
})();
