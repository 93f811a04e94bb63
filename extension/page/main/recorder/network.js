// Keeping a page's requests, for `read_network`: those that the tap sees, and the rest from resource timing. It stays
// in the page until a call that may inspect asks. No header is kept but an answer's type.
(() => {
  if (!dispatchEvent(new CustomEvent("bmcp-network", { cancelable: true }))) return;
  /** Of each sort, so that images and polling do not push out a failure. */
  const KEPT = { failed: 100, tapped: 200, timed: 300 };
  /** Chrome lists no more of what a page has fetched. */
  const TIMINGS_KEPT = 250;
  const URL_CHARS = 2000;
  const SCRIPTED = /^(fetch|xmlhttprequest|beacon)$/;
  const since = document.readyState === "loading" && !document.scripts.length ? undefined : Date.now();

  /** @type {Record<keyof typeof KEPT, Set<NetworkEntry>>} */
  const shelves = { failed: new Set(), tapped: new Set(), timed: new Set() };
  /**
   * How many requests to each address the tap has seen, and resource timing has yet to tell of.
   * @type {Map<string, number>}
   */
  const untimed = new Map();
  let lastId = 0;
  let dropped = 0;

  /** @param {NetworkEntry} entry */
  function shelve(entry) {
    for (const shelf of Object.values(shelves)) shelf.delete(entry);
    const usual = entry.isTapped ? "tapped" : "timed";
    const sort = entry.failure === "failed" || Number(entry.status) >= 400 ? "failed" : usual;
    const shelf = shelves[sort];
    shelf.add(entry);
    if (shelf.size <= KEPT[sort]) return;
    const [oldest] = shelf;
    shelf.delete(oldest);
    dropped++;
  }

  /**
   * @param {Partial<NetworkEntry> & {url: string, initiator: string}} known
   * @returns {NetworkEntry}
   */
  function add(known) {
    lastId++;
    const url = structuredClone(known.url.slice(0, URL_CHARS));
    const entry = { id: lastId, method: "GET", mime: "", at: Date.now(), isTapped: false, ...known, url };
    shelve(entry);
    return entry;
  }

  /** @param {unknown} body */
  function recorded(body) {
    const detail = { body, recorded: undefined };
    dispatchEvent(new CustomEvent("bmcp-body", { detail }));
    return detail.recorded;
  }

  /** @type {TapListener} */
  function listener({ via, method, url, body, socket, since: began }) {
    if (via === "body") return undefined;
    const entry = add({ method, url, initiator: via, isTapped: true, sent: recorded(body) });
    if (untimed.size > KEPT.tapped) untimed.delete([...untimed.keys()][0]);
    untimed.set(entry.url, (untimed.get(entry.url) ?? 0) + 1);
    /** @param {RequestEnding} ending */
    function end({ status, failure, answer, redirect }) {
      const type =
        answer instanceof Response ? answer.headers.get("content-type") : answer?.getResponseHeader("content-type");
      const isDropped = !shelves.tapped.has(entry);
      Object.assign(entry, {
        status,
        failure,
        redirect: redirect?.slice(0, URL_CHARS),
        mime: type?.split(";", 1)[0] ?? "",
        ms: entry.ms ?? performance.now() - began,
      });
      if (isDropped) return;
      entry.received = recorded(answer);
      if (failure || status >= 400) shelve(entry);
    }
    socket?.addEventListener("open", () => end({ status: 101 }));
    return end;
  }

  /** @param {PerformanceEntryList} timings */
  function addTimings(timings) {
    for (const timing of /** @type {(PerformanceResourceTiming & {contentType?: string})[]} */ (timings)) {
      const { name, initiatorType: initiator, responseStatus: status, contentType: mime = "", duration: ms } = timing;
      const url = name.slice(0, URL_CHARS);
      const awaited = SCRIPTED.test(initiator) && untimed.get(url);
      if (awaited) untimed.set(url, awaited - 1);
      if (awaited) continue;
      const method = SCRIPTED.test(initiator) || /^(navigation|iframe|ping)$/.test(initiator) ? "?" : "GET";
      add({ method, url, initiator, status, mime, ms, at: performance.timeOrigin + timing.startTime });
    }
  }

  const earlier = performance.getEntriesByType("resource");
  const isIncomplete = earlier.length >= TIMINGS_KEPT;
  addTimings([...performance.getEntriesByType("navigation"), ...earlier]);
  const timings = new PerformanceObserver((list) => addTimings(list.getEntries()));
  timings.observe({ type: "resource" });
  dispatchEvent(new CustomEvent("bmcp-tap", { detail: { listener } }));

  /**
   * Resource timing does not tell a load from another site that failed from one that worked.
   * @param {Event} event
   */
  function onError({ isTrusted, target }) {
    const el = /** @type {any} */ (target);
    const url =
      isTrusted &&
      el instanceof Element &&
      ["currentSrc", "src", "href"].map((key) => el[/** @type {"id"} */ (key)]).find(Boolean);
    if (typeof url !== "string" || !/^https?:/.test(url)) return;
    addTimings(timings.takeRecords());
    const known = [...shelves.failed, ...shelves.timed].findLast((entry) => entry.url === url.slice(0, URL_CHARS));
    const entry = known ?? add({ url, initiator: el.localName, status: 0 });
    if (!entry.status) shelve(Object.assign(entry, { failure: "failed" }));
  }
  addEventListener("error", onError, true);

  addEventListener("bmcp-network", (event) => {
    event.preventDefault();
    addTimings(timings.takeRecords());
    const entries = Object.values(shelves).flatMap((shelf) => [...shelf]);
    /** @type {CustomEvent} */ (event).detail?.({ entries, dropped, since, isIncomplete });
  });
})();
