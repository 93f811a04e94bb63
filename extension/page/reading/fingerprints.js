// What a document can change with no mutation and no event: by a field's value, a style sheet, an animation or a new
// shadow root. A fingerprint is far quicker than a reading, and tells only whether another one is needed.
/* global dom, glance, sight */
/* exported Fingerprints */

/** @typedef {(string | number | boolean)[]} Fingerprint */

class Fingerprints {
  /** What can name a record, and is seen by its box and not by any text in it. */
  static #BOXES = "img[alt], iframe, textarea, input:not([type=checkbox], [type=radio])";

  #roots;
  /**
   * Fields, frames and other elements that say something with no text of their own.
   * @type {Element[]}
   */
  #speaking = [];
  /** The elements with text in their `::before` or `::after`. */
  #generating;
  /** A shadow root cannot replace the text of any other element without taking that out of the drawn text. */
  #likelyHosts;
  /** Rendered, but transparent, clipped or off screen. Another record can wait there. */
  #concealedTexts;
  /** The same, for pictures, fields and frames. */
  #concealedBoxes;

  /** @param {Survey} survey the document's last */
  constructor({ shadowRoots, runs, places, concealed }) {
    this.#roots = [document, ...shadowRoots];
    this.collectElements();
    this.#generating = runs.filter(({ node }) => !node).map(({ place }) => place.el);
    const mayShowShadow = (/** @type {Place} */ { tag, nodes }) => tag.includes("-") || !nodes.length;
    this.#likelyHosts = [...places.values()].filter(mayShowShadow).map(({ el }) => el);
    this.#concealedTexts = [...concealed.keys()].flatMap((text) => {
      const place = places.get(text.parentElement ?? /** @type {ShadowRoot} */ (text.parentNode).host);
      return place ? { text, place } : [];
    });
    const boxes = this.#speaking.filter((el) => dom.is(el, Fingerprints.#BOXES)).flatMap((el) => places.get(el) ?? []);
    this.#concealedBoxes = boxes.filter(({ el, view }) => sight.ofBox(dom.rect(el), view) !== null);
  }

  /**
   * @param {Fingerprint} one
   * @param {Fingerprint} other
   */
  static differ(one, other) {
    return one.length !== other.length || one.some((part, index) => part !== other[index]);
  }

  /** For when the page has added some. */
  collectElements() {
    this.#speaking = this.#roots.flatMap((root) => [...root.querySelectorAll(glance.SPEAKING)]);
  }

  /** @returns {Fingerprint} */
  take() {
    const tops = this.#roots.flatMap((root) => [...root.childNodes]);
    return [
      location.href,
      ...tops.map((node) => (node instanceof HTMLElement ? node.innerText : (node.textContent ?? ""))),
      ...this.#speaking.map(Fingerprints.#stateOf),
      this.#likelyHosts.filter((el) => dom.shadow(el)).length,
      ...this.#generatedTexts(),
      ...this.#concealments(),
    ];
  }

  /** @param {Element} el */
  static #stateOf(el) {
    if (!Element.prototype.checkVisibility.call(el, { visibilityProperty: true })) return false;
    if (el instanceof HTMLInputElement) return `${el.checked} ${el.indeterminate} ${el.value}`;
    if (el instanceof HTMLSelectElement) return Array.from(el.selectedOptions, ({ index }) => index).join();
    return el instanceof HTMLTextAreaElement ? el.value : true;
  }

  #generatedTexts() {
    return this.#generating.flatMap((el) =>
      ["::before", "::after"].map((pseudo) => getComputedStyle(el, pseudo).content),
    );
  }

  /**
   * In one of the usual ways to keep text for screen readers. That is much quicker to confirm than any other.
   * @param {Place} place
   */
  static #hidesItself({ el, style }) {
    if (sight.isClippedAway(el, style, style.position)) return true;
    return style.overflowY === "hidden" && sight.isSpeck(dom.rect(el));
  }

  /** For all that was concealed, whether it still is. */
  #concealments() {
    const renewed = new Map();
    const renew = (/** @type {Place} */ place) => Fingerprints.#renew(place, renewed);
    const verdicts = [
      ...this.#concealedTexts.map(
        ({ text, place }) => Fingerprints.#hidesItself(place) || sight.ofText(text, renew(place)),
      ),
      ...this.#concealedBoxes.map((place) => sight.ofBox(dom.rect(place.el), renew(place).view)),
    ];
    sight.release();
    return verdicts.map(Boolean);
  }

  /**
   * A place as it lies now.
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
      const view = sight.within(each.el, each.style, each.display, outer?.view ?? sight.ofPage());
      renewed.set(each, { ...each, outer, view, box: { inView: false }, background: undefined });
    }
    return /** @type {Place} */ (renewed.get(place));
  }
}
