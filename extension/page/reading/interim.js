// What a document does between the reading that a step is planned on and the step's input. It may bring another record.
/* global dom */
/* exported interim */
const interim = (() => {
  const EVERYTHING = { subtree: true, childList: true, attributeOldValue: true, characterDataOldValue: true };
  /** Those that say which record is meant, or that put another page in a frame. */
  const TELLING = /^(aria-(label|checked|selected|current|pressed)|alt|value|src|srcdoc)$/;

  /** A page that restyles more elements than this is taken to have changed its text. */
  const MOST_RESTYLED = 5000;

  /** @param {NodeList} nodes */
  const textOf = (nodes) => Array.from(nodes, (node) => (dom.isVoid(node) ? "" : node.textContent?.trim())).join("");

  /** @param {Element} el */
  const hasOwnText = (el) => dom.children(el).some((node) => node instanceof Text && !dom.isVoid(node));

  class Interim {
    #hasMutated = false;
    #hasTold = false;
    #isOwnTurn = false;
    #restyled = 0;
    #observer = new MutationObserver((records) => this.#note(records));
    #roots;
    #walked;
    #lease;
    #unobserved;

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
      this.#unobserved = this.#stateWithoutMutations();
      for (const root of this.#roots) this.#observer.observe(root, EVERYTHING);
      addEventListener("pageswap", this.#tell, true);
    }

    /** A script changes the address and the fields with no mutation and no event. */
    #stateWithoutMutations() {
      const states = [location.href];
      for (const root of this.#roots) {
        const fields = /** @type {NodeListOf<HTMLInputElement>} */ (root.querySelectorAll("input, select, textarea"));
        for (const { type, checked, value } of fields) {
          states.push(type === "checkbox" || type === "radio" ? String(checked) : value);
        }
      }
      return states.join("\n");
    }

    /**
     * Whether text in an element has come into view or left it.
     * @param {Element} outer
     */
    #showsOtherText(outer) {
      for (const el of [outer, ...dom.descendants(outer).take(MOST_RESTYLED)]) {
        this.#restyled++;
        if (this.#restyled > MOST_RESTYLED) return true;
        if (!hasOwnText(el)) continue;
        const isVisible = Element.prototype.checkVisibility.call(el, { visibilityProperty: true });
        if (isVisible !== Boolean(this.#walked.get(el)?.visible)) return true;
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
      return target instanceof Text ? target.data !== oldValue : textOf(addedNodes) !== textOf(removedNodes);
    }

    /** @param {MutationRecord[]} records */
    #note(records) {
      if (this.#isOwnTurn) return;
      this.#hasMutated = true;
      if (!this.#hasTold && records.some((record) => this.#changesText(record))) this.#tell();
    }

    #tell = () => {
      this.#hasTold = true;
      this.#lease.signal({ kind: "changed", basis: this.basis, at: Date.now() });
    };

    hasChanged() {
      return this.#hasMutated || this.#stateWithoutMutations() !== this.#unobserved;
    }

    beginOwnTurn() {
      this.#hasMutated = this.hasChanged();
      this.#isOwnTurn = true;
    }

    endOwnTurn() {
      this.#observer.takeRecords();
      this.#unobserved = this.#stateWithoutMutations();
      this.#isOwnTurn = false;
    }

    stop() {
      this.#observer.disconnect();
      removeEventListener("pageswap", this.#tell, true);
    }
  }

  /** @type {Interim | undefined} */
  let current;

  /**
   * @param {string} basis names the reading
   * @param {Survey} survey
   * @param {PageLease} lease
   * @returns {boolean} whether the document has changed since the call's last such reading
   */
  function watch(basis, survey, lease) {
    const hadChanged = current?.hasChanged() ?? false;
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
  async function except(turn) {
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
    except,
    /** @param {string} basis */
    hasChanged: (basis) => current?.basis !== basis || current.hasChanged(),
  };
})();
