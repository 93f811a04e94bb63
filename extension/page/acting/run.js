// One step's state, from its order to its outcome. All input goes through it, so it knows whether the step has begun.
/* global Refused, dom, focusEvents, interim, letPromisesRun, model, secrets */
/* exported StepRun */

class StepRun {
  /** A step that has typed for this long asks the worker whether to go on. */
  static TURN_MS = 25;
  static #MAX_WARNINGS = 3;

  began = false;
  /** It found no more to scroll to. */
  cameToEnd = false;
  /** @type {LinkToOpen | undefined} */
  opens;
  /**
   * Checks the step once the page has settled, and gives a note or refuses. A step that gives a value is also checked
   * if its page goes sooner, so it sets this before its last input, which may close its frame.
   * @type {(() => string) | undefined}
   */
  readBack;
  /**
   * What a `fill` has set, which its target may only label or hold.
   * @type {Element[]}
   */
  filled = [];

  #index;
  /** @type {Set<string>} */
  #notes = new Set();
  /** @type {Set<string>} */
  #warnings = new Set();
  /**
   * The readings that this turn has made.
   * @type {MidwayReading[]}
   */
  #midway = [];
  #turnBegan = performance.now();
  /**
   * The work is one async function, and the worker's orders take turns with it. An order waits for this, which a pause or
   * the work's end settles.
   * @type {PromiseWithResolvers<TurnEnd>}
   */
  #turnEnd = Promise.withResolvers();
  /**
   * A pause waits for this, which the next order settles.
   * @type {PromiseWithResolvers<void>}
   */
  #resumption = Promise.withResolvers();

  /**
   * @param {StepOrder} order
   * @param {{el: Element | null, to: Element | null}} elements
   * @param {PageLease} lease
   */
  constructor({ step, index, isLast, allowed, keepFocus, goesOnEditing }, { el, to }, lease) {
    this.#index = index;
    this.step = step;
    this.isLast = isLast;
    this.allowed = allowed;
    this.keepFocus = keepFocus;
    this.goesOnEditing = goesOnEditing;
    this.el = el;
    this.to = to;
    this.lease = lease;
  }

  /** The element, for a kind of step that requires one. */
  get target() {
    if (!this.el) throw new Refused("invalid_argument", "it needs a target");
    return this.el;
  }

  /** @param {string} note for the step's line in the reply, or "" */
  tell(note) {
    this.#notes.add(note);
  }

  /** @param {string} warning of input that may not have gone as it was meant, to follow a "but" */
  warn(warning) {
    this.#warnings.add(warning);
  }

  /** All that the step has to say so far. */
  get note() {
    const warnings = [...this.#warnings].slice(0, StepRun.#MAX_WARNINGS);
    const untold = this.#warnings.size - warnings.length;
    if (untold) warnings.push(`${untold} more like these`);
    const but = warnings.length ? `but ${warnings.join(", and ")}` : "";
    // Last, or the "it" of a note would seem to be what a warning names.
    return [...this.#notes, but].filter(Boolean).join("; ");
  }

  /** Input is about to reach the page. */
  begin() {
    this.began = true;
  }

  /**
   * An input comes next that the page may act on. If the document has changed, the worker gets a reading of it.
   * @param {object} [input]
   * @param {boolean} [input.countsOwn] whether to count what the step's earlier input has changed
   * @param {boolean} [input.isDeciding] see `decidingInputIsNext`
   */
  beforeInput({ countsOwn = true, isDeciding = false } = {}) {
    const hasChanged = interim.takeChange({ countsOwn });
    if (hasChanged) {
      const reading = model.readInPassing();
      const mayEchoSecret = secrets.hasHeldAny() || secrets.isCardNumber(this.step.value?.trim() ?? "");
      this.#midway.push({ model: reading, mayEchoSecret });
    }
    interim.announce({ kind: "input", index: this.#index, hasChanged }, this.lease);
    if (isDeciding) this.decidingInputIsNext();
  }

  /** The next input completes what was asked. The worker is told first, so the step is done even if that removes the page. */
  decidingInputIsNext() {
    this.lease.signal({ kind: "deciding", index: this.#index, note: this.note });
  }

  /** @returns {string} all that the step has to say, unless it is refused */
  check() {
    const { readBack } = this;
    this.readBack = undefined;
    this.tell(readBack?.() ?? "");
    return this.note;
  }

  /** The worker can no longer ask, so it is told how the check came out. */
  checkAsPageGoes() {
    if (!this.began || !this.readBack) return;
    const result = { ...this.#lastCheck(), isDoubtful: !dom.isFrameDrawn() };
    // A frame that is no longer drawn has no layout to go by, so a fault found there may be none.
    if (result.isDoubtful && result.fault) return;
    this.lease.signal({ kind: "checked", index: this.#index, result });
  }

  /** @returns {LastCheck} */
  #lastCheck() {
    try {
      return { note: this.check() };
    } catch (error) {
      return { note: this.note, fault: Refused.explain(error).message };
    }
  }

  /**
   * Dispatch an event, and tell whether its default action may follow.
   * @param {EventTarget} target
   * @param {Event} event
   */
  send(target, event) {
    this.begin();
    return this.offer(target, event);
  }

  /**
   * The same for an event that only asks whether the page would take something.
   * @param {EventTarget} target
   * @param {Event} event
   */
  async offer(target, event) {
    const proceed = EventTarget.prototype.dispatchEvent.call(target, event);
    focusEvents.catchUp(); // its default action may have moved the focus
    await letPromisesRun();
    return proceed;
  }

  get hasHadItsTurn() {
    return performance.now() - this.#turnBegan > StepRun.TURN_MS;
  }

  /**
   * Hand the turn to the worker, which alone can wait on time, ask the user or know of Pause. Resolves only if it resumes the step.
   * @param {Pause} why
   * @returns {Promise<void>}
   */
  pause(why) {
    this.#resumption = Promise.withResolvers();
    this.#endTurn(why);
    return this.#resumption.promise;
  }

  /** @param {StepProgress} progress */
  #endTurn(progress) {
    this.#turnEnd.resolve({ ...progress, began: this.began, midway: this.#midway });
  }

  #beginTurn() {
    this.#turnBegan = performance.now();
    this.#midway = [];
    this.#turnEnd = Promise.withResolvers();
    return this.#turnEnd.promise;
  }

  /** @param {() => Promise<{unsaved: string[]}>} work */
  start(work) {
    const turnEnd = this.#beginTurn();
    work().then(
      ({ unsaved }) => {
        const { note, cameToEnd, opens } = this;
        this.#endTurn({ kind: "done", note, cameToEnd, opens, readsBack: Boolean(this.readBack), unsaved });
      },
      (error) => this.#endTurn({ kind: "refused", refusal: Refused.explain(error) }),
    );
    return turnEnd;
  }

  /** @param {string[]} allowed */
  resume(allowed) {
    this.allowed = allowed;
    const turnEnd = this.#beginTurn();
    this.#resumption.resolve();
    return turnEnd;
  }
}
