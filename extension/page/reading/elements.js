// What an element that the walk has entered becomes in the model, if anything.
/* global dom, roles, sight */
/* exported elements */
const elements = (() => {
  /** Elements nested deeper in the model lose their indentation, not their content. */
  const MAX_MODEL_DEPTH = 100;
  const OPAQUE = new Set("input select textarea img iframe frame canvas video audio progress meter".split(" "));
  /** Roles that shape the text but get no ref. */
  const STRUCTURE = new Set(["listitem", "row", "pre", "blockquote", "deletion", "label", "layer", ...roles.CELLS]);

  /** @param {Place} place */
  const isVisible = (place) => (place.visible ??= place.style.visibility === "visible");
  /** @param {Place} place */
  const cursorOf = (place) => (place.cursor ??= place.style.cursor);

  /**
   * Whether an element with no control's role still invites a click.
   * @param {Place} place
   */
  function isClickable(place) {
    const { el, attrs, outer } = place;
    if (!outer?.outer || place.tag === "body") return false;
    if (attrs.includes("onclick") || (attrs.includes("draggable") && dom.attr(el, "draggable") === "true")) {
      return !place.control;
    }
    if (place.tag === "a" && attrs.includes("title") && !attrs.includes("name")) return !place.control; // a scripted link
    const cursor = cursorOf(place);
    if (/^(pointer|grab|move)$/.test(cursor)) return cursorOf(outer) !== cursor && !place.control;
    return !place.control && attrs.includes("tabindex") && Number(dom.attr(el, "tabindex")) >= 0 && !place.view.scrolls;
  }

  /**
   * Which ways a box can still scroll.
   * @param {Place} place
   */
  function moreToScroll({ el, style, tag }) {
    const ways = [];
    const slack = el.scrollHeight - el.clientHeight;
    if (slack > 4 && /auto|scroll/.test(style.overflowY)) {
      const above = style.flexDirection === "column-reverse" ? slack + el.scrollTop : el.scrollTop;
      if (above > 1) ways.push("up");
      if (above < slack - 1) ways.push("down");
    }
    const sideways = el.scrollWidth - el.clientWidth;
    if (sideways > 40 && tag !== "pre" && /auto|scroll/.test(style.overflowX)) {
      if (el.scrollLeft > 1) ways.push("left");
      if (el.scrollLeft < sideways - 1) ways.push("right");
    }
    return ways.join(",");
  }

  /**
   * @param {Place} place
   * @param {Place} list
   */
  function markerOf(place, list) {
    if (!(list.el instanceof HTMLOListElement)) return "-";
    const { start, reversed, children } = list.el;
    const first = reversed && !list.attrs.includes("start") ? children.length : start;
    const step = reversed ? -1 : 1;
    if (place.attrs.includes("value")) list.count = (Number(dom.attr(place.el, "value")) - first) * step || 0;
    return place.style.listStyleType === "none" ? "-" : `${first + step * list.count++}.`;
  }

  /**
   * @param {Element} cell
   * @returns {[number, number]}
   */
  function spanOf(cell) {
    if (cell instanceof HTMLTableCellElement) return [cell.colSpan, cell.rowSpan];
    return [Math.min(Number(cell.ariaColSpan) || 1, 1000), Number(cell.ariaRowSpan) || 1];
  }

  /**
   * The role that the model gives an element, or the field that it stands in for.
   * @param {Place} place
   * @param {Survey} survey
   * @returns {string | Element}
   */
  function classify(place, survey) {
    const { el, tag, attrs } = place;
    const role = roles.of(el, tag, place.table, attrs.includes("role") ? dom.attr(el, "role") : null);
    if (tag === "label" && el instanceof HTMLLabelElement && el.control) {
      const field = el.control;
      survey.labels.set(field, [...(survey.labels.get(field) ?? []), el]);
      // A styled checkbox often hides the real one, which leaves its label to stand for it.
      const standsIn =
        dom.is(field, "[type=checkbox], [type=radio]") && !field.checkVisibility({ visibilityProperty: true });
      if (standsIn) return field;
      if (!role) return "label";
    }
    if (attrs.includes("contenteditable") || (tag === "body" && document.designMode === "on")) {
      const isHost = el instanceof HTMLElement && el.isContentEditable && !el.parentElement?.isContentEditable;
      if (isHost) return roles.CONTROLS.has(role) ? role : "textbox";
    }
    return role;
  }

  /**
   * @param {Place} place
   * @param {Survey} survey
   * @returns {PageNode | null}
   */
  function nodeFor(place, survey) {
    const kind = classify(place, survey);
    const el = typeof kind === "string" ? place.el : kind;
    let role = typeof kind === "string" ? kind : roles.of(kind);
    const isLeaf = OPAQUE.has(place.tag);
    let control = roles.CONTROLS.has(role) || place.tag === "select";
    const mayBeClicked =
      !control && role !== "label" && role !== "iframe" && !(roles.CONTAINERS.has(role) && role !== "article");
    if (mayBeClicked && isClickable(place)) {
      control = true;
      if (role !== "row" && role !== "heading" && !roles.CELLS.has(role)) role = "clickable";
    }
    const more = place.view.scrolls && (!isLeaf || place.tag === "textarea") ? moreToScroll(place) : "";
    if (more && (!role || STRUCTURE.has(role)) && role !== "row" && !roles.CELLS.has(role)) role = "scrollable";
    role ||= place.view.fixed ? "layer" : "";
    if (!role || (place.depth > MAX_MODEL_DEPTH && !control)) return null;
    // Inside a control, only other controls are worth telling apart.
    if (
      place.control &&
      !control &&
      role !== "image" &&
      role !== "label" &&
      !/^(group|menu|listbox|iframe)$/.test(role)
    ) {
      if (place.control.node?.role !== "clickable" && place.control.node?.role !== "row") return null;
    }

    /** @type {PageNode} */
    const node = { role };
    const selectable = role === "row" && place.attrs.includes("aria-selected");
    const isNamed =
      control ||
      selectable ||
      (!STRUCTURE.has(role) && (role !== "list" || more || place.attrs.includes("aria-label")));
    if (isNamed) {
      if (!isVisible(place)) return null;
      const isSeenByItself = isLeaf || role === "image" || role === "iframe";
      const concealed = isSeenByItself ? sight.ofElement(place.el, place.view) : place.view.concealed;
      if (concealed && isSeenByItself && !control) return null;
      survey.found.push({ el, node, place, concealed });
    }
    if (control) node.control = true;
    if (more) node.attrs = { more };
    if (role === "listitem" && place.outer) node.marker = markerOf(place, place.outer);
    if (roles.CELLS.has(role)) {
      const span = spanOf(el);
      if (span[0] !== 1 || span[1] !== 1) node.span = span;
    }
    if (/^(text|combo|search)box/.test(role) && el instanceof HTMLElement && el.isContentEditable) node.editor = true;
    return node;
  }

  return { nodeFor, isVisible, OPAQUE };
})();
