// Whether a page that has just loaded is still at work.
/* global ArrivingScripts, model, pump */
/* exported startup */
const startup = (() => {
  const SHORT_TIMER_MS = 1000;
  /** An older request is taken for one that stays open. */
  const REQUEST_MS = 4000;
  const EARLY_SCRIPT_MS = 1500;
  /** Chrome lists no more of what a page has fetched. */
  const TIMINGS_KEPT = 250;
  const CONTENT = { subtree: true, childList: true, characterData: true };

  /** @param {PerformanceEntry} entry */
  const isCodeOrData = (entry) =>
    /^(script|fetch|xmlhttprequest)$/.test(/** @type {PerformanceResourceTiming} */ (entry).initiatorType);

  /** Nothing shows that an `import()` is under way, but only such a page is likely to have one. */
  const mayImport = () =>
    [...document.scripts].some((script) => script.type === "module" || /\bimport\(/.test(script.text));

  class Startup {
    changes = 0;
    loads = 0;
    mayImport = mayImport();
    #ended = new AbortController();
    scripts = new ArrivingScripts(this.#ended.signal);
    #mutations = new MutationObserver((records) => {
      this.changes += records.length;
      for (const node of records.flatMap((record) => [...record.addedNodes])) this.scripts.note(node);
    });
    #timings = new PerformanceObserver((list) => {
      this.loads += list.getEntries().filter(isCodeOrData).length;
    });

    constructor() {
      this.#timings.observe({ type: "resource" });
      this.#noteEarlyScripts();
    }

    /** Those added just after the page loaded. One that was refused looks the same, so they get less time. */
    #noteEarlyScripts() {
      const fetched = performance.getEntriesByType("resource").map(({ name }) => name);
      if (fetched.length >= TIMINGS_KEPT) return;
      for (const script of document.scripts) {
        const isOnItsWay = script.async && script.src.startsWith("http") && !fetched.includes(script.src);
        if (isOnItsWay) this.scripts.note(script, EARLY_SCRIPT_MS);
      }
    }

    /** Each reading may have found more shadow roots. */
    observe() {
      for (const root of [document, ...model.shadowRoots()]) this.#mutations.observe(root, CONTENT);
    }

    stop() {
      this.#mutations.disconnect();
      this.#timings.disconnect();
      this.#ended.abort();
    }
  }

  /** @type {Startup | undefined} */
  let current;

  /** @param {PageLease} lease */
  function begin(lease) {
    const begun = new Startup();
    lease.hold(() => {
      begun.stop();
      current = undefined;
    });
    return begun;
  }

  /**
   * What has happened since this was last asked.
   * @type {PumpingApi["startup.pulse"]}
   */
  function pulse(_, lease) {
    current ??= begin(lease);
    current.observe();
    const { changes, loads, scripts } = current;
    Object.assign(current, { changes: 0, loads: 0 });
    return {
      hasScripts: document.scripts.length > 0,
      mayImport: current.mayImport,
      changed: changes > 0,
      loading: loads > 0 || scripts.count > 0 || pump.askStandIn("bmcp-awaits-request", REQUEST_MS),
      awaitsTimer: pump.askStandIn("bmcp-awaits-timer", SHORT_TIMER_MS),
      awaitsAnswer: pump.askStandIn("bmcp-awaits-answer"),
    };
  }

  return { pulse };
})();
