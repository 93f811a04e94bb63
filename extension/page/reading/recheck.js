// Whether a ref still means what it did, judged by a look at its row alone. Any doubt is a no, and the worker then
// reads the whole page.
/* global dom, model, ownDoing, refNumbering, refs, secrets, walk */
/* exported recheck */
const recheck = (() => {
  /** A larger row is a wrapper around much of the page. */
  const MOST_ELEMENTS = 500;
  /** A control, its cell, its item and their list. */
  const TWIN_LEVELS = 4;

  /** @param {Element} part */
  const isLarge = (part) => !dom.descendants(part).drop(MOST_ELEMENTS).next().done;

  /**
   * The elements of a part with their names, as a reading would show them.
   * @param {Element} part
   */
  function walkPart(part) {
    if (isLarge(part)) return null;
    const survey = walk.survey(part);
    const known = model.shadowRoots();
    if (survey.shadowRoots.some((root) => !known.includes(root))) return null;
    secrets.gather(known);
    const { named } = model.addNames(survey);
    const shown = named.filter(({ el }) => dom.holds(part, el));
    return survey.budget.limits.size ? null : { part, survey, shown };
  }

  /**
   * Walk ever further out, until the row that identifies an element is in view whole.
   * @param {Element} el
   */
  function walkAround(el) {
    let seen = walkPart(el);
    while (seen) {
      const { survey, shown } = seen;
      const own = shown.find((exposed) => exposed.el === el);
      if (!own || own.place.isInert) return null;
      const cutRow = refNumbering.cutRowOf(own, survey);
      if (!cutRow) return seen;
      seen = walkPart(cutRow.el);
    }
    return null;
  }

  /**
   * @param {Element} el
   * @param {Element} part
   */
  function isLabelledFromOutside(el, part) {
    const labelsOf = (/** @type {Element} */ each) => [
      ...(each instanceof HTMLFormElement ? [] : (/** @type {HTMLInputElement} */ (each).labels ?? [])),
      ...(each.ariaLabelledByElements ?? []),
    ];
    return [el, ...dom.descendants(el)].flatMap(labelsOf).some((label) => !dom.holds(part, label));
  }

  /**
   * Whether an element, and each one inside it, shows the item that it was numbered for.
   * @param {Element} el
   */
  function isAsRead(el) {
    const seen = walkAround(el);
    if (!seen || isLabelledFromOutside(el, seen.part)) return false;
    const changed = refNumbering.renewAll(seen.shown, seen.survey);
    return !changed.some((exposed) => dom.holds(el, exposed.el));
  }

  /**
   * Whether one like it has come up near an element that was alone. They may be a list now, with another item in its place.
   * @param {Element} el
   */
  function hasNewTwin(el) {
    const entry = refs.latest(el);
    if (entry?.knownBy && entry.row.length) return false;
    const boxes = dom.lineage(el).slice(0, TWIN_LEVELS);
    const near = boxes.findLast((box) => !isLarge(box));
    if (!near) return true;
    const isTwin = (/** @type {Element} */ other) =>
      dom.tag(other) === dom.tag(el) && !refs.latest(other) && other.textContent === el.textContent;
    return dom.descendants(near).some((other) => isTwin(other) && other.checkVisibility());
  }

  /** @type {ReadingApi["recheck.holds"]} */
  function holds(id) {
    const el = refs.element(id);
    if (!el || hasNewTwin(el)) return false;
    // What the step before changed in its own row counts as its doing only until the next step.
    const last = ownDoing.target();
    const lastRow = last && last !== el && last.isConnected ? walkAround(last) : undefined;
    if (lastRow) refNumbering.renewAll(lastRow.shown, lastRow.survey);
    return lastRow !== null && isAsRead(el);
  }

  return { holds };
})();
