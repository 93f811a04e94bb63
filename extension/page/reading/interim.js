// What a document does between the reading that a step is planned on and the step's input. It may bring another record.
/* global dom, Fingerprints, glance, neighbours */
/* exported interim */
const interim = (() => {
  const EVERYTHING = { subtree: true, childList: true, attributeOldValue: true, characterDataOldValue: true };
  /** Those that say which record is meant, or that put another page in a frame. */
  const TELLING = /^(aria-(label|checked|selected|current|pressed)|alt|value|src|srcdoc)$/;

  /** A page that restyles more elements than this is taken to have changed its text. */
  const MOST_RESTYLED = 5000;

  /** @param {NodeList} nodes */
  const textOf = (nodes) => Array.from(nodes, (node) => (dom.isVoid(node) ? "" : dom.text(node).trim())).join("");

  /**
   * A script that animates an ornament restyles it all the time, and brings no record by that.
   * @param {MutationRecord} record
   */
  const isAnimation = ({ target, attributeName }) =>
    attributeName === "style" && glance.isOrnament(/** @type {Element} */ (target));

  /**
   * Whether a mutation gives an element other words or another state, or brings one that has some.
   * @param {MutationRecord} record
   */
  function isRewording({ target, attributeName, oldValue, addedNodes, removedNodes }) {
    if (target instanceof Text) return target.data !== oldValue;
    if (attributeName) {
      return TELLING.test(attributeName) && dom.attr(/** @type {Element} */ (target), attributeName) !== oldValue;
    }
    const isSpeaking = (/** @type {Node} */ node) => node instanceof Element && !glance.isOrnament(node);
    return textOf(addedNodes) !== textOf(removedNodes) || [...addedNodes].some(isSpeaking);
  }

  class Interim {
    /** Something other than a step's input has changed the document. */
    #wasTouched = false;
    /** The input of the step under way has changed what the document shows. */
    #hasOwnChange = false;
    #hasSignalled = false;
    #isOwnTurn = false;
    #restyled = 0;
    #observer = new MutationObserver((records) => this.#note(records));
    #listeners = new AbortController();
    #survey;
    #lease;
    #fingerprints;
    /** From the reading, or from after a step's latest input. */
    #fingerprint;

    /**
     * @param {string} basis
     * @param {Survey} survey
     * @param {PageLease} lease
     */
    constructor(basis, survey, lease) {
      this.basis = basis;
      this.#survey = survey;
      this.#lease = lease;
      this.#fingerprints = new Fingerprints(survey);
      this.#fingerprint = this.#fingerprints.take();
      for (const root of [document, ...survey.shadowRoots]) this.#observer.observe(root, EVERYTHING);
      const { signal } = this.#listeners;
      addEventListener("pageswap", () => this.#signalChange(), { capture: true, signal });
      this.tellNeighbours = neighbours.join(basis, survey, (at) => this.check(at), signal);
    }

    #showsOther() {
      return Fingerprints.differ(this.#fingerprints.take(), this.#fingerprint);
    }

    /**
     * Whether text in an element has come into view or left it.
     * @param {Element} outer
     */
    #showsOtherText(outer) {
      for (const el of glance.elementsFrom(outer)) {
        this.#restyled++;
        if (this.#restyled > MOST_RESTYLED) return true;
        if (glance.showsText(el) && glance.isVisible(el) !== Boolean(this.#survey.places.get(el)?.visible)) return true;
      }
      return false;
    }

    /**
     * A document that no step starts in is not read again, so this is all that is known of its changes.
     * @param {MutationRecord} record
     */
    #changesText({ target, attributeName, oldValue, addedNodes, removedNodes }) {
      const holder = target instanceof Text ? dom.parent(target) : target;
      const el = holder instanceof ShadowRoot ? holder.host : holder;
      if (!(el instanceof Element)) return false;
      if (attributeName && !TELLING.test(attributeName)) return this.#showsOtherText(el);
      if (!this.#survey.places.has(el)) return false;
      if (attributeName) return dom.attr(el, attributeName) !== oldValue;
      if (target instanceof Text) return target.data !== oldValue;
      return textOf(addedNodes) !== textOf(removedNodes) || [...addedNodes, ...removedNodes].some(glance.holdsFrame);
    }

    /** @param {MutationRecord[]} records */
    #note(records) {
      if (this.#isOwnTurn) {
        this.#hasOwnChange ||= records.some(isRewording);
        return;
      }
      this.#wasTouched ||= !records.every(isAnimation);
      if (!this.#hasSignalled && records.some((record) => this.#changesText(record))) this.#signalChange();
    }

    /** Signal it if there has been a change before some time, also one with no mutation. */
    check(time = Date.now()) {
      if (this.#hasSignalled || this.#showsOther()) this.#signalChange(time - 1);
    }

    /** @param {number} at when it came. The worker tells only of a change that is dated before an input */
    #signalChange(at = Date.now()) {
      this.#hasSignalled = true;
      this.#lease.signal({ kind: "changed", basis: this.basis, at });
    }

    /** Whether anything but a step's input has changed the document. */
    hasChanged() {
      this.#noteSilentChange();
      return this.#wasTouched;
    }

    #noteSilentChange() {
      if ((this.#wasTouched && this.#hasSignalled) || !this.#showsOther()) return;
      this.#wasTouched = true;
      this.#signalChange(Date.now() - 1);
    }

    /**
     * Whether the document has changed within the step. What its own input has changed is told once.
     * @param {{countsOwn: boolean}} changes
     */
    takeChange({ countsOwn }) {
      if (this.#wasTouched || !countsOwn) return this.#wasTouched;
      this.#noteOwnChanges();
      const hasOwnChange = this.#hasOwnChange;
      this.#hasOwnChange = false;
      return hasOwnChange;
    }

    #noteOwnChanges() {
      this.#note(this.#observer.takeRecords());
      if (this.#wasTouched) return;
      if (this.#hasOwnChange) this.#fingerprints.collectElements();
      const fingerprint = this.#fingerprints.take();
      this.#hasOwnChange ||= Fingerprints.differ(fingerprint, this.#fingerprint);
      this.#fingerprint = fingerprint;
    }

    /** @param {boolean} isFirst of its step, which has just made sure that nothing has changed */
    beginOwnTurn(isFirst) {
      if (isFirst) this.#hasOwnChange = false;
      else this.#noteSilentChange();
      this.#isOwnTurn = true;
    }

    endOwnTurn() {
      this.#noteOwnChanges();
      this.#isOwnTurn = false;
    }

    stop() {
      this.#observer.disconnect();
      this.#listeners.abort();
    }
  }

  /** @type {Interim | undefined} */
  let current;

  /**
   * @param {string} basis names the reading
   * @param {Survey} survey
   * @param {PageLease} lease
   * @returns {boolean} whether the document has changed, or has come, since the call's last such reading
   */
  function watch(basis, survey, lease) {
    const hadChanged = current?.hasChanged() ?? true;
    current?.stop();
    current = new Interim(basis, survey, lease);
    lease.hold(() => {
      if (current?.basis !== basis) return;
      current.stop();
      current = undefined;
    });
    return hadChanged;
  }

  /**
   * What the page does in the same task as a step's input is that step's doing.
   * @template T
   * @param {() => Promise<T>} turn
   * @param {{isFirst: boolean}} place of the turn in its step
   */
  async function asOwnTurn(turn, { isFirst }) {
    const watched = current;
    watched?.beginOwnTurn(isFirst);
    try {
      return await turn();
    } finally {
      watched?.endOwnTurn();
    }
  }

  /**
   * Tell the worker and the other documents that a step starts, or that one of its inputs comes next.
   * @param {StepMoment} moment
   * @param {PageLease} lease
   */
  function announce(moment, lease) {
    const at = Date.now();
    current?.tellNeighbours(at);
    lease.signal({ ...moment, at });
  }

  return {
    watch,
    asOwnTurn,
    announce,
    check: () => current?.check(),
    /** @param {{countsOwn: boolean}} changes */
    takeChange: (changes) => Boolean(current?.takeChange(changes)),
    /** @param {string} basis */
    hasChanged: (basis) => current?.basis !== basis || current.hasChanged(),
  };
})();
