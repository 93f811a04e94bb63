// What lies in front of the page: a modal dialog, an overlay that acts as one, or a banner.
/* global dom, sight */
/* exported layers */
const layers = (() => {
  const FULL = 0.9; // of the viewport, each way
  const SAMPLES = 3;

  /**
   * What a click in the middle of an element's visible part would hit.
   * @param {Element} el
   */
  function hitOn(el) {
    const rect = dom.rect(el);
    if (!sight.overlaps(rect, sight.viewport())) return null;
    const x = (Math.max(rect.left, 0) + Math.min(rect.right, innerWidth)) / 2;
    return dom.at(x, (Math.max(rect.top, 0) + Math.min(rect.bottom, innerHeight)) / 2);
  }

  /** @param {Place} place */
  const isOnTop = ({ el }) => dom.holds(el, hitOn(el));

  /** @param {Place} place */
  function fillsViewport({ el }) {
    const rect = dom.rect(el);
    const [width, height] = [
      Math.min(rect.right, innerWidth) - Math.max(rect.left, 0),
      Math.min(rect.bottom, innerHeight) - Math.max(rect.top, 0),
    ];
    return width >= innerWidth * FULL && height >= innerHeight * FULL;
  }

  /**
   * The fixed boxes on top, if they hide other text. An app that is one fixed box hides none.
   * @param {Survey} survey
   * @param {Place[]} shown
   */
  function overlay(survey, shown) {
    const backdrops = shown.filter((place) => place.view.fixed && fillsViewport(place));
    if (!backdrops.length) return [];
    const front = shown.filter((place) => place.view.fixed && isOnTop(place));
    const isAmong = (/** @type {Place[]} */ places, /** @type {Element | null} */ el) =>
      places.some((place) => dom.holds(place.el, el));
    let tried = 0;
    for (const { place, text } of survey.runs) {
      if (!text.trim() || !sight.overlaps(dom.rect(place.el), sight.viewport()) || isAmong(front, place.el)) continue;
      const hit = hitOn(place.el);
      const cover = backdrops.find(({ el }) => dom.holds(el, hit) && !dom.holds(el, place.el));
      if (cover) return [...new Set([...front, cover])];
      if (++tried === SAMPLES) break;
    }
    return [];
  }

  /**
   * Set `front` on the nodes that a reading should put first.
   * @param {Survey} survey
   */
  function mark(survey) {
    const shown = survey.layers.filter(
      ({ el, view, style }) => !view.concealed && style.visibility === "visible" && dom.rect(el).height > 0,
    );
    const declared = shown.filter(
      ({ el }) => dom.is(el, ":modal, [aria-modal=true]") && sight.overlaps(dom.rect(el), sight.viewport()),
    );
    const modal = declared.length
      ? [declared.findLast(isOnTop) ?? declared[declared.length - 1]]
      : overlay(survey, shown);
    for (const place of shown) {
      if (!place.node) continue;
      if (modal.includes(place)) place.node.front = "modal";
      else if (!modal.length && place.view.fixed && place.node.role.endsWith("dialog")) place.node.front = "banner";
    }
  }

  return { mark };
})();
