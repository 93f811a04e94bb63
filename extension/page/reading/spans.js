// Items that no box of one kind holds, as in a grid of bare cells. The control that they repeat marks them off.
/* global ownDoing */
/* exported itemSpans */

/**
 * @typedef {Stretch & {isGridRow: boolean}} Span an item, and whether it takes in cells beside its control's own
 * @typedef {{exposed: Exposed, branch: Place}} Member a control, and the child of the list that it is in
 */
const itemSpans = (() => {
  /** Namesakes further apart are no list, as the Save above a form and the one below it are not. */
  const MOST_LINES = 12;
  /** From a control up to its list. */
  const MOST_LEVELS = 8;

  /**
   * By list and control: the first item's lines, counted from its control. For when a filter leaves one item.
   * @type {WeakMap<Element, Map<string, {before: number, after: number, isGridRow: boolean}>>}
   */
  const known = new WeakMap();

  /**
   * A dialog or a menu with the same button is no item beside it.
   * @param {Place} one
   * @param {Place} other
   */
  const areAlike = (one, other) =>
    one.tag === other.tag && one.node?.role === other.node?.role && one.style.position === other.style.position;

  /**
   * The sibling boxes that two controls are in, if the way down to each is alike.
   * @param {Place} one
   * @param {Place} other
   * @returns {[Place, Place] | null}
   */
  function branchesOf(one, other) {
    if (one.depth !== other.depth || one.start === other.start) return null;
    while (one.outer && other.outer && areAlike(one, other)) {
      if (one.outer === other.outer) return other.start - one.start <= MOST_LINES ? [one, other] : null;
      one = one.outer;
      other = other.outer;
    }
    return null;
  }

  /**
   * @param {Exposed[]} namesakes
   * @returns {Member[][]} those that follow each other in one list
   */
  function listsOf(namesakes) {
    /** @type {Member[][]} */
    const lists = [];
    for (let index = 1; index < namesakes.length; index++) {
      const previous = namesakes[index - 1];
      const branches = branchesOf(previous.place, namesakes[index].place);
      if (!branches) continue;
      if (lists.at(-1)?.at(-1)?.branch !== branches[0]) lists.push([{ exposed: previous, branch: branches[0] }]);
      lists[lists.length - 1].push({ exposed: namesakes[index], branch: branches[1] });
    }
    return lists;
  }

  /**
   * The text between two controls is the later one's if the list starts with text, and the earlier one's if it ends
   * with text. Where it does both, both take it.
   * @param {Member[]} list
   * @returns {Span[]}
   */
  function spansOf(list) {
    const branches = list.map(({ branch }) => branch);
    const holder = /** @type {Place} */ (branches[0].outer);
    const leading = branches[0].start - holder.start;
    const trailing = holder.end - branches[branches.length - 1].end;
    const gaps = branches.slice(1).map(({ start }, index) => Math.max(start - branches[index].end, 0));
    const isGridRow = holder.display.endsWith("grid") && gaps.every(Boolean);
    const isShared = leading > 0 && trailing > 0 && gaps.some(Boolean);
    return branches.map(({ el, depth, start, end }, index) => {
      const before = index === 0 ? Math.min(leading, gaps[0]) : leading && gaps[index - 1];
      const after = index === gaps.length ? Math.min(trailing, gaps[index - 1]) : trailing && gaps[index];
      return { el, declared: false, level: depth, start: start - before, end: end + after, isGridRow, isShared };
    });
  }

  /**
   * @param {string} control
   * @param {Member} member
   * @param {Span} span
   */
  function remember(control, { exposed: { place }, branch }, { start, end, isGridRow }) {
    const holder = /** @type {Place} */ (branch.outer).el;
    const lines = { before: place.start - start, after: end - place.start, isGridRow };
    known.set(holder, (known.get(holder) ?? new Map()).set(control, lines));
  }

  /**
   * @param {string} control
   * @param {Place} place
   * @returns {Span | undefined}
   */
  function recall(control, place) {
    for (let branch = place; branch.outer && place.depth - branch.depth < MOST_LEVELS; branch = branch.outer) {
      const lines = known.get(branch.outer.el)?.get(control);
      if (!lines) continue;
      const { before, after, isGridRow } = lines;
      const start = Math.max(place.start - before, branch.outer.start);
      const end = Math.min(place.start + after, branch.outer.end);
      return { el: branch.el, declared: false, level: branch.depth, start, end, isGridRow, isShared: true };
    }
    return undefined;
  }

  /**
   * The buttons of a pager have no text of their own.
   * @param {Member[]} list
   * @param {Span[]} spans
   * @param {Survey} survey
   */
  function haveText(list, spans, { lines }) {
    const telling = spans.filter(({ start, end }, index) =>
      lines.slice(start, end).some((line) => line.trim() !== list[index].exposed.node.name),
    );
    return telling.length * 2 > list.length;
  }

  /**
   * @param {Map<string, Exposed[]>} controls by what they are called
   * @param {Survey} survey
   */
  function find(controls, survey) {
    /** @type {Map<Exposed, Span | undefined>} */
    const found = new Map();
    const targetLine = survey.places.get(ownDoing.target() ?? document.documentElement)?.start ?? 0;
    for (const [control, namesakes] of controls) {
      for (const list of listsOf(namesakes)) {
        const spans = spansOf(list);
        if (!haveText(list, spans, survey)) continue;
        remember(control, list[0], spans[0]);
        for (const [index, span] of spans.entries()) {
          span.beside = [spans[index - 1], spans[index + 1]].filter(Boolean);
          span.isSurelyListed = spans.length > 2;
          span.holdsTarget = span.start < targetLine && targetLine < span.end;
          found.set(list[index].exposed, span);
        }
      }
      for (const exposed of namesakes) {
        if (!found.has(exposed)) found.set(exposed, recall(control, exposed.place));
      }
    }
    return found;
  }

  return { find };
})();
