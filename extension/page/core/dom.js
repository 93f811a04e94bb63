// The DOM as it is rendered, read in ways that a page cannot redirect.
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
  const { getAttribute, getAttributeNames, getBoundingClientRect, matches, closest } = Element.prototype;
  const { querySelector, querySelectorAll } = Element.prototype;
  const parentNode = getter(Node.prototype, "parentNode");
  const firstChild = getter(Node.prototype, "firstChild");
  const nextSibling = getter(Node.prototype, "nextSibling");
  const firstElementChild = getter(Element.prototype, "firstElementChild");
  /** @type {(el: Element) => Element | null} */
  const before = getter(Element.prototype, "previousElementSibling");
  /** @type {(el: Element) => Element | null} */
  const after = getter(Element.prototype, "nextElementSibling");
  const assignedSlot = getter(Element.prototype, "assignedSlot");
  /** @type {(el: Element) => string} */
  const tag = getter(Element.prototype, "localName");
  /** @type {(node: Node) => string} */
  const text = getter(Node.prototype, "textContent");

  /** With custom elements, the only ones that can have a shadow root. Asking Chrome about every element is slow. */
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
   * @returns {el is HTMLElement}
   */
  const mayHost = (el, name = tag(el)) => (SHADOW_HOSTS.has(name) || name.includes("-")) && el instanceof HTMLElement;

  /**
   * @param {Element} el
   * @returns {ShadowRoot | null}
   */
  const shadow = (el, name = tag(el)) => (mayHost(el, name) ? chrome.dom.openOrClosedShadowRoot(el) : null);

  /**
   * The first child with one of some tags. A `:scope >` selector would search the whole subtree.
   * @param {Element} el
   * @param {...string} names
   * @returns {Element | null}
   */
  function child(el, ...names) {
    for (let inner = firstElementChild(el); inner; inner = after(inner)) {
      if (names.includes(tag(inner))) return inner;
    }
    return null;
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
    if (name === "details" && getAttribute.call(el, "open") === null) {
      const summary = child(el, "summary");
      return summary ? [summary] : [];
    }
    const nodes = [];
    for (let node = firstChild(root ?? el); node; node = nextSibling(node)) nodes.push(node);
    return nodes;
  }

  /**
   * @param {Node} node
   * @returns {Element | null}
   */
  function parent(node) {
    const slot = slots.get(node) ?? (node instanceof Element ? assignedSlot(node) : null);
    const above = slot ?? parentNode(node);
    if (above instanceof ShadowRoot) return above.host;
    return above instanceof Element ? above : null;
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
    // A stack, not recursion: shadow roots can nest deeper than the call stack.
    const walkers = [document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT)];
    while (walkers.length) {
      const el = /** @type {Element | null} */ (walkers[walkers.length - 1].nextNode());
      if (!el) {
        walkers.pop();
        continue;
      }
      yield el;
      const inner = shadow(el);
      if (inner) walkers.push(document.createTreeWalker(inner, NodeFilter.SHOW_ELEMENT));
    }
  }

  /**
   * Ask the document for an element, then that element's shadow root, and so on inwards.
   * @param {(root: Document | ShadowRoot) => Element | null} pick
   */
  function deepest(pick) {
    let el = pick(document);
    while (el) {
      const root = shadow(el);
      const inner = root && pick(root);
      if (!inner || !root.contains(inner)) break;
      el = inner;
    }
    return el;
  }

  /**
   * The boxes that a node's content takes up, line by line.
   * @param {Node} node
   */
  function contentRects(node) {
    const range = new Range();
    range.selectNodeContents(node);
    const rects = [...range.getClientRects()];
    range.setEnd(document, 0); // a live range makes every later change to the page dearer
    return rects;
  }

  return {
    tag,
    text,
    contentRects,
    mayHost,
    shadow,
    child,
    children,
    parent,
    lineage,
    descendants,
    before,
    after,
    /**
     * @param {Element} el
     * @param {string} name
     */
    attr: (el, name) => getAttribute.call(el, name),
    /**
     * Whether it is a comment, or text that shows nothing.
     * @param {Node} node
     */
    isVoid: (node) => node instanceof Comment || (node instanceof Text && !/[^\s\u200c]/.test(node.data)),
    /** A frame stops being drawn when the dialog around it closes. Its `innerText` then has the hidden text too. */
    isFrameDrawn: () => Boolean(document.documentElement?.checkVisibility()),
    /** @param {Element} el */
    isEmpty: (el) => !firstChild(el),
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
     * @param {Element} el
     * @param {string} selector
     * @returns {NodeListOf<Element>}
     */
    findAll: (el, selector) => querySelectorAll.call(el, selector),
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
