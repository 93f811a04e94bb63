// Animation frames in a hidden tab, which gets none. See timers.js for how this folder works.
(() => {
  if (!document.hidden) return;
  const { requestAnimationFrame: request, cancelAnimationFrame: cancel } = window;
  /** @type {Map<number, FrameRequestCallback>} */
  const requested = new Map();
  let tick = 0;
  let lastOfFrame = 0;
  let lastRequested = 0;

  window.requestAnimationFrame = new Proxy(request, {
    apply(target, self, [callback]) {
      if (typeof callback !== "function") return Reflect.apply(target, self, [callback]);
      const onChromesFrame = (/** @type {number} */ time) => {
        requested.delete(id);
        callback(time);
      };
      const id = Reflect.apply(target, self, [onChromesFrame]);
      requested.set(id, callback);
      lastRequested = id;
      return id;
    },
  });
  window.cancelAnimationFrame = new Proxy(cancel, {
    apply(target, self, args) {
      requested.delete(Number(args[0]));
      return Reflect.apply(target, self, args);
    },
  });

  addEventListener("bmcp-frames", (event) => {
    const { detail } = /** @type {CustomEvent} */ (event);
    // What is requested during a frame belongs to the next.
    if (detail !== tick) lastOfFrame = lastRequested;
    tick = detail;
    const [next] = requested;
    if (!next || next[0] > lastOfFrame) return;
    const [id, callback] = next;
    event.preventDefault();
    requested.delete(id);
    cancel(id);
    callback(tick);
  });

  // The pump sends a script's animation its `finish`, and Chrome would send it again once the tab is shown.
  Element.prototype.animate = new Proxy(Element.prototype.animate, {
    apply(target, self, args) {
      const animation = Reflect.apply(target, self, args);
      let wasSent = false;
      animation.addEventListener("finish", (/** @type {Event} */ event) => {
        if (event.isTrusted && wasSent) event.stopImmediatePropagation();
        wasSent = !event.isTrusted;
      });
      return animation;
    },
  });

  addEventListener("bmcp-stands-in", (event) => event.preventDefault());
})();
