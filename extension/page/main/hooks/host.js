// The hooks: what runs in the page's own world for the length of one `act`. Each other file of this folder hands in a
// part, and page/acting/watch.js starts and stops them all. Between calls nothing is left but the listeners below.
// The page can see and defeat all of this, so nothing here is trusted and no secret comes near it.
(() => {
  const dispatch = dispatchEvent.bind(window);
  if (!dispatch(new Event("bmcp-has-hooks", { cancelable: true }))) return;
  addEventListener("bmcp-has-hooks", (event) => event.preventDefault());

  /** @type {Map<string, HookPart>} */
  const parts = new Map();

  /**
   * @param {HookOrder} order
   * @returns {HookKit}
   */
  function kitFor(order) {
    const ended = new AbortController();
    const { signal } = ended;

    /** @type {HookKit["tell"]} */
    function tell(name, value) {
      const detail = JSON.stringify(value ?? null);
      return !dispatch(new CustomEvent(`${order.channel}-${name}`, { detail, cancelable: true }));
    }

    /** @type {HookKit["on"]} */
    function on(name, listener) {
      addEventListener(`${order.channel}-${name}`, listener, { signal });
    }

    /** @type {HookKit["hook"]} */
    function hook(owner, name, replacement) {
      const original = owner[name];
      const isInherited = !Object.hasOwn(owner, name);
      const proxy = new Proxy(original, {
        apply(target, self, args) {
          const call = (/** @type {any[]} */ ...given) => Reflect.apply(target, self, given);
          // `document.open` wipes all listeners, the one for "stop" too.
          if (!signal.aborted && !tell("watched")) ended.abort();
          return signal.aborted ? call(...args) : replacement(call, args, self);
        },
      });
      owner[name] = proxy;
      signal.addEventListener("abort", () => {
        if (owner[name] !== proxy) return;
        if (isInherited) delete owner[name];
        else owner[name] = original;
      });
    }

    /** @type {HookKit["hookSetter"]} */
    function hookSetter(owner, name, replacement) {
      const describe = () => Object.getOwnPropertyDescriptor(owner, name);
      const original = { ...describe() };
      const hooked = { ...original };
      hook(hooked, "set", replacement);
      const { set } = hooked;
      Object.defineProperty(owner, name, hooked);
      signal.addEventListener("abort", () => {
        if (describe()?.set === set) Object.defineProperty(owner, name, original);
      });
    }

    on("stop", () => ended.abort());
    return { order, signal, tell, on, hook, hookSetter, report: (event) => tell("event", event) };
  }

  addEventListener("bmcp-hooks-part", (event) => {
    const part = /** @type {CustomEvent<HookPart>} */ (event).detail;
    if (!parts.has(part.name)) parts.set(part.name, part);
  });

  addEventListener("bmcp-hooks-start", (event) => {
    event.preventDefault();
    const kit = kitFor(JSON.parse(/** @type {CustomEvent} */ (event).detail));
    for (const part of parts.values()) {
      try {
        part(kit);
      } catch {
        // The page has removed or frozen one of this part's places, which is no reason to go without the others.
      }
    }
  });
})();
