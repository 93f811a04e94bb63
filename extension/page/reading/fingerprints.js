// Whether text has come into a document or into sight, whatever brought it: a field's value, a style sheet, an
// animation or a new shadow root needs no mutation. A fingerprint is far quicker than a reading, and tells only whether
// another one is needed. It does not show that text has turned transparent or been struck out.
/* global dom, glance, Inventory, pseudoText, sheets, Verdicts */
/* exported Fingerprints */

/** @typedef {(string | number | object)[]} Fingerprint its nodes compare by identity */

class Fingerprints {
  /** With fewer, it is quick enough to ask every element for its generated text and its shadow root. */
  static #MANY_ELEMENTS = 5000;

  #inventory;
  #verdicts = new Verdicts();
  #hasSkippedRoots = false;
  /**
   * Computed styles are live, and asking for them anew would take as long again as reading them.
   * @type {WeakMap<Element, CSSStyleDeclaration[]>}
   */
  #pseudoStyles = new WeakMap();

  /**
   * @param {Survey} survey the document's last
   * @param {(root: ShadowRoot) => void} [onRoot] is given each shadow root as it is found
   */
  constructor(survey, onRoot = () => {}) {
    this.#inventory = new Inventory(onRoot);
    this.addVerdicts(survey);
  }

  /**
   * @param {Fingerprint} one
   * @param {Fingerprint} other
   */
  static differ(one, other) {
    return one.length !== other.length || one.some((part, index) => part !== other[index]);
  }

  get #isLarge() {
    return this.#inventory.elements.size > Fingerprints.#MANY_ELEMENTS;
  }

  /** @param {MutationRecord[]} records */
  note(records) {
    this.#inventory.note(records);
  }

  /** @param {Survey} survey of the document or of a part */
  addVerdicts(survey) {
    this.#inventory.update();
    this.#verdicts.add(survey, this.#inventory.speaking);
  }

  /**
   * Whether a closed shadow root has come that no fingerprint has looked for. It cannot be taken away again, so on a
   * large page one search after the steps is enough.
   */
  hasMissedRoot() {
    return this.#hasSkippedRoots && this.#inventory.findClosedRoots();
  }

  #updateInventory() {
    this.#inventory.update();
    // A frame may be gone after the steps.
    this.#hasSkippedRoots ||= this.#isLarge && window === top;
    if (!this.#hasSkippedRoots) this.#inventory.findClosedRoots();
  }

  /** @returns {Fingerprint} */
  take() {
    this.#updateInventory();
    const roots = [...this.#inventory.roots];
    const speaking = [...this.#inventory.speaking].filter((el) => glance.isDrawn(el) || glance.isToggle(el));
    return [
      location.href,
      ...roots.flatMap((root) => [...root.childNodes].map(Fingerprints.#textOf)).filter(Boolean),
      ...speaking.map(glance.wordsOf).filter(Boolean),
      ...speaking.filter(glance.isFrame),
      ...this.#generatedTexts(roots),
      ...this.#verdicts.changes(),
    ];
  }

  /**
   * `innerText` leaves out shadow roots, and gives all the text of an element that is not rendered.
   * @param {Node} top a child of the document or of a shadow root
   */
  static #textOf(top) {
    if (top instanceof HTMLElement) return glance.isRendered(top) ? top.innerText : "";
    const nodes = top instanceof Element ? [top, ...dom.descendants(top)].flatMap((el) => dom.children(el)) : [top];
    return nodes.filter(glance.isShownText).map(dom.text).join("");
  }

  /** @param {Element} el */
  #pseudoStylesOf(el) {
    const styles = this.#pseudoStyles.get(el) ?? [getComputedStyle(el, "::before"), getComputedStyle(el, "::after")];
    this.#pseudoStyles.set(el, styles);
    return styles;
  }

  /** @param {(Document | ShadowRoot)[]} roots */
  #generatedTexts(roots) {
    const elements = (this.#isLarge && sheets.generating(roots)) || [...this.#inventory.elements];
    const generated = [];
    for (const el of elements) {
      for (const style of this.#pseudoStylesOf(el)) {
        if (pseudoText.hasWords(style) && glance.isRendered(el)) generated.push({ el, content: style.content });
      }
    }
    const usesCounters = generated.some(({ content }) => /counters?\(/.test(content));
    const counting = usesCounters ? elements.flatMap((el) => this.#countingOf(el)) : [];
    // With its element, since a mark such as "✓" means the record that it stands beside.
    return [...generated.flatMap(({ el, content }) => [el, content]), ...counting];
  }

  /**
   * How an element sets counters. Working out their values would take half as long as a reading.
   * @param {Element} el
   */
  #countingOf(el) {
    const styles = [getComputedStyle(el), ...this.#pseudoStylesOf(el).filter(({ content }) => content !== "none")];
    const settings = styles.flatMap((style) => [style.counterReset, style.counterSet, style.counterIncrement]);
    return settings.filter((setting) => setting !== "none");
  }
}
