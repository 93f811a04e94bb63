// One look at a scrolling box, as a tree of the blocks in it, each with its place in the box's content.
/* global dom, model, roles, scrollers, textRuns, walk */
/* exported pieces */
const pieces = (() => {
  const MAX_DEPTH = 150;
  const TEXT_CHARS = 1000;
  /** What an element with a ref adds to a reading. */
  const MARKUP_CHARS = 20;
  const LOADING = /^.{0,20}\bloading\b.{0,20}$/is;

  /** @typedef {PageNode & {piece?: Piece}} Carrier a node that stands for a piece among a survey's items */

  /** @param {Item} item */
  const pieceIn = (item) => (typeof item === "string" ? undefined : /** @type {Carrier} */ (item).piece);
  /** @param {Item} item */
  const isBlank = (item) => typeof item === "string" && !/[^\s\p{Cc}]/u.test(item);

  /**
   * Without the pieces in them, as in a link around several blocks.
   * @param {Item[]} items
   * @returns {Item[]}
   */
  function unwrapped(items) {
    return items.flatMap((item) => {
      if (typeof item === "string" || !item.children) return item;
      const children = unwrapped(item.children);
      return pieceIn(item) ? children : { ...item, children };
    });
  }

  /**
   * @param {Item[]} items
   * @returns {string}
   */
  function textOf(items) {
    const of = (/** @type {PageNode} */ { name = "", attrs, children }) =>
      ` ${textOf(children ?? []).trim() || name} ${attrs?.value ?? ""} `;
    return items.map((item) => (typeof item === "string" ? item : of(item))).join("");
  }

  /**
   * @param {Item[]} items
   * @returns {PageNode[]}
   */
  const nodesIn = (items) =>
    items.flatMap((item) => (typeof item === "string" ? [] : [item, ...nodesIn(item.children ?? [])]));

  /**
   * @param {Piece} piece
   * @param {Item[]} items
   */
  function fillLeaf(piece, items) {
    piece.items = unwrapped(items);
    const text = textOf(piece.items)
      .replace(/[\s\p{Cc}]+/gu, " ")
      .trim();
    const nodes = nodesIn(piece.items);
    piece.text = text;
    piece.size = text.length + 1 + MARKUP_CHARS * nodes.filter((node) => node.ref).length;
    piece.isLoading =
      LOADING.test(text) || nodes.some(({ role, attrs }) => role === "progressbar" && attrs?.value === undefined);
  }

  /**
   * What stands between a block's own blocks.
   * @param {Piece} around
   * @param {Item[]} items
   */
  function loosePiece(around, items) {
    const previous = around.parts.at(-1);
    const top = previous?.bottom ?? around.top;
    const piece = {
      ...around,
      el: null,
      top,
      bottom: top,
      separator: "",
      shell: undefined,
      index: undefined,
      isTrailing: previous ? previous.isTrailing || previous.holdsScrolled : around.isTrailing,
      holdsScrolled: false,
      parts: [],
    };
    fillLeaf(piece, items);
    return piece;
  }

  /**
   * @param {Piece} piece
   * @param {Item[]} items
   */
  function fillParts(piece, items) {
    /** @type {Item[]} */
    const loose = [];
    function addLoose() {
      if (!loose.every(isBlank)) piece.parts.push(loosePiece(piece, [...loose]));
      loose.length = 0;
    }
    for (const item of items) {
      const inner = pieceIn(item);
      if (!inner) {
        loose.push(item);
        continue;
      }
      addLoose();
      fill(inner, /** @type {PageNode} */ (item).children ?? []);
      if (inner.parts.length || !inner.items.every(isBlank)) piece.parts.push(inner);
    }
    addLoose();
    piece.text = piece.parts
      .map((part) => part.text)
      .join(" ")
      .slice(0, TEXT_CHARS);
    piece.size = piece.parts.reduce((sum, part) => sum + part.size, 0);
  }

  /**
   * @param {Piece} piece
   * @param {Item[]} content
   */
  function fill(piece, content) {
    const [only, ...others] = content.filter((item) => !isBlank(item));
    const node = typeof only === "object" && !others.length && !pieceIn(only) ? only : undefined;
    if (node && (node.role === "row" || roles.CELLS.has(node.role))) piece.index = node.index;
    const items = node?.children ?? content;
    if (items.some(pieceIn)) fillParts(piece, items);
    if (piece.parts.length) piece.shell = node && { ...node, children: undefined };
    else fillLeaf(piece, content);
  }

  /**
   * @param {Element | undefined} part of the page to look at
   * @param {{down: Element, across?: Element, part?: Element}} boxes
   * @returns {Look}
   */
  function look(part, { down, across, part: list }) {
    const pane = scrollers.paneOf(down);
    const scrolled = list && !dom.holds(list, down) ? list : down;
    const holders = new Set(dom.lineage(scrolled));
    const aroundColumns = new Set(dom.lineage(across ?? null));
    const listEnd = scrolled === down ? Infinity : dom.rect(scrolled).bottom;
    const origin = { top: pane.top - down.scrollTop, left: pane.left - (across?.scrollLeft ?? 0) };
    /** @type {Map<Place | null, {depth: number, isInside: boolean}>} */
    const contexts = new Map([[null, { depth: 0, isInside: down === scrollers.root() }]]);

    /**
     * @param {Element | null} el
     * @param {DOMRect} rect
     * @param {Partial<Piece>} traits
     * @returns {Piece}
     */
    const create = (el, rect, traits) => ({
      ...{ el, top: rect.top - origin.top, bottom: rect.bottom - origin.top },
      ...{ left: rect.left - origin.left, right: rect.right - origin.left },
      ...{
        separator: "",
        parts: [],
        items: [],
        text: "",
        size: 0,
        isInside: false,
        isPinned: false,
        isPinnedOnTop: false,
        isTrailing: false,
        holdsScrolled: false,
        holdsColumns: false,
        isPlaced: false,
      },
      ...{
        isInPane: rect.bottom > pane.top && rect.top < pane.bottom,
        isLoading: false,
        isTold: false,
        isRecent: true,
      },
      ...traits,
    });

    /** @type {NonNullable<WalkOptions["onPlace"]>} */
    function onPlace(place, survey) {
      const { el, outer, style, separator, attrs } = place;
      const around = /** @type {NonNullable<ReturnType<typeof contexts.get>>} */ (contexts.get(outer));
      const { position } = style;
      const isPinned = position === "sticky" || position === "fixed";
      const isInside = around.isInside || el === down || place.view.isFallback;
      const isBlock = (separator !== "" || attrs.includes("role")) && around.depth < MAX_DEPTH && !isInName(outer);
      contexts.set(place, { depth: around.depth + Number(isBlock), isInside });
      if (!isBlock) return;
      const rect = dom.rect(place.display === "contents" ? (dom.find(el, "*") ?? el) : el);
      const isPlaced = position === "absolute";
      const moves = around.isInside || place.view.isFallback;
      const isPinnedAtBottom = position === "sticky" && style.top === "auto" && style.bottom !== "auto";
      const followsList = rect.top >= listEnd - 1 && !holders.has(el) && !dom.holds(scrolled, el);
      const piece = create(el, rect, {
        separator,
        isInside: moves,
        holdsScrolled: holders.has(el),
        holdsColumns: aroundColumns.has(el),
        isTrailing: moves ? isPinnedAtBottom || followsList : rect.top >= pane.bottom - 1,
        isPinned,
        isPinnedOnTop: isPinned && style.top !== "auto",
        isPlaced,
      });
      textRuns.hold(place, survey, (children) => [/** @type {Carrier} */ ({ role: "piece", piece, children })]);
    }

    const survey = walk.survey(part, { onPlace });
    const { hidden } = model.complete(survey);
    const whole = create(null, pane, {});
    fill(whole, survey.items);
    return { whole, hidden, limits: [...survey.budget.limits], mayAppear: survey.mayAppear, isBusy: survey.busy };
  }

  /**
   * A label or a link is read as one, whatever blocks it holds.
   * @param {Place | null} place
   */
  const isInName = (place) => place?.tag === "label" || /^(link|button)$/.test(place?.control?.node?.role ?? "");

  /**
   * The smallest pieces with something to say that move with the scroll.
   * @param {Piece} piece
   * @returns {Piece[]}
   */
  function leavesOf(piece) {
    if (piece.parts.length) return piece.parts.flatMap(leavesOf);
    return piece.isInside && (piece.text || piece.isLoading) ? [piece] : [];
  }

  /** @param {Piece} piece */
  const isHeader = ({ shell, parts }) =>
    shell?.role === "row" &&
    parts.some((cell) =>
      [cell.shell, ...cell.items].some((item) => typeof item === "object" && item.role === "columnheader"),
    );

  return { look, leavesOf, isHeader };
})();
