// What lies in front of the page: a modal dialog, an overlay that acts as one, or a banner.
/* global boxes, dom */
/* exported layers */
const layers = (() => {
  const FULL = 0.9; // of the viewport, each way
  const TEXTS_SAMPLED = 3;
  /** A hit test costs as much as the page is large. Pages add their dialogs last, so the last layers get one. */
  const MAX_HIT_TESTS = 100;

  /** @param {Element} el */
  const isOnScreen = (el) => boxes.overlap(dom.rect(el), boxes.viewport());

  /**
   * What a click in the middle of an element's visible part would hit.
   * @param {Element} el
   */
  function hitTest(el) {
    const { x, y } = boxes.centre(boxes.onScreen(dom.rect(el)));
    return dom.at(x, y);
  }

  /** @param {Place} place */
  const isOnTop = ({ el }) => dom.holds(el, hitTest(el));

  /** @param {Place} place */
  function isShowing({ el, view, style }) {
    return !view.concealed && style.visibility === "visible" && dom.rect(el).height > 0;
  }

  /** @param {Place} place */
  function fillsViewport({ el }) {
    const { left, top, right, bottom } = boxes.onScreen(dom.rect(el));
    return right - left >= innerWidth * FULL && bottom - top >= innerHeight * FULL;
  }

  /**
   * Some places and all those inside them.
   * @param {Place[]} roots
   * @param {Survey} survey
   */
  function placesWithin(roots, survey) {
    const within = new Set(roots);
    if (!roots.length) return within;
    for (const place of survey.places.values()) {
      if (place.outer && within.has(place.outer)) within.add(place);
    }
    return within;
  }

  /**
   * The backdrop that a click on an element would hit in its stead.
   * @param {Element} el
   * @param {Place[]} backdrops
   */
  function backdropOver(el, backdrops) {
    const aroundHit = new Set(dom.lineage(hitTest(el)));
    const aroundElement = new Set(dom.lineage(el));
    return backdrops.find((backdrop) => aroundHit.has(backdrop.el) && !aroundElement.has(backdrop.el));
  }

  /**
   * The fixed boxes on top, if they hide other text, as cookie walls do. An app that is one fixed box hides none.
   * @param {Place[]} onScreen
   * @param {Survey} survey
   */
  function undeclaredModal(onScreen, survey) {
    const fixed = onScreen.filter((place) => place.view.fixed);
    const backdrops = fixed.filter(fillsViewport);
    if (!backdrops.length) return [];
    const onTop = fixed.slice(-MAX_HIT_TESTS).filter(isOnTop);
    const inFront = placesWithin(onTop, survey);
    const samples = survey.runs
      .values()
      .filter(
        ({ text, place }) => text.trim() && !inFront.has(place) && survey.budget.hasTime() && isOnScreen(place.el),
      )
      .take(TEXTS_SAMPLED);
    for (const { place } of samples) {
      const backdrop = backdropOver(place.el, backdrops);
      if (backdrop) return [...onTop, backdrop];
    }
    return [];
  }

  /**
   * @param {Place[]} onScreen
   * @param {Survey} survey
   */
  function modalAmong(onScreen, survey) {
    const declared = onScreen.filter(({ el }) => dom.is(el, ":modal, [aria-modal=true]"));
    if (!declared.length) return undeclaredModal(onScreen, survey);
    const topmost = declared.slice(-MAX_HIT_TESTS).findLast(isOnTop);
    return [topmost ?? declared[declared.length - 1]];
  }

  /**
   * Set `front` on the nodes that a reading should put first.
   * @param {Survey} survey
   * @returns {Place[]} the layers that keep the rest of the page from being used
   */
  function mark(survey) {
    const showing = survey.layers.filter(isShowing);
    const onScreen = showing.filter(({ el }) => isOnScreen(el));
    const modal = modalAmong(onScreen, survey);
    for (const { node } of modal) {
      if (node) node.front = "modal";
    }
    if (modal.length) return modal;
    for (const { node, view } of showing) {
      if (view.fixed && node?.role.endsWith("dialog")) node.front = "banner";
    }
    return [];
  }

  return { mark, placesWithin };
})();
