// Which row says what item an element belongs to.
/* global chars, itemSpans, plainLists */
/* exported itemRows */

/**
 * @typedef {object} Placement
 * @property {Stretch | null} row
 * @property {"markup" | "repeat" | "shape" | "span"} [knownBy] what makes it an item of a list, if anything does
 */
const itemRows = (() => {
  const ROW_LINES = 12;
  const LINE_CHARS = 200;
  const ROWS_CLIMBED = 6;
  const SHOWN_CHARS = 40;
  const TOGGLES = new Set(["checkbox", "radio", "switch"]);
  const FIELDS = new Set("combobox searchbox slider spinbutton textbox".split(" "));

  /** @param {string} line */
  const asCompared = (line) => chars.cut(line, LINE_CHARS).trim();

  /**
   * @param {Stretch} row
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
  function around({ place }) {
    const rows = [];
    for (let row = place.row; row && rows.length < ROWS_CLIMBED; row = row.outer) rows.push(row);
    return rows;
  }

  /**
   * @param {Stretch} row
   * @param {Exposed} exposed
   * @param {Survey} survey
   */
  const saysMore = (row, { node }, survey) => textOf(row, survey).some((line) => line !== node.name);

  /**
   * A form's boxes are built alike too, but there each field is told by its label.
   * @param {Stretch} row
   * @param {Exposed} exposed
   * @param {Survey} survey
   */
  function isLabelIn(row, { node: { role, name } }, survey) {
    return name && FIELDS.has(role) && textOf(row, survey).some((line) => line.includes(name));
  }

  /**
   * The item of a table or list that an element is in, since a box within one may say the same in all, as a card's
   * footer does. Outside of those, the innermost row that says more than the element does.
   * @param {Exposed} exposed
   * @param {Survey} survey
   * @returns {Placement}
   */
  function placementOf(exposed, survey) {
    const rows = around(exposed);
    const isTelling = (/** @type {Row} */ row) => row.declared || saysMore(row, exposed, survey);
    const isItem = (/** @type {Row} */ row) =>
      row.declared ? plainLists.isDeclaredItem(row) : plainLists.repeats(row, exposed) && isTelling(row);
    const item = rows.find(isItem);
    if (item) return { row: item, knownBy: item.declared ? "markup" : "repeat" };
    const telling = rows.filter(isTelling);
    const box = exposed.node.control && plainLists.itemAmong(telling, survey);
    if (box && !isLabelIn(box, exposed, survey)) return { row: box, knownBy: "shape" };
    return { row: telling[0] ?? null };
  }

  /**
   * Whether a control's item may be more than the box that was found for it.
   * @param {Exposed} exposed
   * @param {Placement} placement
   * @param {Survey} survey
   */
  function maySpanBoxes(exposed, { row, knownBy }, survey) {
    if (row && knownBy === "markup") return !saysMore(row, exposed, survey);
    if (row && knownBy === "repeat") return survey.places.get(row.el)?.outer?.display.endsWith("grid");
    return true;
  }

  /**
   * The placement of each element of a whole page. Only that shows its lists.
   * @param {Exposed[]} shown
   * @param {Survey} survey
   * @param {(exposed: Exposed) => boolean} isUnique
   */
  function placeAll(shown, survey, isUnique) {
    plainLists.learn(shown, around, survey);
    const placements = shown.map((exposed) => placementOf(exposed, survey));
    const open = shown.filter((each, index) => each.node.control && maySpanBoxes(each, placements[index], survey));
    const spans = itemSpans.find(Map.groupBy(open, plainLists.controlOf), survey);
    for (const [index, exposed] of shown.entries()) {
      const span = spans.get(exposed);
      if (!span || (isUnique(exposed) && isLabelIn(span, exposed, survey))) continue;
      if (placements[index].knownBy !== "repeat" || span.isGridRow) placements[index] = { row: span, knownBy: "span" };
    }
    return placements;
  }

  /**
   * A list of plain boxes reads as one run of lines, in which a checkbox with no name could be of either neighbour.
   * @param {Exposed} exposed
   * @param {Placement} placement
   * @param {Survey} survey
   */
  function show({ node, place }, { row, knownBy }, survey) {
    if (node.name || !TOGGLES.has(node.role) || !row || !knownBy || row.declared || row.isShared) return;
    const [first] = textOf(row, survey);
    const hasTextBeside = place.outer !== null && place.outer.end > place.outer.start;
    if (!first || hasTextBeside) return;
    node.attrs = { ...node.attrs, row: survey.budget.take(chars.cut(chars.flatten(first), SHOWN_CHARS)) };
  }

  return { around, asCompared, textOf, placementOf, placeAll, show };
})();
