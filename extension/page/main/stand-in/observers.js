// IntersectionObserver and ResizeObserver in a hidden tab, where they never report. See timers.js for how this folder works.
(() => {
  if (!document.hidden) return;

  /**
   * What differs between the two.
   * @typedef {object} Kind
   * @property {(target: Element, observer: any, cache: Map<Element, Box>) => any} measure gives an entry
   * @property {(a: any, b: any, observer: any, options: any) => boolean} isSame whether two entries say the same
   * @typedef {{options: any, connection?: object, last?: any, isOurs?: boolean}} Observation what was last reported, and by whom
   */

  /**
   * @param {"IntersectionObserver" | "ResizeObserver"} name
   * @param {string} eventType
   * @param {Kind} kind
   */
  function standIn(name, eventType, { measure, isSame }) {
    /**
     * As in Chrome, an element keeps its observers alive and not the other way round.
     * @type {WeakMap<Element, Map<object, Observation>>}
     */
    const observations = new WeakMap();
    /** @type {Set<WeakRef<Element>>} */
    const targets = new Set();
    const collected = new FinalizationRegistry((/** @type {WeakRef<Element>} */ ref) => targets.delete(ref));
    /** @type {WeakMap<object, {callback: Function, connection: object}>} */
    const observers = new WeakMap();
    let tick = 0;
    let hasNewTargets = false;
    /** @type {[object, any[]][]} */
    let deliveries = [];

    /**
     * Chrome does not know what was reported for it, and reports it again once the tab is shown.
     * @param {any} entry
     * @param {object} observer
     */
    function isNews(entry, observer) {
      const seen = observationOf(entry.target, observer);
      if (!seen) return true;
      const isEcho = seen.isOurs && isSame(seen.last, entry, observer, seen.options);
      Object.assign(seen, { last: entry, isOurs: false });
      return !isEcho;
    }

    /**
     * Unless the observer has been disconnected since.
     * @param {Element} target
     * @param {object} observer
     */
    function observationOf(target, observer) {
      const own = observations.get(target);
      if (own?.get(observer)?.connection !== observers.get(observer)?.connection) own?.delete(observer);
      return own?.get(observer);
    }

    /** @param {Element} target */
    function observationsOf(target) {
      if (!observations.has(target)) {
        const ref = new WeakRef(target);
        observations.set(target, new Map());
        targets.add(ref);
        collected.register(target, ref);
      }
      return /** @type {Map<object, Observation>} */ (observations.get(target));
    }

    /**
     * @param {string} method
     * @param {(observer: object, ...args: any[]) => void} note
     */
    function after(method, note) {
      const prototype = /** @type {any} */ (window[name].prototype);
      prototype[method] = new Proxy(prototype[method], {
        apply(target, self, args) {
          Reflect.apply(target, self, args);
          if (observers.has(self)) note(self, ...args);
        },
      });
    }

    after("observe", (observer, target, options) => {
      if (!observationOf(target, observer)) {
        observationsOf(target).set(observer, { options, connection: observers.get(observer)?.connection });
      }
      if (!hasNewTargets) dispatchEvent(new Event("bmcp-observing"));
      hasNewTargets = true;
    });
    after("unobserve", (observer, target) => observationsOf(target).delete(observer));
    after("disconnect", (observer) => Object.assign(observers.get(observer) ?? {}, { connection: {} }));

    /** @type {any} */ (window)[name] = new Proxy(window[name], {
      construct(target, [callback, ...rest], newTarget) {
        if (typeof callback !== "function") return Reflect.construct(target, [callback, ...rest], newTarget);
        const onChromesReport = (/** @type {any[]} */ entries) => {
          const news = entries.filter((entry) => isNews(entry, observer));
          if (news.length) callback.call(observer, news, observer);
        };
        const observer = Reflect.construct(target, [onChromesReport, ...rest], newTarget);
        observers.set(observer, { callback, connection: {} });
        return observer;
      },
    });
    window[name].prototype.constructor = window[name];

    /** All is measured before any callback can change the layout. */
    function measureAll() {
      hasNewTargets = false;
      const cache = new Map();
      /** @type {Map<object, any[]>} */
      const byObserver = new Map();
      for (const target of [...targets].flatMap((ref) => ref.deref() ?? [])) {
        for (const [observer, seen] of observationsOf(target)) {
          if (!observationOf(target, observer)) continue;
          const entry = measure(target, observer, cache);
          if (seen.last && isSame(seen.last, entry, observer, seen.options)) continue;
          if (!byObserver.has(observer)) byObserver.set(observer, []);
          byObserver.get(observer)?.push(entry);
        }
      }
      return [...byObserver].reverse();
    }

    addEventListener(eventType, (event) => {
      const { detail } = /** @type {CustomEvent} */ (event);
      if (detail !== tick) deliveries = measureAll();
      tick = detail;
      const [observer, measured] = deliveries.pop() ?? [];
      if (!observer || !measured) return;
      event.preventDefault();
      const entries = measured.filter((entry) => observationOf(entry.target, observer));
      for (const entry of entries) {
        Object.assign(observationOf(entry.target, observer) ?? {}, { last: entry, isOurs: true });
      }
      if (entries.length) observers.get(observer)?.callback.call(observer, entries, observer);
    });
  }

  // The two kinds bring their own geometry, from files that load after this one.
  addEventListener("bmcp-observer", (event) => {
    const { name, eventType, kind } = /** @type {CustomEvent} */ (event).detail;
    event.stopImmediatePropagation();
    standIn(name, eventType, kind);
  });
})();
