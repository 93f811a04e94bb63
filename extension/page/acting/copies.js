// Telling an element that a page has only drawn anew, as some do for a tooltip, from another that has taken its place.
/* global dom, glance, mutations */
/* exported copies */

/** @typedef {{added: Set<Element>, removed: Element[]}} Turnover the elements that came and went, without those in them */
const copies = (() => {
  /** @param {Element} el */
  const wordsOf = (el) => dom.attr(el, "aria-label") || dom.text(el).trim() || glance.wordsOf(el);

  /**
   * @param {Element} el
   * @param {Element} other
   */
  const areAlike = (el, other) => dom.tag(el) === dom.tag(other) && wordsOf(el) === wordsOf(other);

  /**
   * What some work does to the trees that an element is in.
   * @param {Element} el
   * @param {() => Promise<void>} work
   * @returns {Promise<Turnover>}
   */
  async function turnoverOf(el, work) {
    /** @type {MutationRecord[][]} */
    const batches = [];
    const observer = new MutationObserver((records) => batches.push(records));
    const roots = new Set(dom.lineage(el).map((around) => Node.prototype.getRootNode.call(around)));
    for (const root of roots) observer.observe(root, { subtree: true, childList: true });
    await work();
    const records = [...batches.flat(), ...observer.takeRecords()];
    observer.disconnect();
    const removed = records.flatMap(({ removedNodes }) => [...removedNodes]).filter((node) => node instanceof Element);
    return { added: new Set(records.flatMap(mutations.addedElements)), removed };
  }

  /**
   * Whether nothing else is or was like the two.
   * @param {Element} el
   * @param {Element} original
   * @param {Turnover} turnover
   */
  function isOneOfAKind(el, original, { added, removed }) {
    // Each of several redraws brings a copy and takes the last away.
    const earlier = removed.filter((gone) => !added.has(gone));
    const all = [...dom.descendants(document), ...earlier.flatMap((gone) => [gone, ...dom.descendants(gone)])];
    const isApart = (/** @type {Element} */ other) =>
      [el, original].every((each) => !dom.holds(each, other) && !dom.holds(other, each));
    return !all.some((other) => areAlike(other, el) && isApart(other));
  }

  /**
   * @param {Element} el
   * @param {Element} original
   * @param {Turnover} turnover
   */
  function isCopy(el, original, turnover) {
    const came = dom.lineage(el).findLast((around) => turnover.added.has(around));
    if (!came || original.isConnected || !areAlike(el, original)) return false;
    // Where the next row has a "Delete" too, the text that went with the original must have come back.
    const went = dom.lineage(original).at(-1) ?? original;
    return dom.text(came).includes(dom.text(went).trim()) || isOneOfAKind(el, original, turnover);
  }

  /**
   * @param {Element} el
   * @param {Turnover} turnover
   */
  const isAdded = (el, { added }) => dom.lineage(el).some((around) => added.has(around));

  return { turnoverOf, isCopy, isAdded };
})();
