// Answering dialogs, which would otherwise freeze the tab, and opening popups, which Chrome would block.
(() => {
  /** @type {HookPart} */
  function dialogs({ order, hook, report }) {
    const { accept, promptText } = order;
    hook(window, "alert", (_, [text = ""]) => {
      report({ kind: "alert", text: String(text) });
    });
    hook(window, "confirm", (_, [text = ""]) => {
      report({ kind: "confirm", text: String(text), accepted: accept });
      return accept;
    });
    hook(window, "prompt", (_, [text = "", preset]) => {
      report({ kind: "prompt", text: String(text), accepted: accept });
      return accept ? (promptText ?? String(preset ?? "")) : null;
    });
  }

  /**
   * The other half is page/acting/popups.js.
   * @type {HookPart}
   */
  function popups({ hook, report, tell, on }) {
    /** @type {unknown} */
    let handedOver = null;
    on("window", (event) => {
      handedOver = event.source;
    });
    hook(window, "open", (open, args) => {
      const [url, target, features] = args;
      const name = String(target || "_blank");
      if (/^_(self|top|parent)$/i.test(name)) return open(...args);
      const address = url ? (URL.parse(String(url), document.baseURI)?.href ?? "invalid:") : "";
      const noReferrer = /noreferrer(?!=(0|no|false))/i.test(features);
      const noOpener = noReferrer || /noopener(?!=(0|no|false))/i.test(features);
      handedOver = null;
      if (tell("open", { address, name, noOpener, noReferrer })) return handedOver;
      const opened = open(...args);
      // With `noopener`, a popup that opens gives null too.
      const unopened = noOpener ? "maybePopup" : "blockedPopup";
      report({ kind: opened ? "popup" : unopened, text: address || "about:blank" });
      return opened;
    });
  }

  for (const detail of [dialogs, popups]) dispatchEvent(new CustomEvent("bmcp-hooks-part", { detail }));
})();
