// What a document does between the reading that a step is planned on and the step's input. It may bring another record.
/* global dom, glance */
/* exported interim */
const interim = (() => {
  const EVERYTHING = { subtree: true, childList: true, attributeOldValue: true, characterDataOldValue: true };
  /** Those that say which record is meant, or that put another page in a frame. */
  const TELLING = /^(aria-(label|checked|selected|current|pressed)|alt|value|src|srcdoc)$/;

  /** A page that restyles more elements than this is taken to have changed its text. */
  const MOST_RESTYLED = 5000;
  /** In a document of more elements, comparing all the drawn text would slow every step. */
  const MOST_COMPARED = 5000;

  /** @param {NodeList} nodes */
  const textOf = (nodes) => Array.from(nodes, (node) => (dom.isVoid(node) ? "" : dom.text(node).trim())).join("");

  /**
   * A script that animates an ornament restyles it all the time, and brings no record by that.
   * @param {MutationRecord} record
   */
  const isAnimation = ({ target, attributeName }) =>
    attributeName === "style" && glance.isOrnament(/** @type {Element} */ (target));

  class Interim {
    /** By anything but a step's input. */
    wasTouched = false;
    #hasSignalled = false;
    #isOwnTurn = false;
    #restyled = 0;
    #observer = new MutationObserver((records) => this.#note(records));
    #roots;
    #walked;
    #lease;
    #lastStates;
    #lastText = "";

    /**
     * @param {string} basis
     * @param {Survey} survey
     * @param {PageLease} lease
     */
    constructor(basis, { shadowRoots, places }, lease) {
      this.basis = basis;
      this.#roots = [document, ...shadowRoots];
      this.#walked = places;
      this.#lease = lease;
      this.#lastStates = this.#states();
      this.noteText();
      for (const root of this.#roots) this.#observer.observe(root, EVERYTHING);
      addEventListener("pageswap", this.#signalChange, true);
    }

    /** A script changes the address and the fields with no mutation and no event. */
    #states() {
      return JSON.stringify([location.href, this.#roots.map(glance.states)]);
    }

    /** It can change what is drawn so too, as through a style sheet. This is too slow to ask for between keys. */
    #text() {
      return this.#walked.size > MOST_COMPARED ? "" : JSON.stringify(this.#roots.map(glance.drawnText));
    }

    /**
     * Whether text in an element has come into view or left it.
     * @param {Element} outer
     */
    #showsOtherText(outer) {
      for (const el of glance.elementsFrom(outer)) {
        this.#restyled++;
        if (this.#restyled > MOST_RESTYLED) return true;
        if (glance.showsText(el) && glance.isVisible(el) !== Boolean(this.#walked.get(el)?.visible)) return true;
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
      if (!this.#walked.has(el)) return false;
      if (attributeName) return dom.attr(el, attributeName) !== oldValue;
      if (target instanceof Text) return target.data !== oldValue;
      return textOf(addedNodes) !== textOf(removedNodes) || [...addedNodes, ...removedNodes].some(glance.holdsFrame);
    }

    /** @param {MutationRecord[]} records */
    #note(records) {
      if (this.#isOwnTurn) return;
      this.wasTouched ||= !records.every(isAnimation);
      if (!this.#hasSignalled && records.some((record) => this.#changesText(record))) this.#signalChange();
    }

    #signalChange = () => {
      this.#hasSignalled = true;
      this.#lease.signal({ kind: "changed", basis: this.basis, at: Date.now() });
    };

    noteText() {
      this.#lastText = this.#text();
    }

    hasChanged() {
      return this.wasTouched || this.#states() !== this.#lastStates || this.#text() !== this.#lastText;
    }

    beginOwnTurn() {
      this.wasTouched ||= this.#states() !== this.#lastStates;
      this.#isOwnTurn = true;
    }

    endOwnTurn() {
      this.#observer.takeRecords();
      this.#lastStates = this.#states();
      this.#isOwnTurn = false;
    }

    stop() {
      this.#observer.disconnect();
      removeEventListener("pageswap", this.#signalChange, true);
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
   */
  async function asOwnTurn(turn) {
    const watched = current;
    watched?.beginOwnTurn();
    try {
      return await turn();
    } finally {
      watched?.endOwnTurn();
    }
  }

  return {
    watch,
    asOwnTurn,
    /** A step's input is over. The text that it has changed is no news. */
    noteStepEnd: () => current?.noteText(),
    wasTouched: () => Boolean(current?.wasTouched),
    /** @param {string} basis */
    hasChanged: (basis) => current?.basis !== basis || current.hasChanged(),
  };
})();
