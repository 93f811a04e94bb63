// Lists of plain boxes, known by the controls that their items repeat, or by items that are built alike. One stays
// known when a filter empties it.
/* global boxShapes, dom */
/* exported plainLists */

/**
 * @typedef {object} PlainList
 * @property {Set<string>} controls those that its items have repeated
 * @property {boolean} isSure it has had a repeated control, or three items built alike
 */
const plainLists = (() => {
  /** A larger box may be a part of the page's layout, or a row of cards. */
  const SMALL_LINES = 12;
  /** Of the window's height. An editor's sidebar and its main pane are built alike too. */
  const TALLEST_ITEM = 0.6;
  const NODES_OF_EMPTIED_LIST = 50;

  /**
   * By the element that holds a list, and by the kind of its items.
   * @type {WeakMap<Element, Map<string, PlainList>>}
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
  function controlOf(exposed) {
    exposed.control ??= roleAndName(exposed).replace(/\d\w*/g, "");
    return exposed.control;
  }

  /** @param {Element} el */
  const listOf = (el) => known.get(dom.parent(el) ?? el)?.get(kindOf(el));

  /**
   * The box before or after one, if it is of the same kind. An empty box between them is a divider.
   * @param {Element} el
   * @param {(el: Element) => Element | null} step
   * @param {string} kind
   */
  function neighbour(el, step, kind) {
    const next = step(el);
    if (!next || kindOf(next) === kind) return next;
    const beyond = dom.isEmpty(next) ? step(next) : null;
    return beyond && kindOf(beyond) === kind ? beyond : null;
  }

  /**
   * Whether a box is one of several alike in tag and class, or is in a known list, as feeds and virtual lists have them.
   * @param {Element} el
   */
  function mayBeItem(el) {
    const kind = kindOf(el);
    return Boolean(neighbour(el, dom.before, kind) ?? neighbour(el, dom.after, kind) ?? listOf(el));
  }

  /**
   * A lone article may be all of the page.
   * @param {Row} row
   */
  function isDeclaredItem({ el, place, declared }) {
    const isArticle = place.tag === "article" || place.node?.role === "article";
    return declared && (!isArticle || mayBeItem(el));
  }

  /**
   * Know the list that a box is in.
   * @param {Row} row
   * @returns {PlainList}
   */
  function remember({ el }) {
    const holder = dom.parent(el) ?? el;
    const kinds = known.get(holder) ?? new Map();
    const list = kinds.get(kindOf(el)) ?? { controls: new Set(), isSure: false };
    known.set(holder, kinds.set(kindOf(el), list));
    return list;
  }

  /**
   * Apps put their dialogs and menus in the body, beside their own box.
   * @param {Row} row
   */
  function isOverlay({ el, place }) {
    if (place.outer?.tag !== "body") return false;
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
      const boxes = new Set(namesakes.flatMap(boxesAround));
      for (const siblings of Map.groupBy(boxes, ({ place }) => place.outer).values()) {
        if (siblings.length < 2) continue;
        for (const alike of Map.groupBy(siblings, ({ el }) => kindOf(el)).values()) {
          if (alike.length < 2) continue;
          remember(alike[0]).controls.add(control);
          for (const row of alike) repeating.add(row);
        }
      }
    }
    return repeating;
  }

  /**
   * Whether a box is all that a known list has left.
   * @param {Row} row
   */
  function isLeftAlone(row) {
    const siblings = row.place.outer?.nodes ?? [];
    if (!listOf(row.el) || !isSmall(row) || siblings.length > NODES_OF_EMPTIED_LIST) return false;
    return siblings.filter((node) => node instanceof Element && kindOf(node) === kindOf(row.el)).length === 1;
  }

  /**
   * @param {Row} row
   * @param {Survey} survey
   * @returns {Row[]} the rows before and after it that are of its kind
   */
  function rowsBeside({ el }, survey) {
    return [dom.before, dom.after].flatMap((step) => {
      const other = neighbour(el, step, kindOf(el));
      const row = other && survey.places.get(other)?.row;
      return row && row.el === other && !isOverlay(row) ? row : [];
    });
  }

  /**
   * @param {Exposed[]} controls
   * @param {(exposed: Exposed) => Row[]} boxesAround
   */
  function rolesByBox(controls, boxesAround) {
    /** @type {Map<Row, Set<string>>} */
    const roles = new Map();
    for (const exposed of controls) {
      for (const row of boxesAround(exposed)) roles.set(row, (roles.get(row) ?? new Set()).add(exposed.node.role));
    }
    return roles;
  }

  /**
   * Know the boxes that are items to any control in them.
   * @param {Map<Row, Set<string>>} roles of the controls in each box that has some
   * @param {Set<Row>} repeating
   * @param {Survey} survey
   */
  function learnItems(roles, repeating, survey) {
    /** @type {(row: Row, other: Row) => boolean} */
    const shareRole = (row, other) => [...(roles.get(row) ?? [])].some((role) => roles.get(other)?.has(role));
    const twinsOf = (/** @type {Row} */ row) =>
      rowsBeside(row, survey).filter(
        (other) => boxShapes.areAlike(row, other, survey) && (!boxShapes.isBare(row, survey) || shareRole(row, other)),
      );
    for (const row of roles.keys()) {
      const isRepeating = repeating.has(row) && isSmall(row);
      const twins = isRepeating ? [] : twinsOf(row);
      if (!isRepeating && !twins.length && !items.has(row.el) && !isLeftAlone(row)) continue;
      if (dom.rect(row.el).height > innerHeight * TALLEST_ITEM) {
        items.delete(row.el);
        continue;
      }
      const list = remember(row);
      list.isSure ||= isRepeating || twins.length > 1 || twins.some((twin) => twinsOf(twin).length > 1);
      items.set(row.el, { isSmall: isSmall(row) });
    }
  }

  /**
   * @param {Exposed[]} shown
   * @param {(exposed: Exposed) => Row[]} rowsAround
   * @param {Survey} survey
   */
  function learn(shown, rowsAround, survey) {
    const inPlainRows = shown.filter(({ place }) => place.row && !place.row.declared);
    const boxesAround = (/** @type {Exposed} */ exposed) =>
      rowsAround(exposed).filter((row) => !row.declared && !isOverlay(row));
    const repeating = learnRepeats(inPlainRows, boxesAround);
    const unplaced = inPlainRows.filter((exposed) => exposed.node.control && !rowsAround(exposed).some(isDeclaredItem));
    learnItems(rolesByBox(unplaced, boxesAround), repeating, survey);
  }

  /**
   * Whether a row is an item of a list whose items each have such a control.
   * @param {Row} row
   * @param {Exposed} exposed
   */
  const repeats = (row, exposed) => listOf(row.el)?.controls.has(controlOf(exposed)) ?? false;

  /**
   * The item for a control that the others lack, as only the open order can be cancelled. An item's cells may be
   * built alike too, so the outermost counts, unless it is large.
   * @param {Row[]} rows innermost first
   * @param {Survey} survey
   */
  function itemAmong(rows, survey) {
    const item = rows.findLast(({ el }) => items.get(el)?.isSmall) ?? rows.find(({ el }) => items.has(el));
    if (!item) return undefined;
    // A walk over a part does not see them.
    if (!survey.way) item.beside ??= rowsBeside(item, survey);
    item.isSurelyListed = listOf(item.el)?.isSure;
    return item;
  }

  return { kindOf, mayBeItem, isDeclaredItem, learn, repeats, itemAmong, roleAndName, controlOf };
})();
