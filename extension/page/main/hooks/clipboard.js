// Taking what a page copies, in place of the user's clipboard. Chrome would prompt the user, refuse, or overwrite it.
(() => {
  const TEXT_CHARS = 10_000;
  const BLOB_MS = 1000;

  /** The selected text, which may be that of a field inside shadow roots. */
  function selectedText() {
    let el = document.activeElement;
    while (el?.shadowRoot?.activeElement) el = el.shadowRoot.activeElement;
    if (el instanceof HTMLInputElement && el.type === "password") return "";
    const field = el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement ? el : undefined;
    return field?.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? 0) || String(getSelection());
  }

  /** @type {HookPart} */
  function clipboard({ hook, report }) {
    /** @param {string} text */
    const copied = (text) => report({ kind: "copied", text: text.slice(0, TEXT_CHARS), chars: text.length });

    hook(Document.prototype, "execCommand", (run, args) => {
      const type = String(args[0]).toLowerCase();
      if (type !== "copy" && type !== "cut") return run(...args);
      const clipboardData = new DataTransfer();
      const event = new ClipboardEvent(type, { bubbles: true, cancelable: true, composed: true, clipboardData });
      // Libraries listen on the element that they have selected, which need not have the focus.
      const selected = getSelection()?.anchorNode;
      const isInField = document.activeElement?.matches("input, textarea");
      const isPagesOwn = !((!isInField && selected) || document.activeElement || document).dispatchEvent(event);
      copied(isPagesOwn ? clipboardData.getData("text/plain") : selectedText());
      if (type === "cut" && !isPagesOwn) run("delete");
      return true;
    });

    // Only a secure page has these.
    if (!navigator.clipboard) return;
    hook(Clipboard.prototype, "writeText", async (_, [text]) => {
      copied(String(text));
    });
    hook(Clipboard.prototype, "write", async (_, [items]) => {
      /** @type {ClipboardItem | undefined} */
      const item = items.find((/** @type {ClipboardItem} */ each) => each.types.includes("text/plain"));
      // The step waits for a timer, and would not for a blob.
      const timer = setTimeout(() => {}, BLOB_MS);
      try {
        copied(item ? await (await item.getType("text/plain")).text() : "");
      } finally {
        clearTimeout(timer);
      }
    });
  }

  dispatchEvent(new CustomEvent("bmcp-hooks-part", { detail: clipboard }));
})();
