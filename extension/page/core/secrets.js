// Which fields hold a value that must never leave the page.
/* global dom */
/* exported secrets */
const secrets = (() => {
  const AUTOCOMPLETE = /password|cc-number|cc-csc|one-time-code/;
  const WORDING = new RegExp(
    [
      "pass ?(word|wd|code|phrase|wort)|\\b(pass|pwd?|pin|cv[cv]|csc|t?otp|2 ?fa|mfa|ssn)\\b|secret|api ?key",
      "(one ?time|security|verification|authentication|recovery|backup|sms) ?code|(card|cc) ?(number|num|no\\b)",
      "mot de passe|contraseña|senha|пароль|密[码碼]|[验驗][证證][码碼]|パスワード|비밀번호",
    ].join("|"),
    "i",
  );
  const REMEMBERED = 50;
  /**
   * "Show password" changes a field's type, or swaps in another element with the same value.
   * @type {WeakSet<Element>}
   */
  const fields = new WeakSet();
  /** @type {Set<string>} */
  const values = new Set();

  /** @param {string} value */
  function isCardNumber(value) {
    const digits = value.replace(/[ -]/g, "");
    if (!/^[2-6]\d{12,18}$/.test(digits)) return false;
    const luhn = [...digits].reverse().map((digit, i) => (i % 2 ? [0, 2, 4, 6, 8, 1, 3, 5, 7, 9][+digit] : +digit));
    return luhn.reduce((sum, digit) => sum + digit) % 10 === 0;
  }

  /** @param {HTMLInputElement | HTMLTextAreaElement} field */
  function looksSecret(field) {
    if (field.type === "password" || AUTOCOMPLETE.test(dom.attr(field, "autocomplete")?.toLowerCase() ?? "")) {
      return true;
    }
    if (getComputedStyle(field).getPropertyValue("-webkit-text-security") !== "none") return true;
    // A code with a box for each digit.
    const around = field.maxLength === 1 ? dom.lineage(field).slice(1, 3) : [];
    if (around.some((box) => Element.prototype.querySelectorAll.call(box, "input[maxlength='1']").length >= 4)) {
      return true;
    }
    const labels = [...(field.labels ?? []), ...(field.ariaLabelledByElements ?? [])].map((label) => label.textContent);
    const wording = [field.name, field.id, field.placeholder, field.ariaLabel, field.title, ...labels].join(" ");
    return WORDING.test(wording.replace(/([a-z])(?=[A-Z\d])/g, "$1 ").replace(/[_-]/g, " "));
  }

  /** @param {Element} el */
  function holds(el) {
    if (!(el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement)) return false;
    if (/^(checkbox|radio|button|submit|reset|image|file|range)$/.test(el.type)) return false;
    if (!fields.has(el) && !looksSecret(el)) return values.has(el.value) || isCardNumber(el.value);
    fields.add(el);
    if (el.value.length >= 6) values.add(el.value); // a shorter one would match by chance
    if (values.size > REMEMBERED) values.delete([...values][0]);
    return true;
  }

  /**
   * The start of the secret that an index falls strictly inside, or -1.
   * @param {string} text
   * @param {number} index
   */
  function startAround(text, index) {
    for (const value of values) {
      const from = Math.max(index - value.length + 1, 0);
      const offset = text.slice(from, index + value.length - 1).indexOf(value);
      if (offset >= 0) return from + offset;
    }
    return -1;
  }

  /** @param {string} text */
  const occursIn = (text) => [...values].some((value) => text.includes(value));

  return {
    holds,
    startAround,
    occursIn,
    /**
     * Text without the secrets that the page repeats outside their fields.
     * @param {string} text
     */
    mask: (text) =>
      values.size ? [...values].reduce((rest, value) => rest.replaceAll(value, "<hidden>"), text) : text,
  };
})();
