// A clue to what a control with no words does, from the markup that draws it.
/* global chars, dom, secrets */
/* exported hints */
const hints = (() => {
  const HINT_CHARS = 40;
  const SOURCE_CHARS = 5000;
  const MAX_PARTS = 8;
  const LABEL_REACH = 5;
  const ICON_FAMILY = /(?:fa|bi|mdi|glyphicon|lucide|octicon|[\w-]*icon)/.source;
  const ICON_STYLE = "(?:solid|regular|light|thin|brands|spin|fw|x?[sl]|m|sm|md|lg|default|medium|large|only|wrapper)";
  /** "fa-trash", "bi-gear", "nav-icon-close". Styles and sizes look alike, and say nothing. */
  const ICON_CLASS = new RegExp(`(?:^|\\s)${ICON_FAMILY}[-_]+(?!${ICON_STYLE}(?![\\w-]))([a-z][\\w-]*)`, "i");
  /** "close-btn", "search-icon". The lookbehind keeps a long word from being tried at each of its letters. */
  const PURPOSE_CLASS = /(?<![a-z])([a-z]{3,})-(?:icon|btn|button)\b/i;
  /** "CheckCircleIcon". The classes of such a component tell only its size. */
  const COMPONENT_NAME = /^([A-Z]\w+)Icon$/;
  const IMAGE_FILE = /([a-z][\w-]{1,24})\.(?:png|svg|gif)\b/i;
  /** A script that draws its own tooltips moves the title out of the browser's way. */
  const TOOLTIPS = ["title", "aria-label", "data-tooltip", "data-title", "data-original-title"];
  const WORDS = /^(?!on$)(\p{L}[\p{L} _-]*)$/u;
  const FRAGMENT = /#([^#]*)/;
  /** A UUID, or a number after the mere kind of control. Another element may have it when the page is next loaded. */
  const GENERATED_ID = /[\da-f]{8}-[\da-f]{4}-|^(checkbox|radio|switch|input|field|select|button)[-_]\d+$/i;
  const FIELDS = "input:not([type=hidden]), select, textarea";
  const FIRST_CLASS = /(\S[^ ]*)/;

  /**
   * An attribute, unless it holds a secret: a piece of one would get past masking, which knows whole values.
   * @param {Element} el
   * @param {string} name
   */
  function attribute(el, name) {
    const value = dom.attr(el, name);
    if (value === null) return null;
    const start = chars.cut(value, SOURCE_CHARS);
    return secrets.occursIn(start) ? null : start;
  }

  /**
   * @param {Element} el
   * @param {string} name
   * @param {RegExp} pattern
   */
  const piece = (el, name, pattern) => pattern.exec(attribute(el, name) ?? "")?.[1];

  /** @typedef {(part: Element) => string | null | undefined} Source */

  /** @type {Source} */
  const tooltip = (part) => TOOLTIPS.map((name) => attribute(part, name)).find(Boolean);
  /** @type {Source} */
  const radioValue = (part) => (dom.is(part, "input[type=radio]") ? piece(part, "value", WORDS) : null);
  /**
   * Material's icon font draws the word "delete" as a bin.
   * @type {Source}
   */
  const ligature = (part) =>
    part instanceof HTMLElement && dom.is(part, "[aria-hidden=true]") ? part.innerText : null;
  /**
   * A narrow layout shows a button's icon alone, and turns its label off.
   * @type {Source}
   */
  function foldedLabel(part) {
    if (!(part instanceof HTMLSpanElement) || part.childElementCount || part.checkVisibility()) return null;
    if (part.hidden || part.style.display) return null; // a script's doing, as with "Loading" or "Copied"
    const text = part.textContent.trim();
    return text.length <= HINT_CHARS && /\p{L}/u.test(text) && !secrets.occursIn(text) ? text : null;
  }
  /** @type {Source} */
  const sprite = (part) =>
    attribute(part, "data-icon") ?? (dom.tag(part) === "use" ? piece(part, "href", FRAGMENT) : null);
  /** @type {Source} */
  const componentName = (part) => piece(part, "data-testid", COMPONENT_NAME);
  /** @type {Source} */
  const iconClass = (part) => piece(part, "class", ICON_CLASS);
  /** @type {Source} */
  const purposeClass = (part) => piece(part, "class", PURPOSE_CLASS);
  /** @type {Source} */
  const identifier = (part) =>
    ["name", "data-testid", "id"].map((name) => attribute(part, name)).find((id) => id && !GENERATED_ID.test(id));
  /** @type {Source} */
  const imageFile = (part) => piece(part, "src", IMAGE_FILE);

  /**
   * Forms often draw a label over a field that it does not name, since its `for` is missing or wrong.
   * @param {Element} field
   * @param {Survey} [survey]
   */
  function strayLabel(field, survey) {
    if (!survey || !dom.is(field, FIELDS)) return null;
    for (const around of dom.lineage(field).slice(1, 1 + LABEL_REACH)) {
      if (dom.find(around, FIELDS) !== field) return null;
      const [labels, fields] = ["label", FIELDS].map((selector) => dom.findAll(around, selector));
      if (fields.length > 1) return null;
      // Among captions of other things, the field's own is the last, right before it.
      const label = labels[labels.length - 1];
      if (labels.length > 1 && label !== dom.before(field)) return null;
      if (!(label instanceof HTMLLabelElement)) continue;
      const isSeen = (/** @type {Element} */ el) => !survey.places.get(el)?.textConcealed;
      const isStray = !label.control && survey.places.has(label) && [label, ...dom.descendants(label)].every(isSeen);
      return isStray && !secrets.occursIn(label.innerText) ? label.innerText : null;
    }
    return null;
  }

  /** The most telling first. A link's address says more than its id or class would. */
  const LINK_SOURCES = [tooltip, ligature, sprite, iconClass, foldedLabel, purposeClass, imageFile];
  const SOURCES = [tooltip, ligature, sprite, iconClass, foldedLabel, radioValue, purposeClass, identifier, imageFile];

  /** @param {string | null | undefined} clue */
  function asHint(clue) {
    if (!clue) return "";
    const oneLine = chars.squeeze(chars.clean(chars.cut(clue, SOURCE_CHARS)));
    return chars.cut(oneLine, HINT_CHARS);
  }

  /**
   * An element and its first few descendants.
   * @param {Element} el
   */
  function partsOf(el) {
    const parts = [el];
    const walker = document.createTreeWalker(el, NodeFilter.SHOW_ELEMENT);
    while (parts.length < MAX_PARTS && walker.nextNode()) parts.push(/** @type {Element} */ (walker.currentNode));
    return parts;
  }

  /**
   * @param {Element} el
   * @param {string} [name]
   * @param {Survey} [survey] which knows what text can be seen
   */
  function of(el, name = "", survey = undefined) {
    if (/[\p{L}\p{N}]/u.test(name)) return "";
    // A name such as "×" or "⋯" is explained by its tooltip alone.
    if (name) return asHint(attribute(el, "title"));
    const isLink = dom.is(el, "a[href]:not([href='#'])");
    // An option's tooltip says nothing of its select.
    const parts = el instanceof HTMLSelectElement ? [el] : partsOf(el);
    for (const source of isLink ? LINK_SOURCES : SOURCES) {
      for (const part of parts) {
        const hint = asHint(source(part));
        if (hint) return hint;
      }
    }
    return isLink ? "" : asHint(strayLabel(el, survey) || piece(el, "class", FIRST_CLASS));
  }

  /** @param {Element} el a drawing, a picture or a box around one */
  function ofPicture(el) {
    const symbol = dom.tag(el) === "svg" ? dom.child(el, "use") : null;
    return asHint(componentName(el) ?? iconClass(el) ?? sprite(symbol ?? el) ?? imageFile(el));
  }

  return { of, ofPicture, ofIcon: (/** @type {Element} */ el) => asHint(iconClass(el)) };
})();
