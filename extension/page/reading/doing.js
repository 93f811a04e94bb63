// What the client's own steps have touched. Changes that these bring about are no surprise to it.
/* global dom */
/* exported ownDoing */
const ownDoing = (() => {
  /** @type {Element | null} */
  let target = null;
  /**
   * The target, and the elements around it.
   * @type {WeakSet<Element>}
   */
  let touched = new WeakSet();
  /** @type {"none" | "under way" | "ended"} */
  let call = "none";

  /** @param {Element | null} el what a step acts on */
  function note(el) {
    target = el;
    touched = new WeakSet(dom.lineage(el));
    call = "under way";
  }

  function end() {
    if (call !== "under way") return;
    note(null);
    call = "ended";
  }

  /**
   * Whether the client knows of what a look at the whole page finds changed: it gets that page, or has caused the change.
   * A wait that follows an action is for the action's outcome.
   * @param {Sought} sought
   */
  function accountsFor({ isReadOut, wait }) {
    if (call === "ended" && !wait) call = "none";
    return Boolean(isReadOut) || call !== "none";
  }

  return {
    note,
    end,
    accountsFor,
    target: () => target,
    hasTouched: (/** @type {Element} */ el) => touched.has(el),
    isUnderWay: () => call === "under way",
  };
})();
