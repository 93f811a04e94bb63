// What a page made of the text that it was given, and which of that text is still unsent.
/* global chars, editing, events, refs, secrets */
/* exported readback */
const readback = (() => {
  /**
   * What was typed and not yet sent anywhere.
   * @type {Map<Element, string>}
   */
  const typed = new Map();

  /**
   * @param {Element} field
   * @param {string} text
   */
  const quoted = (field, text) =>
    secrets.holds(field) ? "a hidden value" : JSON.stringify(chars.cut(chars.clean(text), 200));
  /** @param {string} message */
  const rejected = (message) => new events.Refusal("value_rejected", message, { ran: true });
  /** @param {string} text */
  const essence = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

  /**
   * @param {Element} field
   * @param {string} held
   */
  const holding = (field, held) => `the field ${held ? `holds ${quoted(field, held)}` : "is empty"}`;

  /** @param {Element} field */
  function noteHeld(field) {
    const held = editing.textOf(field);
    if (held) typed.set(field, held);
    return held;
  }

  /**
   * The number that text spells, with either mark for decimals, or NaN.
   * @param {string} text
   */
  function amount(text) {
    const digits = /^[^\d\p{L}.,-]*(-?[\d.,]*\d)[^\d\p{L}]*$/u.exec(text)?.[1] ?? "?";
    if (/^-?\d{1,3}(,\d{3})+(\.\d+)?$/.test(digits)) return Number(digits.replaceAll(",", ""));
    return Number(digits.includes(",") ? digits.replaceAll(".", "").replace(",", ".") : digits);
  }

  /**
   * Whether a field only dressed a value up, as an input mask does.
   * @param {string} wanted
   * @param {string} held
   */
  function isReformatted(wanted, held) {
    const [asked, got] = [amount(wanted), amount(held)];
    if (!Number.isNaN(asked) && !Number.isNaN(got)) return asked === got;
    if (/^-\d/.test(wanted) !== /^-\d/.test(held)) return false;
    return (
      essence(wanted) !== "" &&
      (essence(held) === essence(wanted) || (held.startsWith("+") && essence(held).endsWith(essence(wanted))))
    );
  }

  /**
   * @param {HTMLElement} field
   * @param {string} wanted
   */
  function checkText(field, wanted) {
    const held = noteHeld(field);
    if (held === wanted || (editing.isEditor(field) && held.trimEnd() === wanted.trimEnd())) return "";
    if (isReformatted(wanted, held) || (!wanted && !essence(held))) return `it now holds ${quoted(field, held)}`;
    // A code editor draws only the lines in view.
    const lines = held.split("\n").filter((line) => line.trim());
    if (editing.isEditor(field) && lines.length > 20 && lines.every((line) => wanted.includes(line))) {
      return "the part in view matches";
    }
    throw rejected(`the page did not keep the value: ${holding(field, held)}`);
  }

  /** The names of fields that still hold typed text which nothing has sent. */
  function unsaved() {
    for (const [field, text] of typed) if (!field.isConnected || editing.textOf(field) !== text) typed.delete(field);
    return [...typed.keys()].map((field) => refs.latest(field)?.name || "a field");
  }

  /**
   * @param {Element} field
   * @param {string} before
   * @param {string} text
   * @param {{handled: boolean, mayDiffer: boolean}} how
   */
  function checkTyped(field, before, text, { handled, mayDiffer }) {
    const held = noteHeld(field);
    const arrived = held !== before && (handled || essence(held).includes(essence(text)));
    if (!arrived && !mayDiffer && text) throw rejected(`the text did not all arrive: ${holding(field, held)}`);
    return held === text ? "" : `it now holds ${quoted(field, held)}`;
  }

  return { checkText, checkTyped, quoted, rejected, unsaved, markSent: () => typed.clear() };
})();
