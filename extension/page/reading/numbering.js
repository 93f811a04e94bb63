// Gives each element of a reading its ref, by working out what identifies it: its role, its name and its row.
/* global chars, refs, roles */
/* exported refNumbering */
const refNumbering = (() => {
  const ROW_LINES = 12;
  const LINE_CHARS = 200;
  const ROWS_CLIMBED = 4;

  /**
   * @param {Row} row
   * @param {Survey} survey
   */
  function textOf(row, survey) {
    if (!row.text) {
      const lines = survey.lines.slice(row.start, Math.min(row.end, row.start + ROW_LINES));
      row.text = lines.map((line) => chars.cut(line, LINE_CHARS).trim());
    }
    return row.text;
  }

  /**
   * The rows that may identify an element, innermost first.
   * @param {Exposed} exposed
   */
  function rowsAround({ place }) {
    const rows = [];
    for (let row = place.row; row && rows.length < ROWS_CLIMBED; row = row.outer) rows.push(row);
    return rows;
  }

  /**
   * The innermost row around an element that says more than the element does.
   * @param {Exposed} exposed
   * @param {Survey} survey
   */
  function rowOf(exposed, survey) {
    const saysMore = (/** @type {Row} */ row) => textOf(row, survey).some((line) => line !== exposed.node.name);
    return rowsAround(exposed).find((row) => row.declared || saysMore(row)) ?? null;
  }

  /**
   * Whether a row reaches beyond the part that was surveyed.
   * @param {Row} row
   * @param {Survey} survey
   */
  const isCut = (row, survey) => Boolean(survey.way?.has(row.el));

  /** @param {Exposed} exposed */
  const isRegion = ({ node }) => roles.CONTAINERS.has(node.role) && !node.control;

  /**
   * A row that must be surveyed whole before it is known what identifies an element.
   * @param {Exposed} exposed
   * @param {Survey} survey
   */
  function cutRowOf(exposed, survey) {
    const row = rowOf(exposed, survey);
    if (isRegion(exposed) || (row && !isCut(row, survey))) return undefined;
    return rowsAround(exposed).find((around) => isCut(around, survey));
  }

  /** @param {Exposed} exposed */
  const roleAndName = ({ node }) => `${node.role} ${node.name ?? node.attrs?.hint}`;

  /**
   * @param {Exposed} exposed
   * @param {Survey} survey
   * @param {(exposed: Exposed) => boolean} isUnique
   * @returns {{identity: Identity, row: Row | null}}
   */
  function identify(exposed, survey, isUnique) {
    if (isRegion(exposed)) return { identity: { role: "region", name: "", row: [], needsRow: false }, row: null };
    const { role, name = "" } = exposed.node;
    const row = rowOf(exposed, survey);
    const needsRow = row !== null && (row.declared || !isUnique(exposed));
    return { identity: { role, name, row: row ? textOf(row, survey) : [], needsRow }, row };
  }

  /**
   * @param {Exposed[]} shown
   * @param {Survey} survey
   */
  function assignAll(shown, survey) {
    const namesakes = Map.groupBy(shown, roleAndName);
    const isUnique = (/** @type {Exposed} */ exposed) => namesakes.get(roleAndName(exposed))?.length === 1;
    refs.beginWalk();
    for (const exposed of shown) {
      const { identity, row } = identify(exposed, survey, isUnique);
      exposed.node.ref = refs.assign(exposed.el, identity, row);
    }
  }

  /**
   * The same for a part of the page, where any element may have a namesake outside. No new ref is given.
   * @param {Exposed[]} shown
   * @param {Survey} survey
   * @returns {Exposed[]} those that are not known to be as they were
   */
  function renewAll(shown, survey) {
    refs.beginWalk(true);
    return shown.filter((exposed) => {
      const { identity, row } = identify(exposed, survey, () => false);
      return (row !== null && isCut(row, survey)) || !refs.renew(exposed.el, identity, row);
    });
  }

  return { assignAll, renewAll, cutRowOf };
})();
