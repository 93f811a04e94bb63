// Which elements a document's style sheets may give generated text. On a large page, asking every element is slow.
/* exported sheets */
const sheets = (() => {
  /** Nothing, or only a glyph of an icon font, as nearly all `content` is. */
  const WORDLESS = /^(none|normal|"[\s\p{Co}]*")?$/u;
  /** Asking one root for its animations takes as long as asking all. */
  const MOST_ROOTS = 100;
  const PSEUDO = /::(before|after)/g;
  /** Such a selector matches elsewhere than where a query looks, or only together with the rule around it. */
  const RELATIVE = /&|:host|:scope|::slotted|::part|\||^[>+~]/;

  /**
   * @param {CSSRuleList} rules
   * @param {CSSRule[]} telling takes those that set a text or a counter
   */
  function addTelling(rules, telling) {
    for (const rule of rules) {
      const { style, cssRules, styleSheet } = /** @type {Partial<CSSStyleRule & CSSImportRule>} */ (rule);
      const counts = style && (style.counterReset || style.counterSet || style.counterIncrement);
      if (counts || (style && !WORDLESS.test(style.content ?? ""))) telling.push(rule);
      const inner = cssRules ?? styleSheet?.cssRules;
      if (inner?.length) addTelling(inner, telling);
    }
  }

  /**
   * @param {CSSRule} rule
   * @returns {string | null} matches its elements, or those of its `::before` and `::after`
   */
  function selectorOf(rule) {
    if (!(rule instanceof CSSStyleRule) || RELATIVE.test(rule.selectorText)) return null;
    return rule.selectorText.replace(PSEUDO, ":is(*)");
  }

  /**
   * @param {CSSStyleSheet} sheet
   * @returns {(string | null)[]}
   */
  function selectorsIn(sheet) {
    /** @type {CSSRule[]} */
    const telling = [];
    try {
      addTelling(sheet.cssRules, telling);
    } catch {
      return [null]; // it is of another origin, or imports one that is
    }
    return telling.map(selectorOf);
  }

  /**
   * An animation can set a text or a counter too.
   * @param {Document | ShadowRoot} root
   */
  const animatedIn = (root) =>
    root.getAnimations().flatMap(({ effect }) => (effect instanceof KeyframeEffect && effect.target) || []);

  /**
   * The elements that a rule gives words before or after them, or that set a counter.
   * @param {(Document | ShadowRoot)[]} roots
   * @returns {Element[] | null} null if the rules do not tell, or not quickly
   */
  function generating(roots) {
    if (roots.length > MOST_ROOTS) return null;
    /**
     * Components share their sheets.
     * @type {Map<CSSStyleSheet, (string | null)[]>}
     */
    const known = new Map();
    /** @param {CSSStyleSheet} sheet */
    function selectorsOnce(sheet) {
      const selectors = known.get(sheet) ?? selectorsIn(sheet);
      known.set(sheet, selectors);
      return selectors;
    }
    const elements = [];
    for (const root of roots) {
      const selectors = [...root.styleSheets, ...root.adoptedStyleSheets].flatMap(selectorsOnce);
      if (selectors.includes(null)) return null;
      elements.push([...root.querySelectorAll(`:is(${selectors.join()}, [style*=counter])`)], animatedIn(root));
    }
    return [...new Set(elements.flat())];
  }

  return { generating };
})();
