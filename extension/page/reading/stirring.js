// Whether a document has stirred since a reading, so that a wait need not read a still page over and over.
/* global Fingerprints */
/* exported stirring */
const stirring = (() => {
  const EVERYTHING = { subtree: true, childList: true, attributes: true, characterDataOldValue: true };
  /** What changes a reading without a mutation. */
  const EVENTS = "input change focusin load readystatechange toggle transitionend animationend scroll".split(" ");
  /** The attributes and events that only restyle a page, as a spinner or a progress bar does all the time. */
  const RESTYLING = new Set(["class", "style", "transitionend", "animationend"]);
  /** Of the time, on a page that is restyled without end. */
  const FINGERPRINT_SHARE = 0.03;
  const FIGURES = /\d+/g;
  /** Longer than a clock pauses. A counter that has stopped may mean that the work is done. */
  const PAUSE_MS = 1500;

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

  /** @param {Fingerprint} fingerprint */
  const withoutFigures = (fingerprint) =>
    fingerprint.map((part) => (typeof part === "string" ? part.replace(FIGURES, "0") : part));

  /** Tells whether restyling has brought text into sight, at a fraction of a reading's cost. */
  class TextWatch {
    #isRestyled = false;
    #dueAt = 0;
    #asRead;
    #take;

    /**
     * @param {Survey} survey
     * @param {boolean} mindsFigures
     */
    constructor(survey, mindsFigures) {
      const fingerprints = new Fingerprints(survey);
      this.#take = () => (mindsFigures ? fingerprints.take() : withoutFigures(fingerprints.take()));
      this.#asRead = this.#take();
    }

    noteRestyling() {
      this.#isRestyled = true;
    }

    hasChanged() {
      const began = performance.now();
      if (!this.#isRestyled || began < this.#dueAt) return false;
      this.#isRestyled = false;
      const differs = Fingerprints.differ(this.#take(), this.#asRead);
      this.#dueAt = began + (performance.now() - began) / FINGERPRINT_SHARE;
      return differs;
    }
  }

  /**
   * Each watch that has seen nothing yet but ticks and restyling, by the wait that it is for.
   * @type {Map<string, {stop: () => void, tickedAt: number, textWatch: TextWatch | null}>}
   */
  const watches = new Map();

  /**
   * @param {Waiter} waiter
   * @param {Survey} survey
   * @param {PageLease} lease
   */
  function watch({ id: wait, mindsFigures, awaitsText }, survey, lease) {
    watches.get(wait)?.stop();
    const state = { stop, tickedAt: Infinity, textWatch: awaitsText ? new TextWatch(survey, mindsFigures) : null };
    const listeners = new AbortController();
    const observer = new MutationObserver((records) => records.forEach(noteMutation));
    /** @param {MutationRecord} record */
    function noteMutation(record) {
      if (!mindsFigures && isTick(record)) state.tickedAt = performance.now();
      else noteChange(record.attributeName ?? record.type);
    }
    /** @param {string} name of an attribute, an event or a kind of mutation */
    function noteChange(name) {
      if (state.textWatch && RESTYLING.has(name)) state.textWatch.noteRestyling();
      else stop();
    }
    function stop() {
      observer.disconnect();
      listeners.abort();
      watches.delete(wait);
    }
    const options = { capture: true, signal: listeners.signal };
    for (const root of [document, ...survey.shadowRoots]) {
      observer.observe(root, EVERYTHING);
      for (const type of EVENTS) root.addEventListener(type, () => noteChange(type), options);
    }
    watches.set(wait, state);
    lease.hold(() => watches.get(wait)?.stop());
  }

  /** @param {string} wait */
  function since(wait) {
    const state = watches.get(wait);
    return !state || performance.now() - state.tickedAt > PAUSE_MS || Boolean(state.textWatch?.hasChanged());
  }

  return { watch, since };
})();
