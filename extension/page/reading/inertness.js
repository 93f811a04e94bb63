// What a page has made `inert`: seen, but of no use. A carousel keeps such copies of its slides.
/* global dom */
/* exported inertness */
const inertness = (() => {
  const MAX_SIBLINGS = 200;

  /**
   * Whether an inert element only repeats a sibling: a live one, or an inert one before it.
   * @param {Element} el
   */
  function isCopy(el) {
    const siblings = dom.parent(el)?.children ?? [];
    if (siblings.length > MAX_SIBLINGS) return false;
    const text = el.textContent.trim();
    const all = [...siblings];
    const isOriginal = (/** @type {Element} */ other, /** @type {number} */ index) =>
      (dom.attr(other, "inert") === null || index < all.indexOf(el)) &&
      other.textContent.trim() === text &&
      other.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    return text !== "" && all.some(isOriginal);
  }

  /** @param {Exposed} exposed */
  const identityOf = ({ node }) => `${node.role} ${node.name ?? node.attrs?.hint} ${node.attrs?.href}`;

  /**
   * Mark the inert controls, but for those with a live twin.
   * @param {Exposed[]} shown
   * @returns {Set<Exposed>} those with a twin, which is the one to use
   */
  function mark(shown) {
    const inert = shown.filter(({ node, place }) => node.control && place.isInert);
    if (!inert.length) return new Set();
    const live = new Set(shown.filter(({ place }) => !place.isInert).map(identityOf));
    // A field's value is worth reading whatever its name.
    const twins = new Set(inert.filter((each) => live.has(identityOf(each)) && each.node.attrs?.value === undefined));
    for (const { node } of inert) node.attrs = { ...node.attrs, inert: true };
    return twins;
  }

  return { isCopy, mark };
})();
