// Bringing the mouse or the focus to an element, before the input that is meant for it. The page may answer by taking
// the element away, and that input would then go to whatever has its place.
/* global Refused, aim, dom, editing, events, glance, mutations, roles */
/* exported approach */
const approach = (() => {
  const focusLost = () => new Refused("target_covered", "the page moved the focus away from it. Read the page");

  /** @param {Element} el */
  const wordsOf = (el) => dom.text(el).trim() || glance.wordsOf(el);

  /**
   * Whether the page has only drawn an element anew, as some do to give it a tooltip.
   * @param {Element} el
   * @param {Element} original
   * @param {Set<Element>} added
   */
  function isCopy(el, original, added) {
    if (original.isConnected || dom.tag(el) !== dom.tag(original) || wordsOf(el) !== wordsOf(original)) return false;
    // The next row has a "Delete" too, so all the text that went with the original must have come back.
    const went = dom.lineage(original).at(-1) ?? original;
    const came = dom.lineage(el).findLast((around) => added.has(around));
    return came !== undefined && dom.text(came).includes(dom.text(went).trim());
  }

  /**
   * @param {Element} el
   * @param {() => Promise<void>} work
   * @returns {Promise<Set<Element>>} what the work adds to the trees that the element is in
   */
  async function addedDuring(el, work) {
    /** @type {MutationRecord[][]} */
    const batches = [];
    const observer = new MutationObserver((records) => batches.push(records));
    const roots = new Set(dom.lineage(el).map((around) => Node.prototype.getRootNode.call(around)));
    for (const root of roots) observer.observe(root, { subtree: true, childList: true });
    await work();
    batches.push(observer.takeRecords());
    observer.disconnect();
    return new Set(batches.flat().flatMap(mutations.addedElements));
  }

  /** @param {Element} el */
  const takesClicks = (el) =>
    events.isFocusable(el) || dom.is(el, "label") || roles.CONTROLS.has(dom.attr(el, "role") ?? "");

  /**
   * @param {Spot} aimed
   * @param {Element | null} meant
   * @param {() => Promise<void>} move brings the mouse there
   * @returns {Promise<Spot>} the same point, with what lies there afterwards
   */
  async function byMouse(aimed, meant, move) {
    const isReceiver = (/** @type {Element} */ el) => el === meant || takesClicks(el);
    const receiver = dom.lineage(aimed.hit).find(isReceiver);
    const added = await addedDuring(aimed.hit, move);
    if (aimed.hit.isConnected) return aimed;
    const hit = dom.at(aimed.x, aimed.y);
    const isItsCopy = (/** @type {Element} */ el) => receiver !== undefined && isCopy(el, receiver, added);
    const successor = dom.lineage(hit).find((el) => isReceiver(el) || isItsCopy(el));
    if (hit && (successor === receiver || (successor && isItsCopy(successor)))) return { ...aimed, hit };
    throw new Refused("stale_ref", "the page put something else there as the mouse came, so nothing was pressed");
  }

  /** @param {Element} el */
  function requireUsable(el) {
    if (!el.isConnected) throw focusLost();
    if (dom.is(el, ":disabled")) throw new Refused("target_disabled", "the page disabled it as it got the focus");
  }

  /**
   * For input that goes to the element itself, wherever the focus is by then.
   * @param {StepRun} run
   * @param {HTMLElement} el
   */
  async function byFocus(run, el) {
    await events.focus(run, el);
    requireUsable(el);
  }

  /**
   * A list hands the focus to one of its items, an item to its list, and a sheet's cell to a field that nobody sees.
   * @param {Element} focused
   * @param {Element} el
   */
  function takesKeysFor(focused, el) {
    if (dom.holds(el, focused)) return true;
    if (focused !== document.body && dom.holds(focused, el)) return true;
    return editing.isTextField(focused) && aim.isConcealed(focused);
  }

  /**
   * For keys, which go to whatever has the focus.
   * @param {StepRun} run
   * @param {HTMLElement} el
   */
  async function forKeys(run, el) {
    const added = await addedDuring(el, () => events.focus(run, el));
    const focused = events.keyTarget();
    const receiver = isCopy(focused, el, added) ? focused : el;
    requireUsable(receiver);
    if (!takesKeysFor(focused, receiver)) throw focusLost();
  }

  return { byMouse, byFocus, forKeys, focusLost };
})();
