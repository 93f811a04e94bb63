// Scrolling through one box, a look at a time: from left to right at each height, and then further down.
/* global ColumnStops, Coverage, dom, merging, pieces, pump, scrollers */
/* exported Sweep */
class Sweep {
  /** Of a pane, so that two looks overlap. */
  static #STRIDE = 0.85;
  /** How long a page that shows no sign of work gets to draw rows, and to add more at its end. */
  static #PATIENCE_MS = { cells: 300, rows: 700, end: 1000, endWhileLoading: 4000, look: 8000 };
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
  /** It ended because the page would not let it go further. */
  wasHeldBack = false;
  /** What starts above it has been seen whole. */
  frontier = -Infinity;
  #boxes;
  #columns;
  #coverage;
  /** That of the line's first look. */
  #leftmost;
  /**
   * Where it goes on, and on a new line the last text of the look before, and where to go if this one leaves a gap.
   * @type {{top: number, left: number, reached?: number, lastText?: string, retreats?: number[]}}
   */
  #next;
  /** How many of the longer ways down have left a gap. */
  #setbacks = 0;
  #stalls = 0;
  #lookedAt = { top: 0, left: 0 };
  #joinedText = "";
  #falseAlarms = 0;
  /** What the line lacked when it was last gone through, if it is being gone through again. */
  #holes = 0;
  /** How often going through a line again has filled no hole, as in a grid that leaves empty cells out. */
  #vainRepeats = 0;

  /**
   * @param {ReturnType<typeof scrollers.choose>} boxes
   * @param {boolean} isVirtual it is known to draw only a part of its content
   */
  constructor(boxes, isVirtual) {
    this.#boxes = boxes;
    this.isVirtual = isVirtual;
    this.#columns = new ColumnStops(boxes.across);
    this.#coverage = new Coverage([], this.pane);
    this.#leftmost = this.#coverage;
    this.#next = { top: boxes.down.scrollTop, left: Sweep.#LEFT_END };
  }

  /** In the content. */
  get pane() {
    const { down, across } = this.#boxes;
    const { width } = scrollers.paneOf(across ?? down);
    return new DOMRect(across?.scrollLeft ?? 0, down.scrollTop, width, scrollers.paneOf(down).height);
  }

  /** Some rows lacked cells that did not come. */
  get hasHoles() {
    return this.#vainRepeats > 0;
  }

  get isBetweenLines() {
    return this.#next.left === Sweep.#LEFT_END;
  }

  get #hasMoved() {
    const { top, left } = this.pane;
    return this.whole !== undefined && (top !== this.#lookedAt.top || left !== this.#lookedAt.left);
  }

