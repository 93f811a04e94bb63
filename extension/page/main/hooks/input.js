// Making up for what Chrome does only under real input, and telling the watcher what it cannot see from its own world.
(() => {
  /** @type {HookPart} */
  function focus({ hook, tell }) {
    // Editors ignore their selection in a document without the focus.
    hook(Document.prototype, "hasFocus", () => true);
    // In such a document Chrome sends no focus events either, so the watcher is told when to look.
    for (const prototype of [HTMLElement.prototype, SVGElement.prototype]) {
      for (const name of ["focus", "blur"]) {
        hook(prototype, name, (move, args) => {
          move(...args);
          tell("focus");
        });
      }
    }
  }

  /**
   * Chrome grants no capture to a pointer whose button is not really down.
   * @type {HookPart}
   */
  function pointerCapture({ order, hook }) {
    /** @type {Element | null} */
    let captor = null;
    hook(Element.prototype, "setPointerCapture", (capture, args, el) => {
      captor = el;
      el.dispatchEvent(new Event(`${order.channel}-capture`, { composed: true }));
      capture(...args);
    });
    hook(Element.prototype, "hasPointerCapture", (has, args, el) => el === captor || has(...args));
    hook(Element.prototype, "releasePointerCapture", (release, args) => {
      captor = null;
      release(...args);
    });
  }

  /**
   * A page that only asks whether a field is valid causes the same event as a submission that is stopped.
   * @type {HookPart}
   */
  function validity({ hook, tell }) {
    const owners = [HTMLFormElement, HTMLInputElement, HTMLSelectElement, HTMLTextAreaElement, ElementInternals];
    for (const { prototype } of owners) {
      hook(prototype, "checkValidity", (check) => {
        tell("checking", true);
        const isValid = check();
        tell("checking", false);
        return isValid;
      });
    }
  }

  /**
   * A `javascript:` link does nothing when it is clicked from the isolated world.
   * @type {HookPart}
   */
  function scriptLinks({ on }) {
    on("follow", (event) => {
      location.href = JSON.parse(event.detail);
    });
  }

  for (const detail of [focus, pointerCapture, validity, scriptLinks]) {
    dispatchEvent(new CustomEvent("bmcp-hooks-part", { detail }));
  }
})();
