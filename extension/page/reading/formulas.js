// A formula as one line. Typesetters draw theirs in pieces whose order says nothing, hide those from screen readers,
// and keep the MathML out of sight beside them.
/* global chars, dom, mathml, sight, textRuns */
/* exported formulas */
const formulas = (() => {
  const MAX_CHARS = 5000;
  /** Text that stands for what is drawn may have this many more letters than are drawn. */
  const SLACK_LETTERS = 20;
  const COMMANDS = /\\(?:begin|end)\{\w+\*?\}(?:\{[clr|]*\})?|\\[a-z]+/gi;

  /** @param {string} tex */
  const lettersIn = (tex) => tex.replace(COMMANDS, "").replace(/\P{L}/gu, "").length;

  /**
   * Nobody sees a formula's source, so it must not say much more than the formula does.
   * @param {string} tex
   * @param {string} drawn
   */
  const standsFor = (tex, drawn) => lettersIn(tex) <= lettersIn(drawn) + SLACK_LETTERS;

  /**
   * The page's own TeX, or else one made from the MathML.
   * @param {Element} math
   * @param {(text: Text) => boolean} counts
   */
  function texOf(math, counts) {
    const made = mathml.lineOf(math, counts);
    const source = dom.find(math, 'annotation[encoding*="tex" i]')?.textContent ?? dom.attr(math, "alttext") ?? "";
    const own = chars.clean(source).replace(/^\s*\{\\(?:display|text)style\s(.*)\}\s*$/s, "$1");
    return chars.squeeze(made.trim() && own.trim() && standsFor(own, made) ? own : made);
  }

  /**
   * The MathML that an element is or wraps, if it is kept out of sight.
   * @param {Element | null} el
   */
  function concealedMathIn(el) {
    if (!el) return null;
    const math = dom.tag(el) === "math" ? el : dom.child(el, "math");
    if (!math) return null;
    const { clip, clipPath, opacity } = getComputedStyle(el);
    return clip !== "auto" || clipPath !== "none" || opacity === "0" || sight.isSpeck(dom.rect(el)) ? math : null;
  }

  /** @param {Element | null} el */
  const isForEyesOnly = (el) => el?.ariaHidden === "true";

  /**
   * Whether an element only repeats, for screen readers, the formula that is drawn beside it.
   * @param {Element} el
   * @param {Survey} survey
   */
  function leavesOut(el, survey) {
    const isTwin = [dom.before(el), dom.after(el)].some(isForEyesOnly) && concealedMathIn(el) !== null;
    if (isTwin) survey.formulas.set(el, "");
    return isTwin;
  }

  /**
   * @param {Place} place
   * @param {Survey} survey
   * @param {(drawn: string, texts: Set<Text | null>) => string} lineFrom
   */
  function replaceContent(place, survey, lineFrom) {
    const { runs, exposed } = survey;
    const first = { run: runs.length, exposed: exposed.length };
    textRuns.hold(place, survey, (items, drawn) => {
      // A gap to fill in, or a link, must stay within reach.
      if (exposed.slice(first.exposed).some(({ node }) => node.control)) return items;
      const line = lineFrom(drawn, new Set(runs.slice(first.run).map((run) => run.node)));
      if (!line) return items;
      runs.length = first.run;
      const text = `$${chars.cut(line, MAX_CHARS)}$`;
      survey.formulas.set(place.el, text);
      return [textRuns.takeGenerated(text, place, survey)];
    });
  }

  /**
   * Have an element's content written as a formula, if it is one.
   * @param {Place} place
   * @param {Survey} survey
   */
  function mark(place, survey) {
    const { el, tag, attrs, view } = place;
    if (tag === "math") {
      replaceContent(place, survey, (_, texts) => texOf(el, (text) => texts.has(text)));
      return;
    }
    if (!attrs.includes("aria-hidden") || !isForEyesOnly(el)) return;
    const math = concealedMathIn(dom.before(el)) ?? concealedMathIn(dom.after(el));
    if (!math) return;
    replaceContent(place, survey, (drawn) => {
      const tex = texOf(math, () => true);
      if (drawn.trim()) return standsFor(tex, drawn) ? tex : "";
      const isPicture = tag === "img" || tag === "svg" || !el.textContent.trim();
      return isPicture && sight.isVisible(place) && !sight.ofElement(el, view) ? tex : "";
    });
  }

  return { mark, leavesOut };
})();
