// Signs that a page draws some of its content only when that is scrolled to.
/* global dom */
/* exported undrawn */
const undrawn = (() => {
  /** A virtual list sets its full size in a style attribute. */
  const LARGE_LENGTH = /(?<![\d.])\d{4,}(?:\.\d+)?px|e\+\d+px/;
  /** Its rows set their places there too. */
  const OFFSETS = /(?<![\w-])(?:top|left|transform):[^;]*/g;
  const LEAST_ROWS = 3;
  /** In panes: a blank this long is undrawn rows, if rows fill this much. */
  const BLANK = 1.5;
  const FILLED = 0.6;
  const MAX_SPACERS = 20;
  /** Anything smaller that shows up later is a button for the pointer. */
  const SECTION = { width: 150, height: 16 };
  /**
   * The boxes with no ref in which the last reading found a virtual list.
   * @type {WeakRef<Element>[]}
   */
  let unnamed = [];
  const AXES = /** @type {const} */ ([
    { start: "top", end: "bottom", size: "clientHeight" },
    { start: "left", end: "right", size: "clientWidth" },
  ]);

  /** @param {Element} el */
  function isSpacer(el) {
    const style = dom.attr(el, "style") ?? "";
    return LARGE_LENGTH.test(style) && LARGE_LENGTH.test(style.replace(OFFSETS, ""));
  }

  /**
   * @param {Place} place
   * @param {Survey} survey
   */
  function noteSpacer(place, survey) {
    if (survey.spacers.length < MAX_SPACERS && isSpacer(place.el)) survey.spacers.push(place);
  }

  /**
   * Note hidden text in a section further down, which may be waiting to fade in.
   * @param {Place} place
   * @param {Survey} survey
   */
  function noteHidden(place, survey) {
    if (survey.mayAppear || place.control) return;
    const isHidden = (/** @type {Place} */ { view, style }) =>
      view.concealed === "faint" || style.visibility === "hidden";
    if (!isHidden(place)) return;
    let section = place;
    while (section.outer && isHidden(section.outer)) section = section.outer;
    const { top, width, height } = dom.rect(section.el);
    const isInFlow = /static|relative/.test(section.style.position);
    survey.mayAppear = isInFlow && top > innerHeight * 0.75 && width >= SECTION.width && height >= SECTION.height;
  }

  /**
   * The box that scrolls an element, or null for the page. A list that draws its own scrollbar hides its overflow.
   * @param {Place} place
   */
  function scrollerOf({ outer }) {
    for (let around = outer; around?.outer?.outer; around = around.outer) {
      const { el, style, node } = around;
      if (node?.attrs?.more || (style.overflowY === "hidden" && el.scrollHeight > el.clientHeight * 2)) return around;
    }
    return null;
  }

  /**
   * The boxes of the text in the rows that a spacer stands for.
   * @param {Place} spacer
   * @param {Survey} survey
   */
  function rowsBy(spacer, survey) {
    // In a table it is a row of its own, around a cell.
    const list = (spacer.tag === "td" ? spacer.outer : spacer)?.outer?.el ?? spacer.el;
    const rows = new Set(survey.runs.flatMap(({ text, place }) => (text.trim() && place.row) || []));
    return [...rows].filter(({ el }) => list.contains(el)).map(({ el }) => dom.rect(el));
  }

  /**
   * How much of its length a list has drawn, or 0 if it leaves no long blank.
   * @param {DOMRect} spacer
   * @param {DOMRect[]} rows
   * @param {(typeof AXES)[number]} axis
   * @param {number} pane
   */
  function shareDrawn(spacer, rows, { start, end }, pane) {
    const spans = rows.filter((row) => row[end] - row[start] < pane * BLANK).sort((a, b) => a[start] - b[start]);
    if (spans.length < LEAST_ROWS) return 0;
    const first = Math.min(spacer[start], spans[0][start]);
    let reached = first;
    let blank = 0;
    for (const span of [...spans, { [start]: spacer[end], [end]: spacer[end] }]) {
      if (span[start] - reached > pane * BLANK) blank += span[start] - reached;
      reached = Math.max(reached, span[end]);
    }
    const drawn = reached - first - blank;
    return blank && drawn >= pane * FILLED ? drawn / (reached - first) : 0;
  }

  /**
   * An editor that moves its lines by script alone gives them endless room, whatever it holds.
   * @param {Place} scroller
   */
  const isUnbounded = (scroller) => scroller.style.overflowY === "hidden" && scroller.el.scrollHeight > 1e7;

  /**
   * The box that places the most lines of text in an editor.
   * @param {Element} editor
   * @param {Survey} survey
   */
  function sheetIn(editor, survey) {
    /** @type {Set<Place>} */
    const placed = new Set();
    for (const { place } of survey.runs) {
      for (let around = place; around.outer && editor.contains(around.outer.el); around = around.outer) {
        if (around.style.position === "absolute" && dom.attr(around.el, "style")?.includes("top:")) placed.add(around);
      }
    }
    const [lines] = [...Map.groupBy(placed, ({ outer }) => outer).values()].sort((a, b) => b.length - a.length);
    return lines?.[0].outer?.el;
  }

  /**
   * Whether an editor's lines start below the top of their box, or run into the bottom of the pane.
   * @param {Element} editor
   * @param {Survey} survey
   */
  function hasLinesOutOfView(editor, survey) {
    const sheet = sheetIn(editor, survey);
    if (!sheet) return false;
    const lines = Array.from(sheet.children, dom.rect).sort((a, b) => a.top - b.top);
    const first = lines[0];
    const last = lines[lines.length - 1];
    const whole = dom.rect(sheet);
    const pane = dom.rect(editor);
    const hasEarlier = whole.top < pane.top && first.top - whole.top >= first.height;
    return hasEarlier || (last.bottom >= pane.bottom - 1 && whole.bottom - last.bottom >= last.height);
  }

  /**
   * The panes of the editors that move their lines by script.
   * @param {Survey} survey
   */
  function editorsIn(survey) {
    const panes = survey.spacers.flatMap((spacer) => (!spacer.view.concealed && scrollerOf(spacer)) || []);
    return [...new Set(panes)].filter(isUnbounded);
  }

  /**
   * Charts keep a large box out of every scroll's reach, to measure their labels in.
   * @param {Place} spacer
   */
  function isParked({ el, view }) {
    const { bottom, right } = dom.rect(el);
    return bottom < view.area.top || right < view.area.left;
  }

  /**
   * Set `shareDrawn` on the scrolling boxes of virtual lists.
   * @param {Survey} survey
   * @param {Place[]} editors
   * @returns {number} the same for a list that scrolls with the page or in a box with no ref, or 0
   */
  function markLists(survey, editors) {
    let ofPage = 0;
    unnamed = [];
    for (const spacer of survey.spacers) {
      const scroller = scrollerOf(spacer);
      // An editor's line numbers lie beside its pane.
      const isInEditor = editors.some(({ outer }) => outer?.el.contains(spacer.el));
      if (isInEditor || spacer.view.concealed || isParked(spacer) || !survey.budget.hasTime()) continue;
      const box = scroller?.el ?? document.scrollingElement ?? document.documentElement;
      const rows = rowsBy(spacer, survey);
      const axes = scroller ? AXES : AXES.slice(0, 1);
      const share = axes.map((axis) => shareDrawn(dom.rect(spacer.el), rows, axis, box[axis.size])).find(Boolean);
      if (share && scroller && !scroller.node?.ref) unnamed.push(new WeakRef(scroller.el));
      if (share && scroller?.node?.ref) scroller.node.shareDrawn = share;
      else if (share) ofPage = share;
    }
    return ofPage;
  }

  /**
   * Mark the virtual lists, and tell what is undrawn elsewhere.
   * @param {Survey} survey
   * @returns {Pick<DocumentModel, "shareDrawn" | "hasUndrawnLines">}
   */
  function mark(survey) {
    const editors = editorsIn(survey);
    return {
      shareDrawn: markLists(survey, editors),
      hasUndrawnLines: editors.some(({ el }) => hasLinesOutOfView(el, survey)),
    };
  }

  return {
    isSpacer,
    noteSpacer,
    noteHidden,
    mark,
    unnamedLists: () => unnamed.flatMap((box) => box.deref() ?? []),
  };
})();
