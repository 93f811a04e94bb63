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

  /**
   * @param {any} owner
   * @param {string} name of a function that returns a promise
   */
  function trackCalls(owner, name) {
    owner[name] = new Proxy(owner[name], {
      async apply(target, self, args) {
        const end = track();
        try {
          return await Reflect.apply(target, self, args);
        } finally {
          end();
        }
      },
    });
  }

  trackCalls(window, "fetch");
  // A body may come long after its headers.
  for (const name of ["json", "text", "arrayBuffer", "blob"]) trackCalls(Response.prototype, name);

  /* eslint-disable no-restricted-globals -- it counts the page's requests, and makes none */
  XMLHttpRequest.prototype.send = new Proxy(XMLHttpRequest.prototype.send, {
    apply(target, request, args) {
      Reflect.apply(target, request, args);
      if (request.readyState !== request.DONE) request.addEventListener("loadend", track(), { once: true });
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
  WebSocket.prototype.constructor = WebSocket;
  /* eslint-enable no-restricted-globals */

  addEventListener("bmcp-awaits-request", (event) => {
    const oldest = performance.now() - /** @type {CustomEvent} */ (event).detail;
    if (pending.values().some(({ since }) => since > oldest)) event.preventDefault();
  });
})();
