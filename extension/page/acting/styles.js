// CSS `:hover`, and `:focus` in a document without the focus, which Chrome applies only for real input. Their rules are
// widened in place. Unlike all else, this outlasts its call, since the next call may click what the hover shows.
/* global dom, model, motion */
/* exported styles */
const styles = (() => {
  const MARK = "data-bmcp-hover";
  const LASTS_MS = 60_000;
  /** Escapes and strings are matched only to be skipped, as in `.md\:hover\:underline`. */
  const PSEUDO = /\\.|"(?:\\.|[^"\\])*"|(?<!:):(hover|focus-visible|focus)(?![\w-])/g;
  /** Most `:focus` rules only draw a ring, and are not worth a restyle. */
  const SHOWS_OR_HIDES =
    /[{;] ?(display|visibility|opacity|transform|translate|scale|(max-)?(height|width)|clip(-path)?|position|left|top|pointer-events):/;
  const INNERMOST_FOCUS = ":focus-within:not(:has(:focus-within))";

  /** @type {Map<CSSStyleRule, string>} */
  const originals = new Map();
  /** @type {Set<"hover" | "focus">} */
  const widened = new Set();
  /**
   * How many rules each sheet had when it was last gone through.
   * @type {WeakMap<CSSStyleSheet, number>}
   */
  let lengths = new WeakMap();
  /** @type {WeakSet<CSSStyleSheet>} */
  const unreadable = new WeakSet();
  /** @type {Element[]} */
  let marked = [];
  let expiry = 0;

  /** @param {CSSStyleRule} rule */
  function widenRule(rule) {
    const selector = originals.get(rule) ?? rule.selectorText;
    if (!selector.includes(":hover") && !selector.includes(":focus")) return;
    const widensFocus = widened.has("focus") && selector.includes(":focus") && SHOWS_OR_HIDES.test(rule.cssText);
    // `:has()` cannot be nested, and `:where()` keeps the specificity.
    const focus = `:where(${selector.includes(":has(") ? ":focus-within" : INNERMOST_FOCUS})`;
    const wider = selector.replace(PSEUDO, (whole, name) => {
      if (name === "hover") return widened.has("hover") ? `:is(:hover, [${MARK}])` : whole;
      return name && widensFocus ? `:is(${whole}, ${focus})` : whole;
    });
    if (wider === selector) return;
    originals.set(rule, selector);
    rule.selectorText = wider;
  }

  /** @param {CSSRuleList} rules */
  function widenRules(rules) {
    for (const rule of rules) {
      if (rule instanceof CSSStyleRule) widenRule(rule);
      if (rule instanceof CSSImportRule && rule.styleSheet) widenSheet(rule.styleSheet);
      else if ("cssRules" in rule) widenRules(/** @type {CSSRuleList} */ (rule.cssRules));
    }
  }

  /** @param {CSSStyleSheet} sheet */
  function widenSheet(sheet) {
    let rules;
    try {
      rules = sheet.cssRules;
    } catch {
      unreadable.add(sheet); // it is of another origin
      return;
    }
    if (lengths.get(sheet) === rules.length) return;
    lengths.set(sheet, rules.length);
    widenRules(rules);
  }

  const allSheets = () =>
    [document, ...model.shadowRoots()].flatMap((root) => [...root.styleSheets, ...root.adoptedStyleSheets]);

  /** @param {Element[]} els */
  function mark(els) {
    for (const el of marked) if (!els.includes(el)) Element.prototype.removeAttribute.call(el, MARK);
    for (const el of els) if (!marked.includes(el)) Element.prototype.setAttribute.call(el, MARK, "");
    marked = els;
  }

  function restore() {
    clearTimeout(expiry);
    removeEventListener("pointermove", onPointer, true);
    mark([]);
    for (const [rule, selector] of originals) rule.selectorText = selector;
    originals.clear();
    widened.clear();
    lengths = new WeakMap();
  }

  /** @param {PointerEvent} event */
  function onPointer({ isTrusted, movementX, movementY }) {
    if (isTrusted && (movementX || movementY)) restore();
  }

  /** @param {"hover" | "focus"} pseudo */
  function widen(pseudo) {
    if (!widened.has(pseudo)) lengths = new WeakMap();
    widened.add(pseudo);
    allSheets().forEach(widenSheet);
    clearTimeout(expiry);
    expiry = setTimeout(restore, LASTS_MS);
    addEventListener("pointermove", onPointer, true);
  }

  /**
   * The pointer is over an element now. This costs nothing until a `hover` step has begun the widening.
   * @param {Element} el
   */
  function pointAt(el) {
    if (!widened.has("hover")) return;
    widen("hover");
    const around = dom.lineage(el);
    const earlier = new Set(document.getAnimations());
    mark([...around, ...around.flatMap((each) => (each instanceof HTMLLabelElement && each.control) || [])]);
    // No change to the DOM would make the reply wait for these. In a hidden tab the pump ends them.
    for (const animation of document.hidden ? [] : document.getAnimations()) {
      if (motion.isBrief(animation) && !earlier.has(animation)) animation.finish();
    }
  }

  return { MARK, widen, pointAt, countUnreadable: () => allSheets().filter((sheet) => unreadable.has(sheet)).length };
})();
