// What the steps so far have put in a document. A later step may go by a reading from before them, which lacks it.
/* global dom, glance, mutations, walk */
/* exported Handiwork */

class Handiwork {
  /** Each survey goes through the elements around its part again, so with more parts the whole is surveyed once. */
  static #MOST_PARTS = 20;

  /**
   * Changed since they were last surveyed.
   * @type {Set<Element>}
   */
  #parts = new Set();
  /**
   * What each text and element that the reading lacks has shown.
   * @type {Map<Node, string>}
   */
  #words = new Map();
  /** @type {Map<Node, string> | undefined} */
  #wordsAsRead;
  #survey;

  /** @param {Survey} survey of the reading */
  constructor(survey) {
    this.#survey = survey;
  }

  /**
   * @param {Survey} survey
   * @returns {Map<Node, string>}
   */
  static #wordsIn({ runs, exposed }) {
    const words = new Map();
    for (const { el } of exposed) words.set(el, glance.wordsOf(el));
    for (const { node, place, text } of runs) words.set(node ?? place.el, text.trim());
    return words;
  }

  /** @param {MutationRecord[]} records of a step's own input */
  note(records) {
    for (const el of records.flatMap(mutations.partsOf)) this.#parts.add(el);
  }

  /** Survey what a step has changed, once it is done. */
  surveyParts() {
    const parts = [...this.#parts].filter((el) => el.isConnected);
    this.#parts.clear();
    const surveys = parts.length > Handiwork.#MOST_PARTS ? [walk.survey()] : parts.map((part) => walk.survey(part));
    this.#forgetWordsIn(new Set(parts));
    for (const survey of surveys) this.#keepNewWords(survey);
    return surveys;
  }

  /**
   * What a step has itself taken away is no loss in a later one.
   * @param {Set<Element>} parts
   */
  #forgetWordsIn(parts) {
    for (const node of this.#words.keys()) {
      const around = dom.lineage(node instanceof Element ? node : dom.parent(node));
      if (!node.isConnected || around.some((el) => parts.has(el))) this.#words.delete(node);
    }
  }

  /** @param {Survey} survey */
  #keepNewWords(survey) {
    this.#wordsAsRead ??= Handiwork.#wordsIn(this.#survey);
    for (const [node, words] of Handiwork.#wordsIn(survey)) {
      if (words && !this.#wordsAsRead.get(node)) this.#words.set(node, words);
    }
  }

  /**
   * Whether something that an earlier step brought has gone or changed.
   * @param {Survey} survey of the whole document as it is now
   */
  hasLostWords(survey) {
    if (!this.#words.size) return false;
    const shown = Handiwork.#wordsIn(survey);
    return this.#words.entries().some(([node, words]) => shown.get(node) !== words);
  }
}
