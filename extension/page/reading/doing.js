// What the client's own steps have touched. Changes that these bring about are no surprise to it.
/* global dom */
/* exported ownDoing */

/**
 * @typedef {object} Awareness what the client knows of the changes that a look at the whole page finds
 * @property {boolean} isOwnDoing its steps brought them about
 * @property {boolean} isReadOut it gets the page
 */
const ownDoing = (() => {
  const OUTCOME_MS = 60_000;

  /** @type {Element | null} */
  let target = null;
  /**
   * The target, and the elements around it.
   * @type {WeakSet<Element>}
   */
  let touched = new WeakSet();
  let isUnderWay = false;
  let outcomeDueBy = 0;

  /** @param {Element | null} el what a step acts on */
  function note(el) {
    target = el;
    touched = new WeakSet(dom.lineage(el));
    isUnderWay = true;
  }

  function end() {
    if (!isUnderWay) return;
    note(null);
    isUnderWay = false;
    outcomeDueBy = Date.now() + OUTCOME_MS;
  }

  /**
   * On a slow page, an action's outcome comes after its call, to the waits and readings that follow it.
   * @param {Sought} sought
   * @returns {Awareness}
   */
  function awarenessOf({ isReadOut = false, wait }) {
    if (!isReadOut && !wait) outcomeDueBy = 0;
    return { isOwnDoing: isUnderWay || Date.now() < outcomeDueBy, isReadOut };
  }

  return {
    note,
    end,
    awarenessOf,
    target: () => target,
    hasTouched: (/** @type {Element} */ el) => touched.has(el),
    isUnderWay: () => isUnderWay,
  };
})();
