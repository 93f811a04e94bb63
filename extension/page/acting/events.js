// What all input shares: the focus, modifier keys, and telling a page that a value has changed.
/* global dom, focusEvents, letPromisesRun, styles */
/* exported events */
const events = (() => {
  const BUBBLING = { bubbles: true, cancelable: true, composed: true };
  const BUTTON = "button, summary, input:is([type=button], [type=submit], [type=reset], [type=image])";
  const TOGGLE = "input:is([type=checkbox], [type=radio])";
  const FOCUSABLE =
    "a[href], area[href], button, input, select, textarea, summary, iframe, [tabindex], [contenteditable]:not([contenteditable=false])";
  /**
   * The field that `fill` left, where a later key press still belongs.
   * @type {WeakRef<HTMLElement> | null}
   */
  let lastLeft = null;
  /**
   * Where the mouse was last pressed. While nothing has the focus, Tab and scrolling go on from there.
   * @type {WeakRef<Element> | null}
   */
  let start = null;

  /** A frame's body is its active element even while the page around it has the keyboard. */
  function focusFrame() {
    if (window !== top) window.focus();
  }

  /**
   * @param {StepRun} run
   * @param {HTMLElement | SVGElement | null} to null to focus nothing
   */
  async function focus(run, to) {
    const from = /** @type {HTMLElement | null} */ (dom.focused());
    if (to && !document.hasFocus()) styles.widen("focus");
    if ((to ?? document.body) === document.body) focusFrame();
    if (from === to) {
      // A body that is an editor is active before it has a caret.
      if (to === document.body && to?.isContentEditable && !getSelection()?.rangeCount) getSelection()?.collapse(to);
      focusEvents.regain();
      return;
    }
    run.begin();
    lastLeft = null;
    focusEvents.catchUp();
    if (to) to.focus({ preventScroll: true });
    else from?.blur();
    focusEvents.catchUp();
    await letPromisesRun();
  }

  /**
   * Leave a field, as a person does to commit it.
   * @param {StepRun} run
   * @param {HTMLElement} field
   */
  async function leave(run, field) {
    if (dom.focused() !== field) return;
    await focus(run, null);
    lastLeft = new WeakRef(field);
  }

  /**
   * Commit a field without leaving it, as Enter does. Leaving it is the only way to get Chrome's own `change`, once and
   * only if due, so it is left and entered again where the page cannot see.
   * @param {HTMLElement} field
   */
  function commit(field) {
    const types = ["blur", "focusout", "focus", "focusin"];
    const swallow = (/** @type {Event} */ event) => event.stopImmediatePropagation();
    for (const type of types) addEventListener(type, swallow, true);
    field.blur();
    if (dom.focused() === document.body) field.focus({ preventScroll: true });
    for (const type of types) removeEventListener(type, swallow, true);
  }

  /** Where keys go. */
  function keyTarget() {
    const el = dom.focused() ?? document.documentElement;
    const last = lastLeft?.deref();
    return /** @type {HTMLElement} */ (el === document.body && last?.isConnected ? last : el);
  }

  /** What a key acts on, if it is not for a field. */
  function origin() {
    const el = keyTarget();
    const from = start?.deref();
    return el === document.body && from?.isConnected ? from : el;
  }

  /** @param {Element} el */
  function startFrom(el) {
    start = new WeakRef(el);
    lastLeft = null;
  }

  /** @param {Element} el */
  const isFocusable = (el) => dom.is(el, FOCUSABLE) || (el instanceof HTMLElement && el.editContext !== null);

  /**
   * Whether Enter or Space may press it.
   * @param {Element} el
   */
  const isPressable = (el) => dom.is(el, `${BUTTON}, ${TOGGLE}, a[href], [role=button], [role=link]`);

  /**
   * What takes the focus when an element is clicked.
   * @param {Element} el
   */
  const focusableAround = (el) => /** @type {HTMLElement | null} */ (dom.lineage(el).find(isFocusable) ?? null);

  /** @param {string[]} held */
  const modifierKeys = (held) => ({
    altKey: held.includes("Alt"),
    ctrlKey: held.includes("Control"),
    metaKey: held.includes("Meta"),
    shiftKey: held.includes("Shift"),
  });

  /**
   * Tell the page that a field's value was changed for good.
   * @param {StepRun} run
   * @param {Element} field
   */
  async function changed(run, field) {
    await run.send(field, new Event("input", { bubbles: true, composed: true }));
    await run.send(field, new Event("change", { bubbles: true }));
  }

  return {
    BUBBLING,
    BUTTON,
    TOGGLE,
    isFocusable,
    isPressable,
    focus,
    focusFrame,
    leave,
    commit,
    keyTarget,
    origin,
    startFrom,
    focusableAround,
    modifierKeys,
    changed,
  };
})();
