// Lists of plain boxes, known by the controls that their items repeat. One stays known when a filter empties it.
/* global dom */
/* exported plainLists */
const plainLists = (() => {
  /**
   * By the element that holds a list, and by the kind of its items: the controls that these have repeated.
   * @type {WeakMap<Element, Map<string, Set<string>>>}
   */
  const known = new WeakMap();

  /** @param {Element} el */
  const kindOf = (el) => `${dom.tag(el)} ${dom.attr(el, "class")?.split(" ", 1)[0] ?? ""}`;

  /**
   * Without numbers, which may count places and not items: "Select row 3", or the id "checkbox-15".
   * @param {Exposed} exposed
   */
  const controlOf = ({ node }) => `${node.role} ${node.name ?? node.attrs?.hint}`.replace(/\d\w*/g, "");

  /** @param {Element} el */
  const repeatedIn = (el) => known.get(dom.parent(el) ?? el)?.get(kindOf(el));

  /**
   * Whether a box is one of several alike in tag and class, or is in a known list, as feeds and virtual lists have them.
   * @param {Element} el
   */
  function mayBeItem(el) {
    const kind = kindOf(el);
    const isAlike = (/** @type {Element | null} */ other) => other !== null && kindOf(other) === kind;
    return isAlike(dom.before(el)) || isAlike(dom.after(el)) || repeatedIn(el) !== undefined;
  }

  /**
   * @param {Element} holder
   * @param {string} kind
   * @param {string} control
   */
  function remember(holder, kind, control) {
    const kinds = known.get(holder) ?? new Map();
    kinds.set(kind, (kinds.get(kind) ?? new Set()).add(control));
    known.set(holder, kinds);
  }

  /**
   * @param {Exposed[]} shown
   * @param {(exposed: Exposed) => Row[]} rowsAround
   */
  function learn(shown, rowsAround) {
    const inPlainRows = shown.filter(({ place }) => place.row && !place.row.declared);
    for (const [control, namesakes] of Map.groupBy(inPlainRows, controlOf)) {
      if (namesakes.length < 2) continue;
      const boxes = new Set(namesakes.flatMap(rowsAround).flatMap((row) => (row.declared ? [] : row.el)));
      for (const [holder, neighbours] of Map.groupBy(boxes, dom.parent)) {
        // The body's boxes are an app and its dialogs.
        if (!holder || holder === document.body || neighbours.length < 2) continue;
        for (const [kind, alike] of Map.groupBy(neighbours, kindOf)) {
          if (alike.length > 1) remember(holder, kind, control);
        }
      }
    }
  }

  /**
   * Whether a row is an item of a list whose items each have such a control.
   * @param {Row} row
   * @param {Exposed} exposed
   */
  const isItemOf = (row, exposed) => repeatedIn(row.el)?.has(controlOf(exposed)) ?? false;

  return { mayBeItem, learn, isItemOf };
})();
