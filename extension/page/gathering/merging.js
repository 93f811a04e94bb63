// Joining each look at a scrolling box to the earlier ones. A block is known again by the index that it declares, by
// its element, or by its place in the content, and never by its text alone: rows that look alike stay apart.
/* global roles */
/* exported merging */
const merging = (() => {
  const SAME_PX = 2.5;
  const DRIFTS_TRIED = 8;
  const COLUMN_SLACK = 0.25; // of its width
  /** A taller pinned box may be where a virtual list draws its rows, which keep their places in the content. */
  const HEADER_PX = 200;

  /** @typedef {{top: number, left: number}} Shift */

  /**
   * @param {Piece[]} list
   * @returns {Map<string, Piece>} those whose text no other has
   */
  function byUniqueText(list) {
    const groups = Map.groupBy(list, (piece) => piece.text);
    return new Map([...groups].flatMap(([text, alike]) => (text && alike.length === 1 ? [[text, alike[0]]] : [])));
  }

  /** @param {Piece} piece */
  const movesWithScroll = ({ el, isInside, isPinned }) => el !== null && isInside && !isPinned;

  /**
   * A column shifts a little when the one before it, such as an editor's line numbers, fits itself to new rows.
   * @param {Piece} old
   * @param {Piece} now
   */
  function isInSameColumn(old, now) {
    const width = Math.min(old.right - old.left, now.right - now.left);
    return Math.abs(now.left - old.left) <= Math.max(width * COLUMN_SLACK, SAME_PX);
  }

  /** Which of a block's children in the last look are which of its children now. */
  class Pairing {
    /**
     * From the new to the old.
     * @type {Map<Piece, Piece>}
     */
    pairs = new Map();
    #fresh;
    #free;
    #scrolled;
    /** @type {Map<number, Piece[]>} */
    #byLine = new Map();

    /**
     * @param {Piece[]} earlier
     * @param {Piece[]} fresh
     * @param {Shift} scrolled since the last look
     * @param {number} drift by how much the content around them has moved down
     */
    constructor(earlier, fresh, scrolled, drift) {
      this.#fresh = fresh;
      this.#free = new Set(earlier);
      this.#scrolled = scrolled;
      this.drift = drift;
      const byIndex = new Map(earlier.map((piece) => [piece.index, piece]));
      this.#pair((now) => (now.index === undefined ? undefined : byIndex.get(now.index)));
      if (this.pairs.size < fresh.length) this.#pairUnindexed(earlier.filter((piece) => piece.index === undefined));
    }

    /** @param {(now: Piece) => Piece | undefined | false} find */
    #pair(find) {
      for (const now of this.#fresh) {
        const old = !this.pairs.has(now) && find(now);
        if (old && this.#free.delete(old)) this.pairs.set(now, old);
      }
    }

    /**
     * A list that reuses an element for another row moves it by about as much as it was scrolled, or more.
     * @param {Piece} old
     * @param {Piece} now
     */
    #hasStayed(old, now) {
      const isNear = (/** @type {"top" | "left"} */ side) =>
        Math.abs(now[side] - old[side]) < Math.max(Math.abs(this.#scrolled[side]) / 2, SAME_PX);
      return isNear("top") && isNear("left");
    }

    /**
     * @param {Piece} old
     * @param {Piece} now
     */
    #isSameElement(old, now) {
      // The box around a virtual list's rows moves along with them.
      const holdsSome = now.parts.length > 1 && now.top < old.bottom - SAME_PX && now.bottom > old.top + SAME_PX;
      const hasNoBox = now.top === now.bottom;
      const isContainer = (this.#fresh.length === 1 || hasNoBox) && now.parts.length > 0;
      const isInPlace =
        Math.abs(now.top - this.drift - old.top) < (now.bottom - now.top) / 2 && isInSameColumn(old, now);
      const staysInView = !now.isInside || now.isPinned || now.isTrailing || now.holdsColumns;
      return staysInView || holdsSome || isContainer || isInPlace;
    }

    /**
     * The unpaired old blocks that were where a block is now.
     * @param {Piece} now
     */
    #inItsPlace(now, drift = this.drift) {
      const top = now.top - drift;
      const near = [-1, 0, 1].flatMap((step) => this.#byLine.get(Math.round(top / SAME_PX) + step) ?? []);
      return near.filter(
        (old) => this.#free.has(old) && Math.abs(old.top - top) <= SAME_PX && isInSameColumn(old, now),
      );
    }

    /**
     * The least drift with which the two looks say the same wherever they overlap, if there is one.
     * @param {Piece[]} earlier
     * @param {Piece[]} rows
     */
    #agreeingDrift(earlier, rows) {
      const agrees = (/** @type {number} */ drift) => {
        const overlap = rows.filter((now) => this.#inItsPlace(now, drift).length);
        const saysSame = (/** @type {Piece} */ now) =>
          this.#inItsPlace(now, drift).some(({ text }) => text === now.text);
        return overlap.length > 0 && overlap.every(saysSame);
      };
      const [first] = rows;
      const twins = earlier.filter((old) => old.text === first?.text && this.#hasStayed(old, first));
      const shifts = twins.map((old) => first.top - old.top);
      shifts.sort((a, b) => Math.abs(a - this.drift) - Math.abs(b - this.drift));
      return [this.drift, ...shifts.slice(0, DRIFTS_TRIED)].find(agrees);
    }

    /**
     * Pair the blocks whose text comes once in each look, and learn the drift.
     * @param {Piece[]} earlier
     */
    #pairByText(earlier) {
      const [oldByText, newByText] = [earlier, this.#fresh].map(byUniqueText);
      const rows = this.#fresh.filter(movesWithScroll);
      const agreed = this.#agreeingDrift(earlier, rows);
      /** @type {(old: Piece, now: Piece) => boolean} */
      const isSameRow = (old, now) => {
        if (agreed === undefined || !movesWithScroll(now)) return old.el === now.el || this.#hasStayed(old, now);
        // The places tell the rows then, and a text that recurs elsewhere is another row, as in a ledger or a log.
        // But a button below the rows is pushed down by new ones, unlike an element from above that is being reused.
        return old.el === now.el && old.top >= rows[0].top - agreed - SAME_PX;
      };
      this.#pair((now) => {
        const old = newByText.has(now.text) && oldByText.get(now.text);
        return old && isSameRow(old, now) && old;
      });
      const shifts = [...this.pairs].filter(([now]) => movesWithScroll(now)).map(([now, old]) => now.top - old.top);
      this.drift = agreed ?? shifts.at(-1) ?? this.drift;
    }

    /** @param {Piece[]} earlier */
    #pairUnindexed(earlier) {
      const byElement = new Map(earlier.map((piece) => [piece.el, piece]));
      this.#byLine = Map.groupBy(earlier, (piece) => Math.round(piece.top / SAME_PX));
      this.#pairByText(earlier);
      this.#pair((now) => this.#inItsPlace(now).find((old) => old.text === now.text));
      this.#pair((now) => {
        const old = now.el ? byElement.get(now.el) : undefined;
        return old && this.#isSameElement(old, now) && old;
      });
      this.#pair((now) => now.index === undefined && this.#inItsPlace(now)[0]);
    }
  }

  /**
   * @param {Piece} piece
   * @param {Shift} by
   */
  function move(piece, by) {
    piece.top += by.top;
    piece.bottom += by.top;
    piece.left += by.left;
    piece.right += by.left;
    for (const part of piece.parts) move(part, by);
  }

  class Merge {
    /** How many texts that move with the scroll were in both looks, and how many are new. */
    known = 0;
    added = 0;
    /** Some of the last look is gone, as in a virtual list. */
    hasLost = false;
    #scrolled;

    /** @param {Shift} scrolled since the last look */
    constructor(scrolled) {
      this.#scrolled = scrolled;
    }

    /**
     * A block may be emptied or faded out once it is out of view.
     * @param {Piece} old
     * @param {Piece} now
     * @param {boolean} isHeading
     */
    #replace(old, now, isHeading) {
      const isSame = old.text === now.text;
      if (isSame && now.isInside && now.text) this.known++;
      // A pinned heading shows each group's name in turn, and stands before the first.
      const isWorse =
        (isHeading && !old.isLoading) ||
        !now.text ||
        now.isLoading ||
        (old.isInPane && !now.isInPane && !old.isLoading);
      if (!isSame && old.text && isWorse) return;
      if (!isSame) this.added++;
      const { items, parts, shell, text, size, isLoading } = now;
      Object.assign(old, { items, parts, shell, text, size, isLoading, isTold: old.isTold && !old.isLoading });
    }

    /**
     * @param {Piece} old which is brought up to date
     * @param {Piece} now
     */
    join(old, now, { drift = 0, isInHeader = false } = {}) {
      const isHeader = now.isPinnedOnTop && now.bottom - now.top < HEADER_PX;
      if (old.parts.length && now.parts.length) {
        if (isHeader) move(old, { top: now.top - old.top, left: 0 });
        // A pinned cell stays in view as the rest scrolls sideways, and what it holds stays with it.
        if (roles.CELLS.has(now.shell?.role ?? "")) move(old, { top: 0, left: now.left - old.left });
        this.#joinParts(old, now, now.isPinnedOnTop ? 0 : drift, isInHeader || isHeader);
        Object.assign(old, { text: now.text, shell: now.shell && { ...old.shell, ...now.shell } });
        old.size = old.parts.reduce((sum, part) => sum + part.size, 0);
      } else {
        this.#replace(old, now, isInHeader || isHeader);
      }
      const { el, top, bottom, left, right } = now;
      Object.assign(old, { el, top, bottom, left, right, isRecent: true, isInPane: old.isInPane || now.isInPane });
    }

    /**
     * @param {Piece} old
     * @param {Piece} now
     * @param {number} drift
     * @param {boolean} isInHeader
     */
    #joinParts(old, now, drift, isInHeader) {
      // Scrolling back to the left brings earlier columns again.
      const reach = now.parts[0].top - Math.abs(this.#scrolled.top) - innerHeight;
      const mayRecur = (/** @type {Piece} */ part) => part.isRecent || part.index !== undefined || part.bottom > reach;
      const earlier = old.parts.filter((part) => mayRecur(part) || !part.isInside);
      const pairing = new Pairing(earlier, now.parts, this.#scrolled, drift);
      const paired = new Set(pairing.pairs.values());
      for (const part of earlier.filter((each) => each.isInside && !paired.has(each))) {
        this.hasLost ||= part.isRecent && !part.isLoading;
        part.isRecent = false;
      }
      /** @type {Map<Piece | undefined, Piece[]>} new ones, by the known one that follows them */
      const before = new Map();
      /** @type {Piece[]} */
      let waiting = [];
      for (const part of now.parts) {
        const known = pairing.pairs.get(part);
        if (!known) waiting.push(part);
        if (!known) continue;
        this.join(known, part, { drift: pairing.drift, isInHeader });
        if (waiting.length) before.set(known, waiting);
        waiting = [];
      }
      this.added += now.parts.length - paired.size;
      const isKept = (/** @type {Piece} */ part) => part.isRecent || !part.isLoading;
      old.parts = before.size ? old.parts.flatMap((part) => [...(before.get(part) ?? []), part]) : old.parts;
      old.parts = old.parts.filter(isKept).concat(waiting);
    }
  }

  /**
   * @param {Piece} whole which gains what is new
   * @param {Piece} look
   * @param {Shift} scrolled since the last look
   */
  function add(whole, look, scrolled) {
    const merge = new Merge(scrolled);
    merge.join(whole, look);
    return merge;
  }

  return { add };
})();
