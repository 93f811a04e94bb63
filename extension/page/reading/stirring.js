// Whether a document has stirred since a reading, so that a wait need not read a still page over and over.
/* exported stirring */
const stirring = (() => {
  const EVERYTHING = { subtree: true, childList: true, attributes: true, characterData: true };
  /** What changes a reading without a mutation. */
  const EVENTS = "input change focusin load readystatechange toggle transitionend animationend scroll".split(" ");

  /**
   * How to stop each watch that has seen nothing yet, by the wait that it is for.
   * @type {Map<string, () => void>}
   */
  const watches = new Map();

  /**
   * @param {string} wait
   * @param {(Document | ShadowRoot)[]} roots
   * @param {PageLease} lease
   */
  function watch(wait, roots, lease) {
    watches.get(wait)?.();
    const listeners = new AbortController();
    const observer = new MutationObserver(stop);
    function stop() {
      observer.disconnect();
      listeners.abort();
      watches.delete(wait);
    }
    for (const root of roots) {
      observer.observe(root, EVERYTHING);
      for (const type of EVENTS) root.addEventListener(type, stop, { capture: true, signal: listeners.signal });
    }
    watches.set(wait, stop);
    lease.hold(() => watches.get(wait)?.());
  }

  return { watch, since: (/** @type {string} */ wait) => !watches.has(wait) };
})();
