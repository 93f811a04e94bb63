// What a mutation of the DOM means for the text that a document shows.
/* global dom, glance */
/* exported mutations */
const mutations = (() => {
  /** Those that name an element or say which record is meant, or that put another page in a frame. */
  const TELLING = new Set([
    ...["alt", "title", "label", "placeholder", "value", "start", "src", "srcdoc"],
    ...["aria-label", "aria-labelledby", "aria-placeholder", "aria-valuenow", "aria-valuetext"],
    ...["aria-checked", "aria-selected", "aria-current", "aria-pressed"],
  ]);
  /** A control with no role says by a class that it is the chosen one. */
  const CHOICE_CLASS = /(?<![^\s_-])(checked|indeterminate|selected|active)(?!\S)/gi;

  /** @param {NodeList} nodes */
  const textOf = (nodes) => Array.from(nodes, (node) => (dom.isVoid(node) ? "" : dom.text(node).trim())).join("");

  /** @param {Node} node */
  const elementOf = (node) => {
    if (node instanceof ShadowRoot) return node.host;
    return node instanceof Element ? node : dom.parent(node);
  };

  /** @param {MutationRecord} record */
  function changesChoice({ target, attributeName, oldValue }) {
    const el = /** @type {Element} */ (target);
    if (attributeName !== "class" || dom.is(el, "button, a[href], input, [role=button]")) return false;
    const [was, now] = [oldValue, dom.attr(el, "class")].map((classes) => classes?.match(CHOICE_CLASS)?.join());
    return was !== now;
  }

  /**
   * Whether it gives a text or a telling attribute another value, puts other text in an element, or chooses one.
   * @param {MutationRecord} record
   */
  function rewords(record) {
    const { target, attributeName, oldValue, addedNodes, removedNodes } = record;
    if (changesChoice(record)) return true;
    if (target instanceof Text) return target.data !== oldValue;
    if (!attributeName) return textOf(addedNodes) !== textOf(removedNodes);
    const el = /** @type {Element} */ (target);
    const isProgress = attributeName.startsWith("aria-value") && dom.is(el, "progress, [role=progressbar]");
    return TELLING.has(attributeName) && !isProgress && dom.attr(el, attributeName) !== oldValue;
  }

  /** @param {MutationRecord} record */
  const addedElements = ({ addedNodes }) => [...addedNodes].filter((node) => node instanceof Element);

  return {
    rewords,
    addedElements,
    /** @param {MutationRecord} record */
    holderOf: ({ target }) => elementOf(target),
    /**
     * The elements that it has added or changed.
     * @param {MutationRecord} record
     */
    partsOf: ({ type, target, addedNodes }) =>
      (type === "childList" ? [...addedNodes] : [target]).flatMap((node) => elementOf(node) ?? []),
    /**
     * A script that animates an ornament restyles it all the time, and brings no record by that.
     * @param {MutationRecord} record
     */
    isAnimation: ({ target, attributeName }) =>
      attributeName === "style" && glance.isOrnament(/** @type {Element} */ (target)),
    /**
     * Whether it rewords, or brings an element that says something.
     * @param {MutationRecord} record
     */
    bringsWords: (record) => rewords(record) || !addedElements(record).every(glance.isOrnament),
    /** @param {MutationRecord} record */
    movesFrame: ({ addedNodes, removedNodes }) => [...addedNodes, ...removedNodes].some(glance.holdsFrame),
  };
})();
