// What a step will touch, found out for the approval window.
/* global chars, dom, events, fields, hints, kinds, links, model, refs, walk */
/* exported explaining */
const explaining = (() => {
  const WRAPPERS = 3;
  const WORDS_CHARS = 80;

  /**
   * The text that a person would take for the label of a control that has none.
   * @param {Element} el
   */
  function textBy(el) {
    const wrappers = dom.lineage(el).slice(1, 1 + WRAPPERS);
    const isBefore = (/** @type {Run} */ { node }) =>
      Boolean(node && node.compareDocumentPosition(el) & Node.DOCUMENT_POSITION_FOLLOWING);
    const runs = walk.survey(wrappers.at(-1)).runs.filter(({ text, place }) => text.trim() && !place.control);
    const own =
      wrappers.map((wrapper) => runs.filter(({ place }) => dom.holds(wrapper, place.el))).find((some) => some.length) ??
      [];
    const isToggle = dom.is(el, "[type=checkbox], [type=radio]");
    const run = (isToggle && own.find((each) => !isBefore(each))) || (own.findLast(isBefore) ?? own[0]);
    return chars.cut(chars.squeeze(run?.text ?? ""), WORDS_CHARS);
  }

  /**
   * @param {Element} el
   * @returns {Named}
   */
  function named(el) {
    const control = dom.lineage(el).find((around) => refs.latest(around)?.role.match(/^(?!region|text$|heading)/));
    const entry = control && refs.latest(control);
    const { role, name } = entry ?? model.wordsFor(el);
    const row =
      entry?.needsRow && !entry.isRowShared ? chars.cut(chars.flatten(entry.row.join(" ")), WORDS_CHARS) : undefined;
    const id = entry?.id;
    if (name) return { id, role, name: chars.cut(name, WORDS_CHARS), row };
    return {
      id,
      role,
      name,
      row,
      beside: textBy(control ?? el),
      hint: chars.cut(dom.attr(control ?? el, "placeholder") ?? hints.of(control ?? el), WORDS_CHARS),
    };
  }

  /**
   * What a point would hit. One within a target that is out of view cannot be told.
   * @param {Step} step
   * @param {Element | null} el
   */
  function atPoint({ x, y }, el) {
    if (x === undefined || y === undefined) return null;
    const { left, top } = el ? dom.rect(el) : { left: 0, top: 0 };
    const hit = dom.at(left + x, top + y);
    return !el || dom.holds(el, hit) ? hit : null;
  }

  /**
   * The button that Enter in a field presses.
   * @param {Element | null} el
   * @returns {Named | undefined}
   */
  function submitterOf(el) {
    if (!(el instanceof HTMLInputElement) || !el.form || /^(submit|button|reset|image)$/.test(el.type)) {
      return undefined;
    }
    const button = links.defaultButton(el.form);
    return button ? named(button) : { role: "form", name: "" };
  }

  /** @type {ActingApi["steps.explain"]} */
  function explain({ id, step }) {
    const el = id === undefined ? null : refs.element(id);
    const kind = kinds[step.action];
    const touched = atPoint(step, el) ?? el ?? (kind.usesKeyboard ? events.keyTarget() : null);
    const pressesEnter = step.key?.key === "Enter" || (step.action === "type" && step.value?.includes("\n"));
    const address = kind.leadsTo?.(step, el) ?? "";
    return {
      touches:
        touched && touched !== document.body && touched !== document.documentElement ? named(touched) : undefined,
      submits: pressesEnter ? submitterOf(touched) : undefined,
      choices: el && step.action === "fill" ? fields.labelsFor(el, step) : undefined,
      leadsTo: links.needsClearance(address, []) ? address : "",
    };
  }

  return { explain };
})();
