// One document's masked model: the walk's elements with their names, states and refs. Every tool reads through this.
/* global chars, dom, layers, names, refs, roles, states, subframes, walk */
/* exported model */
const model = (() => {
  const ROW_LINES = 12;
  const STYLED_AWAY = "select, input:is([type=checkbox], [type=radio], [type=file], [type=range]), :focus";
  /** @type {WeakRef<ShadowRoot>[]} */
  let shadowRoots = [];

  /**
   * Controls are often concealed in good faith: skip links, styled checkboxes, buttons that show on hover.
   * @param {Found} found
   */
  function staysThoughConcealed({ el, node, place, concealed }) {
    if ((node.name?.length ?? 0) > names.LABEL_CHARS) return dom.is(el, STYLED_AWAY) && !dom.is(el, ":focus");
    if (dom.is(el, STYLED_AWAY)) return true;
    if (concealed === "aside") return node.role !== "textbox"; // a trap for robots
    return /^(button|textbox|combobox)$/.test(node.role) && place.style.pointerEvents !== "none";
  }

  /**
   * Name an element, or turn it into plain content if it should not show.
   * @param {Found} found
   * @param {Survey} survey
   * @param {Set<Text>} inNames
   */
  function name(found, survey, inNames) {
    const { el, node } = found;
    const result = names.of(el, survey);
    if (result.name) node.name = result.name;
    // Its own box aside, an element with nothing to see inside is as concealed as its text.
    const inside =
      survey.concealed.size &&
      !result.name &&
      found.place.nodes.find((child) => survey.concealed.has(/** @type {Text} */ (child)));
    const onlyFaint = result.borrowed.some((text) => survey.concealed.get(text) === "faint") && node.role === "heading";
    const isContainer = roles.CONTAINERS.has(node.role);
    if (onlyFaint || (found.concealed && (isContainer || inside || !staysThoughConcealed(found)))) {
      for (const key of /** @type {const} */ (["name", "control", "attrs", "editor"])) delete node[key];
      node.role = "layer";
      return false;
    }
    for (const text of result.borrowed) inNames.add(text);
    // Most links are just their name, and need not cross to the worker twice.
    if (node.role === "link" && node.children?.length === 1 && node.children[0] === node.name) {
      node.children = undefined;
    }
    const hint = node.control && !node.editor && names.hint(el, node.name);
    if (hint) node.attrs = { ...node.attrs, hint };
    return true;
  }

  /**
   * The innermost row around an element that says more than the element does.
   * @param {Found} found
   * @param {Survey} survey
   */
  function rowOf({ place, node }, survey) {
    for (let row = place.row, climbed = 0; row && climbed < 4; row = row.outer, climbed++) {
      row.text ??= survey.lines
        .slice(row.start, Math.min(row.end, row.start + ROW_LINES))
        .map((line) => line.slice(0, 200).trim());
      if (row.declared || row.text.some((line) => line !== node.name)) return row;
    }
    return null;
  }

  /**
   * @param {Found[]} shown
   * @param {Survey} survey
   */
  function number(shown, survey) {
    const keyOf = (/** @type {Found} */ { node }) => `${node.role} ${node.name ?? node.attrs?.hint}`;
    const namesakes = Map.groupBy(shown, keyOf);
    refs.beginWalk();
    for (const found of shown) {
      const { role, name = "" } = found.node;
      if (roles.CONTAINERS.has(role) && !found.node.control) {
        found.node.ref = refs.assign(found.el, { role: "region", name: "", row: [], needsRow: false });
        continue;
      }
      const row = rowOf(found, survey);
      const needsRow = Boolean(row && (row.declared || namesakes.get(keyOf(found))?.length !== 1));
      found.node.ref = refs.assign(found.el, { role, name, row: row?.text ?? [], needsRow }, row);
    }
  }

  /**
   * A label's text is dropped where its field's name repeats it.
   * @param {Survey} survey
   */
  function foldLabels(survey) {
    for (const [field, labels] of survey.labels) {
      const fieldNode = survey.places.get(field)?.node;
      for (const label of fieldNode?.ref ? labels : []) {
        const node = survey.places.get(label)?.node;
        if (node?.role !== "label" || !node.children) continue;
        const isEcho = (/** @type {Item} */ item) =>
          typeof item === "string" && fieldNode?.name?.includes(chars.squeeze(item));
        node.children = node.children.map((item) => (isEcho(item) ? " " : item));
      }
    }
  }

  /**
   * The elements that show some text: 0 for exactly, 1 but for case, 2 among other text.
   * @param {string} query
   * @param {Survey} survey
   */
  function showing(query, survey) {
    const tidy = (/** @type {string} */ text) => text.replace(/[\s\p{Cc}]+/gu, " ");
    const wanted = tidy(query).trim();
    /** @type {Map<Place, number>} */
    const ranks = new Map();
    for (const runs of Map.groupBy(survey.runs, (run) => run.line).values()) {
      let whole = "";
      const ends = runs.map(({ text }) => (whole += whole.endsWith(" ") ? tidy(text).trimStart() : tidy(text)).length);
      const lower = whole.toLowerCase();
      for (let at = lower.indexOf(wanted.toLowerCase()); at >= 0; at = lower.indexOf(wanted.toLowerCase(), at + 1)) {
        const [first, last] = [ends.findIndex((end) => end > at), ends.findIndex((end) => end >= at + wanted.length)];
        const covering = whole.slice(ends[first - 1] ?? 0, ends[last]).trim();
        const rank = covering === wanted ? 0 : covering.length === wanted.length ? 1 : 2;
        const { place } = runs[Math.max(first, 0)];
        const control =
          place.control?.node?.ref && !/^(clickable|row|treeitem)$/.test(place.control.node.role)
            ? place.control
            : place;
        // "Subscribe" is not in "Unsubscribe", and a part of a control's name does not stand for it.
        const splitsWord = [at, at + wanted.length].some(
          (edge) => edge > 0 && /^[\p{Cased}\d]{2}/u.test(whole.slice(edge - 1, edge + 1)),
        );
        if (
          rank === 2 &&
          (splitsWord || place.control?.node?.role === "button" || place.control?.node?.role === "link")
        ) {
          continue;
        }
        ranks.set(control, Math.min(rank, ranks.get(control) ?? rank));
      }
    }
    const best = [...ranks].sort((a, b) => a[1] - b[1]).slice(0, 50);
    return best.map(([place, rank]) => {
      if (place.node?.ref) return { node: { role: place.node.role, ref: place.node.ref }, rank };
      const name = chars.cut(
        tidy(survey.runs.flatMap((run) => (run.place === place ? run.text : [])).join("")).trim(),
        80,
      );
      return {
        node: { role: "text", name, ref: refs.assign(place.el, { role: "text", name, row: [], needsRow: false }) },
        rank,
      };
    });
  }

  /**
   * @param {{text?: string}} [options]
   * @returns {DocumentModel}
   */
  function read({ text } = {}) {
    const survey = walk.survey();
    shadowRoots = survey.shadowRoots.map((root) => new WeakRef(root));
    const focused = dom.focused();
    /** @type {Set<Text>} */
    const inNames = new Set();
    const shown = survey.found.filter((found) => name(found, survey, inNames));
    for (const found of shown) {
      states.describe(found, survey, focused);
      if (found.node.role === "iframe") subframes.describe(found.el, found.node);
    }
    number(shown, survey);
    foldLabels(survey);
    layers.mark(survey);
    const matches = text ? showing(text, survey) : [];
    return {
      url: location.href,
      title: chars.squeeze(chars.clean(document.title)),
      items: survey.items,
      lastRef: refs.lastId(),
      hidden: survey.concealed.size - inNames.size + survey.smuggled,
      loading: document.readyState === "loading",
      busy: survey.busy,
      partial: survey.partial,
      matches,
    };
  }

  /**
   * An element in a few words, for an error message.
   * @param {Element} el
   */
  function label(el) {
    const survey = walk.survey();
    for (const around of dom.lineage(el)) {
      if (around === document.body || around === document.documentElement) break;
      const role = survey.places.get(around)?.node?.role ?? "";
      const isShown = roles.CONTROLS.has(role) || role.endsWith("dialog");
      const words = survey.runs.filter((run) => run.text.trim() && dom.holds(around, run.place.el)).slice(0, 10);
      const text = (isShown && names.of(around, survey).name) || chars.squeeze(words.map((run) => run.text).join(" "));
      if (text) return `${isShown ? role : "text"} ${JSON.stringify(chars.cut(text, 80))}`;
      if (survey.places.get(around)?.view.fixed) return "an overlay";
    }
    return `a <${chars.cut(dom.tag(el), 20)}> with no text`;
  }

  return { read, label, fate: refs.fate, shadowRoots: () => shadowRoots.flatMap((root) => root.deref() ?? []) };
})();
