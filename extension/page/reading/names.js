// Accessible names. The step numbers are those of W3C's Accessible Name and Description Computation 1.2.
/* global chars, dom, pseudoText, ReadingBudget, roles, secrets */
/* exported names */

/**
 * @typedef {object} Naming one element's computation
 * @property {Element} root
 * @property {Set<Element>} visited
 * @property {Survey} survey
 * @property {boolean} faintToo whether text concealed in any way may serve as a label
 * @property {Text[]} borrowed the concealed text that the name uses
 * @property {number} borrowedChars
 * @property {number} depth
 * @property {number} nodesLeft
 * @property {number} charsLeft
 * @property {boolean} isCut
 *
 * @typedef {object} Traversal how the computation reached a node
 * @property {boolean} referenced through aria-labelledby
 * @property {boolean} hiddenToo through a hidden label, whose hidden parts then count
 */
const names = (() => {
  /** Concealed text longer than this is not a label but a message. */
  const LABEL_CHARS = 60;
  const ATTRIBUTE_CHARS = 400;
  const MAX_DEPTH = 100;
  /** What one name may take, and what it may once the page's names together have spent their budget. */
  const FULL_NAME = { nodes: 10_000, chars: 20_000 };
  const SHORT_NAME = { nodes: 50, chars: 200 };
  /** Text is gathered with the markup's indentation, which the name then loses. */
  const GATHERED_PER_CHAR = 4;
  const NODES_PER_TIME_CHECK = 64;
  const UNREAD = new Set(["script", "style", "noscript", "template", "title", "desc"]);
  const FIELD_TAGS = new Set(["input", "select", "textarea"]);
  const TEXT_ROLES = new Set(["textbox", "searchbox", "combobox"]);
  /** @type {Traversal} */
  const DIRECT = { referenced: false, hiddenToo: false };

  /**
   * @param {Element} el
   * @param {string} name
   */
  const attribute = (el, name) => chars.cut(dom.attr(el, name)?.trim() ?? "", ATTRIBUTE_CHARS);

  /**
   * Count a node, if the name may take one more.
   * @param {Naming} naming
   */
  function takeNode(naming) {
    const isLate = naming.nodesLeft % NODES_PER_TIME_CHECK === 0 && !naming.survey.budget.hasTime();
    if (isLate || naming.nodesLeft <= 0 || naming.charsLeft <= 0) naming.isCut = true;
    if (naming.isCut) return false;
    naming.nodesLeft--;
    return true;
  }

  /**
   * As much of a text as the name may take.
   * @param {string} text
   * @param {Naming} naming
   */
  function takeText(text, naming) {
    const room = Math.max(naming.charsLeft, 1);
    if (text.length > room) naming.isCut = true;
    const taken = chars.cut(text, room);
    naming.charsLeft -= taken.length;
    return taken;
  }

  /**
   * The text of each of some elements, for as long as the name may take more.
   * @template {Element} T
   * @param {Iterable<T>} list
   * @param {Naming} naming
   * @param {(el: T) => string} textOfOne
   */
  function joined(list, naming, textOfOne) {
    const texts = [];
    for (const el of list) {
      if (!takeNode(naming)) break;
      texts.push(textOfOne(el));
    }
    return texts.join(" ");
  }

  /**
   * @param {Element} el
   * @param {Naming} naming
   */
  const isVisible = (el, naming) =>
    naming.survey.places.get(el)?.visible ?? getComputedStyle(el).visibility === "visible";

  /**
   * @param {Element} el
   * @param {Naming} naming
   */
  function isHidden(el, naming) {
    const isRendered = naming.survey.places.has(el);
    return !isRendered || !isVisible(el, naming) || dom.closest(el, "[aria-hidden=true]") !== null;
  }

  /**
   * 2B: aria-labelledby.
   * @param {Element} el
   * @param {Naming} naming
   */
  function fromReferences(el, naming) {
    return joined(el.ariaLabelledByElements ?? [], naming, (target) => {
      const hiddenToo = isHidden(target, naming);
      const text = compute(target, naming, { referenced: true, hiddenToo });
      return hiddenToo ? chars.cut(chars.squeeze(text), ATTRIBUTE_CHARS) : text;
    });
  }

  /**
   * 2C: a field inside another element's label stands for its value.
   * @param {Element} el
   * @param {Naming} naming
   * @returns {string | null} null if it is no field
   */
  function embeddedValue(el, naming) {
    if (el instanceof HTMLSelectElement) {
      return joined(el.selectedOptions, naming, (option) => takeText(option.label, naming));
    }
    if (secrets.holds(el)) return "";
    const role = roles.of(el);
    const value = el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement ? el.value : null;
    if (role === "slider" || role === "spinbutton") {
      return takeText(el.ariaValueText ?? el.ariaValueNow ?? value ?? "", naming);
    }
    if (role === "listbox") return takeText(dom.find(el, "[aria-selected=true]")?.textContent ?? "", naming);
    if (!TEXT_ROLES.has(role)) return null;
    return value === null ? fromContent(el, naming, DIRECT) : takeText(value, naming);
  }

  /**
   * What an input that is drawn as a button says.
   * @param {HTMLInputElement} input
   */
  function buttonText(input) {
    switch (input.type) {
      case "image":
        return attribute(input, "alt") || input.value || attribute(input, "title") || "Submit";
      case "file":
        return attribute(input, "title") || (input.multiple ? "Choose Files" : "Choose File");
      case "submit":
        return dom.attr(input, "value") ?? "Submit";
      case "reset":
        return dom.attr(input, "value") ?? "Reset";
      case "button":
        return dom.attr(input, "value") ?? "";
    }
    return "";
  }

  /**
   * @param {Element | null} label
   * @param {Naming} naming
   */
  function fromLabel(label, naming) {
    if (!label) return "";
    return compute(label, naming, { referenced: false, hiddenToo: isHidden(label, naming) });
  }

  /**
   * 2E: what HTML and SVG themselves offer.
   * @param {Element} el
   * @param {string} tag
   * @param {Naming} naming
   */
  function fromHostLanguage(el, tag, naming) {
    const labels = naming.survey.labels.get(el);
    const labelText = labels && joined(labels, naming, (label) => fromLabel(label, naming)).trim();
    if (labelText) return labelText;
    if (el instanceof HTMLInputElement) return takeText(buttonText(el), naming);
    if (tag === "img" || tag === "area") return attribute(el, "alt");
    if (tag === "fieldset") return fromLabel(dom.child(el, "legend"), naming);
    if (tag === "table") return fromLabel(dom.child(el, "caption"), naming) || attribute(el, "summary");
    if (el instanceof SVGElement) return chars.cut(dom.child(el, "title")?.textContent ?? "", ATTRIBUTE_CHARS);
    return "";
  }

  /**
   * Let the name use concealed text, if that is short enough to be a label for screen readers.
   * @param {Text} node
   * @param {Concealment} concealment
   * @param {Naming} naming
   */
  function borrow(node, concealment, naming) {
    if (concealment === "faint" && !naming.faintToo) return false;
    if (node.length > FULL_NAME.chars) return false;
    const total = naming.borrowedChars + chars.squeeze(node.data).length;
    if (total > LABEL_CHARS) return false;
    naming.borrowedChars = total;
    naming.borrowed.push(node);
    return true;
  }

  /**
   * 2G
   * @param {Text} node
   * @param {Naming} naming
   */
  function fromTextNode(node, naming) {
    const { rewritten, concealed } = naming.survey;
    const concealment = concealed.get(node);
    if (concealment && !borrow(node, concealment, naming)) return "";
    return takeText(rewritten.get(node) ?? node.data, naming);
  }

  /**
   * 2F
   * @param {Element} el
   * @param {Naming} naming
   * @param {Traversal} traversal
   */
  function fromContent(el, naming, traversal) {
    if (el instanceof HTMLCanvasElement) return ""; // its content is read after it
    const children = naming.survey.places.get(el)?.nodes ?? dom.children(el);
    const textCounts = traversal.hiddenToo || isVisible(el, naming);
    let text = takeText(pseudoText.inName(el, "::before", naming.survey), naming);
    for (const child of children) {
      if (!takeNode(naming)) return text;
      if (child instanceof Element) text += naming.survey.formulas.get(child) ?? compute(child, naming, traversal);
      else if (child instanceof Text && textCounts) text += fromTextNode(child, naming);
    }
    return text + takeText(pseudoText.inName(el, "::after", naming.survey), naming);
  }

  /**
   * 2C to 2E: what an element says in place of its content.
   * @param {Element} el
   * @param {string} tag
   * @param {string[]} attrs
   * @param {Naming} naming
   * @returns {string | null} null if it has nothing to say
   */
  function fromElement(el, tag, attrs, naming) {
    const mayBeEmbeddedField = el !== naming.root && (attrs.includes("role") || FIELD_TAGS.has(tag));
    const value = mayBeEmbeddedField ? embeddedValue(el, naming) : null;
    if (value !== null) return value;
    const ariaLabel = attrs.includes("aria-label") && tag !== "slot" ? attribute(el, "aria-label") : "";
    return ariaLabel || fromHostLanguage(el, tag, naming) || null;
  }

  /**
   * 2C to 2I: an element's own name, which is all but aria-labelledby.
   * @param {Element} el
   * @param {Pick<Place, "tag" | "attrs" | "display" | "node">} place
   * @param {Naming} naming
   * @param {Traversal} traversal
   */
  function ownName(el, { tag, attrs, display, node }, naming, traversal) {
    const isRoot = el === naming.root;
    const isHeard = traversal.hiddenToo || isRoot || isVisible(el, naming);
    const stated = isHeard ? fromElement(el, tag, attrs, naming) : null;
    if (stated !== null) return ` ${stated} `;

    const contentCounts = !isRoot || traversal.referenced || roles.NAMED_BY_CONTENT.has(node?.role ?? "");
    const text = contentCounts ? fromContent(el, naming, traversal) : "";
    if (isHeard && attrs.includes("title") && !text.trim()) {
      const titleCounts = isRoot || traversal.referenced || roles.of(el) !== "";
      const title = attribute(el, "title");
      if (titleCounts && title) return ` ${title} `;
    }
    return display === "inline" || display === "contents" ? text : ` ${text} `;
  }

  /**
   * What a place would say of an element that the walk did not enter, such as a hidden label.
   * @param {Element} el
   */
  function unwalked(el) {
    return { tag: dom.tag(el), attrs: dom.attrNames(el), display: getComputedStyle(el).display, node: null };
  }

  /**
   * @param {Element} el
   * @param {Naming} naming
   * @param {Traversal} traversal
   * @returns {string} with spaces around it, unless it runs on with its neighbours
   */
  function compute(el, naming, traversal) {
    if (naming.visited.has(el) || naming.depth > MAX_DEPTH) return "";
    const place = naming.survey.places.get(el) ?? unwalked(el);
    const { tag, attrs, display } = place;
    if (UNREAD.has(tag)) return "";
    if (tag === "br") return " ";
    // 2A
    const isLeftOut = display === "none" || (attrs.includes("aria-hidden") && el.ariaHidden === "true");
    if (isLeftOut && el !== naming.root && !traversal.hiddenToo) return "";
    if (!traversal.referenced && attrs.includes("aria-labelledby")) {
      const text = fromReferences(el, naming);
      if (text.trim()) return ` ${text} `;
    }

    naming.visited.add(el);
    naming.depth++;
    const text = ownName(el, place, naming, traversal);
    naming.depth--;
    return text;
  }

  /**
   * Compute a name within the reading's budget. Thousands of elements may share one huge label.
   * @param {Element} el
   * @param {Survey} survey
   * @param {boolean} faintToo
   */
  function withinBudget(el, survey, faintToo) {
    const { budget } = survey;
    const allowed = budget.nameNodesLeft > 0 && budget.nameCharsLeft > 0 ? FULL_NAME : SHORT_NAME;
    /** @type {Naming} */
    const naming = {
      root: el,
      visited: new Set(),
      survey,
      faintToo,
      borrowed: [],
      borrowedChars: 0,
      depth: 0,
      nodesLeft: allowed.nodes,
      charsLeft: allowed.chars * GATHERED_PER_CHAR,
      isCut: false,
    };
    const gathered = chars.squeeze(chars.clean(compute(el, naming, DIRECT)));
    const isCut = naming.isCut || gathered.length > allowed.chars;
    if (isCut && allowed === SHORT_NAME) budget.hit(ReadingBudget.NAME_TEXT);
    // The start of a name must not pass for all of it: "Delete" is not "Delete account".
    const needsEllipsis = isCut && gathered !== "" && !gathered.endsWith("…");
    const name = chars.cut(needsEllipsis ? `${gathered}…` : gathered, allowed.chars);
    budget.nameNodesLeft -= allowed.nodes - naming.nodesLeft;
    budget.nameCharsLeft -= name.length;
    return { name, borrowed: naming.borrowed };
  }

  /**
   * @param {Element} el
   * @param {Survey} survey
   * @returns {{name: string, borrowed: Text[]}}
   */
  function of(el, survey) {
    const plain = withinBudget(el, survey, false);
    if (plain.name) return plain;
    // Icon buttons hide their only words with `font-size: 0` or a transparent colour.
    const faint = survey.concealed.size ? withinBudget(el, survey, true) : plain;
    if (faint.name) return faint;
    const placeholder = attribute(el, "placeholder") || attribute(el, "aria-placeholder");
    return { name: chars.squeeze(chars.clean(placeholder)), borrowed: [] };
  }

  return { of, LABEL_CHARS };
})();
