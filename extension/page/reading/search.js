// Finds the elements that show the text of a `text "…"` target.
/* global dom, layers, plainText, ReadingBudget, secrets, typography */
/* exported textSearch */
const textSearch = (() => {
  const MAX_MATCHES = { usual: 50, all: 5000 };
  const HITS_PER_TIME_CHECK = 64;
  /** Ranks: how closely the runs that hold the wanted text match it. */
  const EXACT = 0;
  const BUT_FOR_SPELLING = 1;
  const AMONG_OTHER_TEXT = 2;
  /** Only text that is to be selected may be a part of a word or of a control's name. */
  const FRAGMENT = 3;
  /** Controls that hold several things, of which the text means one. */
  const COMPOSITE_ROLES = new Set(["clickable", "row", "treeitem"]);

  /**
   * @typedef {{text: string, runs: Run[], ends: number[]}} JoinedLine `ends` has where each run ends in `text`
   * @typedef {{start: number, end: number, firstRun: number, lastRun: number}} Occurrence
   * @typedef {{place: Place, rank: number, end: Place}} RankedPlace `end` holds the last word of the match
   */

  /** @param {string} text */
  const singleSpaced = (text) => text.replace(/[\s\p{Cc}]+/gu, " ");

  /**
   * Lower case at the same length, so that offsets carry over. Only the Turkish "İ" would grow.
   * @param {string} text
   */
  const foldCase = (text) => text.replaceAll("İ", "i").toLowerCase();

  /**
   * @param {Run[]} runs
   * @returns {JoinedLine}
   */
  function joinLine(runs) {
    let text = "";
    let endsInSpace = false;
    const ends = [];
    for (const run of runs) {
      let piece = singleSpaced(run.text);
      if (endsInSpace) piece = piece.trimStart();
      if (piece) endsInSpace = piece.endsWith(" ");
      text += piece;
      ends.push(text.length);
    }
    return { text, runs, ends };
  }

  /**
   * @param {JoinedLine} line
   * @param {RegExp} pattern of the wanted text, in lower case
   * @returns {Generator<Occurrence>}
   */
  function* occurrences({ text, ends }, pattern) {
    const foldedLine = foldCase(text);
    let firstRun = 0;
    let lastRun = 0;
    pattern.lastIndex = 0;
    for (let match = pattern.exec(foldedLine); match; match = pattern.exec(foldedLine)) {
      const start = match.index;
      const end = pattern.lastIndex;
      pattern.lastIndex = start + 1;
      while (ends[firstRun] <= start) firstRun++;
      while (ends[lastRun] < end) lastRun++;
      yield { start, end, firstRun, lastRun };
    }
  }

  /**
   * @param {string} text
   * @param {number} index
   */
  const isInsideWord = (text, index) => index > 0 && /^[\p{Cased}\d]{2}/u.test(text.slice(index - 1, index + 1));

  /**
   * @param {JoinedLine} line
   * @param {Occurrence} occurrence
   * @param {string} wanted
   * @returns {number}
   */
  function rankOf({ text, runs, ends }, { start, end, firstRun, lastRun }, wanted) {
    const wholeRuns = text.slice(ends[firstRun - 1] ?? 0, ends[lastRun]).trim();
    if (wholeRuns === wanted) return EXACT;
    if (wholeRuns.length === end - start) return BUT_FOR_SPELLING;
    // A part of a control's name does not stand for it, and "Subscribe" is not in "Unsubscribe".
    const role = runs[firstRun].place.control?.node?.role;
    if (role === "button" || role === "link") return FRAGMENT;
    return isInsideWord(text, start) || isInsideWord(text, end) ? FRAGMENT : AMONG_OTHER_TEXT;
  }

  /**
   * The same for words that were given as a text's start, which may end anywhere.
   * @type {typeof rankOf}
   */
  function rankAsStart({ text, runs, ends }, { start, firstRun }) {
    const { control } = runs[firstRun].place;
    const goesOnInControl =
      control && runs.find((run) => run.place.control === control && run.text.trim()) !== runs[firstRun];
    const startsRun = !text.slice(ends[firstRun - 1] ?? 0, start).trim();
    return startsRun && !goesOnInControl && !isInsideWord(text, start) ? AMONG_OTHER_TEXT : FRAGMENT;
  }

  /**
   * A match that began or ended inside a secret would let a caller guess it piece by piece.
   * @param {JoinedLine} line
   * @param {Occurrence} occurrence
   */
  function splitsSecret({ text }, { start, end }) {
    return secrets.startAround(text, start) >= 0 || secrets.startAround(text, end) >= 0;
  }

  /**
   * The innermost element that holds two others.
   * @param {Place} first
   * @param {Place} last
   */
  function around(first, last) {
    let one = first;
    let other = last;
    while (one !== other) {
      if (one.depth > other.depth) one = /** @type {Place} */ (one.outer);
      else other = /** @type {Place} */ (other.outer);
    }
    return one;
  }

  /**
   * The text of a control stands for the control. Other text stands for the element of its first word, where a step is
   * sure to hit it.
   * @param {Run} run
   * @param {Sought["into"]} into
   */
  function targetOf({ place }, into) {
    const { control } = place;
    if (into && control?.node?.editor) return place;
    return control?.node?.ref && !COMPOSITE_ROLES.has(control.node.role) ? control : place;
  }

  /**
   * A line with generated text comes twice, since a client may well leave out a label's star or a link's arrow.
   * @param {Survey} survey
   */
  function* linesOf(survey) {
    for (const runs of Map.groupBy(survey.runs, (run) => run.line).values()) {
      yield runs;
      if (runs.some((run) => !run.node)) yield runs.filter((run) => run.node);
    }
  }

  /**
   * The best rank of each place that shows a text.
   * @param {string} wanted
   * @param {Survey} survey
   * @param {Sought["into"]} into
   * @param {typeof rankOf} [ranking]
   */
  function rankPlaces(wanted, survey, into, ranking = rankOf) {
    const pattern = new RegExp(typography.patternOf(foldCase(wanted)), "g");
    /** @type {Map<Place, RankedPlace>} */
    const ranks = new Map();
    let hits = 0;
    for (const runs of linesOf(survey)) {
      const line = joinLine(runs);
      for (const occurrence of occurrences(line, pattern)) {
        hits++;
        if (hits % HITS_PER_TIME_CHECK === 0 && !survey.budget.hasTime()) return ranks;
        const place = targetOf(runs[occurrence.firstRun], into);
        const rank = ranking(line, occurrence, wanted);
        const isBetter = (rank < FRAGMENT || into === "fields") && rank < (ranks.get(place)?.rank ?? Infinity);
        if (!isBetter || splitsSecret(line, occurrence)) continue;
        ranks.set(place, { place, rank, end: runs[occurrence.lastRun].place });
      }
    }
    return ranks;
  }

  /**
   * The best matches. Dropping the rest must not leave one of several looking unique, to be acted on unasked.
   * @param {RankedPlace[]} matches
   * @param {Set<Place>} inModal which the worker prefers among equal ranks
   * @param {number} most
   * @returns {RankedPlace[]}
   */
  function best(matches, inModal, most) {
    const equals = Map.groupBy(matches, ({ place, rank }) => rank * 2 + (inModal.has(place) ? 0 : 1));
    /** @type {RankedPlace[]} */
    const kept = [];
    for (const [, group] of [...equals].sort(([a], [b]) => a - b)) {
      const room = most - kept.length;
      if (room <= 0) break;
      kept.push(...group.slice(0, Math.max(room, 2)));
    }
    return kept;
  }

  /**
   * The fields whose value, as a reading shows it, holds a text.
   * @param {string} wanted
   * @param {Survey} survey
   */
  function fieldsHolding(wanted, survey) {
    const pattern = new RegExp(typography.patternOf(wanted), "i");
    const holds = (/** @type {Exposed} */ { el, node, concealed }) => {
      const value = !concealed && dom.is(el, "input, textarea") ? String(node.attrs?.value ?? "") : "";
      return pattern.test(value) && !secrets.occursIn(value);
    };
    return survey.exposed.filter(holds).map(({ place }) => place);
  }

  /**
   * @param {Sought} sought
   * @param {Survey} survey
   * @param {Place[]} modal the layers that cover the page
   * @returns {DocumentModel["matches"]}
   */
  function find({ text = "", all, into }, survey, modal) {
    const wanted = singleSpaced(text).trim();
    if (!wanted) return [];
    survey.budget.begin(ReadingBudget.SEARCH);
    let ranks = rankPlaces(wanted, survey, into);
    // Runs have none of a reading's marks.
    const unmarked = typography.unmarked(wanted).trim();
    if (!ranks.size && unmarked && unmarked !== wanted) ranks = rankPlaces(unmarked, survey, into);
    const start = into === "fields" ? "" : typography.startOf(unmarked);
    if (!ranks.size && start) ranks = rankPlaces(start, survey, into, rankAsStart);
    for (const place of into === "fields" ? fieldsHolding(wanted, survey) : []) {
      ranks.set(place, { place, rank: AMONG_OTHER_TEXT, end: place });
    }
    const most = all ? MAX_MATCHES.all : MAX_MATCHES.usual;
    const matches = best([...ranks.values()], layers.placesWithin(modal, survey), most);
    const nodeOf = plainText.namer(survey);
    return matches.map(({ place, rank, end }) => ({
      node: nodeOf(place),
      rank,
      levelsUp: place.depth - around(place, end).depth,
    }));
  }

  return { find };
})();
