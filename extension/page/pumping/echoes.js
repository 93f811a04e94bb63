// Sending the events that Chrome holds back in a hidden tab, and dropping its own copies once the tab is shown.
/* exported echoes */
const echoes = (() => {
  /**
   * What each target has been sent, and how often.
   * @type {WeakMap<EventTarget, Map<string, number>>}
   */
  let sent = new WeakMap();

  const rootScroller = () => document.scrollingElement ?? document.documentElement;

  /**
   * Two events with the same key tell of the same thing.
   * @param {any} event
   * @param {EventTarget} target
   */
  function keyOf(event, target) {
    if (event.type === "resize") return `resize ${innerWidth} ${innerHeight}`;
    if (!event.type.startsWith("scroll")) {
      return `${event.type} ${event.propertyName ?? event.animationName} ${event.pseudoElement}`;
    }
    const box = target instanceof Element ? target : rootScroller();
    return `${event.type} ${box.scrollLeft} ${box.scrollTop}`;
  }

  /** @param {Event} event */
  function dropIfEcho(event) {
    const { isTrusted, target } = event;
    if (!isTrusted || !target) return;
    const key = keyOf(event, target);
    const count = sent.get(target)?.get(key);
    if (!count) return;
    sent.get(target)?.set(key, count - 1);
    event.stopImmediatePropagation();
  }

  /** Chrome sends its copies with the first frame. After that, an event is news. */
  function forgetOnceShown() {
    const forget = () => {
      sent = new WeakMap();
    };
    if (!document.hidden) requestAnimationFrame(() => requestAnimationFrame(forget));
  }

  /**
   * @param {EventTarget} target
   * @param {Event} event
   */
  function send(target, event) {
    const root = target instanceof Node && Node.prototype.getRootNode.call(target);
    // These events do not leave a shadow root.
    (root instanceof ShadowRoot ? root : window).addEventListener(event.type, dropIfEcho, true);
    // The target may have left the page by then.
    EventTarget.prototype.addEventListener.call(target, event.type, dropIfEcho, true);
    document.addEventListener("visibilitychange", forgetOnceShown);
    const key = keyOf(event, target);
    const counts = sent.get(target) ?? new Map();
    sent.set(target, counts.set(key, (counts.get(key) ?? 0) + 1));
    EventTarget.prototype.dispatchEvent.call(target, event);
  }

  /** @param {Element} box that has been scrolled */
  function sendScroll(box) {
    const isPage = box === rootScroller();
    for (const type of ["scroll", "scrollend"]) send(isPage ? document : box, new Event(type, { bubbles: isPage }));
  }

  return { send, sendScroll };
})();
