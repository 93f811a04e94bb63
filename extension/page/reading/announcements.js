// Alerts and toasts, which may come and go between two readings. This only looks, and stops soon after the last one.
/* global chars, dom, motion, walk */
/* exported announcements */
const announcements = (() => {
  const WATCH_MS = 5 * 60_000;
  const SCAN_MS = 60;
  /** One may be added unseen, and be shown a moment later. */
  const APPEARS_WITHIN_MS = 1500;
  const CANDIDATES = 30;
  const RECORDS = 500;
  const KEPT = 10;
  /** A box with more text is content. An alert is cut to this instead. */
  const TEXT_CHARS = 300;
  const BOX_CHARS = 2000;
  /** What changes more often between two readings is a clock or a counter. */
  const MOST_CHANGES = 3;
  const CONTROLS = "a, button, [role=button]";
  const MOST_CONTROLS = 5;
  const ALERTS = "[role=alert], [role=status]";
  const LIVE = `${ALERTS}, [aria-live=polite], [aria-live=assertive]`;
  /** Fixed boxes that are part of an app's furniture. */
  const NO_TOAST = `header, nav, footer, dialog, input, select, textarea, [role=banner], [role=navigation],
    [role=toolbar], [role=menu], [role=listbox], [role=dialog], [role=tooltip], [role=log], [role=timer]`;
  const CHANGES = {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["class", "style", "hidden", "open"],
  };

  /**
   * Elements that have changed: until when each is looked at, and whether its content is new or only its styling.
   * @type {Map<Element, {until: number, isFresh: boolean}>}
   */
  const candidates = new Map();
  /** @type {(Announcement & {el: WeakRef<Element>})[]} */
  let announced = [];
  let lastId = 0;
  /** The last one before the last reading. */
  let lastRead = 0;
  /**
   * How often each element has changed since the last reading.
   * @type {WeakMap<Element, number>}
   */
  let changeCounts = new WeakMap();
  /**
   * The texts that the last reading showed.
   * @type {string[]}
   */
  let shown = [];
  let nextScan = 0;
  let lastScan = 0;
  let expiry = 0;
  const observer = new MutationObserver(onMutations);

  /**
   * @param {Node} node
   * @param {boolean} isFresh
   */
  function consider(node, isFresh) {
    const changed = node instanceof Element ? node : node.parentElement;
    if (!changed) return;
    const el = dom.closest(changed, ALERTS) ?? (changed === node ? dom.find(changed, ALERTS) : null) ?? changed;
    if (candidates.size >= CANDIDATES && !dom.closest(el, LIVE)) return;
    const until = performance.now() + APPEARS_WITHIN_MS;
    if (candidates.size < 2 * CANDIDATES) {
      candidates.set(el, { until, isFresh: isFresh || Boolean(candidates.get(el)?.isFresh) });
    }
  }

  /** @param {MutationRecord[]} records */
  function onMutations(records) {
    for (const { type, target, addedNodes } of records.slice(-RECORDS)) {
      if (type !== "childList") consider(target, type === "characterData");
      for (const node of addedNodes) consider(node, true);
    }
    if (candidates.size) nextScan ||= setTimeout(scan, SCAN_MS);
  }

  /**
   * Whether an element lies in a small box that floats over the page, as a toast with no role does.
   * @param {Element} el
   */
  function floats(el) {
    const box = dom.lineage(el).find((around) => getComputedStyle(around).position === "fixed");
    return (
      box !== undefined && box.textContent.length <= BOX_CHARS && !dom.closest(el, NO_TOAST) && !dom.find(box, NO_TOAST)
    );
  }

  /** @param {Element} el */
  function seenRuns(el) {
    const { runs } = walk.survey(el);
    return runs.some((run) => run.text.trim()) ? runs : [];
  }

  /**
   * What an element will show once it has slid in. In a hidden tab that never starts.
   * @param {Element} el
   */
  function comingRuns(el) {
    const isOwn = (/** @type {any} */ { target }) => dom.holds(target, el) || dom.holds(el, target);
    const entering = document
      .getAnimations()
      .filter((animation) => animation.playState === "running" && motion.isBrief(animation) && isOwn(animation.effect));
    if (!document.hidden || !entering.length) return [];
    const times = entering.map((animation) => animation.currentTime);
    for (const animation of entering) animation.currentTime = motion.endOf(animation) - 1;
    const runs = seenRuns(el);
    for (const [index, animation] of entering.entries()) animation.currentTime = times[index];
    return runs;
  }

  /**
   * @param {Element} el
   * @param {Run[]} runs
   */
  function announce(el, runs) {
    const isAlert = dom.is(el, "[role=alert]");
    const joined = runs.map(({ text, line }, index) => (line === runs[index - 1]?.line ? text : ` ${text}`)).join("");
    const whole = chars.squeeze(joined.replace(/\p{Cc}/gu, " "));
    const isOwn = (/** @type {(typeof announced)[number]} */ earlier) => earlier.el.deref() === el;
    if (whole.length > TEXT_CHARS && !isAlert) return;
    const text = chars.cut(whole, TEXT_CHARS);
    const changes = changeCounts.get(el) ?? 0;
    const isPartOf = (/** @type {(typeof announced)[number]} */ earlier) =>
      earlier.id > lastRead && dom.holds(earlier.el.deref() ?? el, el) && earlier.text.includes(text);
    if (announced.slice(-1).some(isPartOf)) return;
    changeCounts.set(el, changes + 1);
    // A status is outdated by the next, and an alert is not.
    if (!isAlert) announced = announced.filter((earlier) => !isOwn(earlier));
    if (!isAlert && changes >= MOST_CHANGES && !dom.is(el, ALERTS)) return;
    lastId++;
    announced = [...announced.slice(1 - KEPT), { id: lastId, isAlert, text, el: new WeakRef(el) }];
  }

  /**
   * @param {Element} el
   * @param {boolean} isFresh
   * @returns {boolean} whether it is settled what the element is
   */
  function judge(el, isFresh) {
    const isLive = Boolean(dom.closest(el, LIVE));
    if (!el.isConnected || !(isLive || floats(el))) return true;
    // An editor's status bar is a live region full of controls.
    if (el.querySelectorAll(CONTROLS).length > MOST_CONTROLS) return true;
    if (!el.textContent.trim() || el.textContent.length > BOX_CHARS) return true;
    const seen = seenRuns(el);
    const runs = seen.length ? seen : comingRuns(el);
    if (!runs.length) return false;
    if ((isLive && isFresh) || runs.some(({ text }) => text.trim() && !shown.includes(text))) announce(el, runs);
    return true;
  }

  function scan() {
    onMutations(observer.takeRecords());
    clearTimeout(nextScan);
    for (const [el, { until, isFresh }] of candidates) {
      if (judge(el, isFresh) || performance.now() > until) candidates.delete(el);
    }
    lastScan = performance.now();
    nextScan = candidates.size ? setTimeout(scan, SCAN_MS) : 0;
  }

  function stop() {
    observer.disconnect();
    shown = [];
  }

  /** @param {(Document | ShadowRoot)[]} roots */
  function watchOn(roots) {
    for (const root of roots) observer.observe(root, CHANGES);
    clearTimeout(expiry);
    expiry = setTimeout(stop, WATCH_MS);
  }

  /** @returns {Announcement[]} */
  const list = () => announced.map(({ id, isAlert, text }) => ({ id, isAlert, text }));

  return {
    watchOn,

    /** A hidden tab's own timer is slow, so a call that is on it scans too. */
    latest() {
      if (performance.now() - lastScan > SCAN_MS) scan();
      return list();
    },

    /**
     * Give what has been announced up to a reading, and watch on from there.
     * @param {Survey} survey
     */
    upTo(survey) {
      scan();
      shown = survey.runs.map((run) => run.text);
      changeCounts = new WeakMap();
      lastRead = lastId;
      watchOn([document, ...survey.shadowRoots]);
      return list();
    },
  };
})();
