// Gives each element of a reading its ref, by working out what identifies it: its role, its name and its row.
/* global chars, refs, roles */
/* exported refNumbering */
const refNumbering = (() => {
  const ROW_LINES = 12;
  const LINE_CHARS = 200;
  const ROWS_CLIMBED = 4;
  /**
   * Plain boxes that have identified an element. One stays a row when a filter leaves it without neighbours.
   * @type {WeakSet<Element>}
   */
  const knownRows = new WeakSet();
  /**
   * Boxes that say the same in every item, as a cell with only "View" and a menu's button does.
   * @type {WeakSet<Element>}
   */
  const vagueRows = new WeakSet();

  /** @param {string} line */
  const asCompared = (line) => chars.cut(line, LINE_CHARS).trim();

  /**
   * @param {Row} row
   * @param {Survey} survey
   */
  function textOf(row, survey) {
    row.text ??= survey.lines.slice(row.start, Math.min(row.end, row.start + ROW_LINES)).map(asCompared);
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
    return rowsAround(exposed).find((row) => row.declared || (!vagueRows.has(row.el) && saysMore(row))) ?? null;
  }

  /**
   * Note the boxes that do not tell namesakes apart, where a larger one around each may.
   * @param {Exposed[]} namesakes
   * @param {Survey} survey
   */
  function noteVagueRows(namesakes, survey) {
    if (namesakes.length < 2 || namesakes.every(({ place }) => !place.row || place.row.declared)) return;
    const held = Map.groupBy(namesakes.flatMap(rowsAround), (row) => row);
    const byText = Map.groupBy(held.keys(), (row) => String(textOf(row, survey)));
    for (const row of [...byText.values()].filter((alike) => alike.length > 1).flat()) {
      if (row.outer && held.get(row.outer)?.length === held.get(row)?.length) vagueRows.add(row.el);
    }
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

  /**
   * Without numbers, which may count places and not items: "Select row 3", or the id "checkbox-15".
   * @param {Exposed} exposed
   */
  const roleAndName = ({ node }) => `${node.role} ${node.name ?? node.attrs?.hint}`.replace(/\d\w*/g, "");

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
    // The last one that a filter has left is still one of a list.
    const needsRow = Boolean(row?.declared || !isUnique(exposed) || refs.latest(exposed.el)?.needsRow);
    return { identity: { role, name, row: row ? textOf(row, survey) : [], needsRow }, row };
  }

  /**
   * @param {Exposed[]} shown
   * @param {Survey} survey
   */
  function assignAll(shown, survey) {
    const namesakes = Map.groupBy(shown, roleAndName);
    const isUnique = (/** @type {Exposed} */ exposed) => namesakes.get(roleAndName(exposed))?.length === 1;
    for (const group of namesakes.values()) noteVagueRows(group, survey);
    refs.beginWalk(survey.lines.map(asCompared));
    for (const exposed of shown) {
      const { identity, row } = identify(exposed, survey, isUnique);
      exposed.node.ref = refs.assign(exposed.el, identity, row);
      if (identity.needsRow && row && !row.declared) knownRows.add(row.el);
    }
  }

  /**
   * The same for a part of the page, where any element may have a namesake outside. No new ref is given.
   * @param {Exposed[]} shown
   * @param {Survey} survey
   * @returns {Exposed[]} those that are not known to be as they were
   */
  function renewAll(shown, survey) {
    refs.beginWalk();
    return shown.filter((exposed) => {
      const { identity, row } = identify(exposed, survey, () => false);
      return (row !== null && isCut(row, survey)) || !refs.renew(exposed.el, identity, row);
    });
  }

  /** @param {Element} el */
  const wasRow = (el) => knownRows.has(el);

  return { assignAll, renewAll, cutRowOf, wasRow };
})();
