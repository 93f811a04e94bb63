// What a page made of the text that it was given, and which of that text is still unsent.
/* global Refused, chars, dom, editing, refs, secrets */
/* exported readback */
const readback = (() => {
  const AMOUNT_CHARS = 100;
  const QUOTED_CHARS = 200;
  const SCREEN_LINES = 20;
  const DATE = /^\d{1,4}([./-])\d\d?\1\d{1,4}$/;
  /** A dash or a dot straight after a word only joins the two. */
  const NUMBER = /(?:(?<=^|[\s\p{Sc}])-?\.?)?\d(?:[\d.,]*\d)?/gu;
  const DOTTED_THOUSANDS = /^\d{1,3}(\.\d{3})+$/;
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
    secrets.holds(field) ? "a hidden value" : JSON.stringify(chars.cut(chars.clean(text), QUOTED_CHARS));
  /** @param {string} message */
  const rejected = (message) => new Refused("value_rejected", message);
  /** @param {string} text */
  const essence = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  /** @param {string} text */
  const unspaced = (text) => text.replace(/\s/g, "");
  /** @param {string} text */
  const filledLines = (text) => text.split("\n").filter((line) => line.trim());

  /**
   * @param {Element} field
   * @param {string} held
   * @param {string} [label]
   */
  const holding = (field, held, label = "the field") =>
    `${label} ${held ? `holds ${quoted(field, held)}` : "is empty"}`;

  /**
   * A quote that is cut short may leave out the very part that differs.
   * @param {Element} field
   * @param {string} held
   * @param {string} given
   */
  function nowHolds(field, held, given) {
    const note = `it now holds ${quoted(field, held)}`;
    const isQuotedWhole = held.length <= QUOTED_CHARS || secrets.holds(field);
    if (isQuotedWhole || unspaced(held).includes(unspaced(given))) return note;
    return `${note}, which does not have the text just as it was given`;
  }

  /** @param {Element} field */
  function noteHeld(field) {
    const held = editing.textOf(field);
    if (held) typed.set(field, held);
    return held;
  }

  /**
   * @param {Element} field
   * @param {string} [label] where it is not the step's own
   */
  function notAllArrived(field, label) {
    const held = noteHeld(field);
    const doubt = held ? "" : ", unless the page has already taken it away";
    return rejected(`the text did not all arrive${doubt}: ${holding(field, held, label)}`);
  }

  /**
   * The number that text spells, with either mark for decimals, or NaN.
   * @param {string} text
   */
  function amount(text) {
    if (text.length > AMOUNT_CHARS) return NaN;
    const digits = /^[^\d\p{L}.,-]*(-?[\d.,]*\d)[^\d\p{L}]*$/u.exec(text)?.[1] ?? "?";
    if (/^-?\d{1,3}(,\d{3})+(\.\d+)?$/.test(digits)) return Number(digits.replaceAll(",", ""));
    return Number(digits.includes(",") ? digits.replaceAll(".", "").replace(",", ".") : digits);
  }

  /**
   * Whether a number among other text has kept its digits but not its amount, as from "1.5 mg" to "15 mg".
   * @param {string} wanted
   * @param {string} held
   */
  function altersNumber(wanted, held) {
    const heldNumbers = held.match(NUMBER) ?? [];
    return [...wanted.matchAll(NUMBER)].some(({ 0: asked, index }, at) => {
      const got = heldNumbers[at] ?? "";
      // A mask may put dots between thousands, or into a code such as "E119".
      const isCode = /\p{L}/u.test(wanted[index - 1] ?? "");
      if (/^\d+$/.test(asked) && (isCode || DOTTED_THOUSANDS.test(got))) return false;
      // One that spells no amount, such as a phone number with dots, may be regrouped.
      const isKnown = !Number.isNaN(amount(asked)) && !Number.isNaN(amount(got));
      return isKnown && essence(asked) === essence(got) && amount(asked) !== amount(got);
    });
  }

  /**
   * The numbers of a date without their leading zeros, as "5,3,2026".
   * @param {string} date
   */
  const numbersOf = (date) => date.match(/\d+/g)?.map(Number).join();

  /**
   * Whether some text spells an ISO date in another order, or with the month's name.
   * @param {string} iso
   * @param {string} text
   * @returns {"yes" | "no" | {ifFirst: "day" | "month"}}
   */
  function spellsDate(iso, text) {
    if (!/^\d{4}-\d\d-\d\d$/.test(iso) || Number.isNaN(Date.parse(iso))) return "no";
    const [year, month, day] = iso.split("-").map(Number);
    const name = new Date(iso).toLocaleString("en", { month: "short", timeZone: "UTC" });
    const numbers = numbersOf(text);
    if (numbers === (text.includes(name) ? `${day},${year}` : `${year},${month},${day}`)) return "yes";
    const isDayFirst = numbers === `${day},${month},${year}`;
    if (!isDayFirst && numbers !== `${month},${day},${year}`) return "no";
    // 03/05 is a day in March or one in May, by the page's custom.
    return day > 12 || day === month ? "yes" : { ifFirst: isDayFirst ? "day" : "month" };
  }

  /**
   * Whether a field only dressed a value up, as an input mask does.
   * @param {string} wanted
   * @param {string} held
   */
  function isReformatted(wanted, held) {
    if (spellsDate(wanted, held) === "yes") return true;
    if (DATE.test(wanted) && DATE.test(held)) return numbersOf(wanted) === numbersOf(held);
    const asked = amount(wanted);
    const got = amount(held);
    if (!Number.isNaN(asked) && !Number.isNaN(got)) return asked === got;
    if (/^-\d/.test(wanted) !== /^-\d/.test(held) || altersNumber(wanted, held)) return false;
    return (
      essence(wanted) !== "" &&
      (essence(held) === essence(wanted) || (held.startsWith("+") && essence(held).endsWith(essence(wanted))))
    );
  }

  /**
   * A secret cannot be shown for the client to judge, so it must be exact. Only a number may be set in groups.
   * @param {Element} field
   * @param {string} text
   */
  function asSecret(field, text) {
    const isPassword = field instanceof HTMLInputElement && field.type === "password";
    return !isPassword && /^[\d -]+$/.test(text) ? text.replace(/[ -]/g, "") : text;
  }

  /**
   * A code editor draws only the lines in view, and keeps empty boxes as high as the others. One that lost lines does not.
   * @param {HTMLElement} editor
   * @param {string} held
   * @param {string} wanted
   */
  function drawsPartOf(editor, held, wanted) {
    const drawn = filledLines(held);
    const missing = filledLines(wanted).length - drawn.length;
    if (missing <= 0 || drawn.length <= SCREEN_LINES || !drawn.every((line) => wanted.includes(line))) return false;
    const gaps = [...editor.querySelectorAll("[style*=height]:empty")];
    const room = gaps.reduce((sum, gap) => sum + dom.rect(gap).height, 0);
    const isEndDrawn = gaps.at(-1) !== editor.lastElementChild;
    if (isEndDrawn && !wanted.trimEnd().endsWith(drawn[drawn.length - 1].trimEnd())) return false;
    return room >= missing * parseFloat(getComputedStyle(editor).fontSize);
  }

  /**
   * @param {HTMLElement} field
   * @param {string} wanted
   * @param {string} [held] where the field itself does not hold it all
   */
  function checkText(field, wanted, held = noteHeld(field)) {
    if (held === wanted || (editing.isEditor(field) && held.trimEnd() === wanted.trimEnd())) return "";
    const isKept = secrets.holds(field)
      ? asSecret(field, held) === asSecret(field, wanted)
      : isReformatted(wanted, held);
    if (isKept || (!wanted && !essence(held))) return nowHolds(field, held, wanted);
    if (editing.isEditor(field) && drawsPartOf(field, held, wanted)) {
      return "the part in view matches, and the rest was not read back";
    }
    const date = secrets.holds(field) ? "no" : spellsDate(wanted, held);
    if (typeof date === "object") {
      throw rejected(`${holding(field, held)}, which is that date only if the page puts the ${date.ifFirst} first`);
    }
    const advice = DATE.test(wanted) ? ". Write a date as this page does" : "";
    throw rejected(`the page did not keep the value: ${holding(field, held)}${advice}`);
  }

  /**
   * @param {HTMLElement | null} el
   * @returns {() => string} what its `innerText` would be at that later time, had its content stayed as it is now
   */
  function rememberText(el) {
    const shown = el?.innerText ?? "";
    const whole = el?.textContent ?? "";
    return () => (dom.isFrameDrawn() ? shown : whole);
  }

  /** The names of fields that still hold typed text which nothing has sent. */
  function unsaved() {
    // A search that runs as it is typed goes into the address.
    const query = new URLSearchParams(location.search);
    for (const [field, text] of typed) {
      const isInAddress = query.get(dom.attr(field, "name") ?? "") === text;
      if (!field.isConnected || editing.textOf(field) !== text || isInAddress) typed.delete(field);
    }
    return [...typed.keys()].map((field) => refs.latest(field)?.name || "a field");
  }

  /**
   * @param {Element} field
   * @param {string} text
   */
  function holdsAll(field, text) {
    const held = editing.textOf(field);
    if (secrets.holds(field)) return asSecret(field, held).includes(asSecret(field, text));
    return essence(held).includes(essence(text));
  }

  /**
   * @param {Element} field
   * @param {string} before
   * @param {string} text
   * @param {{handled: boolean, mayDiffer: boolean, wasSelected?: boolean}} how
   */
  function checkTyped(field, before, text, { handled, mayDiffer, wasSelected = false }) {
    const held = noteHeld(field);
    const isWhole = holdsAll(field, text) || (handled && !secrets.holds(field));
    // Typing over a selection may give the same text again.
    const arrived = isWhole && (held !== before || (wasSelected && held.includes(text)));
    const joined = text.replaceAll("\n", "");
    const lostBreak = /\S\n+\S/.test(text) && held.includes(joined) && !before.includes(joined);
    if ((!arrived || lostBreak) && !mayDiffer && text) throw notAllArrived(field);
    if (!held && /[\n\t]$/.test(text)) return `it is empty after the ${text.endsWith("\n") ? "Enter" : "Tab"}`;
    return held === text ? "" : nowHolds(field, held, text);
  }

  return {
    asSecret,
    checkText,
    checkTyped,
    holdsAll,
    isReformatted,
    essence,
    lostClick: () => rejected("the page redrew, removed or disabled it before a click could follow. Read it again"),
    notAllArrived,
    quoted,
    rejected,
    rememberText,
    unsaved,
    unspaced,
    markSent: () => typed.clear(),
  };
})();
