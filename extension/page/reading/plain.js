// Plain text that a `text "…"` target has found. No reading shows a ref for it, so it gets its node here.
/* global chars, raised, refs */
/* exported plainText */
const plainText = (() => {
  const NAME_CHARS = 80;
  const RUNS_NAMED = 200;

  /** @param {Survey} survey */
  const wordedRuns = ({ runs }) => [...runs.entries()].filter(([, run]) => run.text.trim());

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
   * @param {Run | undefined} previous
   * @param {Place} named
   */
  function inName({ text, place, line }, previous, named) {
    const sign = place !== named && text.trim() ? raised.signOf(place) : "";
    const gap = previous && previous.line !== line ? " " : "";
    return gap + (sign ? `${sign}{${text}}` : text);
  }

  /**
   * The nodes of some elements. Each is named by all that stands from its first word to its last, since "Do not
   * delete" must not lose a word for its being in italics.
   * @param {Place[]} places
   * @param {Survey} survey
   * @returns {PageNode[]}
   */
  function nodesFor(places, survey) {
    const { runs } = survey;
    const worded = wordedRuns(survey);
    const firsts = firstFlowing(worded);
    const lasts = firstFlowing(worded.reverse());
    return places.map((place) => {
      if (place.node?.ref) return { role: place.node.role, ref: place.node.ref };
      const first = firsts.get(place) ?? runs.length;
      const own = runs.slice(first, Math.min((lasts.get(place) ?? 0) + 1, first + RUNS_NAMED));
      const text = own.map((run, index) => inName(run, own[index - 1], place)).join("");
      const name = chars.cut(text.replace(/[\s\p{Cc}]+/gu, " ").trim(), NAME_CHARS);
      return { role: "text", name, ref: refs.assign(place.el, { role: "text", name, row: [], needsRow: false }) };
    });
  }

  /**
   * The text that an earlier search gave a ref. If it says something else now, it gets another.
   * @param {number | undefined} id
   * @param {Survey} survey
   * @returns {DocumentModel["matches"]}
   */
  function findAgain(id, survey) {
    const el = id === undefined ? null : refs.element(id);
    const place = el && refs.latest(el)?.role === "text" ? survey.places.get(el) : undefined;
    if (!place || !firstFlowing(wordedRuns(survey)).has(place)) return [];
    return nodesFor([place], survey).map((node) => ({ node, rank: 0 }));
  }

  return { nodesFor, findAgain };
})();
