// Gives each element of a reading its ref, by what identifies it: its role, its name, its row and the headings over it.
/* global itemRows, plainLists, refs, roles, sameness, titles */
/* exported refNumbering */
const refNumbering = (() => {
  /**
   * Whether a row reaches beyond the part that was surveyed.
   * @param {Stretch} row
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
    const { row } = itemRows.placementOf(exposed, survey);
    if (isRegion(exposed) || (row && !isCut(row, survey))) return undefined;
    return itemRows.around(exposed).find((around) => isCut(around, survey));
  }

  /**
   * @param {Exposed} exposed
   * @param {Placement} placement
   * @param {boolean} isUnique
   * @param {Survey} survey
   * @returns {Identity}
   */
  function identify(exposed, { row, knownBy }, isUnique, survey) {
    if (isRegion(exposed)) return { role: "region", name: "", row: [], needsRow: false };
    const isInferred = knownBy === "shape" || knownBy === "span";
    return {
      role: exposed.node.role,
      name: exposed.node.name ?? "",
      row: row ? itemRows.textOf(row, survey) : [],
      needsRow: Boolean(knownBy || row?.declared) || !isUnique,
      knownBy,
      isRowShared: row?.isShared,
      depth: exposed.place.row?.depth,
      rowLevel: row?.level,
      beside: isInferred ? row?.beside?.map((other) => itemRows.textOf(other, survey)) : undefined,
    };
  }

  /** @param {string[]} lines */
  const lineReader = (lines) => (/** @type {number} */ index) => itemRows.asCompared(lines[index] ?? "");

  /**
   * @param {Exposed[]} shown
   * @param {Survey} survey
   * @param {boolean} [isOwnDoing] the client's steps explain a new heading. If left out, headings wait for a later look
   */
  function assignAll(shown, survey, isOwnDoing) {
    const namesakes = Map.groupBy(shown, plainLists.roleAndName).values();
    const unique = new Set(namesakes.filter(({ length }) => length === 1).map(([exposed]) => exposed));
    const isUnique = (/** @type {Exposed} */ exposed) => unique.has(exposed);
    const placements = itemRows.placeAll(shown, survey, isUnique);
    const titlesOver = isOwnDoing === undefined ? [] : titles.over(shown, placements);
    sameness.beginWalk(lineReader(survey.lines));
    for (const [index, exposed] of shown.entries()) {
      const identity = identify(exposed, placements[index], isUnique(exposed), survey);
      identity.titles = titlesOver[index];
      itemRows.show(exposed, placements[index], survey);
      exposed.node.ref = refs.assign(exposed.el, identity, placements[index].row, isOwnDoing === false);
    }
  }

  /**
   * The same for a part of the page, where any element may have a namesake outside. No new ref is given.
   * @param {Exposed[]} shown
   * @param {Survey} survey
   * @returns {Exposed[]} those that are not known to be as they were
   */
  function renewAll(shown, survey) {
    sameness.beginWalk();
    return shown.filter((exposed) => {
      const placement = itemRows.placementOf(exposed, survey);
      const { row } = placement;
      if (row && isCut(row, survey) && !isRegion(exposed)) return true;
      itemRows.show(exposed, placement, survey);
      return !refs.renew(exposed.el, identify(exposed, placement, false, survey), row);
    });
  }

  return { assignAll, renewAll, cutRowOf };
})();
