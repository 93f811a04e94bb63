// The attributes that a reading shows after an element's name.
/* global chars, dom, names, secrets */
/* exported states */
const states = (() => {
  /** Shown bare when true, and as `name=false` or `name=mixed` where that tells something. */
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
  const SHOWN_TYPES = /^(date|datetime-local|month|week|time|color|file|password)$/;

  /** @typedef {NonNullable<PageNode["attrs"]>} Attrs */

  /**
   * @param {HTMLInputElement | HTMLTextAreaElement} field
   * @param {PageNode} node
   * @param {Attrs} attrs
   * @param {boolean} concealed
   */
  function ofField(field, node, attrs, concealed) {
    if (SHOWN_TYPES.test(field.type)) attrs.type = field.type;
    if (field instanceof HTMLInputElement) {
      if (field.type === "checkbox" || field.type === "radio") {
        if (field.indeterminate || field.checked) attrs.checked = field.indeterminate ? "mixed" : true;
        return;
      }
      if (field.files?.length) attrs.value = chars.clean([...field.files].map((file) => file.name).join(", "));
      if (node.role === "button") return;
      if (field.list) node.options = [...field.list.options].map((option) => chars.clean(option.value));
    }
    if (secrets.holds(field)) {
      if (field.value) attrs.secret = true;
    } else if (field.value) {
      attrs.value = chars.clean(concealed ? chars.cut(field.value, names.LABEL_CHARS) : field.value);
    }
    const placeholder = chars.squeeze(chars.clean(field.placeholder));
    if (!field.value && placeholder && placeholder !== node.name) attrs.placeholder = placeholder;
    if (field.type === "range") {
      Object.assign(attrs, { min: Number(dom.attr(field, "min")), max: Number(dom.attr(field, "max") ?? 100) });
    }
    if (field.readOnly) attrs.readonly = true;
  }

  /**
   * @param {HTMLSelectElement} select
   * @param {PageNode} node
   * @param {Attrs} attrs
   * @param {boolean} concealed
   */
  function ofSelect(select, node, attrs, concealed) {
    const label = (/** @type {HTMLOptionElement} */ option) =>
      chars.cut(chars.squeeze(chars.clean(option.label)), concealed ? names.LABEL_CHARS : Infinity);
    const value = [...select.selectedOptions].map(label).join("|");
    if (value) attrs.value = value;
    node.options = [...select.options].filter((option) => !option.hidden && option.style.display !== "none").map(label);
    if (select.multiple) attrs.multiple = true;
  }

  /**
   * @param {Element} el
   * @param {Attrs} attrs
   */
  function ofRange(el, attrs) {
    const native = el instanceof HTMLProgressElement || el instanceof HTMLMeterElement ? el : null;
    const value = el.ariaValueText ?? el.ariaValueNow ?? native?.value;
    if (value !== undefined) attrs.value = chars.cut(chars.clean(String(value)), names.LABEL_CHARS);
    if (el.ariaValueMin) attrs.min = Number(el.ariaValueMin);
    if (el.ariaValueMax ?? native) attrs.max = Number(el.ariaValueMax ?? native?.max);
  }

  /**
   * Fill in `node.attrs` and `node.options`.
   * @param {Found} found
   * @param {Survey} survey
   * @param {Element | null} focused
   */
  function describe({ el, node, place, concealed }, survey, focused) {
    const attrs = node.attrs ?? {};
    if (node.role === "heading") attrs.level = Number(el.ariaLevel) || Number(/^h(\d)$/.exec(dom.tag(el))?.[1] ?? 2);
    if (el instanceof HTMLAnchorElement || el instanceof HTMLAreaElement) {
      const href = el.href;
      if (href && !href.startsWith("javascript:") && dom.attr(el, "href") !== "#") attrs.href = href;
    } else if (el instanceof SVGAElement) attrs.href = URL.parse(el.href.baseVal, document.baseURI)?.href ?? "";
    else if (el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement) {
      ofField(el, node, attrs, Boolean(concealed));
    } else if (el instanceof HTMLSelectElement) ofSelect(el, node, attrs, Boolean(concealed));
    else if (/^(slider|spinbutton|progressbar|meter)$/.test(node.role)) ofRange(el, attrs);
    else if (dom.tag(el) === "summary") attrs.expanded = dom.is(el, "[open] > *");
    else if (el instanceof HTMLCanvasElement) attrs.type = "canvas";

    for (const name of place.attrs) {
      const telling = ARIA.get(name);
      const value = telling && dom.attr(el, name);
      if (value === "true" || (value && telling.includes(value))) attrs[name.slice(5)] ??= value === "true" || value;
      else if (name === "draggable" && dom.attr(el, name) === "true") attrs.draggable = true;
    }
    if (node.control && "validity" in el) {
      if (dom.is(el, ":disabled")) attrs.disabled = true;
      if (dom.is(el, "[required]")) attrs.required = true;
      if (dom.is(el, ":user-invalid")) attrs.invalid = true;
    }
    if (node.control && survey.hasDisabled && dom.closest(el, "[aria-disabled=true]")) attrs.disabled = true;
    // A hand-made tree or menu tells a branch from a leaf only by the list that it hides.
    if (node.role === "clickable" && dom.find(el, ":scope > :is(ul, ol)")?.checkVisibility() === false) {
      attrs.expanded ??= "false";
    }
    if (el === focused && node.control) attrs.focused = true;
    if (Object.keys(attrs).length > 0) node.attrs = attrs;
  }

  return { describe };
})();
