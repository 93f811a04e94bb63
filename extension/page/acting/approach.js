// Bringing the mouse or the focus to an element, before the input that is meant for it. The page may answer by taking
// the element away, and that input would then go to whatever has its place.
/* global Refused, aim, copies, dom, editing, events, glance, model, refs, roles */
/* exported approach */
const approach = (() => {
  const FIELDS = "input, textarea, [contenteditable]";

  const focusLost = () => new Refused("target_covered", "the page moved the focus away from it. Read the page");

  /** @param {Element} el */
  const takesClicks = (el) =>
    events.isFocusable(el) ||
    dom.is(el, "label") ||
    [dom.attr(el, "role"), refs.latest(el)?.role].some((role) => roles.CONTROLS.has(role ?? ""));

  /** @param {Element} el */
  function isStillThere(el) {
    const dialog = dom.closest(dom.focused() ?? el, "dialog:modal");
    return el.checkVisibility({ visibilityProperty: true }) && (!dialog || dom.holds(dialog, el));
  }

  /**
   * @param {Spot} aimed
   * @param {Element | null} meant
   * @param {() => Promise<void>} move brings the mouse there
   * @returns {Promise<Spot>} the same point, with what lies there afterwards
   */
  async function byMouse(aimed, meant, move) {
    const isReceiver = (/** @type {Element} */ el) => el === meant || takesClicks(el);
    const around = dom.lineage(aimed.hit);
    const receiver = around.find(isReceiver);
    const turnover = await copies.turnoverOf(aimed.hit, move);
    if (aimed.hit.isConnected && isStillThere(receiver ?? aimed.hit)) return aimed;
    const hit = dom.at(aimed.x, aimed.y);
    const isItsCopy = (/** @type {Element} */ el) => receiver !== undefined && copies.isCopy(el, receiver, turnover);
    const successor = dom.lineage(hit).find((el) => isReceiver(el) || isItsCopy(el));
    // At a bare point, as on a chart that redraws its marks, only what lay hidden beneath is another thing.
    const isUncovered = hit && !receiver && !around.includes(hit) && !copies.isAdded(hit, turnover);
    const isSame = successor === receiver || (successor && isItsCopy(successor));
    if (hit && isSame && !isUncovered) return { ...aimed, hit };
    const other = hit ? model.label(hit) : "something else";
    const advice = "If that is what you mean, hover there first";
    throw new Refused("stale_ref", `the page put ${other} there as the mouse came, so nothing was pressed. ${advice}`);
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
   * For text or a selection, which belong in this very field.
   * @param {StepRun} run
   * @param {HTMLElement} field
   */
  async function forText(run, field) {
    await byFocus(run, field);
    if (dom.focused() !== field) throw focusLost();
  }

  /**
   * What keys go to, in a few words.
   * @param {Element} el
   */
  const labelOf = (el) => (dom.is(el, "html, body:read-only, :disabled") ? "no control" : model.label(el));
  const labelOfFocus = () => labelOf(events.keyTarget());

  /**
   * For keys, which go to whatever has the focus. A list may hand that to one of its items, an item to its list, a
   * sheet's cell or a slider to a field that nobody sees, and a value or a dropdown to a field that it brings up.
   * @param {StepRun} run
   * @param {HTMLElement} el
   * @param {{mayGoElsewhere?: boolean}} [keys]
   * @returns {Promise<string>} a note, if the keys will go to another element that can be seen
   */
  async function forKeys(run, el, { mayGoElsewhere = false } = {}) {
    const root = /** @type {Document | ShadowRoot} */ (Node.prototype.getRootNode.call(el));
    const unseen = [...root.querySelectorAll(FIELDS)].filter((field) => !glance.isDrawn(field));
    const turnover = await copies.turnoverOf(el, () => events.focus(run, el));
    const focused = events.keyTarget();
    if (el.isConnected) requireUsable(el);
    if (focused === el || copies.isCopy(focused, el, turnover)) return "";
    const isRange = dom.is(focused, "input[type=range]");
    if ((editing.isTextField(focused) || isRange) && aim.isConcealed(focused)) return "";
    const hasComeUp = editing.takesText(focused) && (copies.isAdded(focused, turnover) || unseen.includes(focused));
    const isKin = dom.holds(el, focused) || (focused !== document.body && dom.holds(focused, el));
    if (!mayGoElsewhere && !hasComeUp && !isKin) throw focusLost();
    return `it gave the focus to ${labelOfFocus()}`;
  }

  return { byMouse, byFocus, forText, forKeys, focusLost, labelOf, labelOfFocus };
})();
