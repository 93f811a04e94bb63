// Whether a document has stirred since a reading, so that a wait need not read a still page over and over.
/* exported stirring */
const stirring = (() => {
  const EVERYTHING = { subtree: true, childList: true, attributes: true, characterDataOldValue: true };
  /** What changes a reading without a mutation. */
  const EVENTS = "input change focusin load readystatechange toggle transitionend animationend scroll".split(" ");
  const FIGURES = /\d+/g;
  /** Longer than a clock pauses. A counter that has stopped may mean that the work is done. */
  const PAUSE_MS = 1500;

  /**
   * Each watch that has seen nothing yet but ticks, by the wait that it is for.
   * @type {Map<string, {stop: () => void, tickedAt: number}>}
   */
  const watches = new Map();

  /**
   * A text before and after a mutation that changed nothing else.
   * @param {MutationRecord} record
   */
  function textsOf({ target, oldValue, removedNodes, addedNodes }) {
    if (target instanceof Text) return { was: oldValue ?? "", now: target.data, holder: target.parentNode };
    if (removedNodes.length !== 1 || addedNodes.length !== 1) return null;
    const [old] = removedNodes;
    const [fresh] = addedNodes;
    return old instanceof Text && fresh instanceof Text ? { was: old.data, now: fresh.data, holder: target } : null;
  }

  /**
   * Whether only the figures in a text have changed, as those of a clock or a percentage do.
   * @param {MutationRecord} record
   */
  function isTick(record) {
    const texts = textsOf(record);
    if (!texts || texts.holder instanceof HTMLStyleElement) return false;
    return texts.was.replace(FIGURES, "0") === texts.now.replace(FIGURES, "0");
  }

  /**
   * @param {Waiter} waiter
   * @param {(Document | ShadowRoot)[]} roots
   * @param {PageLease} lease
   */
  function watch({ id: wait, mindsFigures }, roots, lease) {
    watches.get(wait)?.stop();
    const state = { stop, tickedAt: Infinity };
    const listeners = new AbortController();
    const observer = new MutationObserver((records) => {
      if (mindsFigures || !records.every(isTick)) stop();
      else state.tickedAt = performance.now();
    });
    function stop() {
      observer.disconnect();
      listeners.abort();
      watches.delete(wait);
    }
    for (const root of roots) {
      observer.observe(root, EVERYTHING);
      for (const type of EVENTS) root.addEventListener(type, stop, { capture: true, signal: listeners.signal });
    }
    watches.set(wait, state);
    lease.hold(() => watches.get(wait)?.stop());
  }

  /** @param {string} wait */
  function since(wait) {
    const state = watches.get(wait);
    return !state || performance.now() - state.tickedAt > PAUSE_MS;
  }

  return { watch, since };
})();
