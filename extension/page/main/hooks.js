/**
 * Runs in the page's own world for the length of one `act`, as a function that must stand alone. It answers dialogs,
 * which would otherwise freeze the tab, and counts the timers and requests that the action starts. The page can see
 * and defeat all of this, so nothing here is trusted and no secret comes near it.
 * @param {string} json a HookOrder
 */
export function installHooks(json) {
  const SHORT_TIMER_MS = 1000;
  /** Work that starts this soon after the action, or after work of the action's, is the action's too. */
  const CONSEQUENCE_MS = 50;
  /** A longer chain is a page's own polling. */
  const GENERATIONS = 4;
  const EVENTS_KEPT = 100;

  /** @type {HookOrder} */
  const { channel, accept, promptText } = JSON.parse(json);
  const dispatch = dispatchEvent.bind(window);
  /** False for an injection that comes after its call has ended, and once `document.open` has wiped all listeners. */
  const isWatched = () => !dispatch(new Event(`${channel}-watched`, { cancelable: true }));
  if (!isWatched()) return;

  /** @type {(() => void)[]} */
  const undos = [];
  /** @type {PageEvent[]} */
  const events = [];
  const timers = new Set();
  const requests = new Set();
  let generation = 0;
  let causedUntil = 0;
  let active = true;

  /**
   * Put a function in the place of one of the page's. A reference that the page keeps passes through once this stops.
   * @param {any} owner
   * @param {string} name
   * @param {(original: (...args: any[]) => any, args: any[], self: any) => any} replacement
   */
  function hook(owner, name, replacement) {
    const original = owner[name];
    const proxy = new Proxy(original, {
      apply(target, self, args) {
        const call = (/** @type {any[]} */ ...given) => Reflect.apply(target, self, given);
        if (active && !isWatched()) stop();
        return active ? replacement(call, args, self) : call(...args);
      },
    });
    owner[name] = proxy;
    undos.push(() => {
      if (owner[name] === proxy) owner[name] = original;
    });
  }

  /** @param {PageEvent} event */
  function report(event) {
    if (events.length < EVENTS_KEPT) events.push(event);
  }

  /**
   * What starts in the next moment is the action's doing, this many steps removed.
   * @param {number} depth
   */
  function blame(depth) {
    generation = depth;
    causedUntil = performance.now() + CONSEQUENCE_MS;
  }

  const isCaused = () => generation < GENERATIONS && performance.now() < causedUntil;

  /**
   * @param {unknown} method
   * @returns {() => void} to call when the request ends
   */
  function track(method = "get") {
    if (!isCaused()) return () => {};
    if (!/^(get|head)$/i.test(String(method))) report({ kind: "sent" });
    const depth = generation + 1;
    const end = () => {
      if (requests.delete(end)) blame(depth);
    };
    requests.add(end);
    return end;
  }

  function hookDialogs() {
    hook(window, "alert", (_, [text = ""]) => report({ kind: "alert", text: String(text) }));
    hook(window, "confirm", (_, [text = ""]) => {
      report({ kind: "confirm", text: String(text), accepted: accept });
      return accept;
    });
    hook(window, "prompt", (_, [text = "", preset]) => {
      report({ kind: "prompt", text: String(text), accepted: accept });
      return accept ? (promptText ?? String(preset ?? "")) : null;
    });
    hook(window, "open", (open, args) => {
      const [url = "about:blank", target, features] = args;
      const opened = open(...args);
      const text = URL.parse(String(url), location.href)?.href ?? "";
      // With `noopener`, a popup that opens gives null too.
      const unopened = /noopener|noreferrer/.test(features) ? "maybePopup" : "blockedPopup";
      if (!/^_(self|top|parent)$/.test(target)) report({ kind: opened ? "popup" : unopened, text });
      return opened;
    });
  }

  function hookRequests() {
    hook(window, "fetch", (send, args) => {
      const [input, init] = args;
      const end = track(init?.method ?? input?.method);
      return send(...args).finally(end);
    });
    for (const name of ["json", "text"]) hook(Response.prototype, name, (read) => read().finally(track()));
    hook(Navigator.prototype, "sendBeacon", (send, args) => {
      track("post")();
      return send(...args);
    });
    const methods = new WeakMap();
    // eslint-disable-next-line no-restricted-globals -- it counts the page's requests, and makes none
    const xhr = XMLHttpRequest.prototype;
    hook(xhr, "open", (open, args, request) => {
      methods.set(request, args[0]);
      return open(...args);
    });
    hook(xhr, "send", (send, args, request) => {
      const end = track(methods.get(request));
      for (const type of ["load", "loadend"]) request.addEventListener(type, end);
      return send(...args);
    });
  }

  function hookTimers() {
    hook(window, "setTimeout", (start, args) => {
      const [callback, delay = 0, ...rest] = args;
      if (typeof callback !== "function" || !isCaused() || delay > SHORT_TIMER_MS) return start(...args);
      const depth = generation + 1;
      const run = () => {
        timers.delete(id);
        blame(depth);
        callback.apply(window, rest);
      };
      const id = start(run, delay);
      timers.add(id);
      return id;
    });
    for (const name of ["clearTimeout", "clearInterval"]) {
      hook(window, name, (cancel, [id]) => {
        timers.delete(id);
        cancel(id);
      });
    }
  }

  function hookInput() {
    // Editors ignore their selection in a document without the focus.
    hook(Document.prototype, "hasFocus", () => true);
    // In such a document Chrome sends no focus events either, so the watcher is told when to look.
    for (const prototype of [HTMLElement.prototype, SVGElement.prototype]) {
      for (const name of ["focus", "blur"]) {
        hook(prototype, name, (move, args) => {
          move(...args);
          dispatch(new Event(`${channel}-focus`));
        });
      }
    }
    // Chrome grants no capture to a pointer whose button is not really down.
    /** @type {Element | null} */
    let captor = null;
    hook(Element.prototype, "setPointerCapture", (capture, args, el) => {
      captor = el;
      el.dispatchEvent(new Event(`${channel}-capture`, { composed: true }));
      capture(...args);
    });
    hook(Element.prototype, "hasPointerCapture", (has, args, el) => el === captor || has(...args));
    hook(Element.prototype, "releasePointerCapture", (release, args) => {
      captor = null;
      release(...args);
    });
  }

  /** @param {Activity | PageEvent[]} value */
  const answer = (value) => dispatch(new CustomEvent(`${channel}-answer`, { detail: JSON.stringify(value) }));

  function answerPulse() {
    if (causedUntil === Infinity) blame(generation);
    answer({ requests: requests.size, timers: timers.size });
  }

  function stop() {
    active = false;
    removeEventListener(channel, obey);
    for (const undo of undos) undo();
  }

  /** @param {Event} event */
  function obey(event) {
    /** @type {HookCommand} */
    const order = JSON.parse(/** @type {CustomEvent} */ (event).detail);
    if (order.command === "follow") location.href = order.url;
    else if (order.command === "pulse") answerPulse();
    else if (order.command === "events") answer(events.splice(0));
    else if (order.command === "arm") {
      generation = 0;
      causedUntil = Infinity;
    } else stop();
  }

  // Listening first, so that the hooks come out again even if a page has frozen one of their places.
  addEventListener(channel, obey);
  hookDialogs();
  hookRequests();
  hookTimers();
  hookInput();
}
