// The first stage of a reading: one pass over the rendered tree, giving the model's text and elements.
// What it records is described in types/walk.d.ts.
/* global badges, blanks, chars, dom, drawnText, elements, formulas, inertness, plainLists, raised, ReadingBudget, refs, secrets, selected, shownChildren, sight, statusIcons, textRuns, undrawn */
/* exported walk */
const walk = (() => {
  const STEPS_PER_TIME_CHECK = 16;
  /** Asking for a pseudo-element's style takes as long as its element is deep. */
  const GENERATING_DEPTH = 500;
  const FIELD_IDENTITY_CHARS = 1000;
  const SKIPPED = new Set(
    "head script style noscript template datalist title desc defs symbol metadata map".split(" "),
  );
  const TABLES = new Set(["table", "grid", "treegrid"]);
  const ROWS = new Set(["row", "listitem", "option", "treeitem", "article"]);

  /**
   * @param {Element | undefined} part
   * @param {WalkOptions} options
   * @returns {Survey}
   */
  function createSurvey(part, { selection, onPlace }) {
    return {
      selection,
      onPlace,
      formulas: new Map(),
      spacers: [],
      mayAppear: false,
      way: part ? new Map(dom.lineage(part).map((el) => [dom.parent(el), el])) : null,
      budget: new ReadingBudget(),
      items: [],
      exposed: [],
      places: new Map(),
      runs: [],
      line: 0,
      lines: [""],
      rewritten: new Map(),
      concealed: new Map(),
      concealedPseudos: [],
      struck: new Map(),
      placedLists: [],
      labels: new Map(),
      iconHints: new Map(),
      iconLabels: new Set(),
      imageMaps: null,
      layers: [],
      shadowRoots: [],
      smuggled: 0,
      hasAriaDisabled: false,
      busy: false,
    };
  }

  /**
   * What sets an element off from its neighbours.
   * @param {string} tag
   * @param {string} display
   * @param {Place | null} outer
   */
  function separatorOf(tag, display, outer) {
    if (tag === "text") return " "; // the labels of an SVG chart
    if (display === "inline" || display === "contents" || display.startsWith("ruby")) return "";
    if (display.startsWith("inline") || display === "table-cell") return " ";
    const isInFlexRow = outer?.display.endsWith("flex") && outer.style.flexDirection.startsWith("row");
    return isInFlexRow ? " " : "\n";
  }

  /**
   * Every place has all its properties from the start, which keeps reading them fast.
   * @param {Element} el
   * @param {string} tag
   * @param {CSSStyleDeclaration} style
   * @param {string} display
   * @param {Place | null} outer
   * @param {Item[]} items
   * @returns {Place}
   */
  function createPlace(el, tag, style, display, outer, items) {
    const view = sight.within(el, style, display, outer?.view ?? sight.ofPage());
    const separator = tag === "tspan" && dom.is(el, "[x], [y]") ? " " : separatorOf(tag, display, outer);
    const flowsWithOuter = outer !== null && !separator && view === outer.view;
    return {
      el,
      tag,
      attrs: dom.attrNames(el),
      style,
      display,
      outer,
      view,
      nodes: shownChildren.NONE,
      next: 0,
      node: null,
      items,
      separator,
      box: flowsWithOuter ? outer.box : { inView: false },
      control: outer?.control ?? null,
      row: outer?.row ?? null,
      table: outer?.table ?? "",
      modelDepth: outer?.modelDepth ?? 0,
      depth: (outer?.depth ?? 0) + 1,
      start: 0,
      end: 0,
      isInert: outer?.isInert ?? false,
      holdsGrid: false,
      onLeave: undefined,
      listItemsSeen: 0,
      emptyPseudos: 0,
      visible: undefined,
      cursor: undefined,
      collapse: undefined,
      transform: undefined,
      textConcealed: undefined,
      background: undefined,
    };
  }

  /**
   * Put an element's node in the model, and its content under it.
   * @param {PageNode} node
   * @param {Place} place
   * @param {Survey} survey
   */
  function attach(node, place, survey) {
    place.node = node;
    place.items.push(node);
    // What a drawing holds follows it, since it is more than a name.
    if (place.tag === "canvas" || (place.tag === "svg" && place.view.isChart)) return;
    // Any deeper, content follows its control instead, since the worker reads the model by recursion.
    if (place.modelDepth <= elements.MAX_MODEL_DEPTH) {
      node.children = [];
      place.items = node.children;
      place.modelDepth++;
    }
    if (node.control) place.control = place;
    if (place.view.fixed || node.role.endsWith("dialog")) survey.layers.push(place);
  }

  /**
   * Note the table or the row that starts at an element, if one does.
   * @param {Place} place
   * @param {string} role
   * @param {Survey} survey
   */
  function startTableOrRow(place, role, survey) {
    const { el, tag } = place;
    if (TABLES.has(role)) place.table = role;
    else if (tag === "table") place.table = "";
    const declared = ROWS.has(role) || tag === "tr" || tag === "li";
    const isBox = place.separator || place.display === "contents";
    if (declared || (isBox && plainLists.mayBeItem(el))) {
      const { start, row: outer } = place;
      const depth = (outer?.depth ?? 0) + 1;
      const firstRun = survey.runs.length;
      place.row = { el, place, declared, depth, level: place.depth, start, end: 0, firstRun, endRun: 0, outer };
    }
  }

  /**
   * In an editable grid, only the fields' values tell the rows apart.
   * @param {Place} place
   * @param {Survey} survey
   */
  function addFieldToRow({ el, view }, survey) {
    if (!(el instanceof HTMLInputElement) || view.concealed || secrets.holds(el)) return;
    const identity = chars.cut(refs.fieldIdentity(el), FIELD_IDENTITY_CHARS);
    textRuns.extendLine(chars.clean(identity), survey);
  }

  /** @param {Element} area */
  function mapNameOf(area) {
    const map = /** @type {Element} */ (dom.closest(area, "map[name]"));
    return `#${dom.attr(map, "name")}`;
  }

  /**
   * The links of an image map, which are never rendered themselves.
   * @param {Place} place
   * @param {Survey} survey
   */
  function addImageMap(place, survey) {
    const { el } = place;
    if (!(el instanceof HTMLImageElement) || !el.useMap) return;
    survey.imageMaps ??= Map.groupBy(document.querySelectorAll("map[name] area[href]"), mapNameOf);
    const items = place.outer?.items ?? survey.items;
    for (const area of survey.imageMaps.get(el.useMap) ?? []) {
      if (!survey.budget.takeElement()) return;
      const node = { role: "link", control: true };
      items.push(node);
      survey.exposed.push({ el: area, node, place, concealed: place.view.concealed });
    }
  }

  /**
   * A hidden file input is how most upload buttons work.
   * @param {Element} el
   */
  const isFileInput = (el) => el instanceof HTMLInputElement && el.type === "file";

  /**
   * @param {Place} place
   * @param {Survey} survey
   */
  function noteAttributes(place, survey) {
    const { el, attrs } = place;
    if (attrs.includes("aria-busy") && el.ariaBusy === "true") survey.busy = true;
    if (attrs.includes("aria-disabled")) survey.hasAriaDisabled = true;
    if (attrs.includes("inert")) place.isInert = true;
    if (attrs.includes("style")) undrawn.noteSpacer(place, survey);
  }

  /** @param {Place} place */
  const mayGenerate = ({ el, tag, view, depth }) =>
    depth < GENERATING_DEPTH && !elements.OPAQUE.has(tag) && !view.isFallback && el instanceof HTMLElement;

  /**
   * @param {Place} place
   * @param {Survey} survey
   */
  function record(place, survey) {
    survey.places.set(place.el, place);
    noteAttributes(place, survey);
    if (place.separator) textRuns.separate(place.items, place.separator, survey);
    place.start = survey.lines.length - 1;
    // Walked all the same, so that rows keep their text and elements their refs.
    if (survey.selection && !selected.covers(survey.selection, place.el)) place.items = [];
    survey.onPlace?.(place, survey);
    raised.mark(place, survey);
    formulas.mark(place, survey);
    if (!place.control && drawnText.isChart(place)) place.view = { ...place.view, isChart: true };

    const node = elements.nodeFor(place, survey);
    if (node) attach(node, place, survey);
    else if (!place.control) drawnText.addMark(place, survey);
    const role = node?.role ?? "";
    startTableOrRow(place, role, survey);
    if (role === "textbox") addFieldToRow(place, survey);
    if (place.tag === "img") addImageMap(place, survey);
    if (shownChildren.isReadableCanvas(place)) place.view = { ...place.view, isFallback: true };
    place.nodes = shownChildren.of(place, survey);
    if (mayGenerate(place)) drawnText.addGenerated(place, "::before", survey);
  }

  /**
   * A line break that is the last thing in a box makes no line, so the row of such boxes goes on.
   * @param {Place | null} box whose next child comes after the break
   */
  function endsBoxInRow(box) {
    if (box?.separator !== " ") return false;
    const last = box.nodes.findLastIndex(
      (node) => node instanceof Element || (node instanceof Text && node.data.trim()),
    );
    if (last >= box.next) return false;
    const next = dom.after(box.el);
    return !next || dom.rect(next).top < dom.rect(box.el).bottom;
  }

  /**
   * An island in an empty editor that is out of the pointer's or a screen reader's way, and no part of its value.
   * @param {Place} place
   */
  function isPlaceholder({ el, style }) {
    if (!el.parentElement?.isContentEditable || dom.attr(el, "contenteditable") !== "false") return false;
    if (style.pointerEvents !== "none" && el.ariaHidden !== "true") return false;
    return dom.closest(el.parentElement, "[contenteditable]")?.textContent.trim() === el.textContent.trim();
  }

  /**
   * @param {Element} el
   * @param {Place | null} outer
   * @param {Survey} survey
   * @returns {Place | null} null if there is nothing to walk in it
   */
  function enter(el, outer, survey) {
    const tag = dom.tag(el);
    if (SKIPPED.has(tag)) return null;
    const style = getComputedStyle(el);
    const display = style.display;
    if (display === "none" && !isFileInput(el)) return null;
    if (!survey.budget.takeElement()) return null;
    const items = outer?.items ?? survey.items;
    if (tag === "br") {
      if (!endsBoxInRow(outer)) textRuns.separate(items, textRuns.PRESERVED_BREAK, survey);
      return null;
    }
    const place = createPlace(el, tag, style, display, outer, items);
    if (place.view !== outer?.view && formulas.leavesOut(el, survey)) return null;
    if (place.attrs.includes("inert") && inertness.isCopy(el)) return null;
    if (place.attrs.includes("contenteditable") && isPlaceholder(place)) return null;
    record(place, survey);
    return place;
  }

  /**
   * @param {Place} place
   * @param {Survey} survey
   */
  function leave(place, survey) {
    const { el, outer, row, separator } = place;
    if (mayGenerate(place)) drawnText.addGenerated(place, "::after", survey);
    statusIcons.mark(place, survey);
    badges.mark(place, survey);
    blanks.mark(place, survey);
    place.onLeave?.();
    if (separator) textRuns.separate(outer?.items ?? survey.items, separator, survey);
    place.end = textRuns.isAtLineStart(survey) ? survey.lines.length - 1 : survey.lines.length;
    if (row?.el !== el) return;
    row.end = place.end;
    row.endRun = survey.runs.length;
  }

  /**
   * @param {ReadingBudget} budget
   * @param {number} steps
   */
  function mustStop(budget, steps) {
    if (steps % STEPS_PER_TIME_CHECK === 0 && !budget.hasTime()) return true;
    if (budget.limits.size === 0) return false;
    return budget.wasHit(ReadingBudget.ELEMENTS) || budget.wasHit(ReadingBudget.CHARS);
  }

  /**
   * @param {Element} [part] to survey alone, as it shows in its place
   * @param {WalkOptions} [options]
   * @returns {Survey}
   */
  function surveyPage(part, options = {}) {
    const survey = createSurvey(part, options);
    const { budget } = survey;
    // A loop, not recursion: pages can nest deeper than the call stack.
    const hasPage = document.documentElement && document.contentType !== "application/pdf";
    let place = hasPage ? enter(document.documentElement, null, survey) : null;
    let depth = 0;
    for (let steps = 1; place && !mustStop(budget, steps); steps++) {
      const child = place.nodes[place.next];
      place.next++;
      if (!child) {
        leave(place, survey);
        place = place.outer;
        depth--;
      } else if (child instanceof Text) {
        textRuns.add(child, place, survey);
      } else if (depth >= ReadingBudget.DEPTH.max) {
        budget.hit(ReadingBudget.DEPTH);
      } else if (child instanceof Element) {
        const inner = enter(child, place, survey);
        if (!inner) continue;
        place = inner;
        depth++;
      }
    }
    // A walk that stopped at a limit still has rows to close.
    for (; place; place = place.outer) leave(place, survey);
    sight.release();
    return survey;
  }

  return { survey: surveyPage };
})();
