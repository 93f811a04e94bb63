// Accessible names. The step numbers are those of W3C's Accessible Name and Description Computation 1.2.
/* global chars, dom, roles, secrets */
/* exported names */

/**
 * @typedef {object} Naming one element's computation
 * @property {Element} root
 * @property {Set<Element>} visited
 * @property {Survey} survey
 * @property {boolean} faintToo whether text concealed in any way may serve as a label
 * @property {Text[]} borrowed the concealed text that the name uses
 * @property {number} depth
 */
const names = (() => {
  /** Concealed text longer than this is not a label but a message. */
  const LABEL_CHARS = 60;
  const ATTRIBUTE_CHARS = 400;
  const MAX_DEPTH = 100;
  const UNREAD = new Set(["script", "style", "noscript", "template", "title", "desc"]);
  const ICON_CLASS =
    /(?:^|\s)(?:fa|bi|mdi|glyphicon|lucide|octicon|[\w-]*icon)[-_]+(?!solid|regular|fw|lg|sm|only)([a-z][\w-]+)/i;
  const PURPOSE_CLASS = /([a-z]{3,})-(?:icon|btn|button)\b/i;

  /**
   * @param {Element} el
   * @param {string} name
   */
  const attribute = (el, name) => chars.cut(dom.attr(el, name)?.trim() ?? "", ATTRIBUTE_CHARS);

  /**
   * 2C: a field inside another element's label stands for its value.
   * @param {Element} el
   * @param {Naming} naming
   */
  function embeddedValue(el, naming) {
    const role = roles.of(el);
    if (el instanceof HTMLSelectElement) return [...el.selectedOptions].map((option) => option.label).join(" ");
    const field = el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement ? el : null;
    if (secrets.holds(el)) return "";
    if (role === "slider" || role === "spinbutton") return el.ariaValueText ?? el.ariaValueNow ?? field?.value ?? "";
    if (role === "listbox") return chars.squeeze(dom.find(el, "[aria-selected=true]")?.textContent ?? "");
    if (role === "textbox" || role === "searchbox" || role === "combobox") {
      return field?.value ?? content(el, naming, false, false);
    }
    return null;
  }

  /**
   * 2E: what HTML and SVG themselves offer.
   * @param {Element} el
   * @param {string} tag
   * @param {Naming} naming
   */
  function native(el, tag, naming) {
    const labelled = (/** @type {Element | null} */ label) =>
      label ? compute(label, naming, false, isHidden(label, naming)) : "";
    const labels = naming.survey.labels.get(el)?.map(labelled).join(" ").trim();
    if (labels) return labels;
    if (el instanceof HTMLInputElement) {
      if (el.type === "image") return attribute(el, "alt") || el.value || attribute(el, "title") || "Submit";
      if (el.type === "file") return attribute(el, "title") || (el.multiple ? "Choose Files" : "Choose File");
      if (!/^(button|submit|reset)$/.test(el.type)) return "";
      return dom.attr(el, "value") ?? { submit: "Submit", reset: "Reset" }[el.type] ?? "";
    }
    if (tag === "img" || tag === "area") return attribute(el, "alt");
    if (tag === "fieldset") return labelled(dom.find(el, ":scope > legend"));
    if (tag === "table") return labelled(dom.find(el, ":scope > caption")) || attribute(el, "summary");
    return el instanceof SVGElement
      ? chars.cut(dom.find(el, ":scope > title")?.textContent ?? "", ATTRIBUTE_CHARS)
      : "";
  }

  /**
   * 2F.ii: text that CSS puts before or after.
   * @param {Element} el
   * @param {string} pseudo
   */
  function generated(el, pseudo) {
    const style = getComputedStyle(el, pseudo);
    const value = style.content;
    if (!value.includes('"') || style.display === "none" || style.visibility !== "visible") return "";
    /** @type {string[]} */
    const tokens = value.replace(/url\("[^"]*"\)/g, "").match(/"(?:[^"\\]|\\.)*"|\//gs) ?? [];
    const strings = tokens.slice(tokens.indexOf("/") + 1); // after a slash comes the alternative text
    const text = strings
      .map((token) => token.slice(1, -1).replace(/\\[\da-f]{1,6} ?|\\(.)/gis, (_, c) => c ?? " "))
      .join("");
    return style.display === "inline" && !tokens.includes("/") ? text : ` ${text} `;
  }

  /**
   * 2G
   * @param {Text} node
   * @param {Naming} naming
   */
  function textOf(node, naming) {
    const { rewritten, concealed } = naming.survey;
    const how = concealed.get(node);
    if (how) {
      const length = [...naming.borrowed, node].reduce((sum, text) => sum + chars.squeeze(text.data).length, 0);
      if (length > LABEL_CHARS || (how === "faint" && !naming.faintToo)) return "";
      naming.borrowed.push(node);
    }
    return rewritten.get(node) ?? node.data;
  }

  /**
   * 2F
   * @param {Element} el
   * @param {Naming} naming
   * @param {boolean} referenced
   * @param {boolean} hiddenToo
   */
  function content(el, naming, referenced, hiddenToo) {
    const place = naming.survey.places.get(el);
    const visible = hiddenToo || (place?.visible ?? getComputedStyle(el).visibility === "visible");
    let text = "";
    for (const child of place?.nodes ?? dom.children(el)) {
      if (child instanceof Text) text += visible ? textOf(child, naming) : "";
      else if (child instanceof Element) text += compute(child, naming, referenced, hiddenToo);
    }
    return generated(el, "::before") + text + generated(el, "::after");
  }

  /**
   * @param {Element} el
   * @param {Naming} naming
   */
  function isHidden(el, naming) {
    if (dom.closest(el, "[aria-hidden=true]")) return true;
    const visible = naming.survey.places.get(el)?.visible;
    return !(visible ?? (naming.survey.places.has(el) && getComputedStyle(el).visibility === "visible"));
  }

  /**
   * @param {Element} el
   * @param {Naming} naming
   * @param {boolean} referenced reached through aria-labelledby
   * @param {boolean} hiddenToo reached through a hidden label, whose hidden parts then count
   * @returns {string} with spaces around it, unless it runs on with its neighbours
   */
  function compute(el, naming, referenced, hiddenToo) {
    const isRoot = el === naming.root;
    const place = naming.survey.places.get(el);
    const tag = place?.tag ?? dom.tag(el);
    if (naming.visited.has(el) || naming.depth > MAX_DEPTH || UNREAD.has(tag)) return "";
    if (tag === "br") return " ";
    const attrs = place?.attrs ?? dom.attrNames(el);
    const display = place?.display ?? getComputedStyle(el).display;
    // 2A
    if (!isRoot && !hiddenToo && (display === "none" || (attrs.includes("aria-hidden") && el.ariaHidden === "true"))) {
      return "";
    }
    // 2B
    const targets = !referenced && attrs.includes("aria-labelledby") ? (el.ariaLabelledByElements ?? []) : [];
    const byReference = targets.map((target) => {
      const hidden = isHidden(target, naming);
      const text = compute(target, naming, true, hidden);
      return hidden ? chars.cut(chars.squeeze(text), ATTRIBUTE_CHARS) : text;
    });
    if (byReference.some((text) => text.trim())) return ` ${byReference.join(" ")} `;

    naming.visited.add(el);
    naming.depth++;
    try {
      const speaks = hiddenToo || isRoot || (place?.visible ?? getComputedStyle(el).visibility === "visible");
      const mayBeField =
        !isRoot && (attrs.includes("role") || tag === "input" || tag === "select" || tag === "textarea");
      const value = speaks && mayBeField ? embeddedValue(el, naming) : null;
      if (value !== null) return ` ${value} `;
      // 2D
      const own =
        speaks &&
        ((attrs.includes("aria-label") && tag !== "slot" && attribute(el, "aria-label")) || native(el, tag, naming));
      if (own) return ` ${own} `;
      const byContent = !isRoot || referenced || roles.NAMED_BY_CONTENT.has(place?.node?.role ?? "");
      const text = byContent ? content(el, naming, referenced, hiddenToo) : "";
      // 2I
      const tip = !text.trim() && speaks && (isRoot || referenced || roles.of(el)) && attribute(el, "title");
      if (tip) return ` ${tip} `;
      return display === "inline" || display === "contents" ? text : ` ${text} `;
    } finally {
      naming.depth--;
    }
  }

  /**
   * @param {Element} el
   * @param {Survey} survey
   * @returns {{name: string, borrowed: Text[]}}
   */
  function of(el, survey, faintToo = false) {
    /** @type {Naming} */
    const naming = { root: el, visited: new Set(), survey, faintToo, borrowed: [], depth: 0 };
    const name = chars.squeeze(chars.clean(compute(el, naming, false, false)));
    if (name) return { name, borrowed: naming.borrowed };
    if (!faintToo && survey.concealed.size) return of(el, survey, true);
    return {
      name: chars.squeeze(chars.clean(attribute(el, "placeholder") || attribute(el, "aria-placeholder"))),
      borrowed: [],
    };
  }

  /**
   * A clue to what a control with no words does, from the markup that draws it.
   * @param {Element} el
   */
  function hint(el, name = "") {
    if (name) {
      return /[\p{L}\p{N}]/u.test(name) ? "" : chars.cut(chars.squeeze(chars.clean(attribute(el, "title"))), 40);
    }
    const isLink = dom.is(el, "a[href]:not([href='#'])"); // its address says more than its id or class
    const parts = [el, ...Element.prototype.querySelectorAll.call(el, "*")].slice(0, 8);
    /** @type {((part: Element) => string | null | undefined)[]} */
    const sources = [
      (part) => dom.attr(part, "title") ?? dom.attr(part, "aria-label") ?? dom.attr(part, "data-tooltip"),
      (part) => (part instanceof HTMLElement && dom.is(part, "[aria-hidden=true]") ? part.innerText : null),
      (part) => dom.attr(part, "data-icon") ?? (dom.tag(part) === "use" ? dom.attr(part, "href")?.split("#")[1] : null),
      (part) => ICON_CLASS.exec(dom.attr(part, "class") ?? "")?.[1],
      (part) => PURPOSE_CLASS.exec(dom.attr(part, "class") ?? "")?.[1],
      (part) => (isLink ? null : (dom.attr(part, "name") ?? dom.attr(part, "data-testid") ?? dom.attr(part, "id"))),
      (part) => /([a-z][\w-]{1,24})\.(?:png|svg|gif)\b/i.exec(dom.attr(part, "src") ?? "")?.[1],
      (part) => (part === el && !isLink ? dom.attr(part, "class")?.trim().split(" ")[0] : null),
    ];
    for (const source of sources) {
      const clue = parts.map((part) => chars.squeeze(chars.clean(source(part) ?? ""))).find(Boolean);
      if (clue) return chars.cut(clue, 40);
    }
    return "";
  }

  return { of, hint, LABEL_CHARS };
})();
