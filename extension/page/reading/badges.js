// A red or green ground under a number in a table, as under "docs #12". A word such as "Failed" needs no such help.
/* global colours, dom, sight, statusIcons */
/* exported badges */
const badges = (() => {
  const MAX_CHARS = 40;
  const MAX_PARTS = 5;
  const BUTTON_CLASS = /btn|button/i;

  /**
   * Text that a search has marked stands in the middle of other text, with no room around it.
   * @param {Place} place
   */
  function isSetApart({ el, tag, style }) {
    const touchesText = [el.previousSibling, el.nextSibling].some((node) => node instanceof Text && !dom.isVoid(node));
    if (tag === "mark" || (touchesText && style.paddingLeft === "0px")) return false;
    return !BUTTON_CLASS.test(dom.attr(el, "class") ?? "");
  }

  /**
   * @param {Place} place
   * @returns {string} "" if it is no badge
   */
  function colourOf(place) {
    const { el, nodes, style, view } = place;
    if (!nodes.length || nodes.length > MAX_PARTS || view.concealed || !(el instanceof HTMLElement)) return "";
    const colour = colours.nameOfGround(style.backgroundColor);
    if (!colours.SIGNALS.has(colour) || el.textContent.trim().length > MAX_CHARS) return "";
    const isSeen = sight.isVisible(place) && !sight.ofElement(el, view);
    return isSeen && /\d/.test(el.innerText) && isSetApart(place) ? colour : "";
  }

  /**
   * Whether a badge is all that the control around it shows.
   * @param {Place} badge
   */
  const fillsControl = (badge) =>
    badge.control === badge || (badge.control === badge.outer && statusIcons.isAlone(badge));

  /**
   * Call it as the walk leaves an element.
   * @param {Place} place
   * @param {Survey} survey
   */
  function mark(place, survey) {
    const { table, node, control } = place;
    const isItem = statusIcons.isInItem(place);
    if (!table || (node && !(isItem && place === control))) return;
    const colour = colourOf(place);
    if (!colour) return;
    if (isItem && control?.node && fillsControl(place)) {
      control.node.isBadge = true;
      survey.iconHints.set(control.el, () => `${colour} badge`);
    } else if (statusIcons.mayStandIn(place)) {
      Object.assign(statusIcons.addImage(place, survey), { icon: "signal", isBadge: true });
      survey.iconHints.set(place.el, () => `${colour} badge`);
    }
  }

  return { mark };
})();
