// Icons that may be data though nothing names them: a tick in a column, a red dot before a build's number.
// The walk sees one row at a time, so it is the worker that drops those which only decorate a column.
/* global colours, dom, hints, iconLooks, names, sight */
/* exported statusIcons */
const statusIcons = (() => {
  const NAMED = "[aria-label], [aria-labelledby], [title], [alt]:not([alt='']), :has(> title)";
  const DATA_CELLS = new Set(["cell", "gridcell", "rowheader"]);
  /** In a column's header an icon is the sign for sorting, and in a label or a picture it is a part of that. */
  const HOLDERS = new Set([...DATA_CELLS, "columnheader", "label", "image"]);
  /** Controls that stand for an item, and take their name from their content. */
  const ITEMS = new Set(["link", "clickable"]);
  /** In any other control, an icon shows what the control does. */
  const OPEN_CONTROLS = new Set([...ITEMS, ...DATA_CELLS, "row"]);
  const MAX_WRAPPERS = 3;
  const MAX_PARTS = 8;

  /** @param {Place | null} place */
  const roleOf = (place) => place?.node?.role ?? "";
  /** @param {Place} place */
  const isInItem = ({ control }) => ITEMS.has(roleOf(control));
  /** @param {Item} item */
  const isBlank = (item) => typeof item === "string" && !item.trim();

  /** @param {Place} place */
  function isLeaf({ el, tag, nodes }) {
    if (tag === "svg") return !dom.find(el, "text, foreignObject, a");
    return nodes.every(dom.isVoid) && el instanceof HTMLElement && tag !== "canvas" && !el.isContentEditable;
  }

  /**
   * Whether the element around it holds nothing else.
   * @param {Place} place
   */
  const isAlone = ({ el, outer }) => Boolean(outer?.nodes.every((child) => child === el || dom.isVoid(child)));

  /**
   * An icon, then the boxes around it that hold nothing else.
   * @param {Place} icon
   */
  function withWrappers(icon) {
    const places = [icon];
    for (let inner = icon; inner.outer && places.length <= MAX_WRAPPERS; inner = inner.outer) {
      const { node } = inner.outer;
      if ((node && node.role !== "image") || !isAlone(inner)) break;
      places.push(inner.outer);
    }
    return places;
  }

  /**
   * Whether no text stands between two sibling elements.
   * @param {Element} one
   * @param {Element} other
   */
  function adjoins(one, other) {
    let node = (dom.after(one) === other ? one : other).nextSibling;
    while (node && dom.isVoid(node)) node = node.nextSibling;
    return node instanceof Element;
  }

  /**
   * Short text beside an icon, which is put out of sight for screen readers. With a colon, it labels what follows.
   * @param {Place} icon
   * @param {Survey} survey
   */
  function labelBeside({ el, outer }, { iconLabels }) {
    return [dom.before(el), dom.after(el)].find((label) => {
      if (!outer || !label || label.childElementCount || iconLabels.has(label) || !adjoins(el, label)) return false;
      const words = label.textContent.trim();
      if (!words || words.length > names.LABEL_CHARS || words.endsWith(":")) return false;
      const style = getComputedStyle(label);
      if (style.position !== "absolute" || !label.checkVisibility({ visibilityProperty: true })) return false;
      return sight.ofElement(label, sight.within(label, style, style.display, outer.view)) === "aside";
    });
  }

  /**
   * Of a white tick on a green disc or pill, it is the green that tells. On a pale one, the icon's own colour does.
   * @param {Place[]} places
   */
  function groundColour(places) {
    const { outer } = places[places.length - 1];
    const isPill = outer && !outer.node && outer.row?.el !== outer.el && outer.style.borderTopLeftRadius !== "0px";
    const grounds = isPill ? [...places, outer] : places;
    const vivid = grounds.map(({ style }) => style.backgroundColor).find(colours.isVivid);
    return vivid && colours.nameOf(vivid);
  }

  /** @param {Place} icon */
  function holderOf({ outer }) {
    let around = outer;
    while (around && !HOLDERS.has(roleOf(around))) around = around.outer;
    return around;
  }

  /**
   * Beside text, a picture that is round or has no telling file name is most often a portrait.
   * @param {Place[]} places
   * @param {Place} cell
   */
  function isPortrait(places, cell) {
    if (!cell.el.textContent.trim()) return false;
    const isRound = places.some(({ style }) => style.borderTopLeftRadius !== "0px");
    return isRound || !places.some(({ el }) => hints.ofPicture(el));
  }

  /**
   * Whether its colour tells a state. In a link, the link's own colour does not.
   * @param {IconLook} look
   * @param {Place} icon
   */
  function signals({ kind, colour }, { control }) {
    if (control?.node?.role === "link" && colours.nameOf(control.style.color) === colour) return false;
    return colours.SIGNALS.has(colour) || (kind === "dot" && colour !== "" && colour !== "grey");
  }

  /**
   * @param {Place} place of the element that gets the ref
   * @param {Survey} survey
   * @returns {PageNode}
   */
  function addImage(place, survey) {
    const node = { role: "image" };
    place.items.push(node);
    survey.exposed.push({ el: place.el, node, place, concealed: null });
    return node;
  }

  /**
   * In a table's cell an icon of any colour may be data, unless it is a field's drawn box or arrow, or a portrait.
   * @param {IconLook} look
   * @param {Place[]} places
   * @param {Place | null} cell
   */
  function mayBeData({ kind }, places, cell) {
    if (!cell || isInItem(places[0])) return false;
    const before = dom.before(places[places.length - 1].el);
    if (before && dom.is(before, "input:not([type=hidden]), select")) return false;
    return kind !== "picture" || !isPortrait(places, cell);
  }

  /**
   * @param {Place} icon
   * @param {Survey} survey
   */
  function markIcon(icon, survey) {
    const places = withWrappers(icon);
    const outermost = places[places.length - 1];
    const label = isInItem(icon) ? undefined : labelBeside(outermost, survey);
    const look = (label || icon.row) && iconLooks.of(icon, survey);
    if (!look || places.some(({ el, node }) => node && dom.is(el, NAMED))) return;
    if (look.kind !== "dot") look.colour = groundColour(places) ?? look.colour;
    const holder = holderOf(outermost);
    if (holder && !DATA_CELLS.has(roleOf(holder))) return;
    const isSignal = signals(look, icon);
    if (!label && !isSignal && !mayBeData(look, places, holder)) return;

    const place = places.find(({ node }) => node) ?? icon;
    place.node ??= addImage(place, survey);
    place.node.icon = isSignal ? "signal" : "plain";
    if (label) {
      survey.labels.set(place.el, [label]);
      survey.iconLabels.add(label);
    }
    const els = places.map(({ el }) => el);
    survey.iconHints.set(place.el, () => iconLooks.describe(look, els));
  }

  /**
   * A cell that reads as empty may draw its icon itself, or in a box that hides the word for it.
   * @param {Place} cell
   * @param {Survey} survey
   */
  function markCell(cell, survey) {
    if (cell.node?.control || !cell.node?.children?.every(isBlank)) return;
    for (const el of [cell.el, ...dom.descendants(cell.el).take(MAX_PARTS)]) {
      const place = survey.places.get(el);
      const look = place && el instanceof HTMLElement && iconLooks.of(place, survey);
      if (!look) continue;
      const isSignal = signals(look, place);
      // A small cell with the grey of every other row is no dot.
      if (look.kind === "dot" && !isSignal) continue;
      addImage(cell, survey).icon = isSignal ? "signal" : "plain";
      survey.iconHints.set(cell.el, () => iconLooks.describe(look, [el]));
      return;
    }
  }

  /**
   * Whether an icon may be read at a place.
   * @param {Place} place
   */
  const mayStandIn = ({ control, view }) =>
    !view.isChart && !view.isFallback && (!control || OPEN_CONTROLS.has(roleOf(control)));

  /**
   * Call it as the walk leaves an element.
   * @param {Place} place
   * @param {Survey} survey
   */
  function mark(place, survey) {
    const { node } = place;
    if (!mayStandIn(place)) return;
    if (DATA_CELLS.has(roleOf(place))) markCell(place, survey);
    else if ((!node || node.role === "image") && isLeaf(place)) markIcon(place, survey);
  }

  return { mark, mayStandIn, addImage, isInItem, isAlone };
})();
