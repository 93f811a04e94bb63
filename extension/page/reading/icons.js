// Icons that have no role and still tell something, as the dot of an unread mail or the tick in a table's cell does.
/* global colours, dom, hints, pseudoText, roles, sight */
/* exported icons */
const icons = (() => {
  const MAX_PX = 48;
  const NAMED_PICTURE = ":is([aria-label], :has(> title)):not([aria-hidden=true])";

  /**
   * An icon that its class explains, where it is all that a cell holds or a word in a sentence.
   * @param {Place} place
   * @param {Place} outer
   */
  function standsForWord({ el, attrs }, outer) {
    if (!attrs.includes("class")) return false;
    const hasWords = (/** @type {Node | null} */ node) => node instanceof Text && /\p{L}/u.test(node.data);
    const isAlone =
      roles.CELLS.has(outer.node?.role ?? "") && outer.el.childElementCount === 1 && !outer.el.textContent.trim();
    const isInSentence = () => hasWords(el.previousSibling) && hasWords(el.nextSibling);
    return (isAlone || isInSentence()) && !el.textContent && hints.ofIcon(el) !== "";
  }

  /**
   * Whether CSS draws a glyph before an element, which shows even where the element's own box is empty.
   * @param {Place} place
   * @param {Survey} survey
   */
  function hasGlyph(place, survey) {
    const generated = pseudoText.of(place.el, "::before", survey);
    return Boolean(generated?.drawn && pseudoText.isIcon(generated) && !sight.ofGenerated(generated.style, place));
  }

  /**
   * A small picture with no words, which its tooltip or label explains.
   * @param {Place} place
   * @param {Survey} survey
   */
  function isExplained(place, survey) {
    const { el, attrs, style } = place;
    if (!attrs.includes("title") && !attrs.includes("aria-label")) return false;
    if (!(el instanceof HTMLElement) || el.textContent.trim() || dom.find(el, ":not(i, svg, svg *)")) return false;
    if (dom.find(el, NAMED_PICTURE)) return false; // which speaks for itself
    const { width, height } = dom.rect(el);
    if (Math.max(width, height) > MAX_PX) return false;
    const isPainted = style.backgroundImage !== "none" || style.maskImage !== "none" || colours.standsOut(place);
    const shows = (/** @type {Element} */ child) =>
      child.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    return isPainted || [...el.children].some(shows) || hasGlyph(place, survey);
  }

  /**
   * @param {Place} place
   * @param {Survey} survey
   * @returns {PageNode | null}
   */
  function nodeFor(place, survey) {
    const { el, outer, control } = place;
    // In any other control, an icon is a part of its name or its hint.
    if (!outer || (control && control.node?.role !== "row")) return null;
    if (isExplained(place, survey)) return { role: "image" };
    if (!standsForWord(place, outer)) return null;
    survey.iconHints.set(el, () => hints.ofIcon(el));
    return { role: "image" };
  }

  return { nodeFor, hasGlyph };
})();
