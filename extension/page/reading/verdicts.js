// What a reading has judged by styles and boxes: that something is concealed or struck out, and the order of placed
// rows. Another record can come by a change to one of those alone.
/* global dom, glance, shownChildren, sight, textRuns */
/* exported Verdicts */

/**
 * @typedef {(place: Place) => Place} Renewal gives a place as it lies now
 * @typedef {Map<Node, (renew: Renewal) => boolean | string>} Tests each is truthy where its verdict no longer holds
 */

class Verdicts {
  /** What can name a record, and is seen by its box and not by any text in it. */
  static #BOXES = "img, [role=img], svg, svg *, canvas, progress, meter, input, select, textarea";
  /** These name no record by themselves, and a long table conceals thousands. */
  static #NAMELESS = "input:is([type=checkbox], [type=radio]), :is(button, [role=button]) svg";

  /** @type {Record<"own" | "generated" | "order", Tests>} */
  #tests = { own: new Map(), generated: new Map(), order: new Map() };
  #removedCount = 0;

  /**
   * @param {Survey} survey of the document or of a part
   * @param {Set<Element>} speaking the elements that say something with no text of their own
   */
  add(survey, speaking) {
    this.#addTexts(survey);
    this.#addBoxes(survey, speaking);
    for (const { el, nodes } of survey.placedLists) this.#tests.order.set(el, () => Verdicts.#newOrderOf(nodes));
  }

  /** @param {Survey} survey */
  #addTexts({ places, concealed, concealedPseudos, struck }) {
    const { own, generated } = this.#tests;
    for (const text of concealed.keys()) {
      const place = places.get(/** @type {Element} */ (dom.parent(text)));
      if (place) own.set(text, (renew) => !Verdicts.#hidesItself(place) && !sight.ofText(text, renew(place)));
    }
    for (const [text, place] of struck) own.set(text, () => !textRuns.isStruck(place));
    for (const [place, pseudos] of Map.groupBy(concealedPseudos, (pseudo) => pseudo.place)) {
      generated.set(place.el, (renew) =>
        pseudos.some(({ style }) => style.opacity !== "0" && !sight.ofGenerated(style, renew(place))),
      );
    }
  }

  /**
   * @param {Survey} survey
   * @param {Set<Element>} speaking
   */
  #addBoxes({ places }, speaking) {
    for (const el of speaking) {
      const place = places.get(el);
      if (!place || !Verdicts.#namesRecord(el)) continue;
      const how = sight.ofElement(el, place.view);
      if (how) this.#tests.own.set(el, (renew) => sight.ofElement(el, renew(place).view) !== how);
    }
  }

  /**
   * @param {Node[]} rows as they were placed
   * @returns {string} "" if that has not changed
   */
  static #newOrderOf(rows) {
    const placed = shownChildren.inPlacedOrder(rows);
    return placed.every((row, index) => row === rows[index]) ? "" : placed.map((row) => rows.indexOf(row)).join();
  }

  /** @param {Element} el */
  static #namesRecord(el) {
    if (glance.isFrame(el)) return true;
    return dom.is(el, Verdicts.#BOXES) && !dom.is(el, Verdicts.#NAMELESS) && glance.wordsOf(el) !== "";
  }

  /**
   * The verdicts that no longer hold. Those on nodes that have left the page are counted, since a copy may have taken
   * a node's place.
   */
  changes() {
    const renewed = new Map();
    const renew = (/** @type {Place} */ place) => Verdicts.#renew(place, renewed);
    const overturned = [];
    for (const tests of Object.values(this.#tests)) {
      for (const [node, test] of tests) {
        if (!node.isConnected) {
          tests.delete(node);
          this.#removedCount++;
          continue;
        }
        const outcome = test(renew);
        if (outcome) overturned.push(node, String(outcome));
      }
    }
    sight.release();
    return [this.#removedCount, ...overturned];
  }

  /**
   * In one of the usual ways to keep text for screen readers. That is much quicker to confirm than any other.
   * @param {Place} place
   */
  static #hidesItself({ el, style }) {
    if (sight.isClippedAway(el, style, style.position)) return true;
    return style.overflowY === "hidden" && sight.isSpeck(dom.rect(el));
  }

  /**
   * @param {Place} place
   * @param {Map<Place | null, Place>} renewed so far
   */
  static #renew(place, renewed) {
    const stale = [];
    /** @type {Place | null} */
    let around = place;
    for (; around && !renewed.has(around); around = around.outer) stale.push(around);
    for (const each of stale.reverse()) {
      const outer = renewed.get(each.outer) ?? null;
      const view = sight.within(each.el, each.style, each.style.display, outer?.view ?? sight.ofPage());
      renewed.set(each, { ...each, outer, view, box: { inView: false }, background: undefined });
    }
    return /** @type {Place} */ (renewed.get(place));
  }
}
