// The model of one element, by a walk of little more than that element. Wherever the rest of the page could change
// what it shows, there is no excerpt, and the whole page is read.
/* global announcements, dom, layers, model, refNumbering, refs, secrets, undrawn, walk */
/* exported excerpt */
const excerpt = (() => {
  /** A frame has secrets of its own, and a page that is busy may be about to fill the element. */
  const BEARS_ON_ALL = "iframe, frame, embed, object, [aria-busy=true]";
  /** Of the page's elements. A larger part saves too little to risk a second walk. */
  const LARGEST_SHARE = 0.5;
  const ROWS_CLIMBED = 2;

  /** @typedef {{survey: Survey, part: Element, inside: Exposed[], textInNames: Set<Text>}} Seen */

  /** @param {Element} el */
  const sizeOf = (el) => Element.prototype.querySelectorAll.call(el, "*").length;

  /** The document and its shadow roots, also those that no reading has met. */
  function allRoots() {
    const shadowRoots = dom.descendants(document).map((el) => dom.shadow(el));
    return [document, ...shadowRoots.filter((root) => root !== null)];
  }

  /** @param {Document | ShadowRoot} root */
  function bearsOnAll(root) {
    const spacers = [...root.querySelectorAll("[style*=px]")].filter(undrawn.isSpacer);
    return [...root.querySelectorAll(BEARS_ON_ALL), ...spacers].some((el) =>
      Element.prototype.checkVisibility.call(el),
    );
  }

  /**
   * @param {Element} el
   * @param {Survey} survey
   */
  function placesIn(el, survey) {
    const place = survey.places.get(el);
    return layers.placesWithin(place ? [place] : [], survey);
  }

  /**
   * Survey an element, with the rows that identify what is in it.
   * @param {Element} el
   * @returns {Seen | null}
   */
  function surveyWithRows(el) {
    const mostElements = sizeOf(document.documentElement) * LARGEST_SHARE;
    let part = el;
    for (let climbed = 0; climbed <= ROWS_CLIMBED && sizeOf(part) <= mostElements; climbed++) {
      const survey = walk.survey(part);
      const { named, textInNames } = model.addNames(survey);
      const places = placesIn(el, survey);
      const inside = named.filter(({ place }) => places.has(place));
      const cutRow = inside.map((exposed) => refNumbering.cutRowOf(exposed, survey)).find(Boolean);
      if (!cutRow) return { survey, part, inside, textInNames };
      part = cutRow.el;
    }
    return null;
  }

  /**
   * Whether only one of a label and what it names was surveyed.
   * @param {Seen} seen
   * @param {(Document | ShadowRoot)[]} roots
   */
  function cutsLabel({ survey, part }, roots) {
    const surveyed = new Set(Array.from(placesIn(part, survey), ({ el }) => el));
    const labels = roots.flatMap((root) => [...root.querySelectorAll("label")]);
    if (labels.some((label) => label.control && surveyed.has(label) !== surveyed.has(label.control))) return true;
    return surveyed.values().some((el) => el.ariaLabelledByElements?.some((label) => !surveyed.has(label)));
  }

  /**
   * Only the whole page tells which layer is in front, which inert control has a live twin, and whether it is empty.
   * @param {Element} el
   * @param {Seen} seen
   */
  function standsAlone(el, { survey, inside }) {
    if (inside[0]?.el !== el || inside.some(({ place }) => place.isInert)) return false;
    const places = placesIn(el, survey);
    if (survey.layers.some((layer) => layer.el !== el && places.has(layer))) return false;
    return inside[0].node.control || survey.runs.some(({ text, place }) => text.trim() && places.has(place));
  }

  /**
   * @param {number} id
   * @returns {DocumentModel | null}
   */
  function read(id) {
    const el = refs.element(id);
    // A heading stands for what follows it.
    if (!el || refs.latest(el)?.role === "heading") return null;
    const roots = allRoots();
    if (roots.some(bearsOnAll)) return null;
    secrets.gather(roots);
    const seen = surveyWithRows(el);
    if (!seen || !standsAlone(el, seen) || cutsLabel(seen, roots)) return null;
    const { survey, inside, textInNames } = seen;
    // What identifies a new element depends on whether it has a namesake anywhere.
    if (refNumbering.renewAll(inside, survey).length) return null;
    model.addStates(inside, survey);
    if (survey.budget.limits.size) return null;
    for (const exposed of inside) exposed.node.ref = refs.latest(exposed.el)?.id;
    model.foldRepeats(inside, survey);
    announcements.watchOn(roots);
    return {
      ...model.factsOf(survey),
      items: [inside[0].node],
      hidden: model.countHidden(survey, textInNames),
      shareDrawn: 0,
      hasUndrawnLines: false,
      matches: [],
      announcements: announcements.latest(),
    };
  }

  return { read };
})();
