// Which fields are secret, and what they hold. The worker masks those values in all that leaves the page.
/* global dom */
/* exported secrets */
const secrets = (() => {
  const AUTOCOMPLETE = /password|cc-number|cc-csc|one-time-code/;
  const NOT_TYPED_IN = /^(checkbox|radio|button|submit|reset|image|file|range|hidden)$/;
  /** Programmers call tags tokens too. */
  const FIELD_OF_TAGS = /token[-_]?(input|field)/i;
  /** Without the kinds that long tables are full of, since this is asked around every order. */
  const FIELDS = "textarea, input:not([type=checkbox], [type=radio], [type=hidden])";
  /** A shorter value would match other text by chance. */
  const SHORTEST = 6;
  const LONGEST = 10_000;
  const REMEMBERED = 50;
  const FEWEST_CODE_BOXES = 4;
  const MOST_NEIGHBOURS = 24;
  const LABEL_CHARS = 300;

  /** The worker's word list. Until it has come, every name marks a secret. */
  let wording = { breaks: / /g, words: /^/ };
  /**
   * Whether each is certainly secret. They are remembered, since "Show password" changes a field's type.
   * @type {WeakMap<Element, boolean>}
   */
  const secretFields = new WeakMap();
  /**
   * What each field held when it was last judged.
   * @type {WeakMap<Element, string>}
   */
  const lastHeld = new WeakMap();
  /**
   * Whether each is certainly a secret, the most recently seen last.
   * @type {Map<string, boolean>}
   */
  const values = new Map();
  /**
   * What the last key has made of a field's text, if that passes for a card number and was not known before.
   * @type {WeakMap<Element, string>}
   */
  const passingCards = new WeakMap();
  let hasHeldAny = false;

  /** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

  /**
   * @param {Element} el
   * @returns {el is Field}
   */
  const isField = (el) =>
    (el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement) && !NOT_TYPED_IN.test(el.type);

  /** @param {string} value */
  function isCardNumber(value) {
    const digits = value.replace(/[ -]/g, "");
    if (!/^[2-6]\d{12,18}$/.test(digits)) return false;
    const luhn = [...digits].reverse().map((digit, i) => (i % 2 ? [0, 2, 4, 6, 8, 1, 3, 5, 7, 9][+digit] : +digit));
    return luhn.reduce((sum, digit) => sum + digit) % 10 === 0;
  }

  /**
   * Whether nothing tells some inputs apart but their order, unlike the quantities of a basket.
   * @param {HTMLInputElement[]} boxes
   */
  function areOneCode(boxes) {
    const between = new Range();
    between.setStartAfter(boxes[0]);
    between.setEndBefore(boxes[boxes.length - 1]);
    const hasWordsBetween = /[\p{L}\p{N}]/u.test(String(between));
    between.setEnd(document, 0); // a live range makes every later change to the page dearer
    const names = boxes.map((box) => `${box.ariaLabel ?? ""} ${box.placeholder} ${box.labels?.[0]?.textContent ?? ""}`);
    const saysNoMore = (/** @type {string} */ name) => !/\p{L}/u.test(name) || /digit|code|character/i.test(name);
    return !hasWordsBetween && names.every(saysNoMore);
  }

  /**
   * The boxes of a code that has one for each character, if a field is among them.
   * @param {Field} field
   * @returns {Field[]}
   */
  function codeBoxesAround(field) {
    if (!(field instanceof HTMLInputElement) || field.value.length > 1) return [];
    if (!field.value && field.maxLength !== 1) return [];
    for (const around of dom.lineage(field).slice(1, 3)) {
      const inputs = Element.prototype.getElementsByTagName.call(around, "input");
      /** @type {HTMLInputElement[]} */
      const neighbours = Array.prototype.slice.call(inputs, 0, MOST_NEIGHBOURS);
      /** @type {HTMLInputElement[]} */
      const boxes = neighbours.filter(
        (box) => isField(box) && box.value.length <= 1 && box.maxLength === field.maxLength,
      );
      if (boxes.length < FEWEST_CODE_BOXES) continue;
      if (field.maxLength === 1) return boxes;
      if (dom.tag(around) !== "tr" && boxes.includes(field) && areOneCode(boxes)) return boxes;
    }
    return [];
  }

  /** @param {Field} field */
  function isDeclaredSecret(field) {
    if (field.type === "password" || AUTOCOMPLETE.test(dom.attr(field, "autocomplete")?.toLowerCase() ?? "")) {
      return true;
    }
    return /^(disc|circle|square)$/.test(getComputedStyle(field).getPropertyValue("-webkit-text-security"));
  }

  /** @param {Field} field */
  function isNamedSecret(field) {
    const labels = [...(field.labels ?? []), ...(field.ariaLabelledByElements ?? [])].map((label) => label.textContent);
    const isNamedForPeople = labels.length > 0 || field.ariaLabel;
    const mayMakeTags = field.role === "combobox" && isNamedForPeople;
    const identifiers = [field.name, field.id].map((id) => (mayMakeTags ? id.replace(FIELD_OF_TAGS, "") : id));
    const names = [...identifiers, field.placeholder, field.ariaLabel, field.title, ...labels];
    const words = names.map((name) => name?.slice(0, LABEL_CHARS)).join(" ");
    return wording.words.test(words.replace(wording.breaks, " "));
  }

  /**
   * @param {string} held
   * @param {boolean} isCertain
   */
  function remember(held, isCertain) {
    if (held.length < SHORTEST || held.length > LONGEST) return;
    const value = held.toWellFormed();
    const wasCertain = values.get(value) ?? false;
    values.delete(value);
    values.set(value, isCertain || wasCertain);
    if (values.size > REMEMBERED) values.delete([...values.keys()][0]);
  }

  /**
   * Whether an element is a field whose value must not be shown. If so, that value is remembered.
   * @param {Element} el
   */
  function holds(el) {
    if (!isField(el)) return false;
    const { value } = el;
    const earlier = lastHeld.get(el);
    lastHeld.set(el, value);
    const boxes = codeBoxesAround(el);
    remember(boxes.map((box) => box.value).join(""), true);
    const isCard = isCardNumber(value);
    if (isCard) remember(value, true);
    if (!secretFields.get(el) && isDeclaredSecret(el)) secretFields.set(el, true);
    else if (!secretFields.has(el) && isNamedSecret(el)) secretFields.set(el, false);
    const isSecret = secretFields.has(el) || boxes.length > 0 || isCard || values.has(value);
    hasHeldAny ||= isSecret && value !== "";
    if (!secretFields.has(el)) return isSecret;
    // While it is being typed, the whole takes the place of its start.
    if (earlier && value.startsWith(earlier)) values.delete(earlier);
    remember(value, Boolean(secretFields.get(el)));
    return true;
  }

  /**
   * Learn a field's new value. One start in ten of an order number passes for a card's, until its next digit is typed.
   * @param {InputEvent} event
   */
  function noteInput({ target, data }) {
    const field = /** @type {Element} */ (target);
    if (!isField(field)) return;
    const { value } = field;
    const isDigit = /^\d$/.test(data ?? "");
    const passing = passingCards.get(field);
    passingCards.delete(field);
    if (passing && isDigit && value === passing + data) values.delete(passing);
    if (isDigit && !values.has(value) && isCardNumber(value)) passingCards.set(field, value);
    holds(field);
  }

  /**
   * Learn what the secret fields hold now, whether they show or not.
   * @param {(Document | ShadowRoot)[]} roots
   * @returns {KnownSecrets} all that is known
   */
  function gather(roots) {
    for (const root of roots) {
      for (const field of /** @type {NodeListOf<Field>} */ (root.querySelectorAll(FIELDS))) {
        const isNew = field.value !== (lastHeld.get(field) ?? "");
        if (isNew || field.type === "password" || secretFields.has(field)) holds(field);
      }
    }
    const all = [...values.keys()];
    return { certain: all.filter((value) => values.get(value)), likely: all.filter((value) => !values.get(value)) };
  }

  /**
   * The start of the secret that an index falls strictly inside, or -1.
   * @param {string} text
   * @param {number} index
   */
  function startAround(text, index) {
    for (const value of values.keys()) {
      const from = Math.max(index - value.length + 1, 0);
      const near = text.slice(from, index + value.length - 1);
      const at = near.toLowerCase().indexOf(value.toLowerCase());
      if (at >= 0 && from + at < index) return from + at;
    }
    return -1;
  }

  return {
    holds,
    noteInput,
    gather,
    startAround,
    isCardNumber,
    /** Whether a secret field of this document has ever been seen with text in it, however short. */
    hasHeldAny: () => hasHeldAny,
    /** @param {string} text */
    occursIn: (text) => values.keys().some((value) => text.toLowerCase().includes(value.toLowerCase())),
    /** @param {SecretWording} patterns */
    useWording({ breaks, words }) {
      if (words !== wording.words.source) wording = { breaks: new RegExp(breaks, "g"), words: new RegExp(words, "i") };
    },
  };
})();
