// Controls and labels that people cannot see: which of them belong in a reading, and which are no data.
/* global dom, names, roles, sight, stowed */
/* exported unseen */
const unseen = (() => {
  const CELL = "td, th, [role=cell], [role=gridcell], [role=rowheader]";
  /** Native fields that pages hide under a styled stand-in. */
  const RESTYLED_FIELDS = "select, input:is([type=checkbox], [type=radio], [type=file], [type=range])";
  /** A hand-made toggle keeps a native one after it, only for its form. */
  const TOGGLES_TWIN = ":is([role=checkbox], [role=radio], [role=switch]) + input[aria-hidden=true][tabindex='-1']";
  /** What pages keep transparent until it has the pointer or the focus, as they do an empty date's parts. */
  const SHOWN_ON_HOVER = new Set(["button", "textbox", "combobox", "spinbutton"]);

  /**
   * Whether a field has a label, or lies in a control, that people can see.
   * @param {Place} field
   * @param {Survey} survey
   */
  function hasStandIn({ el, outer }, survey) {
    const labels = survey.labels.get(el)?.map((label) => survey.places.get(label)) ?? [];
    return [outer?.control, ...labels].some((place) => place?.view.concealed === null);
  }

  /**
   * Controls are often concealed in good faith: skip links, styled checkboxes, buttons that show on hover.
   * @param {Exposed} exposed
   * @param {string} name
   * @param {Survey} survey
   */
  function isConcealedInGoodFaith({ el, node, place, concealed }, name, survey) {
    const isRestyled = dom.is(el, RESTYLED_FIELDS);
    const isFocused = el === dom.focused();
    if ("editContext" in el && el.editContext) return name.length <= names.LABEL_CHARS;
    if (name.length > names.LABEL_CHARS) return isRestyled && !isFocused;
    if (isRestyled || isFocused) return isFocused || !dom.is(el, TOGGLES_TWIN);
    // A widget that takes a field's place keeps that field out of the keyboard's way, only to store its value.
    if (node.role === "combobox" && dom.is(el, ":is(input, textarea)[tabindex='-1']")) return false;
    // A copy that is only there to be measured is out of every kind of reach.
    if (concealed === "aside" && dom.is(el, "[aria-hidden=true] [tabindex='-1']")) return false;
    // Forms put a text field off screen as a trap for robots. One that no form would send is a code editor's way in.
    if (concealed === "aside") return node.role !== "textbox" || dom.is(el, "textarea[tabindex='0']:not([name])");
    // A dropdown may draw its choice itself, and leave its name and state to an unseen field.
    if (node.role === "combobox" && hasStandIn(place, survey)) return true;
    // Or it keeps such a field only for its form.
    if (node.role === "textbox" && dom.is(el, "[aria-hidden=true][tabindex='-1']")) return false;
    return SHOWN_ON_HOVER.has(node.role) && place.style.pointerEvents !== "none";
  }

  /**
   * @param {Exposed} exposed
   * @param {{name: string, borrowed: Text[]}} naming
   * @param {Survey} survey
   */
  function shouldShow(exposed, { name, borrowed }, survey) {
    const { node, place, concealed } = exposed;
    if (node.role === "heading" && borrowed.some((text) => survey.concealed.get(text) === "faint")) return false;
    // Editors keep a field that nobody can use, for the browser to place an input method's window by.
    if (node.role === "textbox" && dom.is(exposed.el, "textarea[readonly][aria-hidden=true]")) return false;
    if (!concealed) return true;
    if (roles.CONTAINERS.has(node.role)) return false;
    // Text too long to serve as its name is a hidden message, not a label.
    const hidesMessage = !name && place.nodes.some((child) => child instanceof Text && survey.concealed.has(child));
    return !hidesMessage && isConcealedInGoodFaith(exposed, name, survey);
  }

  /**
   * Whether content is only white space and pictures.
   * @param {Item[]} [items]
   */
  const isBlank = (items = []) =>
    items.every((item) => (typeof item === "string" ? !item.trim() : item.role === "image"));

  /**
   * @param {Element} label
   * @param {Element} field
   */
  const isInSameCell = (label, field) => dom.closest(label, CELL) === dom.closest(field, CELL);

  /**
   * @param {Exposed} exposed
   * @param {Survey} survey
   */
  function isBareCheckbox({ el, node, place }, survey) {
    if (node.role !== "checkbox" || place.tag !== "input") return false;
    /** @param {Element} label */
    function isDrawnWithIt(label) {
      const own = survey.places.get(label);
      const content = own?.node?.children?.filter((item) => item !== node);
      return !own?.view.concealed && !(content && isBlank(content)) && isInSameCell(label, el);
    }
    return !survey.labels.get(el)?.some(isDrawnWithIt);
  }

  /**
   * A row's links and buttons that wait out of sight for the pointer.
   * @param {Exposed} exposed
   */
  function isUnseenAction({ el, node, place }) {
    if (!place.table || (node.role !== "link" && node.role !== "button")) return false;
    return isBlank(node.children) && sight.ofBox(dom.rect(el), place.view) !== null;
  }

  /**
   * A button with only an icon, which opens a row's menu or its details.
   * @param {Exposed} exposed
   */
  function isRowTool({ el, node, place }) {
    if (!place.table || node.role !== "button" || place.tag === "input") return false;
    return dom.is(el, "[aria-expanded], [aria-haspopup]") && isBlank(node.children);
  }

  /**
   * Neither its box nor its words show, as with a skip link or a button that waits for the pointer.
   * @param {Exposed} exposed
   * @param {Text[]} borrowed the hidden text that names it
   */
  function isOutOfSight({ el, node, place }, borrowed) {
    if (!borrowed.length || !node.control || dom.is(el, "input, select, textarea")) return false;
    return isBlank(node.children) && sight.ofElement(el, place.view) !== null;
  }

  /**
   * Note what does not show, and what a table's data leaves out.
   * @param {Exposed} exposed
   * @param {{borrowed: Text[]}} naming
   * @param {Survey} survey
   */
  function mark(exposed, { borrowed }, survey) {
    if (isOutOfSight(exposed, borrowed)) exposed.node.attrs = { ...exposed.node.attrs, unseen: true };
    const stowedWords = stowed.wordsAmong(borrowed, survey);
    if (stowedWords) exposed.node.stowedWords = stowedWords;
    if (isBareCheckbox(exposed, survey)) exposed.node.hasNoLabel = true;
    if (isUnseenAction(exposed)) exposed.node.isUnseen = true;
    if (isRowTool(exposed)) exposed.node.isTool = true;
  }

  return { shouldShow, mark, isInSameCell };
})();
