// The first stage of a reading: one pass over the rendered tree, giving the model's text and elements.
/* global chars, dom, elements, names, refs, secrets, sight */
/* exported walk */

/**
 * @typedef {object} Row an element that shows one item of several
 * @property {Element} el
 * @property {boolean} declared a table row or list item, not just one of several alike
 * @property {number} start its first line in `Survey.lines`
 * @property {number} end
 * @property {Row | null} outer
 * @property {string[]} [text]
 *
 * @typedef {object} Place an element that the walk has entered
 * @property {Element} el
 * @property {string} tag
 * @property {string[]} attrs the names of its attributes
 * @property {CSSStyleDeclaration} style
 * @property {string} display
 * @property {Place | null} outer
 * @property {View} view
 * @property {{inView: boolean}} box shared by the text that flows in one block
 * @property {Node[]} nodes
 * @property {number} next
 * @property {PageNode | null} node
 * @property {Item[]} items where its content goes
 * @property {string} edge what sets it off from its neighbours
 * @property {Place | null} control the control that it is, or is in
 * @property {Row | null} row
 * @property {string} table the role of the table that it is in
 * @property {number} depth of the model, not of the DOM
 * @property {number} count its list items so far
 * @property {boolean | undefined} visible these last ones are worked out when first needed
 * @property {string | undefined} cursor
 * @property {string | undefined} collapse
 * @property {string | undefined} transform
 * @property {Concealment | undefined} textConcealed
 * @property {number[] | null | undefined} background
 *
 * @typedef {{el: Element, node: PageNode, place: Place, concealed: Concealment}} Found
 * @typedef {{text: string, place: Place, line: number}} Run
 *
 * @typedef {object} Survey
 * @property {Item[]} items
 * @property {Found[]} found the elements to name and number
 * @property {Map<Element, Place>} places
 * @property {Run[]} runs visible text, in order
 * @property {string[]} lines the same, joined by block, less the text of buttons
 * @property {Map<Text, string>} rewritten text that shows otherwise than it is stored
 * @property {Map<Text, Concealment>} concealed
 * @property {Map<Element, Element[]>} labels by the field they label
 * @property {Place[]} layers fixed boxes and dialogs
 * @property {ShadowRoot[]} shadowRoots
 * @property {number} smuggled texts that held invisible characters
 * @property {boolean} hasDisabled whether anything is aria-disabled
 * @property {boolean} busy
 * @property {boolean} partial
 */
