// The attributes that a reading shows after an element's name.
/* global chars, dom, names, secrets */
/* exported states */
const states = (() => {
  /** A control with no role often has its state only in a class, such as "tab is-active" or "box--checked". */
  const STATE_CLASS = /^([\w-]{0,40}[_-])?(checked|indeterminate|selected|active|expanded|collapsed|disabled)$/i;
  const STATE_CLASSES = 3;
  /** Shown bare when true, and with one of these values where that tells something. */
  const ARIA = new Map([
    ["aria-checked", ["mixed"]],
    ["aria-selected", []],
    ["aria-pressed", ["false", "mixed"]],
    ["aria-expanded", ["false"]],
    ["aria-current", ["page", "step", "location", "date", "time"]],
    ["aria-disabled", []],
    ["aria-readonly", []],
    ["aria-required", []],
    ["aria-invalid", ["grammar", "spelling"]],
    ["aria-busy", []],
    ["aria-haspopup", ["menu", "dialog"]],
    ["aria-sort", ["ascending", "descending"]],
  ]);
  const SHOWN_TYPES = new Set(["date", "datetime-local", "month", "week", "time", "color", "file", "password"]);
  /** Its width over its height. */
  const SWITCH_SHAPE = { from: 1.4, to: 3 };
  const RANGE_ROLES = new Set(["slider", "spinbutton", "progressbar", "meter"]);
  const DEFAULT_HEADING_LEVEL = 2;
  /** What an option costs besides its text, so that a list of empty ones is bounded too. */
  const OPTION_OVERHEAD_CHARS = 10;

  /**
   * @typedef {NonNullable<PageNode["attrs"]>} Attrs
   * @typedef {{node: PageNode, attrs: Attrs, concealed: Concealment, budget: ReadingBudget}} Description
   */

  /**
   * A concealed field may say only as much as a concealed label.
   * @param {string} text
   * @param {Description} description
   */
  function shownValue(text, { concealed, budget }) {
    return chars.clean(budget.fit(concealed ? chars.cut(text, names.LABEL_CHARS) : text));
  }

  /**
   * Thousands of inputs may share one long datalist.
   * @param {Iterable<HTMLOptionElement>} options
   * @param {ReadingBudget} budget
   * @param {(option: HTMLOptionElement) => string} textOf
   */
  function listOptions(options, budget, textOf) {
    const texts = [];
    for (const option of options) {
      if (!budget.takeChars(OPTION_OVERHEAD_CHARS)) break;
      texts.push(budget.take(textOf(option)));
    }
    return texts;
  }

  /**
   * @param {HTMLInputElement | HTMLTextAreaElement} field
   * @param {Description} description
   */
  function describeTextField(field, description) {
    const { node, attrs, concealed, budget } = description;
    const { value } = field;
    // A code editor's unseen field holds only the text near the caret. Its real text is drawn beside it.
    const isWayIn =
      concealed && field instanceof HTMLTextAreaElement && /absolute|fixed/.test(getComputedStyle(field).position);
    const isSecret = secrets.holds(field);
    if (!value) {
      const placeholder = chars.squeeze(shownValue(field.placeholder, description));
      if (placeholder && placeholder !== node.name) attrs.placeholder = budget.take(placeholder);
    } else if (isSecret) {
      attrs.secret = true;
    } else if (!isWayIn) {
      attrs.value = budget.take(shownValue(value, description));
    }
    if (field.type === "range") {
      attrs.min = Number(dom.attr(field, "min"));
      attrs.max = Number(dom.attr(field, "max") ?? 100);
    }
    if (field.readOnly) attrs.readonly = true;
  }

  /** @param {Element} el */
  function isOblong(el) {
    const { width, height } = dom.rect(el);
    return width > height * SWITCH_SHAPE.from && width < height * SWITCH_SHAPE.to;
  }

  /**
   * With no name, a row's on-off switch would read just like the box that selects the row. A class alone does not tell,
   * since some pages build both from one part.
   * @param {HTMLInputElement} checkbox
   */
  function isDrawnAsSwitch(checkbox) {
    const parts = dom.lineage(checkbox).slice(0, 2);
    return parts.some((el) => /switch/i.test(dom.attr(el, "class") ?? "")) && parts.some(isOblong);
  }

  /**
   * @param {HTMLInputElement} input
   * @param {Description} description
   */
  function describeInput(input, description) {
    const { node, attrs, budget } = description;
    if (SHOWN_TYPES.has(input.type)) attrs.type = input.type;
    if (node.role === "checkbox" && !node.name && isDrawnAsSwitch(input)) attrs.type = "switch";
    if (input.type === "checkbox" || input.type === "radio") {
      if (input.indeterminate) attrs.checked = "mixed";
      else if (input.checked) attrs.checked = true;
      return;
    }
    if (input.files?.length) {
      const fileNames = Array.from(input.files, (file) => file.name);
      attrs.value = chars.clean(budget.take(fileNames.join(", ")));
    }
    if (node.role === "button") return;
    describeTextField(input, description);
    if (input.list) node.options = listOptions(input.list.options, budget, (option) => chars.clean(option.value));
  }

  /**
   * @param {HTMLSelectElement} select
   * @param {Description} description
   */
  function describeSelect(select, { node, attrs, concealed, budget }) {
    /** @param {HTMLOptionElement} option */
    function labelOf(option) {
      const label = chars.squeeze(chars.clean(option.label));
      return concealed ? chars.cut(label, names.LABEL_CHARS) : label;
    }
    const value = Array.from(select.selectedOptions, labelOf).join("|");
    if (value) attrs.value = budget.take(value);
    const offered = [...select.options].filter((option) => !option.hidden && option.style.display !== "none");
    node.options = listOptions(offered, budget, labelOf);
    if (select.multiple) attrs.multiple = true;
  }

  /**
   * @param {Element} el
   * @param {Description} description
   */
  function describeRange(el, { attrs, budget }) {
    // A bar that does not know how far it is still has a value of 0.
    const isGauge = el instanceof HTMLMeterElement || (el instanceof HTMLProgressElement && el.position >= 0);
    const native = isGauge ? el : null;
    const value = el.ariaValueText ?? el.ariaValueNow ?? native?.value;
    if (value !== undefined) attrs.value = budget.take(chars.cut(chars.clean(String(value)), names.LABEL_CHARS));
    if (el.ariaValueMin) attrs.min = Number(el.ariaValueMin);
    if (el.ariaValueMax) attrs.max = Number(el.ariaValueMax);
    else if (native) attrs.max = native.max;
  }

  /**
   * Where a link leads, or "" if it only runs a script.
   * @param {HTMLAnchorElement | HTMLAreaElement | SVGAElement} link
   */
  function addressOf(link) {
    if (link instanceof SVGAElement) return URL.parse(link.href.baseVal, document.baseURI)?.href ?? "";
    const { href } = link;
    return href.startsWith("javascript:") || dom.attr(link, "href") === "#" ? "" : href;
  }

  /** @param {Element} heading */
  function levelOf(heading) {
    const digit = /^h(\d)$/.exec(dom.tag(heading))?.[1];
    return Number(heading.ariaLevel) || Number(digit ?? DEFAULT_HEADING_LEVEL);
  }

  /**
   * What only one kind of element has.
   * @param {Element} el
   * @param {Description} description
   */
  function describeKind(el, description) {
    const { node, attrs, budget } = description;
    if (node.role === "heading") attrs.level = levelOf(el);
    if (el instanceof HTMLAnchorElement || el instanceof HTMLAreaElement || el instanceof SVGAElement) {
      const href = budget.takeUrl(addressOf(el));
      if (href) attrs.href = href;
    } else if (el instanceof HTMLInputElement) describeInput(el, description);
    else if (el instanceof HTMLTextAreaElement) describeTextField(el, description);
    else if (el instanceof HTMLSelectElement) describeSelect(el, description);
    else if (RANGE_ROLES.has(node.role)) describeRange(el, description);
    else if (dom.tag(el) === "summary") attrs.expanded = dom.is(el, "[open] > *");
    else if (el instanceof HTMLCanvasElement) attrs.type = "canvas";
  }

  /**
   * States that the markup declares. A native state wins over ARIA's.
   * @param {Exposed} exposed
   * @param {Attrs} attrs
   */
  function describeDeclared({ el, place }, attrs) {
    for (const name of place.attrs) {
      if (name === "draggable" && dom.attr(el, name) === "true") attrs.draggable = true;
      const tellingValues = ARIA.get(name);
      if (!tellingValues) continue;
      const state = name.replace("aria-", "");
      const value = dom.attr(el, name) ?? "";
      if (value === "true") attrs[state] ??= true;
      else if (tellingValues.includes(value)) attrs[state] ??= value;
    }
  }

  /**
   * Whole, since "half-checked" and "not-selected" say other things than their ends do.
   * @param {Element} el
   * @param {string} role
   * @param {Attrs} attrs
   */
  function stateClasses(el, role, attrs) {
    if (role === "clickable") return [...el.classList].filter((name) => STATE_CLASS.test(name));
    if (role !== "link" || attrs.disabled) return [];
    // A link has no `disabled` attribute, so pagers switch one off by a class on it or on its list item.
    const item = el.parentElement instanceof HTMLLIElement ? el.parentElement : el;
    const names = `${dom.attr(el, "class")} ${dom.attr(item, "class")}`;
    if (!/disabled/i.test(names)) return [];
    return [...new Set(names.split(/\s+/))].filter((name) => STATE_CLASS.test(name) && /disabled$/i.test(name));
  }

  /**
   * @param {Exposed} exposed
   * @param {Attrs} attrs
   * @param {Survey} survey
   */
  function describeControl({ el, node }, attrs, survey) {
    if ("validity" in el) {
      if (dom.is(el, ":disabled")) attrs.disabled = true;
      if (dom.is(el, "[required]")) attrs.required = true;
      if (dom.is(el, ":user-invalid")) attrs.invalid = true;
    }
    if (survey.hasAriaDisabled && dom.closest(el, "[aria-disabled=true]")) attrs.disabled = true;
    // A hand-made tree or menu tells a branch from a leaf only by the list that it hides.
    const branch = node.role === "clickable" ? dom.child(el, "ul", "ol") : null;
    if (branch && !branch.checkVisibility()) attrs.expanded ??= "false";
    const classes = stateClasses(el, node.role, attrs);
    if (classes.length) attrs.class = survey.budget.take(classes.slice(0, STATE_CLASSES).join());
  }

  /**
   * Fill in `node.attrs` and `node.options`.
   * @param {Exposed} exposed
   * @param {Survey} survey
   * @param {Element | null} focused
   */
  function describe(exposed, survey, focused) {
    const { el, node, concealed } = exposed;
    const attrs = node.attrs ?? {};
    describeKind(el, { node, attrs, concealed, budget: survey.budget });
    describeDeclared(exposed, attrs);
    if (node.control) describeControl(exposed, attrs, survey);
    // A frame's body is its active element even while the page around it has the keyboard.
    const isByDefault = el === document.body && window !== top && !document.hasFocus();
    if (node.control && el === focused && !isByDefault) attrs.focused = true;
    if (Object.keys(attrs).length > 0) node.attrs = attrs;
  }

  return { describe };
})();
