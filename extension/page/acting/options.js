// The list of a custom dropdown, its options, and what the closed dropdown shows. All go by roles and behaviour.
/* global chars, dom, refs, typography, walk */
/* exported options */
const options = (() => {
  const LIST = "[role=listbox], [role=menu], [role=tree]";
  /** A plain menu item is a command, which `fill` must not give. */
  const OPTION = "[role=option], [role=menuitemradio], [role=menuitemcheckbox], [role=treeitem]";
  const FIELD = "input:not([type=hidden], [aria-hidden=true]), textarea, [role=combobox]";
  const WRAPPERS = 3;
  /** A dropdown's frame ends this close below its field. */
  const PADDING_PX = 20;
  /** A wider gap sets a note off from a label. */
  const SPACE_EM = 0.45;

  /** @typedef {{el: Element, label: string, firstLine: string}} Option */
  /** @typedef {{lists: Element[], dropdowns: Element[]}} Surroundings */

  /** @param {Element} el */
  const isRendered = (el) => el.checkVisibility({ visibilityProperty: true });
  /** @param {Element} el */
  const hasSize = (el) => dom.rect(el).width > 1 && dom.rect(el).height > 1;
  /** @param {string} selector */
  const rendered = (selector) => [...dom.descendants(document)].filter((el) => dom.is(el, selector) && isRendered(el));

  /** @param {Element | null} el */
  function controlledBy(el) {
    if (!el) return [];
    const root = /** @type {Document} */ (el.getRootNode());
    const ids = `${dom.attr(el, "aria-controls") ?? ""} ${dom.attr(el, "aria-owns") ?? ""}`.split(/\s+/);
    return [...ids.flatMap((id) => root.getElementById?.(id) ?? []), ...(el.ariaControlsElements ?? [])];
  }

  /**
   * A virtual list keeps its roles in a box of no size, beside the rows that people see.
   * @param {Element} list
   */
  function seenPartOf(list) {
    const isTwin = !hasSize(list) && dom.find(list, OPTION) && getComputedStyle(list).overflow !== "visible";
    return isTwin ? dom.parent(list) : list;
  }

  /** @type {WeakSet<Element>} */
  const chipLists = new WeakSet();

  /**
   * Some dropdowns show their choice as a list of its own, which is told by its being there while they are closed.
   * @param {Element} box
   */
  function noteChipLists(box) {
    if (box.ariaExpanded !== "false") return;
    for (const list of box.querySelectorAll(LIST)) {
      const isAllChosen = [...list.querySelectorAll(OPTION)].every((option) => option.ariaSelected === "true");
      if (isAllChosen && isRendered(list) && dom.rect(list).top < dom.rect(box).bottom - 1) chipLists.add(list);
    }
  }

  /**
   * What is in the page before a dropdown is opened, and so is not its own. An open one may have a search box.
   * @param {Element} box
   * @returns {Surroundings}
   */
  function surroundingsOf(box) {
    const isOpen = box.ariaExpanded === "true";
    const lists = rendered(LIST);
    // A button opens the list of the field beside it.
    const own = (box.role !== "combobox" && dom.parent(box)) || box;
    const isOther = (/** @type {Element} */ el) => !dom.holds(own, el) && !dom.holds(el, box);
    return {
      lists: isOpen && lists.length === 1 ? [] : lists,
      dropdowns: isOpen ? [] : rendered("[role=combobox]").filter(isOther),
    };
  }

  /**
   * The list that a dropdown has open: the one that it names, or else a new one that no other dropdown names.
   * @param {Element} box
   * @param {Surroundings} earlier
   */
  function listOf(box, earlier) {
    const named = [box, dom.find(box, FIELD), dom.closest(box, "[role=combobox]")].flatMap(controlledBy);
    const isOfOther = (/** @type {Element} */ list) =>
      earlier.dropdowns.flatMap(controlledBy).some((popup) => dom.holds(popup, list) && !dom.holds(popup, box));
    const isNew = (/** @type {Element} */ list) => !earlier.lists.includes(list) && !isOfOther(list);
    const isOwn = (/** @type {Element} */ list) => !chipLists.has(list) && (dom.holds(box, list) || isNew(list));
    const lists = named.some(isRendered) ? named.filter(isRendered) : rendered(LIST).filter(isOwn);
    return lists.map(seenPartOf).findLast((list) => list !== null && !dom.holds(list, box)) ?? null;
  }

  /**
   * Text as a reading gives it.
   * @param {Run[]} runs
   */
  function textOf(runs) {
    const pieces = runs.map(({ text, place, line }, index) => {
      const before = runs[index - 1];
      return place.box === before?.place.box && line === before.line ? text : ` ${text}`;
    });
    return chars.squeeze(pieces.join("").replace(/\p{Cc}/gu, " "));
  }

  /**
   * Whether one text goes on where another ends, with no more than a space between them.
   * @param {Run} before
   * @param {Run} after
   */
  function runsOn(before, after) {
    const end = dom.contentRects(before.node ?? before.place.el).at(-1);
    const [start] = dom.contentRects(after.node ?? after.place.el);
    if (!end || !start) return false;
    const gap = Math.max(start.left - end.right, end.left - start.right);
    const isLevel = start.top < end.bottom - end.height / 2;
    return isLevel && gap < SPACE_EM * parseFloat(before.place.style.fontSize);
  }

  /**
   * A list that marks the typed letters may put them in a box of their own, which is no line.
   * @param {Run[]} runs of one option
   * @param {Run} first with any words
   */
  function firstLineOf(runs, first) {
    let last = first;
    for (const run of runs.slice(runs.indexOf(first) + 1).filter(({ text }) => text.trim())) {
      if (run.line !== last.line && !runsOn(last, run)) break;
      last = run;
    }
    return runs.slice(0, runs.indexOf(last) + 1);
  }

  /**
   * @param {Element} list
   * @returns {Option[]}
   */
  function inList(list) {
    const runs = walk.survey(list).runs.filter(({ node, place }) => node && dom.holds(list, place.el));
    const inside = (/** @type {Run} */ { place }) => {
      const around = dom.lineage(place.el);
      return around.slice(0, around.indexOf(list));
    };
    const declared = (/** @type {Run} */ run) => inside(run).find((el) => dom.is(el, OPTION));
    const byBehaviour = (/** @type {Run} */ run) =>
      inside(run).find((el) => el.ariaSelected !== null) ??
      inside(run).findLast((el) => getComputedStyle(el).cursor === "pointer" && !dom.is(el, "[role=menuitem]"));
    const isDeclared = runs.some((run) => run.text.trim() && declared(run)) || dom.is(list, "[role=menu]");
    return [...Map.groupBy(runs, isDeclared ? declared : byBehaviour)].flatMap(([el, own]) => {
      const first = own.find(({ text }) => text.trim());
      if (!el || !first) return [];
      return { el, label: textOf(own), firstLine: textOf(firstLineOf(own, first)) };
    });
  }

  /** @param {string} text */
  const loosely = (text) => typography.onOneLevel(typography.plainly(chars.squeeze(text))).toLowerCase();

  /**
   * The options that a value means. Only a whole label or its whole first line counts: "Bern" is not "Bernau".
   * @param {Option[]} offered
   * @param {string} value
   * @returns {{fitting: Option[], isExact: boolean}} whether no option that is yet to be seen could fit better
   */
  function meantBy(offered, value) {
    // Marking the typed letters can split a word.
    const unspaced = (/** @type {string} */ text) => loosely(text).replaceAll(" ", "");
    /** @type {((option: Option) => boolean)[]} */
    const tests = [
      ({ label }) => label === value.trim(),
      ({ el, label }) => [label, el.ariaLabel ?? "\0"].some((text) => loosely(text) === loosely(value)),
      ({ label }) => unspaced(label) === unspaced(value),
      ({ firstLine }) => loosely(firstLine) === loosely(value),
    ];
    const rank = tests.findIndex((test) => offered.some(test));
    return { fitting: rank < 0 ? [] : offered.filter(tests[rank]), isExact: rank >= 0 && rank < 2 };
  }

  /**
   * A field with the frame around it, where a dropdown shows what has been chosen.
   * @param {Element} box
   */
  function frameOf(box) {
    if (!(box instanceof HTMLInputElement)) return box;
    const isSnug = (/** @type {Element} */ around) =>
      dom.rect(around).bottom - dom.rect(box).bottom < PADDING_PX &&
      !dom.is(around, "body, form, main") &&
      [...around.querySelectorAll(FIELD)].every((field) => field === box || !isRendered(field));
    const wrappers = dom.lineage(box).slice(1, 1 + WRAPPERS);
    const loose = wrappers.findIndex((around) => !isSnug(around));
    return (loose < 0 ? wrappers : wrappers.slice(0, loose)).at(-1) ?? box;
  }

  /**
   * The separate texts that a dropdown shows besides its name: its choices, or a placeholder.
   * @param {Element} box
   */
  function shownBy(box) {
    const frame = frameOf(box);
    function isOwn(/** @type {Run} */ { node, place: { el } }) {
      const around = dom.lineage(el).find((each) => dom.is(each, `${LIST}, label, legend`));
      return node && dom.holds(frame, el) && (!around || chipLists.has(around));
    }
    const pieces = Map.groupBy(walk.survey(frame).runs.filter(isOwn), ({ place }) => place.box);
    const texts = [...pieces.values()].map((runs) =>
      textOf(runs.filter(({ text }) => /[^×✕]/.test(text.trim()) || !text.trim())),
    );
    const name = box instanceof HTMLInputElement ? refs.latest(box)?.name : undefined;
    return texts.filter((text) => /[\p{L}\p{N}]/u.test(text) && text !== name);
  }

  return { noteChipLists, surroundingsOf, listOf, inList, meantBy, frameOf, shownBy, loosely, isRendered };
})();
