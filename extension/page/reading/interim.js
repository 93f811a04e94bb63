// What a document does between the reading that a step is planned on and the step's input. It may bring another record.
/* global Fingerprints, glance, Handiwork, mutations, neighbours */
/* exported interim */
const interim = (() => {
  const EVERYTHING = { subtree: true, childList: true, attributeOldValue: true, characterDataOldValue: true };

  /** A page that restyles more elements than this is taken to have changed its text. */
  const MOST_RESTYLED = 5000;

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
    #handiwork;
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
      this.#handiwork = new Handiwork(survey);
      this.#observer.observe(document, EVERYTHING);
      this.#fingerprints = new Fingerprints(survey, (root) => this.#observer.observe(root, EVERYTHING));
      this.#fingerprint = this.#fingerprints.take();
      const { signal } = this.#listeners;
      addEventListener("pageswap", () => this.#leave(), { capture: true, signal });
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
    #changesText(record) {
      const el = mutations.holderOf(record);
      if (!el) return false;
      if (record.attributeName && this.#showsOtherText(el)) return true;
      return this.#survey.places.has(el) && (mutations.rewords(record) || mutations.movesFrame(record));
    }

    /** @param {MutationRecord[]} records */
    #note(records) {
      if (this.#wasTouched && this.#hasSignalled) return;
      this.#fingerprints.note(records);
      if (this.#isOwnTurn) {
        this.#hasOwnChange ||= records.some(mutations.bringsWords);
        this.#handiwork.note(records);
        return;
      }
      this.#wasTouched ||= !records.every(mutations.isAnimation);
      if (!this.#hasSignalled && records.some((record) => this.#changesText(record))) this.#signalChange();
    }

    /** Signal it if there has been a change before some time, also one with no mutation. */
    check(time = Date.now()) {
      if (this.#hasSignalled || this.#showsOther()) this.#signalChange(time - 1);
    }

    /**
     * The step has gone on without this check, so a change may have come before an input or after it.
     * @param {number} dueAt
     */
    checkLate(dueAt) {
      if (this.#hasSignalled || this.#showsOther()) this.#signalUndatedChange(dueAt);
    }

    /** Signal a change that the checks at the inputs cannot have seen. It may have come before any of them. */
    checkAfterwards() {
      if (this.#fingerprints.hasMissedRoot()) this.#signalUndatedChange(0);
    }

    /** @param {number} uncheckedSince the time from which inputs have gone unchecked, or 0 for all of them */
    #signalUndatedChange(uncheckedSince) {
      this.#lease.signal({ kind: "changedSometime", basis: this.basis, uncheckedSince });
    }

    #leave() {
      this.checkAfterwards();
      this.#signalChange();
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

    /**
     * Take the document as it is now for what the next turn or step is checked against.
     * @param {{endsStep: boolean, endsCall: boolean}} turn
     */
    endOwnTurn({ endsStep, endsCall }) {
      this.#note(this.#observer.takeRecords());
      if (endsStep && !endsCall && !this.#wasTouched) {
        for (const survey of this.#handiwork.surveyParts()) this.#fingerprints.addVerdicts(survey);
      }
      if (!endsCall) this.#noteOwnChanges();
      this.#isOwnTurn = false;
    }

    /**
     * @param {Survey} survey of a reading within a step
     * @returns {boolean} whether something that an earlier step brought has gone
     */
    noteMidway(survey) {
      this.#fingerprints.addVerdicts(survey);
      return this.#handiwork.hasLostWords(survey);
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
   * @param {() => Promise<TurnEnd>} turn
   * @param {{isFirst: boolean, isOfLastStep: boolean}} place of the turn in its step, and of that in its call
   */
  async function asOwnTurn(turn, { isFirst, isOfLastStep }) {
    const watched = current;
    watched?.beginOwnTurn(isFirst);
    const outcome = await turn();
    const endsStep = outcome.kind === "done";
    watched?.endOwnTurn({ endsStep, endsCall: endsStep && isOfLastStep });
    return outcome;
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
    /** @param {{dueAt?: number}} timing after which the step goes on without this check */
    check: ({ dueAt = Infinity }) => (Date.now() < dueAt ? current?.check() : current?.checkLate(dueAt)),
    checkAfterwards: () => current?.checkAfterwards(),
    /** @param {Survey} survey */
    noteMidway: (survey) => Boolean(current?.noteMidway(survey)),
    /** @param {{countsOwn: boolean}} changes */
    takeChange: (changes) => Boolean(current?.takeChange(changes)),
    /** @param {string} basis */
    hasChanged: (basis) => current?.basis !== basis || current.hasChanged(),
  };
})();
