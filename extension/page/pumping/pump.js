// The rendering loop of a hidden document, run for as long as a call is on its tab. A tick does what Chrome does for a
// frame, in the same order. The parts that need the page's own world are in page/main/stand-in/.
/* global animations, dom, focusEvents, frameEvents, lazy, letPromisesRun, pacing, scrollEvents */
/* exported pump */
const pump = (() => {
  const BUSY_TICK_MS = 30;
  const IDLE_TICK_MS = 60;
  /** The loop rests this many times as long as a tick took. */
  const LOOP_REST = 2;
  /** Timers that are left over wait for the next tick. */
  const TIMERS_MS = 50;
  /** A call that begins catches up with what was held back, for at most this many ticks or this long. */
  const CATCH_UP = { ticks: 8, ms: 150 };

  /** The page was there before the stand-in, so what it asked for earlier is out of reach. */
  let cameLate = false;
  /** @type {Promise<boolean> | undefined} */
  let ticking;

  /**
   * @param {string} type
   * @param {number} [detail]
   * @returns {boolean} whether the stand-in said yes
   */
  const askStandIn = (type, detail) => !dispatchEvent(new CustomEvent(type, { cancelable: true, detail }));

  /** Unlike a timer, a message is not held back in a hidden tab. */
  const { port1, port2 } = new MessageChannel();
  function nextTask() {
    return new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(0);
    });
  }

  /**
   * @param {string} type
   * @param {number} time
   */
  async function runCallbacks(type, time) {
    let ran = false;
    while (askStandIn(type, time)) {
      ran = true;
      await letPromisesRun();
    }
    return ran;
  }

  /**
   * Each timer is a task of its own.
   * @param {number} time
   */
  async function runTimers(time) {
    let ran = false;
    while (performance.now() - time < TIMERS_MS && askStandIn("bmcp-timers", time)) {
      ran = true;
      await nextTask();
    }
    return ran;
  }

  /** @param {number} time */
  function sendScrolls(time) {
    const wasOwed = scrollEvents.sendOwed(() => askStandIn("bmcp-scrolls", time));
    if (wasOwed) pacing.hurry();
    return wasOwed;
  }

  /** Whether the page has been hidden all its life. */
  const isNeverShown = () => performance.getEntriesByType("visibility-state").every(({ name }) => name === "hidden");

  async function runTick() {
    const worked = [await runTimers(performance.now())];
    if (!document.hidden) return false;
    const time = performance.now();
    if (isNeverShown()) lazy.autofocus();
    worked.push(focusEvents.catchUp(), frameEvents.sendOwed(), sendScrolls(time));
    worked.push(await pacing.ifDue("animations", animations.advanceAll));
    worked.push(await runCallbacks("bmcp-frames", time));
    // The layout that the page owes is not the observers' cost.
    if (document.documentElement) dom.rect(document.documentElement);
    worked.push(await pacing.ifDue("resizes", () => runCallbacks("bmcp-resizes", time)));
    worked.push(await pacing.ifDue("intersections", () => runCallbacks("bmcp-intersections", time)));
    worked.push(await pacing.ifDue("lazy", lazy.loadNear));
    worked.push(await runCallbacks("bmcp-idle", time));
    return worked.includes(true);
  }

  /** @returns {Promise<boolean>} whether there was anything to do */
  async function tick() {
    if (!document.hidden) return false;
    ticking ??= runTick().finally(() => {
      ticking = undefined;
    });
    return ticking;
  }

  /**
   * Ends with the lease, whose sleep then never returns.
   * @param {PageLease} lease
   */
  async function keepTicking(lease) {
    let rest = BUSY_TICK_MS;
    for (;;) {
      await lease.sleep(rest);
      const began = performance.now();
      const worked = await tick();
      rest = Math.max(worked ? BUSY_TICK_MS : IDLE_TICK_MS, (performance.now() - began) * LOOP_REST);
    }
  }

  /** @type {PumpingApi["pump.start"]} */
  async function start({ afterLateInstall }, lease) {
    if (!document.hidden) return "visible";
    if (!afterLateInstall && !askStandIn("bmcp-stands-in")) return "noStandIn";
    cameLate ||= afterLateInstall;
    focusEvents.watch(lease, isNeverShown());
    frameEvents.watch();
    pacing.watch(lease);
    pacing.hurry();
    const giveUp = performance.now() + CATCH_UP.ms;
    for (let ticks = 0; ticks < CATCH_UP.ticks && performance.now() < giveUp; ticks++) {
      if (!(await tick())) break;
    }
    keepTicking(lease);
    // A page with no script has asked for nothing.
    return cameLate && document.scripts.length ? "late" : "whole";
  }

  return { start, tick, askStandIn, noteScrolled: scrollEvents.note };
})();
