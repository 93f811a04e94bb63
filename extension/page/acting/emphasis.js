// How the words that are selected in a rich editor are styled. A reading leaves styling out, so this is the only way to
// learn whether Mod+b or a toolbar's button has worked.
/* global dom, glance, selected */
/* exported emphasis */
const emphasis = (() => {
  const BOLD_WEIGHT = 600;

  /** @param {Element} el */
  const weightOf = (el) => Number(getComputedStyle(el).fontWeight);

  /**
   * A line is drawn through or under all that an element holds, without being inherited.
   * @param {string} line
   */
  const hasLine = (line) => (/** @type {Element} */ el) =>
    dom.lineage(el).some((around) => getComputedStyle(around).textDecorationLine.includes(line));

  /** @type {Record<string, (el: Element) => boolean>} */
  const STYLES = {
    bold: (el) => weightOf(el) >= BOLD_WEIGHT,
    italic: (el) => getComputedStyle(el).fontStyle !== "normal",
    underlined: hasLine("underline"),
    "struck out": hasLine("line-through"),
  };

  /** The elements whose own text is selected, if that is in an editor. */
  function holders() {
    const inside = dom.focused() ?? document.documentElement;
    const root = Node.prototype.getRootNode.call(inside);
    const range = selected.range(root instanceof ShadowRoot ? [root] : []);
    const common = range.commonAncestorContainer;
    const outer = common instanceof Element ? common : common.parentElement;
    if (range.collapsed || !(outer instanceof HTMLElement) || !outer.isContentEditable) return [];
    const showsPart = (/** @type {Node} */ node) => node instanceof Text && selected.partOf(range, node).trim() !== "";
    return [outer, ...outer.querySelectorAll("*")].filter(
      (el) => [...el.childNodes].some(showsPart) && glance.isDrawn(el),
    );
  }

  /** Such as "bold and partly italic" or "plain", or "" if no editor has words selected. */
  function ofSelection() {
    if (getSelection()?.type !== "Range") return "";
    const elements = holders();
    if (!elements.length) return "";
    const styles = Object.entries(STYLES).flatMap(([name, has]) => {
      if (elements.every(has)) return name;
      return elements.some(has) ? `partly ${name}` : [];
    });
    return styles.join(" and ") || "plain";
  }

  /** @returns {(() => string) | undefined} gives a note if the words that are selected now have been styled anew */
  function watch() {
    const before = ofSelection();
    if (!before) return undefined;
    const words = String(getSelection());
    return () => {
      const now = String(getSelection()) === words ? ofSelection() : "";
      return now && now !== before ? `the selection is now ${now}` : "";
    };
  }

  return { ofSelection, watch };
})();
