// What a document can change with no mutation and no event: by a field's value, a style sheet, an animation or a new
// shadow root. A fingerprint takes about a hundredth of a reading's time, and tells only whether another one is needed.
/* global dom, glance, sight */
/* exported Fingerprints */

/** @typedef {(string | number | boolean)[]} Fingerprint */

class Fingerprints {
  #survey;
  #roots;
  #generating;
  /** A shadow root cannot replace the text of any other element without taking that out of the drawn text. */
  #likelyHosts;
  /** @type {Element[]} */
  #speaking = [];

  /** @param {Survey} survey the document's last */
  constructor(survey) {
    this.#survey = survey;
    this.#roots = [document, ...survey.shadowRoots];
    this.#generating = survey.runs.filter(({ node }) => !node).map(({ place }) => place.el);
    const mayShowShadow = (/** @type {Place} */ { tag, nodes }) => tag.includes("-") || !nodes.length;
    this.#likelyHosts = [...survey.places.values()].filter(mayShowShadow).map(({ el }) => el);
    this.findElements();
  }

  /**
   * @param {Fingerprint} one
   * @param {Fingerprint} other
   */
  static differ(one, other) {
    return one.length !== other.length || one.some((part, index) => part !== other[index]);
  }

  /** Again, once some have been added. */
  findElements() {
    this.#speaking = this.#roots.flatMap((root) => [...root.querySelectorAll(glance.SPEAKING)]);
  }

  /** @returns {Fingerprint} */
  take() {
    const tops = /** @type {HTMLElement[]} */ (this.#roots.flatMap((root) => [...root.children]));
    return [
      location.href,
      ...tops.map((el) => el.innerText),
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

  /** For each text that was transparent, clipped or off screen, whether it still is. */
  #concealments() {
    const { concealed, places } = this.#survey;
    const renewed = new Map();
    const verdicts = Array.from(concealed.keys(), (text) => {
      const place = places.get(/** @type {Element} */ (text.parentElement));
      const control = place?.control?.node;
      // Tables have thousands of labels for screen readers, which are read whether they show or not.
      if (!place || (control?.name && !control.attrs?.unseen)) return true;
      return Boolean(sight.ofText(text, Fingerprints.#renew(place, renewed)));
    });
    sight.release();
    return verdicts;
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
