// The timers, requests and errors that an action sets off, told apart from what the page does by itself.
(() => {
  const SHORT_TIMER_MS = 1000;
  /** Work that starts this soon after the action, or after work of the action's, is probably the action's too. */
  const CONSEQUENCE_MS = 50;
  /** A later timer is most often an idle timeout, which any click may start. */
  const LONG_TIMER_MS = 10_000;
  /** A longer chain of timers and repeated requests is polling, and is not waited for. */
  const GENERATIONS = 4;
  /** Requests to new addresses are steps forward, as in a checkout. So many of them do not count as generations. */
  const STEPS_FORWARD = 30;
  /** An address that the page has asked for this often is one that it polls. */
  const HABIT = 3;
  const PROMISE_TURNS = 100;
  const ADDRESSES_KEPT = 200;
  const TEXT_CHARS = 2000;
  const INPUT = ["pointerdown", "click", "keydown", "input", "change", "focusout", "drop"];

  /**
   * Whether the page has sent each request by itself, or only ever for an action. It is kept from call to call.
   * @type {Map<string, boolean>}
   */
  const habits = new Map();

  /** Whose doing it is, when the page starts something. */
  class Blame {
    #generation = 0;
    #until = 0;
    /** The task that is running is one of the action's for this many more turns of its promises. */
    #turnsLeft = 0;
    /** How many tasks that go on with the action's work have yet to end. */
    tasksPending = 0;

    get depth() {
      return this.#generation;
    }

    get isAwaited() {
      return (
        this.#generation < GENERATIONS && (this.isCertain || this.tasksPending > 0 || performance.now() < this.#until)
      );
    }

    get isCertain() {
      return this.#turnsLeft > 0;
    }

    get isProbable() {
      return this.isAwaited || this.isCertain;
    }

    /** Input is about to be given. */
    arm() {
      this.#generation = 0;
      this.#until = Infinity;
    }

    /** The input has all been given. */
    disarm() {
      if (this.#until === Infinity) this.#until = performance.now() + CONSEQUENCE_MS;
    }

    /** Input that comes later is the user's. */
    noteInput() {
      if (performance.now() < this.#until) this.claimTask();
    }

    /** Nothing tells when a task ends, but its promises all run before the next one. */
    async claimTask() {
      const isCounting = this.#turnsLeft > 0;
      this.#turnsLeft = PROMISE_TURNS;
      if (isCounting) return;
      for (; this.#turnsLeft > 0; this.#turnsLeft--) await null;
    }

    /**
     * Work of the action's has come to an end, and the page goes on from it.
     * @param {number} depth
     * @param {boolean} isCertain
     */
    resume(depth, isCertain) {
      this.#generation = depth;
      this.#until = performance.now() + CONSEQUENCE_MS;
      if (isCertain) this.claimTask();
    }
  }

  /** Work counts once more after its end, since Chrome tells of a promise that it rejected only in a later task. */
  class UnderWay extends Set {
    #hasEnded = false;

    /** @param {unknown} work */
    end(work) {
      if (this.delete(work)) this.#hasEnded = true;
    }

    takeCount() {
      const count = this.size + Number(this.#hasEnded);
      this.#hasEnded = false;
      return count;
    }
  }

  /** @param {string} url */
  const withoutQuery = (url) => url.slice(0, TEXT_CHARS).split(/[?#]/, 1)[0];

  /**
   * Whether a request that merely came soon after the action is one that the page keeps making anyway.
   * @param {TappedRequest} request
   * @param {Blame} blame
   */
  function isHabit({ method, url }, { isProbable, isCertain }) {
    const key = `${method} ${withoutQuery(url)}`;
    const isTelling = !isProbable || (isCertain && !habits.has(key));
    if (isTelling && habits.size < ADDRESSES_KEPT) habits.set(key, !isProbable);
    if (isCertain || !isProbable) return false;
    const isAlike = (/** @type {PerformanceEntry} */ { name }) => withoutQuery(name) === withoutQuery(url);
    return habits.get(key) ?? performance.getEntriesByType("resource").filter(isAlike).length >= HABIT;
  }

  /**
   * @param {HookKit} kit
   * @param {Blame} blame
   */
  function watchRequests({ report, signal }, blame) {
    const underWay = new UnderWay();
    const asked = new Set();
    /** @type {TapListener} */
    function listener(request) {
      const { via, method, isBlind = false } = request;
      if (via === "socket") {
        if (blame.isCertain) report({ kind: "reacted", by: "socket" });
        return undefined;
      }
      const habitual = via !== "body" && isHabit(request, blame);
      if (!blame.isProbable) return undefined;
      const { depth, isCertain, isAwaited } = blame;
      const about = { kind: /** @type {const} */ ("request"), method, text: withoutQuery(request.url) };
      const key = `${method} ${about.text}`;
      const isForward = isCertain && via !== "body" && !asked.has(key) && asked.size < STEPS_FORWARD;
      if (isForward) asked.add(key);
      const aside = isBlind || habitual;
      const mayChange = !/^(GET|HEAD)$/.test(method);
      if (mayChange) report({ ...about, aside, outcome: "sent" });
      else if (isCertain && via !== "body") report({ kind: "reacted", by: "fetch" });
      // Nothing waits for an answer that it cannot read.
      if (!isBlind && (isAwaited || isForward)) underWay.add(request);
      return ({ status, failure, redirect }) => {
        underWay.end(request);
        if (!isBlind && !habitual) blame.resume(isForward || via === "body" ? depth : depth + 1, isCertain);
        if (via === "body") return;
        const hasFailed = status >= 400 || failure === "failed";
        const ending = { outcome: failure ?? status, redirect: redirect && withoutQuery(redirect) };
        if (mayChange || hasFailed) report({ ...about, aside, ...ending });
      };
    }
    dispatchEvent(new CustomEvent("bmcp-tap", { detail: { listener, until: signal } }));
    return underWay;
  }

  /**
   * @param {HookKit} kit
   * @param {Blame} blame
   */
  function watchTimers({ hook, report }, blame) {
    const timers = new UnderWay();
    hook(window, "setTimeout", (start, args) => {
      const [callback, delay = 0, ...rest] = args;
      const { depth, isCertain } = blame;
      const isLong = delay > LONG_TIMER_MS;
      if (isLong || typeof callback !== "function") {
        if (isCertain) report({ kind: "reacted", by: isLong ? "longTimer" : "timer" });
        return start(...args);
      }
      const isAwaited = blame.isAwaited && delay <= SHORT_TIMER_MS;
      if (!isAwaited && !isCertain) return start(...args);
      if (!isAwaited) report({ kind: "reacted", by: "timer" });
      const run = () => {
        timers.end(id);
        blame.resume(depth + 1, isCertain);
        callback.apply(window, rest);
      };
      const id = start(run, delay);
      if (isAwaited) timers.add(id);
      return id;
    });
    for (const name of ["clearTimeout", "clearInterval"]) {
      hook(window, name, (cancel, [id]) => {
        timers.delete(id);
        cancel(id);
      });
    }
    return timers;
  }

  /**
   * A framework that draws in slices, as React does, posts itself a message for each, and for the effects that then
   * fetch. Its handler cannot be wrapped, so a message posted right after tells when that has run.
   * @param {HookKit} kit
   * @param {Blame} blame
   */
  function watchSlices({ hook, report, signal }, blame) {
    const { port1, port2 } = new MessageChannel();
    const followUp = port2.postMessage.bind(port2);
    port1.onmessage = () => {
      blame.tasksPending--;
    };
    // Chrome never collects an open port that has a handler, nor all that the handler can reach.
    signal.addEventListener("abort", () => port1.close());
    hook(MessagePort.prototype, "postMessage", (post, args) => {
      post(...args);
      // An empty message only wakes the page itself. Any other may be for a shared worker.
      if (args[0] && blame.isCertain) report({ kind: "reacted", by: "message" });
      if (!blame.isAwaited) return;
      blame.tasksPending++;
      followUp(0);
    });
  }

  /**
   * What shows that a handler ran, though its outcome cannot be followed.
   * @param {HookKit} kit
   * @param {Blame} blame
   */
  function watchSignsOfLife({ hook, hookSetter, report }, blame) {
    /** @type {(by: Reaction) => HookReplacement} */
    const noting = (by) => (original, args) => {
      if (blame.isCertain) report({ kind: "reacted", by });
      return original(...args);
    };
    // eslint-disable-next-line no-restricted-globals -- it notes the page's messages, and sends none
    hook(WebSocket.prototype, "send", noting("socket"));
    hook(Worker.prototype, "postMessage", noting("message"));
    hook(BroadcastChannel.prototype, "postMessage", noting("message"));
    if (isSecureContext) hook(ServiceWorker.prototype, "postMessage", noting("message"));
    // Into another frame, this fires no event here.
    hook(HTMLFormElement.prototype, "submit", noting("form"));
    hookSetter(HTMLImageElement.prototype, "src", noting("image"));
    hook(window, "setInterval", noting("timer"));
    hook(console, "error", noting("log"));
  }

  /** @type {HookPart} */
  function work(kit) {
    const { on, tell, signal } = kit;
    const blame = new Blame();
    const requests = watchRequests(kit, blame);
    const timers = watchTimers(kit, blame);
    watchSlices(kit, blame);
    for (const type of INPUT) addEventListener(type, () => blame.noteInput(), { capture: true, signal });
    on("arm", () => blame.arm());
    on("pulse", () => {
      blame.disarm();
      tell("activity", { requests: requests.takeCount(), timers: timers.takeCount() + blame.tasksPending });
    });
    watchSignsOfLife(kit, blame);
  }

  /** @type {HookPart} */
  function errors({ report, signal }) {
    /** @param {any} thrown */
    function onThrown(thrown) {
      const isPlainObject = typeof thrown === "object" && !(thrown instanceof Error);
      const text = isPlainObject && thrown?.message ? thrown.message : thrown;
      report({ kind: "error", text: String(text).slice(0, TEXT_CHARS) });
    }
    addEventListener("error", (event) => event.isTrusted && onThrown(event.error ?? event.message), { signal });
    addEventListener("unhandledrejection", (event) => onThrown(event.reason), { signal });
  }

  for (const detail of [work, errors]) dispatchEvent(new CustomEvent("bmcp-hooks-part", { detail }));
})();
