// What all input shares: refusing, dispatching, and moving the focus.
/* global dom */
/* exported events */
const events = (() => {
  /** Why a step cannot be done. With `retry`, nothing was done and waiting may help. */
  class Refusal extends Error {
    /**
     * @param {string} code
     * @param {string} message
     * @param {{retry?: boolean, ran?: boolean}} [how]
     */
    constructor(code, message, { retry = false, ran = false } = {}) {
      super(message);
      this.refusal = { code, message, retry, ran };
    }
  }

  const BUBBLING = { bubbles: true, cancelable: true, composed: true };
  const FOCUSABLE =
    "a[href], area[href], button, input, select, textarea, summary, iframe, [tabindex], [contenteditable]:not([contenteditable=false])";
  /**
   * The field that `fill` left, where a later key press still belongs.
   * @type {WeakRef<HTMLElement> | null}
   */
  let left = null;

  /**
   * Dispatch, and tell whether the default action may follow.
   * @param {EventTarget} target
   * @param {Event} event
   */
  async function send(target, event) {
    const proceed = EventTarget.prototype.dispatchEvent.call(target, event);
    // After real input, frameworks render in microtasks before the next event comes.
    for (let turn = 0; turn < 8; turn++) await null;
    return proceed;
  }

  /** @param {HTMLElement | SVGElement | null} to null to focus nothing */
  async function focus(to) {
    const from = /** @type {HTMLElement | null} */ (dom.focused());
    if (from === to) return;
    left = null;
    // In a tab or window without the focus, Chrome moves it but sends no events.
    const silent = !document.hasFocus();
    let announced = false;
    const notice = () => (announced = true);
    to?.addEventListener("focus", notice, true);
    if (to) to.focus({ preventScroll: true });
    else from?.blur();
    to?.removeEventListener("focus", notice, true);
    if (!silent || announced || dom.focused() === from) return;
    /**
     * @param {Element | null} el
     * @param {string[]} types
     * @param {Element | null} relatedTarget
     */
    const tell = async (el, types, relatedTarget) => {
      if (!el || (el === document.body && !document.body.isContentEditable)) return;
      for (const type of types) {
        await send(el, new FocusEvent(type, { bubbles: type.length > 5, composed: true, relatedTarget, view: window }));
      }
    };
    await tell(from, ["blur", "focusout"], to);
    await tell(to, ["focus", "focusin"], from);
  }

  /**
   * Leave a field, as a person does to commit it.
   * @param {HTMLElement} field
   */
  async function leave(field) {
    if (dom.focused() !== field) return;
    await focus(null);
    left = new WeakRef(field);
  }

  /** Where keys go. */
  function keyTarget() {
    const el = dom.focused() ?? document.documentElement;
    const last = left?.deref();
    return /** @type {HTMLElement} */ (el === document.body && last?.isConnected ? last : el);
  }

  /**
   * What takes the focus when an element is clicked.
   * @param {Element} el
   */
  const focusableAround = (el) =>
    /** @type {HTMLElement | null} */ (dom.lineage(el).find((around) => dom.is(around, FOCUSABLE)) ?? null);

  /** @param {string[]} held */
  const modifierKeys = (held) => ({
    altKey: held.includes("Alt"),
    ctrlKey: held.includes("Control"),
    metaKey: held.includes("Meta"),
    shiftKey: held.includes("Shift"),
  });

  /**
   * Tell the page that a field's value was changed for good.
   * @param {Element} field
   */
  async function changed(field) {
    await send(field, new Event("input", { bubbles: true, composed: true }));
    await send(field, new Event("change", { bubbles: true }));
  }

  return { Refusal, BUBBLING, FOCUSABLE, send, focus, leave, keyTarget, focusableAround, modifierKeys, changed };
})();
