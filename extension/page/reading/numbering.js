// Gives each element of a reading its ref, by working out what identifies it: its role, its name and its row.
/* global chars, dom, plainLists, refs, roles */
/* exported refNumbering */
const refNumbering = (() => {
  const ROW_LINES = 12;
  const LINE_CHARS = 200;
  const ROWS_CLIMBED = 6;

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
   * It may be all of the page.
   * @param {Row} row
   */
  const isLoneArticle = ({ el }) => dom.is(el, "article, [role=article]") && !plainLists.mayBeItem(el);

  /**
   * The item of a table or list that an element is in, since a box within one may say the same in all, as a card's
   * footer does. Outside of those, the innermost row that says more than the element does.
   * @param {Exposed} exposed
   * @param {Survey} survey
   */
  function rowOf(exposed, survey) {
    const saysMore = (/** @type {Row} */ row) => textOf(row, survey).some((line) => line !== exposed.node.name);
    const rows = rowsAround(exposed);
    const isItem = (/** @type {Row} */ row) =>
      row.declared ? !isLoneArticle(row) : plainLists.isItemOf(row, exposed) && saysMore(row);
    return rows.find(isItem) ?? rows.find((row) => row.declared || saysMore(row)) ?? null;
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
    const isListed = row !== null && !row.declared && plainLists.isItemOf(row, exposed);
    const needsRow = Boolean(row?.declared) || isListed || !isUnique(exposed);
    const depth = exposed.place.row?.depth;
    return { identity: { role, name, row: row ? textOf(row, survey) : [], needsRow, isListed, depth }, row };
  }

  /**
   * @param {Exposed[]} shown
   * @param {Survey} survey
   */
  function assignAll(shown, survey) {
    const namesakes = Map.groupBy(shown, roleAndName);
    const isUnique = (/** @type {Exposed} */ exposed) => namesakes.get(roleAndName(exposed))?.length === 1;
    plainLists.learn(shown, rowsAround);
    refs.beginWalk(survey.lines.map(asCompared));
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
    refs.beginWalk();
    return shown.filter((exposed) => {
      const { identity, row } = identify(exposed, survey, () => false);
      return (row !== null && isCut(row, survey)) || !refs.renew(exposed.el, identity, row);
    });
  }

  return { assignAll, renewAll, cutRowOf };
})();