  get #showsLoading() {
    return this.#coverage.showsLoading(this.pane) || Boolean(this.last?.isBusy);
  }

  /** The box scrolls more than the part that is looked at, as a page does around its feed. */
  get #hasSurroundings() {
    const { part, down } = this.#boxes;
    return part !== undefined && !dom.holds(part, down);
  }

  /** A feed's sign of loading often stands after it. */
  #showsLoadingAround() {
    if (this.#showsLoading || !this.#hasSurroundings) return this.#showsLoading;
    const { whole } = pieces.look(undefined, this.#boxes);
    return new Coverage(pieces.leavesOf(whole), this.pane).showsLoading(this.pane);
  }

  /** @param {Stillness} stillness */
  #look(stillness, withSurroundings = !this.whole) {
    stillness.hasChanged = false;
    const { part, isWholePage } = this.#boxes;
    this.last = pieces.look(withSurroundings && isWholePage ? undefined : part, this.#boxes);
    this.#coverage = new Coverage(pieces.leavesOf(this.last.whole), this.pane);
    for (const limit of this.last.limits) this.limits.add(limit);
    return this.last;
  }

  /** @param {boolean} hasRedrawn since it was scrolled */
  #isBlank(hasRedrawn) {
    const coverage = this.#coverage;
    if (!this.isVirtual) return false;
    if (!coverage.hasBoxes) return this.#hasMoved && coverage.text === this.#joinedText;
    return !coverage.along("top").isFilled || (!hasRedrawn && !coverage.along("left").isFilled);
  }

  /**
   * Look, and again while the page is yet to draw what is in view.
   * @param {Stillness} stillness
   */
  async #lookWhenDrawn(stillness) {
    const giveUp = performance.now() + Sweep.#PATIENCE_MS.look;
    for (let hasRedrawn = stillness.hasChanged || !this.#hasMoved; ; hasRedrawn = true) {
      const look = this.#look(stillness);
      const isLoading = this.#showsLoading && this.#falseAlarms < Sweep.#FALSE_ALARMS;
      const { rows, cells } = Sweep.#PATIENCE_MS;
      const patience = isLoading || this.#isBlank(hasRedrawn) ? rows : Number(this.#holes > 0) * cells;
      const hasChanged = await stillness.until(() => stillness.hasChanged, patience);
      if (!hasChanged && isLoading && !stillness.wasCutShort) this.#falseAlarms++;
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
    this.#joinedText = this.#coverage.text;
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

  /** A list draws rows above its pane too, so the longest way down leaves the last row just among those. */
  #planNextLine() {
    const { top, height } = this.pane;
    const safeTop = this.#further("top");
    const { firstEnd, lastStart, last } = this.#coverage.along("top");
    const lastText = this.#leftmost.along("top").lastText;
    const ways = [safeTop + Math.max(top - firstEnd, 0), safeTop, Math.min(safeTop, top + height / 2)];
    const [way, ...retreats] = this.isVirtual && safeTop === lastStart ? ways.slice(this.#setbacks) : [safeTop];
    this.frontier = this.isVirtual ? safeTop + 1 : safeTop;
    this.#next = { top: way, left: Sweep.#LEFT_END, reached: last, lastText, retreats };
  }

  /** Plan to go through the line again, with more patience, if its rows lack cells and that may help. */
  #repeatsLine() {
    const mayHelp = this.isVirtual && this.#vainRepeats < Sweep.#FALSE_ALARMS;
    const holes = mayHelp && this.whole ? this.#columns.holesIn(this.whole) : 0;
    const wasVain = this.#holes > 0 && holes >= this.#holes;
    if (wasVain) this.#vainRepeats++;
    this.#holes = wasVain ? 0 : holes;
    if (this.#holes) this.#restartLine();
    return this.#holes > 0;
  }

  #restartLine() {
    this.#columns.forget();
    this.#next = { top: this.#boxes.down.scrollTop, left: Sweep.#LEFT_END };
  }

  get #isAtEnd() {
    const { down } = this.#boxes;
    // A log that is laid out from its end counts up to 0.
    const last = getComputedStyle(down).flexDirection === "column-reverse" ? 0 : scrollers.slackOf(down);
    return down.scrollTop >= last - 2;
  }

  /**
   * A page that keeps putting the scroll back would be scrolled for ever.
   * @param {number} wanted
   */
  #hasStalled(wanted) {
    const isHeldBack = this.isBetweenLines && wanted > this.#lookedAt.top + 1 && this.pane.top <= this.#lookedAt.top;
    this.#stalls = isHeldBack && !this.#isAtEnd ? this.#stalls + 1 : 0;
    if (this.#stalls < Sweep.#FALSE_ALARMS) return false;
    Object.assign(this, { isDone: true, frontier: Infinity, wasHeldBack: true });
    return true;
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
    const patience = this.#showsLoadingAround() ? endWhileLoading : Number(!showsLastRow) * end;
    if ((await stillness.until(() => down.scrollHeight !== scrollHeight, patience)) || stillness.isOutOfTime) return;
    if (stillness.hasChanged || this.#hasSurroundings) this.#join(this.#look(stillness, this.#hasSurroundings));
    this.endedLoading = this.#showsLoadingAround() || pump.askStandIn("bmcp-awaits-answer");
    this.isDone = true;
    this.frontier = Infinity;
  }

  /**
   * @param {Stillness} stillness
   * @param {boolean} wasAtEnd before the line's last look
   */
  async #endLine(stillness, wasAtEnd) {
    if (this.#repeatsLine()) return;
    this.#planNextLine();
    if (wasAtEnd && this.#isAtEnd) await this.#awaitMore(stillness);
  }

  /**
   * Scroll to the next place, and take in what is there.
   * @param {Stillness} stillness
   * @returns {Promise<boolean>} whether it took a look, which it need not where nothing has changed
   */
  async step(stillness) {
    const { down, across } = this.#boxes;
    const { top, left, reached = 0, lastText, retreats = [] } = this.#next;
    scrollers.move(down, { top });
    const wasAtEnd = this.#isAtEnd;
    if (across) scrollers.move(across, { left });
    await stillness.afterScroll();
    const mustLook = stillness.hasChanged || this.isVirtual || this.last?.mayAppear || stillness.awaitsAnswer;
    const look = mustLook || !this.last ? await this.#lookWhenDrawn(stillness) : undefined;
    // To go on from rows that are yet to be drawn would skip them, so the next call looks here again.
    if (stillness.wasCutShort) {
      if (!this.isBetweenLines) this.#restartLine();
      return false;
    }
    // Some lists only estimate their rows' places after a long way, so the texts must overlap too.
    const overlaps =
      this.#coverage.along("top").first < reached && this.#coverage.leaves.some(({ text }) => text === lastText);
    if (retreats.length && !overlaps) {
      this.#setbacks++;
      this.#next = { ...this.#next, top: retreats[0], retreats: retreats.slice(1) };
      return false;
    }
    if (this.#hasStalled(top)) return false;

    if (this.isBetweenLines) this.#leftmost = this.#coverage;
    const isNews = look !== undefined && this.#join(look);
    const nextLeft = this.#columns.after({
      look: /** @type {Look} */ (this.last),
      isNews,
      further: this.#further("left"),
    });
    if (nextLeft === undefined) await this.#endLine(stillness, wasAtEnd);
    else this.#next = { top: down.scrollTop, left: nextLeft };
    return look !== undefined;
  }
}
