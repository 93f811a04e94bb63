// Plain text that a `text "…"` target has found. No reading shows a ref for it, so it gets its node here.
/* global chars, raised, refs */
/* exported plainText */
const plainText = (() => {
  const NAME_CHARS = 80;
  const RUNS_NAMED = 200;

  /**
   * For each element, the first of these runs that flows in it: its own text, or that of inline elements in it.
   * @param {[number, Run][]} runs with their indices
   */
  function firstFlowing(runs) {
    /** @type {Map<Place, number>} */
    const indices = new Map();
    for (const [index, run] of runs) {
      /** @type {Place | null} */
      let place = run.place;
      while (place && !indices.has(place)) {
        indices.set(place, index);
        place = place.separator ? null : place.outer;
      }
    }
    return indices;
  }

  /**
   * A run as a part of an element's name, where $19 and a raised 99 must not become $1999.
   * @param {Run} run
   * @param {Place} named
   */
  function inName({ text, place }, named) {
    for (let inner = place; text.trim() && inner !== named && inner.outer; inner = inner.outer) {
      const sign = raised.signOf(inner);
      if (sign) return `${sign}{${text}}`;
    }
    return text;
  }

  /**
   * A function that gives an element's node. Its name is all that stands from its first word to its last, since
   * "Do not delete" must not lose a word for its being in italics.
   * @param {Survey} survey
   * @returns {(place: Place) => PageNode}
   */
  function namer({ runs }) {
    const worded = [...runs.entries()].filter(([, run]) => run.text.trim());
    const firsts = firstFlowing(worded);
    const lasts = firstFlowing(worded.toReversed());
    return (place) => {
      if (place.node?.ref) return { role: place.node.role, ref: place.node.ref };
      const first = firsts.get(place) ?? runs.length;
      const own = runs.slice(first, Math.min((lasts.get(place) ?? 0) + 1, first + RUNS_NAMED));
      const lines = Map.groupBy(own, (run) => run.line).values();
      const text = Array.from(lines, (line) => line.map((run) => inName(run, place)).join("")).join(" ");
      const name = chars.cut(text.replace(/[\s\p{Cc}]+/gu, " ").trim(), NAME_CHARS);
      return { role: "text", name, ref: refs.assign(place.el, { role: "text", name, row: [], needsRow: false }) };
    };
  }

  /**
   * The text that an earlier search gave a ref. If it says something else now, it has or gets another.
   * @param {number | undefined} id
   * @param {Survey} survey
   * @returns {DocumentModel["matches"]}
   */
  function findAgain(id, survey) {
    const el = id === undefined ? null : refs.element(refs.history(id).nowId ?? id);
    const place = el && refs.latest(el)?.role === "text" ? survey.places.get(el) : undefined;
    if (!place || !survey.runs.some((run) => run.place === place)) return [];
    return [{ node: namer(survey)(place), rank: 0, levelsUp: 0 }];
  }

  return { namer, findAgain };
})();
