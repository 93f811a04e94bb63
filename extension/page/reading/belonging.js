// Which elements belong with another, for `within`. A row that lacks a button must never yield its neighbour's.
/* global dom, placed, plainLists, refs */
/* exported belonging */
const belonging = (() => {
  /** What the markup declares to be one item, or one form. */
  const ITEM = `tr, li, article, form, fieldset, dialog,
    [role=row], [role=listitem], [role=article], [role=option], [role=treeitem], [role=form], [role=dialog]`;
  const WHOLE_PAGE = "html, body, main, [role=main]";
  const CELL = "td, th, [role=cell], [role=gridcell], [role=rowheader]";
  const CONTROL = "a[href], button, [role=button], [role=link]";
  const HEADING = "h1, h2, h3, h4, h5, h6, [role=heading]";

  /** @param {Element} el */
  const ownText = (el) => dom.children(el).some((child) => child instanceof Text && child.data.trim());

  /**
   * Whether a box is built like the one that holds the anchor, and has text of its own in the anchor's place.
   * @param {Element} box
   * @param {Element[]} way from the anchor's box down to the anchor
   * @param {Element} candidate
   * @returns {boolean}
   */
  function hasCounterpart(box, [model, ...below], candidate) {
    if (plainLists.kindOf(box) !== plainLists.kindOf(model) || dom.is(box, CELL) || box === candidate) return false;
    if (!below.length) return ownText(model) ? ownText(box) : !dom.is(box, CONTROL) || dom.is(model, CONTROL);
    return dom.children(box).some((child) => child instanceof Element && hasCounterpart(child, below, candidate));
  }

  /**
   * Whether a candidate lies in another card than the anchor does.
   * @param {Element} candidate
   * @param {Element[]} way from their common ancestor, which is left out, down to the anchor
   * @param {Element} common
   */
  function isOfAnother(candidate, way, common) {
    const around = dom.lineage(candidate);
    const own = around.slice(0, around.indexOf(common));
    // Text that stands beside the items is not what any of them is about.
    const isInOtherItem = own.some((el) => dom.is(el, "tr, article, [role=row], [role=article]"));
    if (isInOtherItem || !way.length) return isInOtherItem;
    const box = own[own.length - 1];
    return placed.areInOtherRows(box, way[0]) || hasCounterpart(box, way, candidate);
  }

  /** @param {Element} heading */
  const levelOf = (heading) => Number(heading.ariaLevel ?? dom.tag(heading)[1]) || 2;

  /**
   * The candidates between a heading and the next of its rank, if a box holds several such sections.
   * @param {Element} heading
   * @param {Element} box
   * @param {Element[]} held
   */
  function inSection(heading, box, held) {
    const all = [...dom.descendants(box)];
    const peers = all.filter((el) => dom.is(el, HEADING) && levelOf(el) <= levelOf(heading));
    if (peers.length < 2 && !dom.is(box, WHOLE_PAGE)) return undefined;
    const next = peers[peers.indexOf(heading) + 1];
    const section = new Set(all.slice(all.indexOf(heading), next && all.indexOf(next)));
    return held.filter((el) => section.has(el));
  }

  /**
   * The candidates in the smallest row, card or form that holds the anchor and any of them.
   * @param {Element} anchor
   * @param {Map<Element, Element[]>} heldBy
   */
  function around(anchor, heldBy) {
    const lineage = dom.lineage(anchor);
    const heading = lineage.find((el) => dom.is(el, HEADING));
    for (const [index, box] of lineage.entries()) {
      const held = heldBy.get(box);
      const section = held && heading && index > 0 ? inSection(heading, box, held) : undefined;
      if (section) return section;
      if (dom.is(box, WHOLE_PAGE)) break;
      const way = lineage.slice(0, index).reverse();
      if (held) return held.filter((el) => el === box || !isOfAnother(el, way, box));
      if (dom.is(box, ITEM)) break;
    }
    return [];
  }

  /** @type {ReadingApi["belonging.select"]} */
  function select({ anchors, ids }) {
    /** @type {Map<Element, Element[]>} */
    const heldBy = new Map();
    for (const el of ids.flatMap((id) => refs.element(id) ?? [])) {
      for (const box of dom.lineage(el)) {
        if (!heldBy.has(box)) heldBy.set(box, []);
        heldBy.get(box)?.push(el);
      }
    }
    const selected = anchors.flatMap(({ id, isRegion }) => {
      const anchor = refs.element(id);
      if (!anchor) return [];
      return isRegion ? (heldBy.get(anchor) ?? []) : around(anchor, heldBy);
    });
    const chosen = new Set(/** @type {(Element | null)[]} */ (selected));
    return ids.filter((id) => chosen.has(refs.element(id)));
  }

  return { select };
})();
