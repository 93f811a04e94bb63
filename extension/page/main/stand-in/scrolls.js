// Noticing what a page's scripts scroll in a hidden tab, which gets no scroll events. See timers.js for how this folder works.
(() => {
  if (!document.hidden) return;
  // Past the wrapper of visibility.js.
  const { get } = /** @type {any} */ (Object.getOwnPropertyDescriptor(Document.prototype, "hidden"));
  const isHidden = get.bind(document);
  const BOXES_KEPT = 1000;
  const PUMPED_MS = 250;
  /**
   * Where each box stood before a script may have scrolled it.
   * @type {Map<Element, string>}
   */
  const positions = new Map();
  let lastTick = -Infinity;

  const { scrollTo } = Element.prototype;
  const isPumped = () => performance.now() - lastTick < PUMPED_MS;
  const root = () => document.scrollingElement ?? document.documentElement;
  /** @param {Element} box */
  const positionOf = (box) => `${box.scrollLeft} ${box.scrollTop}`;

  /** @param {unknown} box */
  function note(box) {
    if (!(box instanceof Element) || positions.has(box) || positions.size >= BOXES_KEPT) return;
    positions.set(box, positionOf(box));
  }

  /** @param {Element} el */
  function noteAround(el) {
    for (
      let node = /** @type {Node | null} */ (el);
      node;
      node = node instanceof ShadowRoot ? node.host : node.parentNode
    ) {
      note(node);
    }
  }

  /**
   * A smooth scroll needs frames, so it would never arrive.
   * @param {any[]} args
   * @param {boolean} isIntoView
   */
  function atOnce([first, second], isIntoView) {
    if (typeof first === "object") {
      const { left, top, block, inline, container } = first ?? {};
      return [{ left, top, block, inline, container, behavior: "instant" }];
    }
    const place = isIntoView ? { block: first === false ? "end" : "start" } : { left: first, top: second };
    return [{ ...place, behavior: "instant" }];
  }

  /**
   * @param {any} owner
   * @param {string} name
   * @param {(self: any) => void} noteBoxes
   */
  function watchMethod(owner, name, noteBoxes) {
    owner[name] = new Proxy(owner[name], {
      apply(target, self, args) {
        if (isHidden()) noteBoxes(self);
        return Reflect.apply(target, self, isPumped() ? atOnce(args, name === "scrollIntoView") : args);
      },
    });
  }

  for (const name of ["scroll", "scrollTo", "scrollBy"]) {
    watchMethod(Element.prototype, name, note);
    watchMethod(window, name, () => note(root()));
  }
  watchMethod(Element.prototype, "scrollIntoView", noteAround);
  HTMLElement.prototype.focus = new Proxy(HTMLElement.prototype.focus, {
    apply(target, self, args) {
      if (isHidden()) noteAround(self);
      return Reflect.apply(target, self, args);
    },
  });

  for (const [name, side] of Object.entries({ scrollTop: "top", scrollLeft: "left" })) {
    const original = /** @type {Function} */ (Object.getOwnPropertyDescriptor(Element.prototype, name)?.set);
    Object.defineProperty(Element.prototype, name, {
      set(value) {
        if (isHidden()) note(this);
        if (isPumped()) Reflect.apply(scrollTo, this, [{ [side]: Number(value), behavior: "instant" }]);
        else original.call(this, value);
      },
    });
  }

  // Chrome sends the events for all that was scrolled as soon as the tab is shown.
  document.addEventListener("visibilitychange", () => positions.clear());

  addEventListener("bmcp-scrolls", () => {
    lastTick = performance.now();
    const moved = [...positions].filter(([box, before]) => positionOf(box) !== before);
    positions.clear();
    for (const [box] of moved) box.dispatchEvent(new Event("bmcp-scrolled", { composed: true }));
  });
})();
