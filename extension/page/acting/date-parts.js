// `fill` on a date or time that is made of spin buttons. Their order and names vary by language, but not their ranges.
/* global Refused, dom, editing, events, keyboard, readback, waitUntil */
/* exported dateParts */
const dateParts = (() => {
  const PART = "[role=spinbutton]";
  const ISO =
    /^(?:(?<year>\d{4})-(?<month>\d\d)(?:-(?<day>\d\d))?)?(?:[T ]?(?<hour>\d\d):(?<minute>\d\d)(?::(?<second>\d\d))?)?$/;
  /** The year and month come first, since they decide which days there are. */
  const ORDER = ["year", "month", "day", "hour", "hour12", "minute", "second"];
  const REDRAW_MS = 200;

  /** @param {Element} el */
  const partsIn = (el) =>
    /** @type {HTMLElement[]} */ ([...dom.descendants(el)].filter((inner) => dom.is(inner, PART)));

  /**
   * @param {HTMLElement[]} parts
   * @returns {Record<string, HTMLElement>}
   */
  function byUnit(parts) {
    /** @type {Record<string, HTMLElement>} */
    const units = {};
    const hasDate = parts.some(
      ({ ariaValueMax }) => Number(ariaValueMax) >= 1000 || /^(2[89]|3[01])$/.test(ariaValueMax ?? ""),
    );
    for (const part of parts) {
      const max = Number(part.ariaValueMax);
      const next = parts[parts.indexOf(part) + 1];
      const isHour = next?.ariaValueMax === "59" && !units.minute && max <= 24;
      let unit = "half";
      if (max >= 1000) unit = "year";
      else if (max === 59) unit = units.minute ? "second" : "minute";
      else if (max >= 28) unit = "day";
      else if (isHour) unit = max > 12 ? "hour" : "hour12";
      else if (hasDate && max === 12 && !units.month) unit = "month";
      units[unit] ??= part;
    }
    return units;
  }

  /**
   * The element around a date's parts, if that is what a target is or labels.
   * @param {Element} el
   */
  function groupOf(el) {
    const labelled = /** @type {HTMLLabelElement | null} */ (dom.closest(el, "label"))?.control;
    const group = labelled ? dom.parent(labelled) : el;
    const units = group ? Object.keys(byUnit(partsIn(group))) : [];
    return units.filter((unit) => unit !== "half").length >= 2 ? group : null;
  }

  /** @param {HTMLElement} part */
  const numberIn = (part) => Number(part.ariaValueNow ?? (editing.textOf(part) || NaN));

  /**
   * @param {StepRun} run
   * @param {HTMLElement} part
   * @param {string} keys
   * @param {() => boolean} isSet
   */
  async function typeInto(run, part, keys, isSet) {
    if (isSet()) return;
    const isFirst = !run.began;
    await events.focus(run, part);
    await run.pause({ kind: "betweenMoves" });
    run.beforeInput({ countsOwn: isFirst });
    for (const key of keys) await keyboard.press(run, key);
    await waitUntil(run, isSet, REDRAW_MS);
  }

  /**
   * @param {Record<string, HTMLElement>} units
   * @param {string} value
   * @returns {Record<string, string>} the digits for each unit
   */
  function digitsFor(units, value) {
    const given = { ...ISO.exec(value.trim())?.groups };
    if (given.hour) {
      given.hour12 = String(Number(given.hour) % 12 || 12).padStart(2, "0");
      given.second ??= "00";
    }
    const date = `${given.year}-${given.month}-${given.day}`;
    if (given.day && !new Date(date).toJSON()?.startsWith(date)) {
      throw new Refused("invalid_argument", "there is no such day");
    }
    const unused = ["year", "day", "minute"].filter((unit) => given[unit] && !units[unit]);
    if (!unused.length && ORDER.every((unit) => !units[unit] || given[unit])) return given;
    const example = [units.year && (units.day ? "2026-01-31" : "2026-01"), units.minute && "09:00"];
    const advice =
      units.day && !units.year ? "Fill each part by itself" : `It takes one like ${example.filter(Boolean).join("T")}`;
    throw new Refused("invalid_argument", `that value does not fit its parts. ${advice}`);
  }

  /**
   * @param {StepRun} run
   * @param {Element} group
   * @param {string} value
   */
  async function fill(run, group, value) {
    const parts = partsIn(group);
    const units = byUnit(parts);
    if (Object.keys(units).length < parts.length) {
      throw new Refused("unsupported", "it holds more than one date. Fill each part by itself");
    }
    const digits = digitsFor(units, value);
    const isAfternoon = Number(digits.hour) >= 12;
    const checks = ORDER.filter((unit) => units[unit]).map((unit) => ({
      part: units[unit],
      keys: digits[unit],
      isSet: () =>
        numberIn(units[unit]) % (unit === "hour12" ? 12 : Infinity) ===
        Number(digits[unit]) % (unit === "hour12" ? 12 : Infinity),
    }));
    if (units.half && units.hour12) {
      const letter = isAfternoon ? "p" : "a";
      const isSet = () => new RegExp(`^\\W*${letter}\\.? ?m`, "i").test(editing.textOf(units.half));
      checks.push({ part: units.half, keys: letter, isSet });
    }
    run.filled.push(...parts);
    for (const { part, keys, isSet } of checks) await typeInto(run, part, keys, isSet);
    const focused = dom.focused();
    if (!run.keepFocus && focused instanceof HTMLElement && dom.holds(group, focused)) await events.leave(run, focused);
    run.readBack = () => {
      if (checks.every(({ isSet }) => isSet())) return "";
      const held = parts.map((part) => editing.textOf(part)).join(" ");
      throw readback.rejected(`the page did not keep the date: its parts hold ${readback.quoted(group, held)}`);
    };
  }

  /**
   * One part, or any other spin button that is not a field.
   * @param {StepRun} run
   * @param {HTMLElement} part
   * @param {string} value
   */
  async function fillPart(run, part, value) {
    const wanted = value.trim();
    const isSet = () =>
      numberIn(part) === Number(wanted) || editing.textOf(part).toLowerCase() === wanted.toLowerCase();
    await typeInto(
      run,
      part,
      /^\d+$/.test(wanted) ? wanted.padStart(part.ariaValueMax?.length ?? 0, "0") : (wanted[0] ?? ""),
      isSet,
    );
    run.readBack = () => {
      if (isSet()) return "";
      throw readback.rejected(
        `the page did not keep the value: it holds ${readback.quoted(part, editing.textOf(part))}`,
      );
    };
  }

  return { groupOf, fill, fillPart };
})();
