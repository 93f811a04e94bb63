// Text that people see though it is in no text node: what CSS generates, and the labels of a chart's marks.
/* global chars, dom, pseudoText, sight, textRuns */
/* exported drawnText */
const drawnText = (() => {
  const MARKS = new Set("g path rect circle ellipse line polygon polyline use image".split(" "));
  const MARK_LABEL_CHARS = 300;
  /** A smaller drawing is an icon, whose parts are named only for its designer. */
  const CHART_PX = 48;

  /**
   * @param {Place} place
   * @param {"::before" | "::after"} pseudo
   * @param {Survey} survey
   */
  function addGenerated(place, pseudo, survey) {
    const generated = pseudoText.of(place.el, pseudo, survey);
    if (!generated) place.emptyPseudos++;
    // In an editor it is a placeholder or a handle, and no part of the value.
    if (!generated || /** @type {HTMLElement} */ (place.el).isContentEditable) return;
    const { drawn, style } = generated;
    if (pseudoText.isIcon(generated)) return;
    if (sight.ofGenerated(style, place)) {
      survey.concealedPseudos.push({ style, place });
      return;
    }
    const text = chars.transformed(chars.clean(drawn), style.textTransform).replace(/\s+/g, " ");
    const gaps =
      pseudo === "::before" ? [style.marginRight, style.paddingRight] : [style.marginLeft, style.paddingLeft];
    const runsOn = style.display === "inline" && !gaps.some((gap) => parseFloat(gap) > 0);
    textRuns.append(place.items, textRuns.takeGenerated(runsOn ? text : ` ${text} `, place, survey));
  }

  /**
   * Whether an element is a drawing whose marks have labels.
   * @param {Place} place
   */
  function isChart({ el, tag }) {
    if (tag !== "svg" || !dom.find(el, "[aria-label], :not(svg) > title")) return false;
    const { width, height } = dom.rect(el);
    return Math.min(width, height) >= CHART_PX;
  }

  /**
   * Add what a bar, a slice or a point of a chart says of itself.
   * @param {Place} place
   * @param {Survey} survey
   */
  function addMark(place, survey) {
    const { el, tag, view, style } = place;
    if (!view.isChart || !MARKS.has(tag)) return;
    const label = chars.squeeze(chars.clean(dom.attr(el, "aria-label") ?? dom.child(el, "title")?.textContent ?? ""));
    const { width, height } = dom.rect(el);
    const isDrawn = (width > 0 || height > 0) && (style.fill !== "none" || style.stroke !== "none");
    if (!label || !isDrawn || !sight.isVisible(place) || sight.ofBox(dom.rect(el), view)) return;
    textRuns.separate(place.items, "\n", survey);
    textRuns.append(place.items, textRuns.takeGenerated(chars.cut(label, MARK_LABEL_CHARS), place, survey));
    textRuns.separate(place.items, "\n", survey);
  }

  return { addGenerated, isChart, addMark };
})();
