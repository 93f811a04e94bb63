// Which of an element's children a reading goes through, and in what order.
/* global dom, elements, sight */
/* exported shownChildren */
const shownChildren = (() => {
  /** @type {Node[]} */
  const NONE = [];
  const PLACED = /(?:^|[; ])(?:top|left|transform|translate):/;
  const STRUCTURED = "table, ul, ol, dl, [role], a[href], button, input";
  /** Like a picture's alternative text. */
  const FALLBACK_CHARS = 200;

  /**
   * Virtual lists and code editors place their rows one by one, and reuse them in any order.
   * @param {Node[]} nodes
   */
  function inPlacedOrder(nodes) {
    if (nodes.length < 2) return nodes;
    const last = nodes.findLast((node) => node instanceof Element);
    if (!last || !PLACED.test(dom.attr(last, "style") ?? "")) return nodes;
    if (nodes.some((node) => node instanceof Text && node.data.trim())) return nodes;
    const els = nodes.filter((node) => node instanceof Element);
    const isPlaced = (/** @type {Element} */ el) =>
      el.className === last.className || dom.attr(el, "role") === (dom.attr(last, "role") ?? "");
    if (!els.every((el) => isPlaced(el) && getComputedStyle(el).position === "absolute")) return nodes;
    const placed = els.map((el) => ({ el, rect: dom.rect(el) }));
    return placed.sort((a, b) => a.rect.top - b.rect.top || a.rect.left - b.rect.left).map(({ el }) => el);
  }

  /**
   * Older markup puts a table's footer before its body, and the browser still draws it below.
   * @param {Node[]} nodes
   */
  function withFooterLast(nodes) {
    const footer = nodes.find(
      (node) =>
        node instanceof Element && dom.tag(node) === "tfoot" && getComputedStyle(node).display === "table-footer-group",
    );
    return footer ? [...nodes.filter((node) => node !== footer), footer] : nodes;
  }

  /**
   * A canvas keeps what it draws as its content, for screen readers.
   * @param {Place} place
   */
  function isReadableCanvas(place) {
    const { el, tag, view } = place;
    if (tag !== "canvas" || !sight.isVisible(place) || sight.ofElement(el, view)) return false;
    return dom.find(el, STRUCTURED) !== null || el.textContent.trim().length <= FALLBACK_CHARS;
  }

  /**
   * @param {Place} place
   * @param {Survey} survey
   */
  function of(place, survey) {
    const { el, tag, node, view } = place;
    if ((elements.OPAQUE.has(tag) && !(tag === "canvas" && view.isFallback)) || node?.role === "iframe") return NONE;
    if (place.separator && place.style.contentVisibility === "hidden") return NONE;
    const root = dom.shadow(el, tag);
    if (root) survey.shadowRoots.push(root);
    const nodes = dom.children(el, tag, root);
    const next = survey.way?.get(el);
    if (next) return nodes.includes(next) ? [next] : NONE;
    // A header may be put last, so that it is painted over the rows.
    if (place.table && place.display === "flex" && place.style.flexDirection === "column-reverse") {
      return nodes.toReversed();
    }
    if (tag === "table") return withFooterLast(nodes);
    const ordered = inPlacedOrder(nodes);
    if (ordered !== nodes) survey.placedLists.push(place);
    return ordered;
  }

  return { NONE, of, inPlacedOrder, isReadableCanvas };
})();
