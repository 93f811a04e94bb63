// Timers on time in a hidden tab, where Chrome runs them once a second at best.
//
// The files of this folder run in the page's own world and share nothing with each other. Their wrappers pass every
// call through to Chrome, and only keep note of it. When page/pumping/pump.js sends a part its event, the part does one
// piece of the work that Chrome is holding back, and cancels the event to say so. `detail` is the tick's time.
(() => {
  if (!document.hidden) return;
  const { clearTimeout: cancel } = window;
  const now = performance.now.bind(performance);
  /** @typedef {{due: number, delay: number, repeats: boolean, pumped: boolean, run: () => void}} Timer */
  /** @type {Map<number, Timer>} */
  const timers = new Map();
  let tick = 0;
  /**
   * The ids still to run in this tick, the last first.
   * @type {number[]}
   */
  let queue = [];

  /**
   * @param {number} id
   * @param {Timer} timer
   */
  function fire(id, timer) {
    if (timer.repeats) timer.due = now() + timer.delay;
    else timers.delete(id);
    timer.run();
  }

  /**
   * @template {Function} F
   * @param {F} start
   * @param {boolean} repeats
   */
  const noting = (start, repeats) =>
    new Proxy(start, {
      apply(target, self, args) {
        const [callback, given, ...rest] = args;
        if (typeof callback !== "function") return Reflect.apply(target, self, args);
        const delay = Math.max(Number(given) || 0, 0);
        const timer = { due: now() + delay, delay, repeats, pumped: false, run: () => callback.apply(window, rest) };
        const onChromesTurn = () => {
          // An interval that the pump has run since Chrome's last turn has had this one.
          const isOwed = !timer.pumped;
          timer.pumped = false;
          if (isOwed) fire(id, timer);
        };
        const id = Reflect.apply(target, self, [onChromesTurn, given]);
        timers.set(id, timer);
        return id;
      },
    });

  /**
   * @template {Function} F
   * @param {F} stop
   */
  const forgetting = (stop) =>
    new Proxy(stop, {
      apply(target, self, args) {
        timers.delete(Number(args[0]));
        return Reflect.apply(target, self, args);
      },
    });

  window.setTimeout = noting(setTimeout, false);
  window.setInterval = noting(setInterval, true);
  window.clearTimeout = forgetting(clearTimeout);
  window.clearInterval = forgetting(clearInterval);

  addEventListener("bmcp-timers", (event) => {
    const { detail } = /** @type {CustomEvent} */ (event);
    if (detail !== tick) {
      tick = detail;
      const time = now();
      const due = [...timers].filter(([, timer]) => timer.due <= time).sort((a, b) => a[1].due - b[1].due);
      queue = due.map(([id]) => id).reverse();
    }
    const id = queue.pop();
    if (id === undefined) return;
    event.preventDefault();
    const timer = timers.get(id);
    if (!timer || timer.due > now()) return; // it was cleared, or Chrome has just run it
    timer.pumped = true;
    if (!timer.repeats) cancel(id);
    fire(id, timer);
  });

  // For telling whether an app is still starting.
  addEventListener("bmcp-awaits-timer", (event) => {
    const soonest = /** @type {CustomEvent} */ (event).detail;
    if (timers.values().some(({ repeats, delay }) => !repeats && delay <= soonest)) event.preventDefault();
  });
})();
