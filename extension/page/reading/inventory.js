// A document's elements, with those in shadow roots and those that are not rendered.
/* global dom, glance, mutations */
/* exported Inventory */

class Inventory {
  /** @type {Set<Document | ShadowRoot>} */
  roots = new Set([document]);
  /** @type {Set<Element>} */
  elements = new Set();
  /**
   * Fields, frames and other elements that say something with no text of their own.
   * @type {Set<Element>}
   */
  speaking = new Set();

  /**
   * Those that may yet get a shadow root, which no event tells.
   * @type {Set<Element>}
   */
  #builtInHosts = new Set();
  /** @type {Set<Element>} */
  #customHosts = new Set();
  /**
   * Since the last update.
   * @type {Set<Element>}
   */
  #added = new Set();
  #hasLostAny = false;
  #hasLostClosedRoot = false;
  #onRoot;

  /** @param {(root: ShadowRoot) => void} onRoot is given each one as it is found */
  constructor(onRoot) {
    this.#onRoot = onRoot;
    this.#add(document.querySelectorAll("*"));
  }

  /** @param {MutationRecord[]} records */
  note(records) {
    for (const record of records) {
      for (const el of mutations.addedElements(record)) this.#added.add(el);
      this.#hasLostAny ||= [...record.removedNodes].some((node) => node instanceof Element);
    }
  }

  /** Catch up with the mutations noted, and with the shadow roots that are quick to ask for. */
  update() {
    if (this.#hasLostAny) this.#dropRemoved();
    const added = new Set();
    for (const outer of this.#added) {
      // One may hold another, as while the page loads.
      if (outer.isConnected && !added.has(outer)) for (const el of [outer, ...dom.findAll(outer, "*")]) added.add(el);
    }
    this.#added.clear();
    this.#add(added);
    this.#add([...this.#customHosts].filter((el) => dom.shadow(el)));
    this.#add([...this.#builtInHosts].filter((el) => el.shadowRoot));
  }

  /** @param {Element} el */
  static #hasClosedRoot = (el) => !el.shadowRoot && dom.shadow(el) !== null;

  /**
   * Ask every `div`, `span` and the like for a closed shadow root, which is slow.
   * @returns {boolean} whether one is new, or one has ever come and left the page unseen
   */
  findClosedRoots() {
    const hosts = [...this.#builtInHosts].filter(Inventory.#hasClosedRoot);
    this.#add(hosts);
    return hosts.length > 0 || this.#hasLostClosedRoot;
  }

  #dropRemoved() {
    this.#hasLostAny = false;
    const removedHosts = [...this.#builtInHosts].filter((el) => !el.isConnected);
    this.#hasLostClosedRoot ||= removedHosts.some(Inventory.#hasClosedRoot);
    for (const nodes of [this.roots, this.elements, this.speaking, this.#builtInHosts, this.#customHosts]) {
      for (const node of nodes) if (!node.isConnected) /** @type {Set<Node>} */ (nodes).delete(node);
    }
  }

  /** @param {Iterable<Element>} elements with all that they hold, outside their shadow roots */
  #add(elements) {
    // A loop, not recursion: shadow roots can nest deeper than the call stack.
    const batches = [elements];
    for (const batch of batches) {
      for (const el of batch) {
        const root = this.#addOne(el);
        if (root) batches.push(root.querySelectorAll("*"));
      }
    }
  }

  /** @param {Element} el */
  #addOne(el) {
    const tag = dom.tag(el);
    this.elements.add(el);
    if (glance.speaks(el)) this.speaking.add(el);
    // A part of a drawing is named by a title inside it.
    if (tag === "title" && el.parentNode instanceof SVGElement) this.speaking.add(el.parentNode);
    if (!dom.mayHost(el, tag)) return null;
    const hosts = tag.includes("-") ? this.#customHosts : this.#builtInHosts;
    const root = dom.shadow(el, tag);
    if (!root) {
      hosts.add(el);
      return null;
    }
    hosts.delete(el);
    this.roots.add(root);
    this.#onRoot(root);
    return root;
  }
}
