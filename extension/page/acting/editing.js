// Changing text the way typing does, so that frameworks and editors see it.
/* global events, keyboard */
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

  /** Editors keep their own selection, and Chrome would tell them of a change only later. */
  const announceSelection = () => events.send(document, new Event("selectionchange"));

  /** @param {Element} el */
  async function selectAll(el) {
    if (isTextField(el)) el.select();
    else getSelection()?.selectAllChildren(isEditor(el) ? el : document.documentElement);
    await announceSelection();
  }

  /** By its key, since an editor may hold more than it draws. */
  const selectDocument = () => keyboard.pressChord("Control+a");

  /** @param {Element} el */
  async function caretToEnd(el) {
    await selectAll(el);
    if (isTextField(el)) getSelection()?.modify("move", "forward", "documentboundary");
    else getSelection()?.collapseToEnd();
    await announceSelection();
  }

  /**
   * execCommand sends a trusted `input` but no `beforeinput`.
   * @param {Element} el
   * @param {string} inputType
   * @param {string} command
   * @param {string} [data]
   */
  async function edit(el, inputType, command, data) {
    if (await events.send(el, new InputEvent("beforeinput", { ...events.BUBBLING, inputType, data }))) {
      document.execCommand(command, false, data);
      await announceSelection();
    }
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
      text +=
        child instanceof Text
          ? child.data
          : el?.localName === "br"
            ? child.nextSibling
              ? "\n"
              : ""
            : editorText(child);
    }
    return text.replaceAll("\u00a0", " ").replace(/[\u200b\ufeff]/g, "");
  }

  /** @param {Element} el */
  const textOf = (el) => ("value" in el && !isEditor(el) ? String(el.value) : editorText(el));

  /**
   * @param {Element} el
   * @param {string} text
   * @param {boolean} asHtml
   */
  function paste(el, text, asHtml) {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    if (asHtml) {
      const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
      clipboardData.setData(
        "text/html",
        escaped
          .split("\n")
          .map((line) => `<p style="white-space:pre-wrap">${line}</p>`)
          .join(""),
      );
    }
    return events.send(el, new ClipboardEvent("paste", { ...events.BUBBLING, clipboardData }));
  }

  /** @param {Element} el */
  async function clear(el) {
    await (isEditor(el) ? selectDocument() : selectAll(el));
    await (isEditor(el) ? keyboard.press("Backspace") : edit(el, "deleteContentBackward", "delete"));
  }

  /**
   * Replace all the text of the focused field or editor.
   * @param {Element} el
   * @param {string} text
   */
  async function replace(el, text) {
    if (!text) return textOf(el) ? clear(el) : undefined;
    if (isTextField(el)) {
      await selectAll(el);
      return edit(el, "insertText", "insertText", text);
    }
    // Editors take a paste into their own model without auto-indenting it. Some merge the blank lines of plain text.
    for (const asHtml of [false, true]) {
      await selectDocument();
      if (await paste(el, text, asHtml)) return edit(el, "insertText", "insertText", text);
      if (textOf(el).trimEnd() === text.trimEnd() || !text.includes("\n\n")) return;
    }
  }

  return { isTextField, isEditor, takesText, selectAll, caretToEnd, announceSelection, edit, textOf, replace };
})();
