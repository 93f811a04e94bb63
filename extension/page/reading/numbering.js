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
   * The innermost row around an element that says more than the element does.
   * @param {Exposed} exposed
   * @param {Survey} survey
   */
  function rowOf({ place, node }, survey) {
    let row = place.row;
    for (let climbed = 0; row && climbed < ROWS_CLIMBED; climbed++) {
      if (row.declared || textOf(row, survey).some((line) => line !== node.name)) return row;
      row = row.outer;
    }
    return null;
  }

  /** @param {Exposed} exposed */
  const roleAndName = ({ node }) => `${node.role} ${node.name ?? node.attrs?.hint}`;

  /**
   * @param {Exposed[]} shown
   * @param {Survey} survey
   */
  function assignAll(shown, survey) {
    const namesakes = Map.groupBy(shown, roleAndName);
    refs.beginWalk();
    for (const exposed of shown) {
      const { el, node } = exposed;
      const { role, name = "" } = node;
      if (roles.CONTAINERS.has(role) && !node.control) {
        node.ref = refs.assign(el, { role: "region", name: "", row: [], needsRow: false });
        continue;
      }
      const row = rowOf(exposed, survey);
      const isUnique = namesakes.get(roleAndName(exposed))?.length === 1;
      const needsRow = row !== null && (row.declared || !isUnique);
      node.ref = refs.assign(el, { role, name, row: row ? textOf(row, survey) : [], needsRow }, row);
    }
  }

  return { assignAll };
})();
