// Whether a page that has just loaded is still at work.
/* global pump */
/* exported startup */
const startup = (() => {
  const SHORT_TIMER_MS = 1000;
  /** An older request is taken for one that stays open. */
  const REQUEST_MS = 4000;
  const EARLY_SCRIPT_MS = 1500;
  /** Chrome lists no more of what a page has fetched. */
  const TIMINGS_KEPT = 250;
  /** @type {{changes: number, loads: number} | undefined} */
  let counts;
  /**
   * Scripts that the page has added, and that have yet to arrive, with when each is given up.
   * @type {Map<EventTarget | null, number>}
   */
  const arriving = new Map();

  /** Those added just after the page loaded. One that was refused looks the same, so they get less time. */
  function noteEarlyScripts() {
    const fetched = performance.getEntriesByType("resource").map(({ name }) => name);
    if (fetched.length >= TIMINGS_KEPT) return;
    for (const script of document.scripts) {
      const isOnItsWay = script.async && script.src.startsWith("http") && !fetched.includes(script.src);
      if (isOnItsWay) arriving.set(script, performance.now() + EARLY_SCRIPT_MS);
    }
  }

  /** @param {PageLease} lease */
  function watch(lease) {
    const own = { changes: 0, loads: 0 };
    const mutations = new MutationObserver((records) => {
      own.changes += records.length;
      const added = records.flatMap((record) => [...record.addedNodes]);
      const scripts = added.filter((node) => node instanceof HTMLScriptElement && node.src);
      for (const script of scripts) arriving.set(script, performance.now() + REQUEST_MS);
    });
    const loads = new PerformanceObserver((list) => {
      own.loads += list
        .getEntries()
        .filter((entry) => isCodeOrData(/** @type {PerformanceResourceTiming} */ (entry))).length;
    });
    const onArrived = (/** @type {Event} */ event) => arriving.delete(event.target);
    noteEarlyScripts();
    mutations.observe(document, { subtree: true, childList: true, characterData: true });
    loads.observe({ type: "resource" });
    for (const type of ["load", "error"]) document.addEventListener(type, onArrived, true);
    lease.hold(() => {
      mutations.disconnect();
      loads.disconnect();
      for (const type of ["load", "error"]) document.removeEventListener(type, onArrived, true);
      arriving.clear();
      counts = undefined;
    });
    return own;
  }

  /** @param {PerformanceResourceTiming} entry */
  const isCodeOrData = ({ initiatorType }) => /^(script|fetch|xmlhttprequest)$/.test(initiatorType);

  /**
   * What has happened since this was last asked.
   * @type {PumpingApi["startup.pulse"]}
   */
  function pulse(_, lease) {
    counts ??= watch(lease);
    const { changes, loads } = counts;
    Object.assign(counts, { changes: 0, loads: 0 });
    const awaitsScript = arriving.values().some((giveUp) => giveUp > performance.now());
    return {
      hasScripts: document.scripts.length > 0,
      changed: changes > 0,
      loading: loads > 0 || awaitsScript || pump.askStandIn("bmcp-awaits-request", REQUEST_MS),
      awaitsTimer: pump.askStandIn("bmcp-awaits-timer", SHORT_TIMER_MS),
    };
  }

  return { pulse };
})();
