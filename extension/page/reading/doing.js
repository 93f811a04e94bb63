// What the client's own steps have touched. Changes that these bring about are no surprise to it.
/* global dom */
/* exported ownDoing */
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
   * Whether the changes that a look finds may be the steps' outcome. On a slow page, that comes after their call, to the
   * waits and readings that follow it.
   * @param {Sought} sought
   */
  function explains({ isReadOut, wait }) {
    if (!isReadOut && !wait) outcomeDueBy = 0;
    return isUnderWay || Date.now() < outcomeDueBy;
  }

  return {
    note,
    end,
    explains,
    target: () => target,
    hasTouched: (/** @type {Element} */ el) => touched.has(el),
    isUnderWay: () => isUnderWay,
  };
})();
