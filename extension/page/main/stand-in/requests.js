// Whether a page that loads in a hidden tab is still waiting for its data, so that `navigate` can wait for it too.
(() => {
  if (!document.hidden) return;
  /**
   * When each began.
   * @type {Set<{since: number}>}
   */
  const pending = new Set();

  /** @returns {() => void} to call when the request ends */
  function track() {
    const request = { since: performance.now() };
    pending.add(request);
    return () => pending.delete(request);
  }

  /* eslint-disable no-restricted-globals -- it counts the page's requests, and makes none */
  window.fetch = new Proxy(fetch, {
    apply: (target, self, args) => Reflect.apply(target, self, args).finally(track()),
  });
  XMLHttpRequest.prototype.send = new Proxy(XMLHttpRequest.prototype.send, {
    apply(target, request, args) {
      request.addEventListener("loadend", track(), { once: true });
      return Reflect.apply(target, request, args);
    },
  });
  // An app that gets its content over a socket waits for the first message.
  window.WebSocket = new Proxy(WebSocket, {
    construct(target, args, newTarget) {
      const socket = Reflect.construct(target, args, newTarget);
      const end = track();
      for (const type of ["message", "close"]) socket.addEventListener(type, end, { once: true });
      return socket;
    },
  });
  /* eslint-enable no-restricted-globals */

  addEventListener("bmcp-awaits-request", (event) => {
    const oldest = performance.now() - /** @type {CustomEvent} */ (event).detail;
    if (pending.values().some(({ since }) => since > oldest)) event.preventDefault();
  });
})();
