/**
 * Runs in the page's own world for the length of one `act`, as a function that must stand alone. It answers dialogs,
 * which would otherwise freeze the tab, and counts the timers and requests that the action starts. The page can see
 * and defeat all of this, so nothing here is trusted and no secret comes near it.
 * @param {string} channel the name of the events through which page/acting/watch.js speaks
 * @param {boolean} accept
 * @param {string | null} promptText
 */
export function installHooks(channel, accept, promptText) {
  const SHORT_TIMER_MS = 1000;
  /** Work that starts this soon after the action, or after work of the action's, is the action's too. */
  const CONSEQUENCE_MS = 50;
  /** A longer chain is a page's own polling. */
  const GENERATIONS = 4;
  const LEASE_MS = 60_000;

  const { setTimeout: startTimer, clearTimeout: stopTimer, cancelAnimationFrame: stopFrame } = window;
  /** @type {(() => void)[]} */
  const undo = [];
  /** @type {Activity["events"]} */
  const events = [];
  /** @type {Map<number, {due: number, run: () => void}>} */
  const timers = new Map();
  /** @type {Map<number, () => void>} */
  const frames = new Map();
  /** @type {Map<number, {due: number, every: number, run: () => void}>} */
  const intervals = new Map();
  const requests = new Set();
  /** @type {Element | null} */
  let captor = null;
  let [generation, causedUntil, wantedFrames, active] = [0, 0, false, true];

  /**
   * @param {any} owner
   * @param {string} name
   * @param {(original: () => any, args: any[], call: (...args: any[]) => any, self: any) => any} replacement
   */
  function hook(owner, name, replacement) {
    const original = owner[name];
    const proxy = new Proxy(original, {
      apply(target, self, args) {
        const call = (/** @type {any[]} */ ...given) => Reflect.apply(target, self, given);
        return active ? replacement(() => call(...args), args, call, self) : call(...args);
      },
    });
    owner[name] = proxy;
    undo.push(() => owner[name] === proxy && (owner[name] = original));
  }

  /** @param {number} depth */
  const blame = (depth) => void ([generation, causedUntil] = [depth, performance.now() + CONSEQUENCE_MS]);
  const isCaused = () => generation < GENERATIONS && (causedUntil === Infinity || performance.now() < causedUntil);

  /**
   * @param {unknown} method
   * @returns {() => void} to call when the request ends
   */
  function track(method) {
    if (!isCaused()) return () => {};
    if (!/^(get|head)$/i.test(String(method ?? "get"))) events.push({ kind: "sent", text: "" });
    const depth = generation + 1;
    const end = () => void (requests.delete(end) && blame(depth));
    requests.add(end);
    return end;
  }

  /**
   * @param {string} kind
   * @param {unknown} text
   * @param {any} result
   */
  function answer(kind, text, result) {
    events.push({
      kind,
      text: String(text ?? ""),
      answer: kind === "alert" ? undefined : accept ? "accepted" : "dismissed",
    });
    return result;
  }

  hook(window, "alert", (_, [text]) => answer("alert", text, undefined));
  hook(window, "confirm", (_, [text]) => answer("confirm", text, accept));
  hook(window, "prompt", (_, [text, preset]) =>
    answer("prompt", text, accept ? (promptText ?? String(preset ?? "")) : null),
  );
  hook(window, "open", (open, [url, target, features]) => {
    const opened = open();
    const text = URL.parse(String(url ?? "about:blank"), location.href)?.href ?? "";
    const kind = opened ? "popup" : /noopener|noreferrer/.test(features) ? "maybe-popup" : "blocked";
    if (!/^_(self|top|parent)$/.test(target)) events.push({ kind, text });
    return opened;
  });
  hook(window, "fetch", (send, [input, init]) => {
    const end = track(init?.method ?? input?.method);
    return send().finally(end);
  });
  for (const reading of ["json", "text"]) hook(Response.prototype, reading, (read) => read().finally(track("get")));
  const methods = new WeakMap();
  // eslint-disable-next-line no-restricted-globals -- it counts the page's requests, and makes none
  const xhr = XMLHttpRequest.prototype;
  hook(xhr, "open", (open, [method], _, request) => (methods.set(request, method), open()));
  hook(xhr, "send", (send, _, __, request) => {
    const end = track(methods.get(request));
    for (const type of ["load", "loadend"]) request.addEventListener(type, end);
    return send();
  });
  hook(window, "setTimeout", (start, [callback, delay = 0, ...rest], call) => {
    if (typeof callback !== "function" || !isCaused() || delay > SHORT_TIMER_MS) return start();
    const depth = generation + 1;
    const run = () => {
      timers.delete(id);
      blame(depth);
      callback.apply(window, rest);
    };
    const id = call(run, delay);
    timers.set(id, { due: performance.now() + (Number(delay) || 0), run });
    return id;
  });
  hook(window, "setInterval", (start, [callback, every = 0, ...rest]) => {
    const id = start();
    const run = () => callback.apply(window, rest);
    if (typeof callback === "function" && isCaused()) intervals.set(id, { due: performance.now() + every, every, run });
    return id;
  });
  for (const name of ["clearTimeout", "clearInterval"]) {
    hook(window, name, (stop, [id]) => (timers.delete(id), intervals.delete(id), stop()));
  }
  hook(window, "requestAnimationFrame", (start, [callback], call) => {
    if (!document.hidden) return start();
    const run = () => (frames.delete(id), callback(performance.now()));
    const id = call(run);
    frames.set(id, run);
    wantedFrames = true;
    return id;
  });
  hook(window, "cancelAnimationFrame", (stop, [id]) => (frames.delete(id), stop()));
  // Editors ignore their selection in a document without the focus.
  hook(Document.prototype, "hasFocus", () => true);
  // Chrome grants no capture to a pointer whose button is not really down.
  hook(Element.prototype, "setPointerCapture", (capture, _, __, el) => {
    captor = el;
    el.dispatchEvent(new Event(`${channel}-capture`, { composed: true }));
    return capture();
  });
  hook(Element.prototype, "hasPointerCapture", (has, _, __, el) => el === captor || has());
  hook(Element.prototype, "releasePointerCapture", (release) => ((captor = null), release()));

  /** A background tab runs timers once a second and frames never, so those that the action waits for are run here. */
  function catchUp() {
    const due = [...timers].filter(([, timer]) => timer.due <= performance.now()).sort((a, b) => a[1].due - b[1].due);
    /** @type {(() => unknown)[]} */
    const jobs = [
      ...due.map(
        ([id, { run }]) =>
          () =>
            timers.has(id) && (stopTimer(id), run()),
      ),
      ...[...frames].map(
        ([id, run]) =>
          () =>
            frames.has(id) && (stopFrame(id), run()),
      ),
    ];
    for (const interval of intervals.values()) {
      if (interval.due > performance.now() || interval.every >= SHORT_TIMER_MS) continue;
      interval.due = performance.now() + interval.every;
      jobs.push(interval.run);
    }
    for (const job of jobs) {
      try {
        job();
      } catch (error) {
        reportError(error);
      }
    }
  }

  function stop() {
    active = false;
    stopTimer(lease);
    removeEventListener(channel, obey);
    for (const step of undo) step();
  }

  /** @param {Event} event */
  function obey(event) {
    const { command, url } = JSON.parse(/** @type {CustomEvent} */ (event).detail);
    if (command === "stop") stop();
    if (command === "follow") location.href = url;
    if (command === "arm") [generation, causedUntil] = [0, Infinity];
    if (command !== "pulse") return;
    if (causedUntil === Infinity) blame(generation);
    const before = timers.size;
    if (document.hidden) catchUp();
    // A timer that has just run counts once more, since its promises have yet to resolve.
    const activity = {
      requests: requests.size,
      timers: Math.max(before, timers.size),
      wantedFrames,
      events: events.splice(0),
    };
    dispatchEvent(new CustomEvent(`${channel}-answer`, { detail: JSON.stringify(activity) }));
  }

  const lease = startTimer(stop, LEASE_MS);
  addEventListener(channel, obey);
}
