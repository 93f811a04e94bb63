// Scrolling through one box, a look at a time: from left to right at each height, and then further down.
/* global ColumnStops, Coverage, dom, merging, pieces, pump, scrollers */
/* exported Sweep */
class Sweep {
  /** Of a pane, so that two looks overlap. */
  static #STRIDE = 0.85;
  /** How long a page that shows no sign of work gets to draw rows, and to add more at its end. */
  static #PATIENCE_MS = { rows: 700, end: 1000, endWhileLoading: 4000, look: 8000 };
  static #LEFT_END = -1e9;
  /** A sign of loading that has led to nothing this often is the page's own text. */
  static #FALSE_ALARMS = 3;

  /** @type {Piece | undefined} */
  whole;
  /** @type {Look | undefined} */
  last;
  /** @type {Set<string>} */
  limits = new Set();
  /** How often a look could not be joined to the one before. */
  breaks = 0;
  isDone = false;
  /** It ended while the page still showed that it was loading. */
  endedLoading = false;
  /** What starts above it has been seen whole. */
  frontier = -Infinity;
  #boxes;
  #columns;
  #coverage;
  /**
   * Where it goes on. A leap counts on the rows that a list draws above its pane, and `safeTop` does not.
   * @type {{top: number, left: number, safeTop?: number}}
   */
  #next;
  #mayLeap = true;
  #lookedAt = { top: 0, left: 0 };
  #falseAlarms = 0;

  /**
   * @param {ReturnType<typeof scrollers.choose>} boxes
   * @param {boolean} isVirtual it is known to draw only a part of its content
   */
  constructor(boxes, isVirtual) {
    this.#boxes = boxes;
    this.isVirtual = isVirtual;
    this.#columns = new ColumnStops(boxes.across);
    this.#coverage = new Coverage([], this.pane);
    this.#next = { top: boxes.down.scrollTop, left: Sweep.#LEFT_END };
  }

  /** In the content. */
  get pane() {
    const { down, across } = this.#boxes;
    const { width } = scrollers.paneOf(across ?? down);
    return new DOMRect(across?.scrollLeft ?? 0, down.scrollTop, width, scrollers.paneOf(down).height);
  }

  get isBetweenLines() {
    return this.#next.left === Sweep.#LEFT_END;
  }

