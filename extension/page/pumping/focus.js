// Focus events in a tab or window without the focus, where Chrome moves it but tells nobody.
/* global dom */
/* exported focusEvents */
const focusEvents = (() => {
  /**
   * The element that the page believes to have the focus.
   * @type {WeakRef<Element> | null}
   */
  let known = null;
  /** We told the page so. If Chrome did, it has since told the page that the whole window lost the focus. */
  let isOurs = false;
  let chromeHasSpoken = false;
  let watchers = 0;

  function focused() {
    const el = dom.focused();
    return el === document.body && !document.body?.isContentEditable ? null : el;
  }

  /**
   * @param {Element | null} el
   * @param {boolean} ours
   */
  function believe(el, ours) {
    known = el && new WeakRef(el);
    isOurs = ours;
  }

  /**
   * @param {Element | null} el
   * @param {string[]} types the plain event, then its bubbling twin
   * @param {Element | null} relatedTarget
   */
  function send(el, types, relatedTarget) {
    for (const [index, type] of types.entries()) {
      const event = new FocusEvent(type, { bubbles: index > 0, composed: true, relatedTarget, view: window });
      if (el?.isConnected) EventTarget.prototype.dispatchEvent.call(el, event);
    }
  }

  /**
   * Tell the page if the focus has moved without its being told.
   * @returns {boolean} whether it had
   */
  function catchUp() {
    const from = known?.deref() ?? null;
    const to = focused();
    const isTold = chromeHasSpoken || document.hasFocus();
    chromeHasSpoken = false;
    if (isTold) believe(to, false);
    if (isTold || from === to) return false;
    // A listener may move the focus on, and so call this again.
    believe(null, true);
    send(from, ["blur", "focusout"], to);
    if (known || focused() !== to) return true;
    believe(to, true);
    send(to, ["focus", "focusin"], from);
    return true;
  }

  /** Input is about to go to the element that has the focus, as it would to a window that had just regained it. */
  function regain() {
    catchUp();
    if (isOurs) return;
    believe(null, true);
    catchUp();
  }

  /** @param {Event} event */
  function onFocusEvent(event) {
    chromeHasSpoken ||= event.isTrusted;
  }

  /**
   * @param {PageLease} lease
   * @param {boolean} isUntold the page has never been shown, so all that it knows is from us
   */
  function watch(lease, isUntold) {
    const isStillOurs = isOurs && known?.deref() === focused();
    if (!watchers && !isUntold && !isStillOurs) believe(focused(), false);
    watchers++;
    for (const type of ["focus", "blur"]) addEventListener(type, onFocusEvent, true);
    lease.hold(() => {
      watchers--;
      if (watchers) return;
      for (const type of ["focus", "blur"]) removeEventListener(type, onFocusEvent, true);
    });
  }

  return { watch, catchUp, regain };
})();
