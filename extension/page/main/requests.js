// The one tap on a page's requests, for the stand-in, the hooks and the recorder. It wraps the page's functions only
// while one of them listens, and makes no request of its own. Files in the page's own world share nothing but events.
/* eslint-disable no-restricted-globals */
(() => {
  if (!dispatchEvent(new Event("bmcp-has-tap", { cancelable: true }))) return;
  addEventListener("bmcp-has-tap", (event) => event.preventDefault());

  /** @type {Set<TapListener>} */
  const listeners = new Set();
  /** @type {Set<TappedRequest>} */
  const pending = new Set();
  /** @type {WeakMap<object, {method: string, url: string}>} */
  const opened = new WeakMap();

  /** @param {unknown} url */
  const absolute = (url) => URL.parse(String(url), document.baseURI)?.href ?? String(url);

  /**
   * A fault here must not become the page's.
   * @template T
   * @param {() => T} job
   */
  function safely(job) {
    try {
      return job();
    } catch {
      return undefined;
    }
  }

  /**
   * Where a request ended up, if that is elsewhere. A save that lands on the log-in page has status 200 too.
   * @param {TappedRequest} request
   * @param {RequestEnding} ending
   */
  function redirectOf({ url }, { answer }) {
    if (answer instanceof Response) return answer.redirected ? answer.url : undefined;
    return answer?.responseURL && answer.responseURL !== url.split("#", 1)[0] ? answer.responseURL : undefined;
  }

  /**
   * @param {() => Omit<TappedRequest, "since">} describe
   * @returns {(ending: RequestEnding) => void} heeded the first time only
   */
  function begin(describe) {
    const request = safely(() => ({ ...describe(), since: performance.now() }));
    if (!request) return () => {};
    pending.add(request);
    const followers = [...listeners].map((listener) => safely(() => listener(request)));
    return (ending) => {
      if (!pending.delete(request)) return;
      const redirect = safely(() => redirectOf(request, ending));
      for (const follow of followers) safely(() => follow?.({ ...ending, redirect }));
    };
  }

  /**
   * @param {Promise<any>} promise
   * @param {(ending: RequestEnding) => void} end
   */
  function following(promise, end) {
    const onValue = (/** @type {unknown} */ value) => {
      end(value instanceof Response ? { status: value.status, answer: value } : { status: 0 });
      return value;
    };
    return promise.then(onValue, (error) => {
      end({ status: 0, failure: error instanceof TypeError ? "failed" : "aborted" });
      throw error;
    });
  }

  /** @type {TapWrapper} */
  function onFetch(send, [input, init]) {
    const given = input instanceof Request ? input : undefined;
    const end = begin(() => ({
      via: "fetch",
      method: String(init?.method ?? given?.method ?? "GET").toUpperCase(),
      url: absolute(given?.url ?? input),
      body: init?.body ?? given,
      isBlind: (init?.mode ?? given?.mode) === "no-cors",
    }));
    return following(send(), end);
  }

  /**
   * A body may come long after its headers.
   * @type {TapWrapper}
   */
  function onBody(read, _, response) {
    const end = begin(() => ({ via: "body", method: "GET", url: response.url }));
    return following(read(), end);
  }

  /** @type {TapWrapper} */
  function onOpen(open, [method, url], xhr) {
    open();
    opened.set(xhr, { method: String(method).toUpperCase(), url: absolute(url) });
  }

  /** @type {TapWrapper} */
  function onSend(send, [body], xhr) {
    if (xhr.readyState !== xhr.OPENED) return send();
    const end = begin(() => ({ via: "xhr", method: "?", url: "", ...opened.get(xhr), body }));
    // The first of the page's own listeners may well leave the page, or use the request again.
    const onState = () => xhr.readyState === xhr.DONE && xhr.status && end({ status: xhr.status, answer: xhr });
    xhr.addEventListener("readystatechange", onState, true);
    for (const type of ["error", "timeout", "abort"]) {
      xhr.addEventListener(type, () => end({ status: 0, failure: type === "abort" ? "aborted" : "failed" }), true);
    }
    try {
      return send();
    } catch (error) {
      end({ status: 0, failure: "failed" });
      throw error;
    }
  }

  /** @type {TapWrapper} */
  function onBeacon(send, [url, body]) {
    const isQueued = send();
    const end = begin(() => ({ via: "beacon", method: "POST", url: absolute(url), body, isBlind: true }));
    end(isQueued ? { status: 0 } : { status: 0, failure: "failed" });
    return isQueued;
  }

  /**
   * An app that gets its content over a socket waits for the first message.
   * @type {TapWrapper}
   */
  function onSocket(connect) {
    const socket = connect();
    const end = begin(() => ({ via: "socket", method: "GET", url: socket.url, socket }));
    socket.addEventListener("message", () => end({ status: 101 }), { once: true });
    socket.addEventListener("close", () => end({ status: 101 }));
    socket.addEventListener("error", () => end({ status: 0, failure: "failed" }));
    return socket;
  }

  /** @type {{owner: any, name: string, around: TapWrapper, original?: any, proxy?: any}[]} */
  const places = [
    { owner: window, name: "fetch", around: onFetch },
    ...["json", "text", "arrayBuffer", "blob"].map((name) => ({ owner: Response.prototype, name, around: onBody })),
    { owner: XMLHttpRequest.prototype, name: "open", around: onOpen },
    { owner: XMLHttpRequest.prototype, name: "send", around: onSend },
    { owner: Navigator.prototype, name: "sendBeacon", around: onBeacon },
    { owner: window, name: "WebSocket", around: onSocket },
  ];

  /** @param {(typeof places)[number]} place */
  function wrap(place) {
    const { owner, name, around } = place;
    /** @type {TapWrapper} */
    const ifHeard = (call, args, self) => (listeners.size ? around(call, args, self) : call());
    place.original = owner[name];
    place.proxy = new Proxy(place.original, {
      apply: (target, self, args) => ifHeard(() => Reflect.apply(target, self, args), args, self),
      construct: (target, args, as) => ifHeard(() => Reflect.construct(target, args, as), args, undefined),
    });
    replace(place, place.original, place.proxy);
  }

  /**
   * @param {(typeof places)[number]} place
   * @param {any} from
   * @param {any} to
   * @returns {boolean} false if the page has put its own wrapper on top
   */
  function replace({ owner, name }, from, to) {
    if (owner[name] !== from) return false;
    owner[name] = to;
    // Libraries tell a socket by its `constructor`.
    if (from.prototype?.constructor === from) from.prototype.constructor = to;
    return true;
  }

  addEventListener("bmcp-tap", (event) => {
    /** @type {{listener?: TapListener, until?: AbortSignal}} */
    const { listener = () => undefined, until } = /** @type {CustomEvent} */ (event).detail;
    listeners.add(listener);
    for (const place of places) if (!place.proxy) safely(() => wrap(place));
    until?.addEventListener("abort", () => {
      listeners.delete(listener);
      if (listeners.size) return;
      for (const place of places) if (replace(place, place.proxy, place.original)) place.proxy = undefined;
    });
  });

  // For telling whether an app is still starting: is there a request younger than `detail`, or any but a socket's?
  addEventListener("bmcp-awaits-request", (event) => {
    const oldest = performance.now() - /** @type {CustomEvent} */ (event).detail;
    if (pending.values().some(({ since }) => since > oldest)) event.preventDefault();
  });
  addEventListener("bmcp-awaits-answer", (event) => {
    if (pending.values().some(({ via }) => via !== "socket")) event.preventDefault();
  });
})();
