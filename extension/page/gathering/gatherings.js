// The gatherings under way in a document. Each outlasts its call, for a cursor to go on from, but the scroll does not.
/* global Refused, Stillness, Sweep, dom, model, pieces, scrollers, telling */
/* exported gatherings */
const gatherings = (() => {
  const KEPT = { count: 3, ms: 5 * 60_000 };
  /** A log that adds earlier lines at its top is followed for this long. */
  const EARLIER = { ms: 12_000, patience: 700 };
  const FAR_PX = 1e9;

  class Gathering {
    /** It gave up on reaching the top. */
    hasEarlier = false;
    /** @type {Stillness | undefined} */
    #stillness;
    #putBack = () => {};
    /** @type {Sweep | undefined} */
    #sweep;
    #aim;

    /** @param {GatheringAim} aim */
    constructor(aim) {
      this.#aim = aim;
      this.boxes = scrollers.choose(aim);
      this.startedAtTop =
        this.boxes.down.scrollTop === 0 && getComputedStyle(this.boxes.down).flexDirection !== "column-reverse";
    }

    /**
     * @param {PageLease} lease
     * @param {number} until
     */
    #enter(lease, until) {
      const { down, across, part } = this.boxes;
      const moved = new Set([scrollers.root(), ...dom.lineage(down), ...(across ? [across] : [])]);
      const places = [...moved].map((box) => ({ box, top: box.scrollTop, left: box.scrollLeft }));
      this.place = places.find(({ box }) => box === down);
      this.#putBack = () => {
        for (const { box, ...to } of places) {
          if (box.scrollTop !== to.top || box.scrollLeft !== to.left) scrollers.move(box, to);
        }
      };
      const stillness = new Stillness(part, lease, until);
      lease.hold(() => this.#stillness === stillness && this.#leave());
      // What loads when it is seen must be in the viewport too.
      if (down !== scrollers.root()) down.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
      return stillness;
    }

    #leave() {
      this.#putBack();
      this.#stillness = undefined;
    }

    /** @param {Stillness} stillness */
    async #goToTop(stillness) {
      const { down } = this.boxes;
      const giveUp = performance.now() + EARLIER.ms;
      for (let isMoving = !this.startedAtTop; isMoving;) {
        const { scrollHeight } = down;
        scrollers.move(down, { top: -FAR_PX });
        const { scrollTop } = down;
        await stillness.afterScroll();
        const hasGrown = () => down.scrollHeight > scrollHeight || down.scrollTop > scrollTop;
        isMoving = await stillness.until(hasGrown, EARLIER.patience);
        // What was in view has moved down by as much as was added above it.
        if (this.place && this.place.top > 0) this.place.top += down.scrollHeight - scrollHeight;
        this.hasEarlier = isMoving ? performance.now() > giveUp : stillness.isOutOfTime;
        if (this.hasEarlier) isMoving = false;
      }
      scrollers.move(down, { top: -FAR_PX });
    }

    get #extent() {
      return { frontier: this.#sweep?.frontier ?? 0, pane: this.#sweep?.pane.height ?? 0 };
    }

    /**
     * @param {Takes<"gatherings.advance">} order
     * @param {PageLease} lease
     * @returns {Promise<Progress>}
     */
    async advance({ ms, until, chars }, lease) {
      const { down } = this.boxes;
      if (!down.isConnected) {
        throw new Refused("page_changed", "The page has replaced what was being scrolled. Start again");
      }
      this.#stillness ??= this.#enter(lease, until);
      const stillness = this.#stillness;
      if (!this.#sweep && this.#aim.fromTop) await this.#goToTop(stillness);
      this.#sweep ??= new Sweep(this.boxes, scrollers.isVirtual(down, this.#aim));
      const sweep = this.#sweep;
      const pauseAt = performance.now() + ms;
      const isFull = () =>
        sweep.isBetweenLines && sweep.whole !== undefined && telling.sizeOf(sweep.whole, this.#extent) >= chars;
      const mustPause = () => performance.now() >= pauseAt || (stillness.isOutOfTime && sweep.isBetweenLines);
      let hasLooked = false;
      do {
        if (!sweep.isDone) hasLooked = await sweep.step(stillness);
      } while (!sweep.isDone && !mustPause() && !isFull());
      // One step at a time is how a search goes.
      const leaves = !ms && (hasLooked || sweep.isDone) && sweep.last ? pieces.leavesOf(sweep.last.whole) : [];
      return {
        isDone: sweep.isDone,
        isFull: isFull(),
        isBetweenLines: sweep.isBetweenLines,
        share: Math.abs(down.scrollTop) / (scrollers.slackOf(down) || 1),
        text: leaves.map((leaf) => leaf.text).join(" "),
        startedAtTop: this.startedAtTop,
        isVirtual: sweep.isVirtual,
        wasHeldBack: sweep.wasHeldBack,
        breaks: sweep.breaks,
        hasHoles: sweep.hasHoles,
        hasEarlier: this.hasEarlier,
        endedLoading: sweep.endedLoading,
      };
    }

    /** Put the scroll back, and let the page draw what belongs there. */
    async putBack() {
      const stillness = this.#stillness;
      this.#leave();
      await stillness?.afterScroll();
    }

    /** @param {string} text to leave in view, in lower case */
    async stay(text) {
      const leaves = this.#sweep?.last ? pieces.leavesOf(this.#sweep.last.whole) : [];
      const leaf = text ? leaves.find((each) => each.text.toLowerCase().includes(text)) : undefined;
      this.#putBack = () => {};
      leaf?.el?.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
      scrollers.move(this.boxes.down, {});
      await this.putBack();
    }

    /**
     * @param {boolean} withHeaders
     * @returns {DocumentModel}
     */
    read(withHeaders) {
      const now = model.read();
      const { whole, last, limits } = this.#sweep ?? {};
      if (!whole || !last) return { ...now, items: [] };
      const items = telling.take(whole, { ...this.#extent, withHeaders });
      return { ...now, items, hidden: last.hidden, mayAppear: false, shareDrawn: 0, limits: [...(limits ?? [])] };
    }
  }

  /**
   * By token, the oldest first.
   * @type {Map<string, {gathering: Gathering, expiry: number}>}
   */
  const kept = new Map();

  /**
   * @param {string} token
   * @param {Gathering} gathering
   */
  function keep(token, gathering) {
    clearTimeout(kept.get(token)?.expiry);
    kept.delete(token);
    kept.set(token, { gathering, expiry: setTimeout(() => kept.delete(token), KEPT.ms) });
    for (const oldest of [...kept.keys()].slice(0, -KEPT.count)) kept.delete(oldest);
  }

  /** @param {string} token */
  function find(token) {
    const { gathering } = kept.get(token) ?? {};
    if (!gathering) throw new Refused("cursor_expired", "That cursor has expired. Call read_page without it");
    keep(token, gathering);
    return gathering;
  }

  /** @type {Omit<GatheringApi, "scrollers.measure">} */
  const api = {
    "gatherings.begin": ({ token, ...aim }) => keep(token, new Gathering(aim)),
    "gatherings.advance": (order, lease) => find(order.token).advance(order, lease),
    "gatherings.putBack": (token) => find(token).putBack(),
    "gatherings.stay": ({ token, text }) => find(token).stay(text),
    "gatherings.read": ({ token, withHeaders }) => find(token).read(withHeaders),
  };
  return api;
})();
