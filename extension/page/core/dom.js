// The DOM as it is rendered, read in ways that a page cannot redirect.
//
// Page files are classic scripts that share the isolated world's scope, in the order of worker/page.js. Each declares
// one `const`, which also makes a second injection fail before it can reset any state.
/* exported dom */
const dom = (() => {
  /**
   * A form's fields shadow its properties (`<input name="children">`), so these go through the prototypes.
   * @param {object} prototype
   * @param {string} name
   * @returns {(node: Node) => any}
   */
  function getter(prototype, name) {
    const get = /** @type {() => any} */ (Object.getOwnPropertyDescriptor(prototype, name)?.get);
    return (node) => get.call(node);
  }
  const { getAttribute, getAttributeNames, getBoundingClientRect, matches, closest, querySelector } = Element.prototype;
  const parentNode = getter(Node.prototype, "parentNode");
  const firstChild = getter(Node.prototype, "firstChild");
  const nextSibling = getter(Node.prototype, "nextSibling");
  const assignedSlot = getter(Element.prototype, "assignedSlot");
  /** @type {(el: Element) => string} */
  const tag = getter(Element.prototype, "localName");

  const SHADOW_HOSTS = new Set(
    "article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span".split(" "),
  );
  /**
   * Slots in closed roots, which `assignedSlot` does not tell.
   * @type {WeakMap<Node, Element>}
   */
  const slots = new WeakMap();

  /**
   * @param {Element} el
   * @returns {ShadowRoot | null}
   */
  function shadow(el, name = tag(el)) {
    const possible = (SHADOW_HOSTS.has(name) || name.includes("-")) && el instanceof HTMLElement;
    return possible ? chrome.dom.openOrClosedShadowRoot(el) : null;
  }

  /**
   * The nodes rendered inside an element, through its shadow root or slot.
   * @param {Element} el
   * @returns {Node[]}
   */
  function children(el, name = tag(el), root = shadow(el, name)) {
    if (name === "slot" && el instanceof HTMLSlotElement) {
      const assigned = el.assignedNodes();
      for (const node of assigned) slots.set(node, el);
      if (assigned.length) return assigned;
    }
    const nodes = [];
    for (let node = firstChild(root ?? el); node; node = nextSibling(node)) nodes.push(node);
    if (name !== "details" || getAttribute.call(el, "open") !== null) return nodes;
    return nodes.filter((node) => node instanceof Element && tag(node) === "summary").slice(0, 1);
  }

  /**
   * @param {Node} node
   * @returns {Element | null}
   */
  function parent(node) {
    const above = slots.get(node) ?? (node instanceof Element ? assignedSlot(node) : null) ?? parentNode(node);
    return above instanceof ShadowRoot ? above.host : above instanceof Element ? above : null;
  }

  /**
   * An element and those around it, innermost first.
   * @param {Element | null} el
   */
  function lineage(el) {
    const all = [];
    for (; el; el = parent(el)) all.push(el);
    return all;
  }

  /**
   * Every element below a root, those in shadow roots too.
   * @param {Document | Element | ShadowRoot} root
   * @returns {Generator<Element>}
   */
  function* descendants(root) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const el = /** @type {Element} */ (node);
      yield el;
      const inner = shadow(el);
      if (inner) yield* descendants(inner);
    }
  }

  /** @param {(root: Document | ShadowRoot) => Element | null} pick */
  function deepest(pick) {
    let el = pick(document);
    for (let root; el && (root = shadow(el));) {
      const inner = pick(root);
      if (!inner || inner === el || !root.contains(inner)) break;
      el = inner;
    }
    return el;
  }

  return {
    tag,
    shadow,
    children,
    parent,
    lineage,
    descendants,
    /** @type {(el: Element) => Element | null} */
    before: getter(Element.prototype, "previousElementSibling"),
    /** @type {(el: Element) => Element | null} */
    after: getter(Element.prototype, "nextElementSibling"),
    /**
     * @param {Element} el
     * @param {string} name
     */
    attr: (el, name) => getAttribute.call(el, name),
    /** @param {Element} el */
    attrNames: (el) => getAttributeNames.call(el),
    /** @param {Element} el */
    rect: (el) => getBoundingClientRect.call(el),
    /**
     * @param {Element} el
     * @param {string} selector
     * @returns {boolean}
     */
    is: (el, selector) => matches.call(el, selector),
    /**
     * @param {Element} el
     * @param {string} selector
     * @returns {Element | null}
     */
    closest: (el, selector) => closest.call(el, selector),
    /**
     * @param {Element} el
     * @param {string} selector
     * @returns {Element | null}
     */
    find: (el, selector) => querySelector.call(el, selector),
    /**
     * @param {Element} outer
     * @param {Element | null} inner
     */
    holds: (outer, inner) => lineage(inner).includes(outer),
    focused: () => deepest((root) => root.activeElement),
    /**
     * @param {number} x
     * @param {number} y
     */
    at: (x, y) => deepest((root) => root.elementFromPoint(x, y)),
  };
})();
