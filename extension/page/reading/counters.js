// The values of CSS counters, which number lines and sections, and which Chrome does not tell.
/* global dom */
/* exported counters */
const counters = (() => {
  const NAME_AND_NUMBER = /(\S+) (-?\d+)/g;
  const MAX_DEPTH = 500;
  const ROMAN = Object.entries({
    m: 1000,
    cm: 900,
    d: 500,
    cd: 400,
    c: 100,
    xc: 90,
    l: 50,
    xl: 40,
    x: 10,
    ix: 9,
    v: 5,
    iv: 4,
    i: 1,
  });

  /** @typedef {{name: string, value: number, scope: Element | null}} Counter it lasts to the end of `scope` */

  /** @param {string} property computed, as "line 0 section 2" */
  const entriesOf = (property) =>
    Array.from(property.matchAll(NAME_AND_NUMBER), ([, name, number]) => ({ name, number: Number(number) }));

  /**
   * The counter of list items is in no computed style.
   * @param {Element} el
   * @param {CSSStyleDeclaration} style
   */
  function withListItems(el, { counterReset, counterIncrement, counterSet, display }) {
    const start = el instanceof HTMLOListElement ? el.start : 1;
    const value = el instanceof HTMLLIElement && el.value;
    return {
      counterReset: dom.is(el, "ol, ul, menu") ? `list-item ${start - 1} ${counterReset}` : counterReset,
      counterIncrement:
        display === "list-item" && !counterIncrement.includes("list-item")
          ? `list-item 1 ${counterIncrement}`
          : counterIncrement,
      counterSet: value ? `list-item ${value} ${counterSet}` : counterSet,
    };
  }

  class Count {
    /** @type {Map<Element, Record<string, Counter[]>>} */
    byElement = new Map();
    /**
     * The outermost first.
     * @type {Counter[]}
     */
    #open = [];

    /**
     * @param {Pick<CSSStyleDeclaration, "counterReset" | "counterIncrement" | "counterSet">} style
     * @param {Element | null} scope
     */
    #apply({ counterReset, counterIncrement, counterSet }, scope) {
      const innermost = (/** @type {string} */ name) => this.#open.findLast((counter) => counter.name === name);
      const create = (/** @type {string} */ name) => this.#open[this.#open.push({ name, value: 0, scope }) - 1];
      for (const { name, number } of entriesOf(counterReset)) {
        const ofSibling = innermost(name)?.scope === scope ? innermost(name) : undefined;
        (ofSibling ?? create(name)).value = number;
      }
      for (const { name, number } of entriesOf(counterIncrement)) (innermost(name) ?? create(name)).value += number;
      for (const { name, number } of entriesOf(counterSet)) (innermost(name) ?? create(name)).value = number;
    }

    /**
     * @param {Element} el
     * @param {string} pseudo
     */
    #visitPseudo(el, pseudo) {
      const style = getComputedStyle(el, pseudo);
      if (style.content === "none" || style.display === "none") return;
      this.#apply(style, el);
      if (!style.content.includes("counter")) return;
      this.byElement.set(el, { ...this.byElement.get(el), [pseudo]: this.#open.map((counter) => ({ ...counter })) });
    }

    /**
     * @param {Element} el
     * @param {ReadingBudget} budget
     */
    visit(el, budget, depth = 0) {
      const style = getComputedStyle(el);
      if (style.display === "none" || depth > MAX_DEPTH || !budget.hasTime()) return;
      // What an element resets inside another counter of that name ends with it.
      const isNested = entriesOf(style.counterReset).some(({ name }) =>
        this.#open.some((counter) => counter.name === name && counter.scope !== dom.parent(el)),
      );
      this.#apply(withListItems(el, style), isNested || dom.is(el, "ol, ul, menu") ? el : dom.parent(el));
      this.#visitPseudo(el, "::before");
      for (const child of dom.children(el)) if (child instanceof Element) this.visit(child, budget, depth + 1);
      this.#visitPseudo(el, "::after");
      while (this.#open.at(-1)?.scope === el) this.#open.pop();
    }
  }

  /** @param {number} value */
  function roman(value) {
    let text = "";
    for (const [letters, worth] of ROMAN) for (; value >= worth; value -= worth) text += letters;
    return text;
  }

  /**
   * @param {number} value
   * @returns {string}
   */
  const lettered = (value) =>
    value > 0 ? lettered(Math.floor((value - 1) / 26)) + (10 + ((value - 1) % 26)).toString(36) : "";

  /**
   * @param {number} value
   * @param {string} style a `list-style-type`
   */
  function written(value, style) {
    if (/^(none|disc|circle|square)$/.test(style)) return "";
    if (style === "decimal-leading-zero") return String(value).padStart(2, "0");
    const [, letterCase, system] = /^(lower|upper)-(roman|alpha|latin)$/.exec(style) ?? [];
    if (!system || value < 1 || value >= 4000) return String(value);
    const text = system === "roman" ? roman(value) : lettered(value);
    return letterCase === "upper" ? text.toUpperCase() : text;
  }

  /** @type {WeakMap<Survey, Count>} */
  const counts = new WeakMap();

  /**
   * A counter's values where a pseudo-element shows them, the outermost first. The page is counted at the first need.
   * @param {{el: Element, pseudo: string, name: string, style: string}} use
   * @param {Survey} survey
   */
  function at({ el, pseudo, name, style }, survey) {
    let count = counts.get(survey);
    if (!count) {
      count = new Count();
      count.visit(document.documentElement, survey.budget);
      counts.set(survey, count);
    }
    const open = count.byElement.get(el)?.[pseudo];
    if (!open) return [];
    const values = open.filter((counter) => counter.name === name).map(({ value }) => value);
    return (values.length ? values : [0]).map((value) => written(value, style));
  }

  return { at };
})();
