// Whether two plain boxes were made from one template, judged by the tags that lead to their text.
/* global dom */
/* exported boxShapes */
const boxShapes = (() => {
  const RUNS_COMPARED = 40;
  const PIECES_COMPARED = 12;
  const FEW_PIECES = 6;

  /** @param {Row} row */
  const hasClass = ({ el }) => Boolean(dom.attr(el, "class"));

  /**
   * The tags from a row down to a place in it.
   * @param {Place} place
   * @param {Row} row
   */
  function pathTo(place, row) {
    let path = "";
    for (let at = place; at.outer && at.el !== row.el; at = at.outer) path = `${at.tag} ${path}`;
    return path;
  }

  /**
   * Buttons do not count, since an item's state decides which it has.
   * @param {Row} row
   * @param {Survey} survey
   */
  function shapeOf(row, survey) {
    if (!row.shape) {
      const runs = survey.runs.slice(row.firstRun, Math.min(row.endRun, row.firstRun + RUNS_COMPARED));
      const texts = runs.filter(({ text, place }) => text.trim() && place.control?.node?.role !== "button");
      const places = [...new Set(texts.map(({ place }) => place))].slice(0, PIECES_COMPARED);
      row.shape = places.map((place) => pathTo(place, row));
    }
    return row.shape;
  }

  /**
   * @param {string[]} some
   * @param {string[]} others
   */
  function countShared(some, others) {
    const left = [...others];
    for (const path of some) {
      const index = left.indexOf(path);
      if (index >= 0) left.splice(index, 1);
    }
    return others.length - left.length;
  }

  /**
   * Most of their text must stand alike. One may have a piece more, such as a badge, or several where a class joins them.
   * @param {Row} row
   * @param {Row} other
   * @param {Survey} survey
   */
  function areAlike(row, other, survey) {
    const shape = shapeOf(row, survey);
    const otherShape = shapeOf(other, survey);
    const shared = countShared(shape, otherShape);
    const pieces = Math.max(shape.length, otherShape.length);
    if (shared === 0) return false;
    if (shared * 2 > pieces || shared + 1 === pieces) return true;
    return shared === Math.min(shape.length, otherShape.length) && pieces <= FEW_PIECES && hasClass(row);
  }

  /**
   * Text straight in a box with no class, as in any paragraph, shows no template.
   * @param {Row} row
   * @param {Survey} survey
   */
  const isBare = (row, survey) => !hasClass(row) && !shapeOf(row, survey).some(Boolean);

  return { areAlike, isBare };
})();
