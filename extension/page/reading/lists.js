// Lists of plain boxes, known by the controls that their items repeat, or by items that are built alike. One stays
// known when a filter empties it.
/* global boxShapes, dom */
/* exported plainLists */
const plainLists = (() => {
  /** A larger box may be a part of the page's layout, or a row of cards. */
  const SMALL_LINES = 12;

  /**
   * By the element that holds a list, and by the kind of its items: the controls that these have repeated.
   * @type {WeakMap<Element, Map<string, Set<string>>>}
   */
  const known = new WeakMap();
  /**
   * Boxes that are items to any control in them, even to one that no other item has.
   * @type {WeakMap<Element, {isSmall: boolean}>}
   */
  const items = new WeakMap();

  /** @param {Element} el */
  const kindOf = (el) => `${dom.tag(el)} ${dom.attr(el, "class")?.split(" ", 1)[0] ?? ""}`;

  /** @param {Exposed} exposed */
  const roleAndName = ({ node }) => `${node.role} ${node.name ?? node.attrs?.hint}`;

  /**
   * Without numbers, which may count places and not items: "Select row 3", or the id "checkbox-15".
   * @param {Exposed} exposed
   */
  const controlOf = (exposed) => roleAndName(exposed).replace(/\d\w*/g, "");

  /** @param {Element} el */
  const repeatedIn = (el) => known.get(dom.parent(el) ?? el)?.get(kindOf(el));

  /**
   * The box before or after one, if it is of the same kind. An empty box between them is a divider.
   * @param {Element} el
   * @param {(el: Element) => Element | null} step
   * @param {string} kind
   */
  function neighbour(el, step, kind) {
    const next = step(el);
    if (!next || kindOf(next) === kind) return next;
    const beyond = dom.children(next).length ? null : step(next);
    return beyond && kindOf(beyond) === kind ? beyond : null;
  }

  /**
   * Whether a box is one of several alike in tag and class, or is in a known list, as feeds and virtual lists have them.
   * @param {Element} el
   */
  function mayBeItem(el) {
    const kind = kindOf(el);
    return Boolean(neighbour(el, dom.before, kind) ?? neighbour(el, dom.after, kind) ?? repeatedIn(el));
  }

  /**
   * A lone article may be all of the page.
   * @param {Row} row
   */
  const isDeclaredItem = ({ el, declared }) => declared && (!dom.is(el, "article, [role=article]") || mayBeItem(el));

  /**
   * Know the list that a box is in.
   * @param {Row} row
   * @returns {Set<string>} the controls that its items repeat
   */
  function remember({ el }) {
    const holder = dom.parent(el) ?? el;
    const kinds = known.get(holder) ?? new Map();
    const controls = kinds.get(kindOf(el)) ?? new Set();
    known.set(holder, kinds.set(kindOf(el), controls));
    return controls;
  }

  /**
   * Apps put their dialogs and menus in the body, beside their own box.
   * @param {Row} row
   * @param {Survey} survey
   */
  function isOverlay({ el }, survey) {
    const place = survey.places.get(el);
    if (place?.outer?.tag !== "body") return false;
    const floats = ["fixed", "absolute"].includes(place.style.position) || dom.rect(el).height === 0;
    return floats || Boolean(place.node?.role.endsWith("dialog"));
  }

  /** @param {Row} row */
  const isSmall = ({ start, end }) => end - start <= SMALL_LINES;

  /**
   * @param {Exposed[]} shown
   * @param {(exposed: Exposed) => Row[]} boxesAround
   * @returns {Set<Row>} the boxes that repeat a control
   */
  function learnRepeats(shown, boxesAround) {
    /** @type {Set<Row>} */
    const repeating = new Set();
    for (const [control, namesakes] of Map.groupBy(shown, controlOf)) {
      if (namesakes.length < 2) continue;
      for (const siblings of Map.groupBy(new Set(namesakes.flatMap(boxesAround)), ({ el }) =>
        dom.parent(el),
      ).values()) {
        for (const alike of Map.groupBy(siblings, ({ el }) => kindOf(el)).values()) {
          if (alike.length < 2) continue;
          remember(alike[0]).add(control);
          for (const row of alike) repeating.add(row);
        }
      }
    }
    return repeating;
  }

  /**
   * @param {Element} el
   * @param {string} kind
   */
  function isAlone(el, kind) {
    return [dom.before, dom.after].every((step) => {
      let other = step(el);
      while (other && kindOf(other) !== kind) other = step(other);
      return !other;
    });
  }

  /**
   * Whether a box is built as a neighbour of its kind is, or is all that a known list has left.
   * @param {Row} row
   * @param {Set<Row>} withControls
   * @param {Survey} survey
   */
  function isBuiltAsItem(row, withControls, survey) {
    const kind = kindOf(row.el);
    const neighbours = [dom.before, dom.after].flatMap((step) => neighbour(row.el, step, kind) ?? []);
    if (!neighbours.length) return isSmall(row) && isAlone(row.el, kind);
    return neighbours.some((el) => {
      const other = survey.places.get(el)?.row;
      if (other?.el !== el || isOverlay(other, survey) || !boxShapes.areAlike(row, other, survey)) return false;
      return withControls.has(other) || !boxShapes.isBare(row, survey);
    });
  }

  /**
   * @param {Exposed[]} shown
   * @param {(exposed: Exposed) => Row[]} rowsAround
   * @param {Survey} survey
   */
  function learn(shown, rowsAround, survey) {
    const inPlainRows = shown.filter(({ place }) => place.row && !place.row.declared);
    const boxesAround = (/** @type {Exposed} */ exposed) =>
      rowsAround(exposed).filter((row) => !row.declared && !isOverlay(row, survey));
    const repeating = learnRepeats(inPlainRows, boxesAround);
    const withControls = new Set(inPlainRows.filter(({ node }) => node.control).flatMap(boxesAround));
    for (const row of withControls) {
      const isItem =
        items.has(row.el) || (repeating.has(row) && isSmall(row)) || isBuiltAsItem(row, withControls, survey);
      if (!isItem) continue;
      remember(row);
      items.set(row.el, { isSmall: isSmall(row) });
    }
  }

  /**
   * Whether a row is an item of a list whose items each have such a control.
   * @param {Row} row
   * @param {Exposed} exposed
   */
  const repeats = (row, exposed) => repeatedIn(row.el)?.has(controlOf(exposed)) ?? false;

  /**
   * The item for a control that the others lack, as only the open order can be cancelled. An item's cells may be
   * built alike too, so the outermost counts, unless it is large.
   * @param {Row[]} rows innermost first
   */
  const itemAmong = (rows) => rows.findLast(({ el }) => items.get(el)?.isSmall) ?? rows.find(({ el }) => items.has(el));

  return { mayBeItem, isDeclaredItem, learn, repeats, itemAmong, roleAndName, controlOf };
})();
