// What an element that the walk has entered becomes in the model, if anything.
/* global dom, icons, placed, pseudoText, roles, sight, subframes */
/* exported elements */
const elements = (() => {
  /** Elements nested deeper in the model lose their indentation, not their content. */
  const MAX_MODEL_DEPTH = 100;
  const MAX_COLUMN_SPAN = 1000; // as in HTML
  /** Less overflow than this comes of rounding and margins, and hides nothing. */
  const MIN_SCROLL_Y_PX = 4;
  const MIN_SCROLL_X_PX = 40;
  /** Elements whose children are not rendered as content. */
  const OPAQUE = new Set("input select textarea img iframe frame canvas video audio progress meter".split(" "));
  /** Roles that shape the text but get no ref. */
  const STRUCTURE = new Set(["listitem", "row", "pre", "blockquote", "deletion", "label", "layer", ...roles.CELLS]);
  /** Besides other controls, all that is worth telling apart inside a control. */
  const SHOWN_IN_CONTROLS = new Set(["image", "label", "group", "menu", "listbox", "iframe", "deletion"]);
  const TEXT_ROLES = new Set(["textbox", "combobox", "searchbox"]);
  const INVITING_CURSORS = new Set(["pointer", "grab", "move"]);
  const TELLING = new Set(["role", "aria-label", "aria-labelledby", "title"]);

  /** @type {WeakMap<Element, number>} */
  const listNumbers = new WeakMap();
  let listCount = 0;

  /** @param {Element} entry */
  function numberOfList(entry) {
    const list = dom.closest(entry, "ul, ol, menu, [role=list]");
    if (!list) return undefined;
    if (!listNumbers.has(list)) {
      listCount++;
      listNumbers.set(list, listCount);
    }
    return listNumbers.get(list);
  }

  /** @param {string} role */
  const isTablePart = (role) => role === "row" || roles.CELLS.has(role);

  /** @param {Place} place */
  function cursorOf(place) {
    place.cursor ??= place.style.cursor;
    return place.cursor;
  }

  /**
   * In a hand-made tree, a small box opens a branch, where a click on its name may select it.
   * @param {Place} place
   */
  function opensBranch(place) {
    const { el, outer, control } = place;
    const isInBranch = outer?.tag === "li" && control?.node?.role === "clickable" && dom.child(outer.el, "ul", "ol");
    return Boolean(isInBranch) && !el.hasChildNodes() && cursorOf(place) === "pointer" && !sight.isSpeck(dom.rect(el));
  }

  /**
   * A box that shows and says nothing, like those at the ends of a dialog that send the focus back into it.
   * @param {Place} place
   */
  function isFocusGuard({ el, attrs }) {
    if (attrs.some((name) => TELLING.has(name)) || !dom.children(el).every(dom.isVoid)) return false;
    const { width, height } = dom.rect(el);
    return width * height <= 1 && !pseudoText.hasBox(el);
  }

  /**
   * Whether an element with no control's role still invites a click, as a `div` with a React handler does.
   * @param {Place} place
   */
  function invitesClick(place) {
    const { el, tag, attrs, outer } = place;
    if (place.control) return opensBranch(place);
    if (!outer?.outer || tag === "body") return false;
    if (attrs.includes("onclick")) return true;
    if (attrs.includes("draggable") && dom.attr(el, "draggable") === "true") return true;
    // Date pickers and toolbars script their links, and give them a title but no address.
    if (tag === "a" && attrs.includes("title") && !attrs.includes("name")) return true;
    const cursor = cursorOf(place);
    // The cursor is inherited, so only the outermost element with it counts.
    if (INVITING_CURSORS.has(cursor)) return cursorOf(outer) !== cursor;
    if (!attrs.includes("tabindex") || !(Number(dom.attr(el, "tabindex")) >= 0)) return false;
    if (isFocusGuard(place)) return false;
    // A scrolling box takes focus so that keys can scroll it, and a dialog's wrapper so that Escape reaches it.
    return !place.view.scrolls && !dom.is(el, ":has(> [role=dialog], > [role=alertdialog])");
  }

  /**
   * An article may be a card that opens on a click. Other regions take clicks only on behalf of their content.
   * @param {string} role
   */
  const mayBeClickable = (role) => role === "article" || (role !== "label" && !roles.CONTAINERS.has(role));

  /**
   * Which ways a box can still scroll.
   * @param {Place} place
   */
  function moreToScroll({ el, style, tag, view }) {
    if (!view.scrolls || (OPAQUE.has(tag) && tag !== "textarea")) return "";
    const ways = [];
    const slackY = el.scrollHeight - el.clientHeight;
    if (slackY > MIN_SCROLL_Y_PX && sight.allowsScrolling(style.overflowY)) {
      // In a chat log that is laid out from the bottom, scrollTop is negative.
      const above = style.flexDirection === "column-reverse" ? slackY + el.scrollTop : el.scrollTop;
      if (above > 1) ways.push("up");
      if (above < slackY - 1) ways.push("down");
    }
    const slackX = el.scrollWidth - el.clientWidth;
    if (slackX > MIN_SCROLL_X_PX && tag !== "pre" && sight.allowsScrolling(style.overflowX)) {
      if (el.scrollLeft > 1) ways.push("left");
      if (el.scrollLeft < slackX - 1) ways.push("right");
    }
    return ways.join(",");
  }

  /**
   * The bullet or number of a list's next item.
   * @param {Place} item
   * @param {Place} list
   */
  function nextMarker(item, list) {
    if (!(list.el instanceof HTMLOListElement)) return "-";
    const { start, reversed, children } = list.el;
    const first = reversed && !list.attrs.includes("start") ? children.length : start;
    const step = reversed ? -1 : 1;
    if (item.attrs.includes("value")) {
      const value = Number(dom.attr(item.el, "value"));
      list.listItemsSeen = (value - first) * step || 0;
    }
    if (item.style.listStyleType === "none") return "-";
    const number = first + step * list.listItemsSeen;
    list.listItemsSeen++;
    return `${number}.`;
  }

  /**
   * @param {Element} cell
   * @returns {[number, number]}
   */
  function spanOf(cell) {
    if (cell instanceof HTMLTableCellElement) return [cell.colSpan, cell.rowSpan];
    const columns = Number(cell.ariaColSpan) || 1;
    return [Math.min(columns, MAX_COLUMN_SPAN), Number(cell.ariaRowSpan) || 1];
  }

  /**
   * Record a label under its field.
   * @param {Place} place
   * @param {Survey} survey
   * @returns {Element | null} the field, if the element labels one
   */
  function recordLabel({ el, tag }, survey) {
    const field = tag === "label" && el instanceof HTMLLabelElement ? el.control : null;
    if (!field) return null;
    const labels = survey.labels.get(field) ?? [];
    labels.push(el);
    survey.labels.set(field, labels);
    return field;
  }

  /**
   * A styled checkbox often hides the real one, which leaves its label to stand for it.
   * @param {Element} field
   */
  const isHiddenToggle = (field) =>
    dom.is(field, "[type=checkbox], [type=radio]") && !field.checkVisibility({ visibilityProperty: true });

  /** @param {Place} place */
  function isEditingHost({ el, tag, attrs }) {
    const mayBe = attrs.includes("contenteditable") || (tag === "body" && document.designMode === "on");
    return mayBe && el instanceof HTMLElement && el.isContentEditable && !el.parentElement?.isContentEditable;
  }

  /**
   * The role that the markup gives an element.
   * @param {Place} place
   * @param {boolean} labelsField
   */
  function markupRole(place, labelsField) {
    const { el, tag, attrs } = place;
    const declared = attrs.includes("role") ? dom.attr(el, "role") : null;
    const role = placed.roleOf(place, roles.of(el, tag, place.table, declared));
    if (tag === "embed" && subframes.windowOf(el)) return "iframe";
    if (role === "row" && (tag === "th" || tag === "td")) return "cell"; // whatever it claims
    if (labelsField && !role) return "label";
    const hasContext = attrs.includes("tabindex") && el instanceof HTMLElement && el.editContext !== null;
    return (isEditingHost(place) || hasContext) && !roles.CONTROLS.has(role) ? "textbox" : role;
  }

  /**
   * The node for an element, by its markup's role and by how it behaves.
   * @param {Place} place
   * @param {string} role
   * @param {Survey} survey
   * @returns {PageNode | null}
   */
  function createNode(place, role, survey) {
    let isControl = roles.CONTROLS.has(role) || place.tag === "select";
    if (!isControl && mayBeClickable(role) && invitesClick(place)) {
      isControl = true;
      if (role !== "heading" && !isTablePart(role)) role = "clickable";
    }
    const more = moreToScroll(place);
    if (more && (!role || STRUCTURE.has(role)) && !isTablePart(role)) role = "scrollable";
    if (!role && place.view.fixed) role = "layer";
    if (!role) return icons.nodeFor(place, survey);
    /** @type {PageNode} */
    const node = { role };
    if (isControl) node.control = true;
    if (more) node.attrs = { more };
    return node;
  }

  /**
   * @param {PageNode} node
   * @param {Place} place
   */
  function isWorthShowing(node, place) {
    if (node.control) return true;
    if (node.role === "image" && place.view.isChart && place.tag !== "svg") return false; // a mark, which reads as text
    if (place.modelDepth > MAX_MODEL_DEPTH) return false;
    if (!place.control || SHOWN_IN_CONTROLS.has(node.role)) return true;
    // A clickable card or row holds content with a structure of its own.
    const around = place.control.node?.role;
    return around === "clickable" || around === "row";
  }

  /**
   * @param {PageNode} node
   * @param {Place} place
   */
  function getsRef({ role, control, attrs }, place) {
    if (control) return true;
    if (role === "row") return place.attrs.includes("aria-selected");
    if (role === "list") return Boolean(attrs?.more) || place.attrs.includes("aria-label");
    return !STRUCTURE.has(role);
  }

  /**
   * Queue an element for a name and a ref, unless it cannot be seen.
   * @param {Element} el
   * @param {PageNode} node
   * @param {Place} place
   * @param {Survey} survey
   */
  function expose(el, node, place, survey) {
    if (!sight.isVisible(place)) return false;
    // A virtual list keeps twins of its visible rows for screen readers.
    if (node.role === "option" && place.view.area === sight.NOWHERE) return false;
    // Other elements are seen by their content, which may overflow an empty box.
    const isIdleBar = node.role === "progressbar" && el.ariaHidden === "true";
    const isPicture = () => node.role === "image" && !icons.hasGlyph(place, survey);
    const isSeenByItsBox = OPAQUE.has(place.tag) || isPicture() || node.role === "iframe" || isIdleBar;
    const concealed = isSeenByItsBox ? sight.ofElement(place.el, place.view) : place.view.concealed;
    if (concealed && isSeenByItsBox && !node.control) return false;
    survey.exposed.push({ el, node, place, concealed });
    return true;
  }

  /**
   * What a grid or list that draws only some of its parts declares of them.
   * @param {Element} el
   * @param {PageNode} node
   * @param {Place} place
   */
  function addPosition(el, node, { attrs }) {
    const declared = (/** @type {string} */ name) =>
      (attrs.includes(name) && parseInt(dom.attr(el, name) ?? "")) || undefined;
    const index = declared(node.role === "row" ? "aria-rowindex" : "aria-colindex") ?? declared("aria-posinset");
    if (index && (node.role !== "row" || attrs.includes("aria-rowindex"))) node.index = index;
    const [rows, columns, siblings] = ["aria-rowcount", "aria-colcount", "aria-setsize"].map(declared);
    if (rows || columns) node.size = { rows, columns };
    if (siblings && !isTablePart(node.role)) Object.assign(node, { siblings, list: numberOfList(el) });
  }

  /**
   * @param {Element} el
   * @param {PageNode} node
   * @param {Place} place
   */
  function addStructure(el, node, place) {
    if (node.role === "listitem" && place.outer) node.marker = nextMarker(place, place.outer);
    if (roles.CELLS.has(node.role)) {
      const [columns, rows] = spanOf(el);
      if (columns !== 1 || rows !== 1) node.span = [columns, rows];
    }
    if (place.attrs.length) addPosition(el, node, place);
    placed.locate(node, place);
    if (TEXT_ROLES.has(node.role) && el instanceof HTMLElement && el.isContentEditable) node.editor = true;
  }

  /**
   * @param {Place} place
   * @param {Survey} survey
   * @returns {PageNode | null}
   */
  function nodeFor(place, survey) {
    const field = recordLabel(place, survey);
    const standsForField = field !== null && isHiddenToggle(field);
    const el = standsForField ? field : place.el;
    const role = standsForField ? roles.of(field) : markupRole(place, field !== null);
    const node = createNode(place, role, survey);
    if (!node || !isWorthShowing(node, place)) return null;
    if (getsRef(node, place) && !expose(el, node, place, survey)) return null;
    addStructure(el, node, place);
    return node;
  }

  return { nodeFor, OPAQUE, MAX_MODEL_DEPTH };
})();