  get #showsLoading() {
    return this.#coverage.showsLoading(this.pane) || Boolean(this.last?.isBusy);
  }

  /** @param {Stillness} stillness */
  #look(stillness) {
    stillness.hasChanged = false;
    const { part, subject } = this.#boxes;
    this.last = pieces.look(this.whole || subject === part ? part : undefined, this.#boxes);
    this.#coverage = new Coverage(pieces.leavesOf(this.last.whole), this.pane);
    for (const limit of this.last.limits) this.limits.add(limit);
    return this.last;
  }

  /** @param {boolean} hasRedrawn since it was scrolled */
  #isBlank(hasRedrawn) {
    const coverage = this.#coverage;
    if (!this.isVirtual) return false;
    if (!coverage.hasBoxes) return !hasRedrawn;
    return !coverage.along("top").isFilled || (!hasRedrawn && !coverage.along("left").isFilled);
  }

  /**
   * Look, and again while the page is yet to draw what is in view.
   * @param {Stillness} stillness
   */
  async #lookWhenDrawn(stillness) {
    const giveUp = performance.now() + Sweep.#PATIENCE_MS.look;
    const { top, left } = this.pane;
    const hasMoved = this.whole !== undefined && (top !== this.#lookedAt.top || left !== this.#lookedAt.left);
    for (let hasRedrawn = stillness.hasChanged || !hasMoved; ; hasRedrawn = true) {
      const look = this.#look(stillness);
      const isLoading = this.#showsLoading && this.#falseAlarms < Sweep.#FALSE_ALARMS;
      const patience = isLoading || this.#isBlank(hasRedrawn) ? Sweep.#PATIENCE_MS.rows : 0;
      const hasChanged = await stillness.until(() => stillness.hasChanged, patience);
      if (!hasChanged && isLoading) this.#falseAlarms++;
      if (!hasChanged || performance.now() > giveUp) return look;
      await stillness.settle();
    }
  }

  /**
   * @param {Look} look
   * @returns {boolean} whether it holds anything new
   */
  #join(look) {
    const { top, left } = this.pane;
    const scrolled = { top: top - this.#lookedAt.top, left: left - this.#lookedAt.left };
    const merge = this.whole && merging.add(this.whole, look.whole, scrolled);
    this.whole ??= look.whole;
    this.#lookedAt = { top, left };
    if (!merge) return true;
    this.isVirtual ||= merge.hasLost && merge.added > 0;
    if (scrolled.top > 0 && merge.hasLost && !merge.known) this.breaks++;
    return merge.added > 0;
  }

  /**
   * A virtual list draws more than shows, so the next look may start at the last of that.
   * @param {"top" | "left"} start
   */
  #further(start) {
    const { pane } = this;
    const stride = pane[start] + (start === "top" ? pane.height : pane.width) * Sweep.#STRIDE;
    if (!this.isVirtual || !this.#coverage.hasBoxes) return stride;
    const { lastStart, isFilled } = this.#coverage.along(start);
    return isFilled && lastStart > pane[start] + 1 ? lastStart : stride;
  }

  #planNextLine() {
    const safeTop = this.#further("top");
    const { firstEnd, lastStart } = this.#coverage.along("top");
    const leap = this.#mayLeap && safeTop === lastStart ? Math.max(this.pane.top - firstEnd, 0) : 0;
    this.frontier = this.isVirtual ? safeTop + 1 : safeTop;
    this.#next = { top: safeTop + leap, left: Sweep.#LEFT_END, safeTop: leap ? safeTop : undefined };
  }

  get #isAtEnd() {
    const { down } = this.#boxes;
    // A log that is laid out from its end counts up to 0.
    const last = getComputedStyle(down).flexDirection === "column-reverse" ? 0 : scrollers.slackOf(down);
    return down.scrollTop >= last - 2;
  }

  /**
   * At the end of a feed, more may be on its way.
   * @param {Stillness} stillness
   */
  async #awaitMore(stillness) {
    const { down, subject } = this.#boxes;
    const { scrollHeight } = down;
    const grid = dom.closest(down, "[aria-rowcount]") ?? subject;
    const showsLastRow = dom.find(grid, `[aria-rowindex="${Number(grid.ariaRowCount)}"]`) !== null;
    const { end, endWhileLoading } = Sweep.#PATIENCE_MS;
    const patience = this.#showsLoading ? endWhileLoading : Number(!showsLastRow) * end;
    if ((await stillness.until(() => down.scrollHeight !== scrollHeight, patience)) || stillness.isOutOfTime) return;
    if (stillness.hasChanged) this.#join(this.#look(stillness));
    this.endedLoading = this.#showsLoading || pump.askStandIn("bmcp-awaits-answer");
    this.isDone = true;
    this.frontier = Infinity;
  }

  /**
   * Scroll to the next place, and take in what is there.
   * @param {Stillness} stillness
   * @returns {Promise<boolean>} whether it took a look, which it need not where nothing has changed
   */
  async step(stillness) {
    const { down, across } = this.#boxes;
    const { top, left, safeTop } = this.#next;
    scrollers.move(down, { top });
    const wasAtEnd = this.#isAtEnd;
    if (across) scrollers.move(across, { left });
    await stillness.afterScroll();
    const mustLook = stillness.hasChanged || this.isVirtual || this.last?.mayAppear || stillness.awaitsAnswer;
    const look = mustLook || !this.last ? await this.#lookWhenDrawn(stillness) : undefined;
    if (safeTop !== undefined && this.#coverage.along("top").first > safeTop + 1) {
      this.#mayLeap = false;
      this.#next = { top: safeTop, left };
      return false;
    }

    const isNews = look !== undefined && this.#join(look);
    const nextLeft = this.#columns.after({
      look: /** @type {Look} */ (this.last),
      isNews,
      further: this.#further("left"),
    });
    if (nextLeft === undefined) this.#planNextLine();
    else this.#next = { top: down.scrollTop, left: nextLeft };
    if (this.isBetweenLines && wasAtEnd && this.#isAtEnd) await this.#awaitMore(stillness);
    return look !== undefined;
  }
}