const walk = (() => {
  const MAX_ELEMENTS = 200_000;
  const MAX_DEPTH = 10_000;
  const MAX_MS = 8000;
  const SKIPPED = new Set(
    "head script style noscript template datalist title desc defs symbol metadata map".split(" "),
  );
  const TABLES = new Set(["table", "grid", "treegrid"]);
  const ROWS = new Set(["row", "listitem", "option", "treeitem", "article"]);
  /** @type {Node[]} */
  const NO_NODES = [];
  /**
   * @param {Item[]} items
   * @param {string} text
   */
  function append(items, text) {
    const last = items.length - 1;
    if (typeof items[last] !== "string") items.push(text);
    else items[last] += text;
  }

  /** @param {Place} place */
  function isRepeated({ el, tag }) {
    const look = dom.attr(el, "class")?.split(" ", 1)[0];
    const alike = (/** @type {Element | null} */ other) =>
      other && dom.tag(other) === tag && dom.attr(other, "class")?.split(" ", 1)[0] === look;
    return alike(dom.before(el)) || alike(dom.after(el));
  }

  /** @returns {Survey} */
  function run() {
    /** @type {Survey} */
    const survey = {
      items: [],
      found: [],
      places: new Map(),
      runs: [],
      lines: [""],
      rewritten: new Map(),
      concealed: new Map(),
      labels: new Map(),
      layers: [],
      shadowRoots: [],
      smuggled: 0,
      hasDisabled: false,
      busy: false,
      partial: false,
    };
    const countSmuggled = () => void survey.smuggled++;
    let line = 0;

    /**
     * @param {Item[]} items
     * @param {string} edge
     */
    function separate(items, edge) {
      append(items, edge);
      line++;
      if (survey.lines.at(-1)) survey.lines.push("");
    }

    /**
     * @param {Text} node
     * @param {Place} place
     */
    function addText(node, place) {
      const { style } = place;
      const stored = node.data;
      let text = stored;
      const blank = !/[^ \t\n\r\f]/.test(text);
      if (blank && !text) return;
      if (!blank) {
        if (!elements.isVisible(place)) return;
        if (place.textConcealed === undefined) place.textConcealed = sight.ofText(node, place);
        // A column's heading that only screen readers get is a label like any other.
        const isLabel =
          place.textConcealed === "aside" &&
          text.length <= names.LABEL_CHARS &&
          [place.tag, place.outer?.tag].includes("th");
        if (place.textConcealed && !isLabel) return void survey.concealed.set(node, place.textConcealed);
        text = chars.transformed(
          secrets.mask(chars.clean(text, countSmuggled)),
          (place.transform ??= style.textTransform),
        );
        if (text !== stored) survey.rewritten.set(node, text);
      }
      if (/[\t\n\r\f]| {2}/.test(text) || (text[0] === " " && !survey.lines[survey.lines.length - 1])) {
        const collapse = (place.collapse ??= style.whiteSpaceCollapse);
        if (collapse === "collapse") text = text.replace(/[ \t\n\r\f]+/g, " ");
        else if (collapse === "preserve-breaks") text = text.replace(/[ \t\r\f]+/g, " ").replaceAll("\n", "\u0002");
        else text = text.replace(/^ +| {2,}/gm, (spaces) => "\u0001".repeat(spaces.length)).replace(/\r?\n/g, "\u0002");
      }
      append(place.items, text);
      survey.runs.push({ text, place, line });
      if (!blank && place.control?.node?.role !== "button") survey.lines[survey.lines.length - 1] += text;
    }

    /**
     * What sets an element off from its neighbours.
     * @param {string} display
     * @param {Place | null} outer
     */
    function edgeOf(display, outer) {
      if (display === "inline" || display === "contents" || display.startsWith("ruby")) return "";
      if (display.startsWith("inline") || display === "table-cell") return " ";
      return outer?.display.endsWith("flex") && outer.style.flexDirection.startsWith("row") ? " " : "\n";
    }

    /**
     * @param {Element} el
     * @param {Place | null} outer
     * @returns {Place | null}
     */
    function enter(el, outer) {
      const tag = dom.tag(el);
      if (SKIPPED.has(tag)) return null;
      const items = outer?.items ?? survey.items;
      const style = getComputedStyle(el);
      const display = style.display;
      // A hidden file input is how most upload buttons work.
      const isHiddenPicker = display === "none" && el instanceof HTMLInputElement && el.type === "file";
      if (display === "none" && !isHiddenPicker) return null;
      if (tag === "br") return (separate(items, "\u0002"), null);

      const view = sight.within(el, style, display, outer?.view ?? sight.ofPage());
      const edge = tag === "text" ? " " : edgeOf(display, outer);
      /** @type {Place} */
      const place = {
        el,
        tag,
        attrs: dom.attrNames(el),
        style,
        display,
        outer,
        view,
        nodes: NO_NODES,
        next: 0,
        node: null,
        items,
        edge,
        box: edge || !outer || view !== outer.view ? { inView: false } : outer.box,
        control: outer?.control ?? null,
        row: outer?.row ?? null,
        table: outer?.table ?? "",
        depth: outer?.depth ?? 0,
        count: 0,
        visible: undefined,
        cursor: undefined,
        collapse: undefined,
        transform: undefined,
        textConcealed: undefined,
        background: undefined,
      };
      survey.places.set(el, place);
      if (place.attrs.includes("aria-busy") && el.ariaBusy === "true") survey.busy = true;
      survey.hasDisabled ||= place.attrs.includes("aria-disabled");
      if (place.edge) separate(items, place.edge);

      const node = (place.node = elements.nodeFor(place, survey));
      if (node) {
        items.push(node);
        place.items = node.children = [];
        place.depth++;
        if (node.control) place.control = place;
        if (place.view.fixed || node.role.endsWith("dialog")) survey.layers.push(place);
      }
      const role = node?.role ?? "";
      if (tag === "table" || TABLES.has(role)) place.table = TABLES.has(role) ? role : "";
      const declared = ROWS.has(role) || tag === "tr" || tag === "li";
      if (declared || (place.edge && isRepeated(place))) {
        place.row = { el, declared, start: survey.lines.length - 1, end: 0, outer: place.row };
      }

      if (role === "textbox" && el instanceof HTMLInputElement && !view.concealed && !secrets.holds(el)) {
        survey.lines[survey.lines.length - 1] += chars.clean(refs.fieldIdentity(el));
      }
      if (tag === "img" && el instanceof HTMLImageElement && el.useMap) addAreas(el, place);
      if (elements.OPAQUE.has(tag) || role === "iframe" || (place.edge && style.contentVisibility === "hidden")) {
        return place;
      }
      const root = dom.shadow(el, tag);
      if (root) survey.shadowRoots.push(root);
      place.nodes = dom.children(el, tag, root);
      return place;
    }

    /**
     * The links of an image map, which are never rendered themselves.
     * @param {HTMLImageElement} image
     * @param {Place} place
     */
    function addAreas(image, place) {
      for (const area of document.querySelectorAll(`map[name="${CSS.escape(image.useMap.slice(1))}"] area[href]`)) {
        const node = { role: "link", control: true };
        (place.outer?.items ?? survey.items).push(node);
        survey.found.push({ el: area, node, place, concealed: place.view.concealed });
      }
    }

    /** @param {Place} place */
    function leave(place) {
      if (place.edge) separate(place.outer?.items ?? survey.items, place.edge);
      if (place.row?.el === place.el) place.row.end = survey.lines.length - (survey.lines.at(-1) ? 0 : 1);
    }

    // A loop, not recursion: pages can nest deeper than the call stack.
    const giveUpAt = performance.now() + MAX_MS;
    let place = document.documentElement && enter(document.documentElement, null);
    for (let depth = 0, steps = 0; place; steps++) {
      const child =
        survey.places.size < MAX_ELEMENTS && (steps % 1024 || performance.now() < giveUpAt)
          ? place.nodes[place.next++]
          : null;
      if (child === null) {
        survey.partial = true;
        break;
      }
      if (child === undefined) {
        leave(place);
        place = place.outer;
        depth--;
      } else if (child instanceof Text) addText(child, place);
      else if (depth >= MAX_DEPTH) survey.partial = true;
      else if (child instanceof Element) {
        const inner = enter(child, place);
        if (inner) depth++;
        place = inner ?? place;
      }
    }
    sight.release();
    return survey;
  }

  return { survey: run };
})();
