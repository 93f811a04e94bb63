// Handing the watcher the file input that a page asks to have opened, in place of the dialog that Chrome would refuse.
// Such an input is often in no document, so none of its events reach the isolated world.
(() => {
  /** @type {HookPart} */
  function pickers({ order, hook, signal }) {
    /** @param {unknown} el */
    const isPicker = (el) => el instanceof HTMLInputElement && el.type === "file";
    // Nothing else carries an element from one world to another.
    const handOver = (/** @type {HTMLInputElement} */ relatedTarget) =>
      dispatchEvent(new FocusEvent(`${order.channel}-picker`, { relatedTarget }));

    for (const name of ["click", "dispatchEvent"]) {
      hook(HTMLInputElement.prototype, name, (send, args, input) => {
        if (isPicker(input) && (args[0]?.type ?? "click") === "click") handOver(input);
        return send(...args);
      });
    }
    hook(HTMLInputElement.prototype, "showPicker", (show, _, input) => (isPicker(input) ? handOver(input) : show()));

    // Only a secure page has this. Its files can be read, but not written back.
    if (!("showOpenFilePicker" in window)) return;
    hook(window, "showOpenFilePicker", async (_, [options]) => {
      const input = Object.assign(document.createElement("input"), { type: "file", multiple: options?.multiple });
      const chosen = new Promise((resolve, reject) => {
        input.onchange = resolve;
        signal.addEventListener("abort", () => reject(new DOMException("No file was chosen.", "AbortError")));
      });
      handOver(input);
      await chosen;
      return Array.from(input.files ?? [], (file) => ({ kind: "file", name: file.name, getFile: async () => file }));
    });
  }

  dispatchEvent(new CustomEvent("bmcp-hooks-part", { detail: pickers }));
})();
