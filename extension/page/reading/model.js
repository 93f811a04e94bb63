// One document's model: the walk's elements with their names, states and refs. Every tool reads through this.
/* global announcements, chars, dom, hints, inertness, interim, layers, motion, names, ownDoing, pdf, plainText, ReadingBudget, refNumbering, refs, roles, secrets, selected, states, stirring, stowed, subframes, textRuns, textSearch, undrawn, unseen, walk */
/* exported model */
const model = (() => {
  const TITLE_CHARS = 10_000;
  const LABEL_CHARS = 80;
  const LABEL_RUNS = 10;
  const TAG_CHARS = 20;
  /** @type {WeakRef<ShadowRoot>[]} */
  let lastShadowRoots = [];

  /**
   * Leave only an element's content in the reading.
   * @param {PageNode} node
   */
  function unwrap(node) {
    node.role = "layer";
    delete node.name;
    delete node.control;
    delete node.attrs;
    delete node.editor;
  }

  /**
   * @param {Exposed} exposed
   * @param {string} name
   * @param {Survey} survey
   */
  function setName({ el, node }, name, survey) {
    const { budget, iconHints } = survey;
    if (name) node.name = budget.take(name);
    const takesClue = node.control && !node.editor && node.role !== "row";
    const hint = iconHints.get(el)?.() ?? (takesClue ? hints.of(el, name, survey) : "");
    if (hint) node.attrs = { ...node.attrs, hint: budget.take(hint) };
  }

  /**
   * @param {Exposed} exposed
   * @param {ReadingBudget} budget
   */
  function describeFrame({ el, node }, budget) {
    subframes.describe(el, node);
    if (!node.attrs?.src) return;
    const src = budget.takeUrl(String(node.attrs.src));
    if (src) node.attrs.src = src;
    else delete node.attrs.src;
  }

  /**
   * Give elements their names. Those that should not show, or that there is no time for, are unwrapped.
   * @param {Survey} survey
   */
  function addNames(survey) {
    const { budget } = survey;
    /** @type {Exposed[]} */
    const named = [];
    /** @type {Set<Text>} */
    const textInNames = new Set();
    for (const exposed of survey.exposed) {
      const naming = budget.hasTime() ? names.of(exposed.el, survey) : null;
      if (!naming || !unseen.shouldShow(exposed, naming, survey)) {
        unwrap(exposed.node);
        continue;
      }
      setName(exposed, naming.name, survey);
      unseen.mark(exposed, naming, survey);
      for (const text of naming.borrowed) textInNames.add(text);
      named.push(exposed);
    }
    return { named, textInNames };
  }

  /**
   * An element that there is no time for is unwrapped: without its states, a full field would read as empty.
   * @param {Exposed[]} named
   * @param {Survey} survey
   */
  function addStates(named, survey) {
    const { budget } = survey;
    const focused = dom.focused();
    const described = [];
    for (const exposed of named) {
      if (!budget.hasTime()) {
        unwrap(exposed.node);
        continue;
      }
      states.describe(exposed, survey, focused);
      if (exposed.node.role === "iframe") describeFrame(exposed, budget);
      described.push(exposed);
    }
    return described;
  }

  /**
   * Most links are just their name, which need not cross to the worker twice.
   * @param {Exposed[]} shown
   */
  function foldLinks(shown) {
    for (const { node } of shown) {
      const isOnlyItsName = node.children?.length === 1 && node.children[0] === node.name;
      if (node.role === "link" && isOnlyItsName) node.children = undefined;
    }
  }

  /**
   * A label's text is dropped where its field's name repeats it, unless that would leave a table's cell empty.
   * @param {Survey} survey
   */
  function foldLabels(survey) {
    for (const [field, labels] of survey.labels) {
      const name = survey.places.get(field)?.node?.name;
      if (!name) continue;
      /** @param {Item} item */
      const isRepeated = (item) => typeof item === "string" && name.includes(chars.squeeze(item));
      for (const label of labels) {
        const place = survey.places.get(label);
        const node = place?.node;
        if (node?.role !== "label" || (place?.table && !unseen.isInSameCell(label, field))) continue;
        node.children = node.children?.map((item) => (isRepeated(item) ? " " : item));
      }
    }
  }

  /**
   * @param {Exposed[]} shown
   * @param {Survey} survey
   */
  function foldRepeats(shown, survey) {
    foldLinks(shown);
    foldLabels(survey);
  }

  /**
   * @param {Survey} survey
   * @param {Set<Text>} textInNames
   */
  const countHidden = (survey, textInNames) => survey.concealed.size - textInNames.size + survey.smuggled;

  /** That of the address which the page still has: an app may have gone on from a 404 that only started it. */
  function httpStatus() {
    const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    return URL.parse(load?.name)?.pathname === location.pathname ? load.responseStatus : 0;
  }

  /**
   * Make a survey's nodes whole.
   * @param {Survey} survey
   * @param {object} [options]
   * @param {boolean} [options.keepsLabels] for a part of the page, which may hold a label without its field
   * @param {boolean} [options.keepsRefs] none is given or taken away
   * @param {boolean} [options.isOwnDoing]
   * @returns {{modal: Place[], hidden: number}} the layers that cover the page, and how many texts are left out
   */
  function complete(survey, { keepsLabels = false, keepsRefs = false, isOwnDoing } = {}) {
    const { budget } = survey;
    // The runtime has gathered the document's secrets, but only the walk finds shadow roots.
    secrets.gather(survey.shadowRoots);
    // Names come before states, so that long lists of options cannot leave controls without one.
    budget.begin(ReadingBudget.NAMES);
    const { named, textInNames } = addNames(survey);
    budget.begin(ReadingBudget.STATES);
    const described = addStates(named, survey);
    stowed.mark(described, survey);
    const modal = layers.mark(survey);
    // Behind a dialog all is inert, which one notice says.
    const twins = modal.length ? new Set() : inertness.mark(described);
    for (const { node } of twins) unwrap(node);
    const shown = described.filter((exposed) => !twins.has(exposed));
    if (keepsRefs) for (const { el, node } of shown) node.ref = refs.latest(el)?.id;
    else refNumbering.assignAll(shown, survey, isOwnDoing);
    if (!keepsLabels) foldRepeats(shown, survey);
    return { modal, hidden: countHidden(survey, textInNames) };
  }

  /**
   * What a model says of its document, whichever part it holds.
   * @param {Survey} survey
   */
  function factsOf({ budget, mayAppear, busy }) {
    return {
      url: chars.cut(location.href, ReadingBudget.URL_CHARS),
      title: chars.squeeze(chars.clean(chars.cut(document.title, TITLE_CHARS))),
      lastRef: refs.lastId(),
      chars: budget.charsTaken,
      mayAppear,
      isPdf: pdf.isShown(),
      loading: document.readyState === "loading",
      busy,
      limits: [...budget.limits],
      status: httpStatus(),
    };
  }

  /**
   * @param {Sought} [sought]
   * @param {PageLease} [lease]
   * @returns {DocumentModel}
   */
  function read(sought = {}, lease = undefined) {
    const survey = walk.survey(undefined, { selection: sought.selection ? selected.range(shadowRoots()) : undefined });
    const { budget } = survey;
    lastShadowRoots = survey.shadowRoots.map((root) => new WeakRef(root));
    const { modal, hidden } = complete(survey, { isOwnDoing: ownDoing.explains(sought) });
    const undrawnParts = undrawn.mark(survey);
    const matches = sought.text ? textSearch.find(sought, survey, modal) : plainText.findAgain(sought.id, survey);
    if (sought.wait && lease) stirring.watch(sought.wait, survey, lease);
    interim.checkAfterwards();
    const wasDisturbed = Boolean(sought.basis && lease && interim.watch(sought.basis, survey, lease));
    const inField = sought.selection ? selected.fieldText() : null;
    const items = inField === null ? survey.items : [chars.clean(budget.take(inField)).replaceAll("\n", "\u0002")];
    const passing = { announcements: announcements.upTo(survey), movingMs: motion.msLeft(survey) };
    return { ...factsOf(survey), ...undrawnParts, ...passing, items, hidden, matches, wasDisturbed };
  }

  /**
   * For the middle of a step. What a row shows then, as under a drag, must not cost it its refs.
   * @returns {DocumentModel}
   */
  function readInPassing() {
    const survey = walk.survey();
    const hasLostNewText = interim.noteMidway(survey);
    const { hidden } = complete(survey, { keepsRefs: true });
    const facts = { ...factsOf(survey), ...undrawn.mark(survey), hasLostNewText };
    return { ...facts, items: survey.items, hidden, matches: [], announcements: [] };
  }

  /** @param {Place | null} place */
  function isInDeletion(place) {
    for (let around = place; around; around = around.outer) if (around.node?.role === "deletion") return true;
    return false;
  }

  /**
   * The model of what one element holds. The whole page is walked, since plain text has no node to scope a reading to.
   * @type {ReadingApi["model.readContent"]}
   */
  function readContent({ id, levelsUp }) {
    const el = dom.lineage(refs.element(id))[levelsUp];
    /** @type {Item[]} */
    let content = [];
    /** @type {WalkOptions["onPlace"]} */
    const onPlace = (place, survey) => {
      if (place.el !== el) return;
      textRuns.hold(place, survey, (items) => {
        content = isInDeletion(place.outer) ? [{ role: "deletion", children: items }] : items;
        return items;
      });
    };
    const survey = walk.survey(undefined, { onPlace });
    complete(survey, { keepsLabels: true });
    const undrawnParts = undrawn.mark(survey);
    return { ...factsOf(survey), ...undrawnParts, items: content, hidden: 0, matches: [], announcements: [] };
  }

  /**
   * The first few texts in each element that has any.
   * @param {Survey} survey
   */
  function openingTexts(survey) {
    /** @type {Map<Element, string[]>} */
    const byElement = new Map();
    for (const run of survey.runs) {
      if (!run.text.trim()) continue;
      for (let place = /** @type {Place | null} */ (run.place); place; place = place.outer) {
        const texts = byElement.get(place.el) ?? [];
        if (texts.length === LABEL_RUNS) break; // and so it is in all those around it
        texts.push(run.text);
        byElement.set(place.el, texts);
      }
    }
    return byElement;
  }

  /**
   * The nearest element around one that has something to say.
   * @param {Element} el
   */
  function wordsFor(el) {
    const survey = walk.survey();
    const texts = openingTexts(survey);
    survey.budget.begin(ReadingBudget.NAMES);
    for (const around of dom.lineage(el)) {
      if (around === document.body || around === document.documentElement || !survey.budget.hasTime()) break;
      const place = survey.places.get(around);
      const role = place?.node?.role ?? "";
      const goesByRole = roles.CONTROLS.has(role) || role.endsWith("dialog");
      const name = goesByRole ? names.of(around, survey).name : "";
      const words = name || chars.squeeze(texts.get(around)?.join(" ") ?? "");
      if (words) return { role: goesByRole ? role : "text", name: chars.cut(words, LABEL_CHARS), isOwn: around === el };
      if (place?.view.fixed) return { role: "overlay", name: "" };
    }
    return { role: "area", name: "" };
  }

  /**
   * An element in a few words, for an error message.
   * @param {Element} el
   */
  function label(el) {
    const { role, name, isOwn } = wordsFor(el);
    // The words around a field are no part of it, and may be another cell's.
    const near = !isOwn && dom.is(el, "input, textarea") ? "a field near " : "";
    if (name) return `${near}${role} ${JSON.stringify(name)}`;
    return role === "overlay" ? "an overlay" : `a <${chars.cut(dom.tag(el), TAG_CHARS)}> with no text`;
  }

  /** The shadow roots that the last reading met. */
  const shadowRoots = () => lastShadowRoots.flatMap((root) => root.deref() ?? []);

  return {
    read,
    readInPassing,
    readContent,
    addNames,
    addStates,
    foldRepeats,
    countHidden,
    factsOf,
    complete,
    wordsFor,
    label,
    shadowRoots,
  };
})();
