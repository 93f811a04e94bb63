// Which option of a native select is meant by a label or a value.
/* global Refused, chars, dom, typography */
/* exported selectOptions */
const selectOptions = (() => {
  const LISTED_CHARS = 600;

  /** @param {HTMLOptionElement} option */
  const labelOf = (option) => chars.squeeze(chars.clean(option.label));

  /**
   * @param {HTMLOptionElement[]} options
   * @param {string} text its label or value
   */
  function fitting(options, text) {
    // A reading spells an option's own "|" as "¦".
    const loosely = (/** @type {string} */ words) =>
      typography.plainly(words).trim().toLowerCase().replaceAll("¦", "|");
    const byClosestFit = [
      options.filter((each) => labelOf(each) === text.trim()),
      options.filter((each) => each.value === text),
      options.filter((each) => loosely(labelOf(each)) === loosely(text)),
    ];
    return byClosestFit.find((found) => found.length) ?? [];
  }

  /** @param {HTMLOptionElement[]} options of one label */
  function ambiguity(options) {
    const values = options.map((option) => {
      const group = option.closest("optgroup")?.label;
      return group ? `${option.value} (in ${group})` : option.value;
    });
    const listed = JSON.stringify(chars.cut(chars.clean(values.join("|")), LISTED_CHARS));
    return new Refused("ambiguous_target", `several options have that label. Give the value of one: ${listed}`);
  }

  /**
   * @param {HTMLOptionElement[]} options
   * @param {string} text
   */
  function meantBy(options, text) {
    const found = fitting(options, text);
    const enabled = found.filter((each) => !dom.is(each, ":disabled"));
    // A list may repeat an option at its top, with the same value.
    const option = enabled.find(({ value }) => value === text) ?? enabled[0];
    if (option?.value !== text && enabled.some(({ value }) => value !== option.value)) throw ambiguity(enabled);
    if (option) return option;
    const listed = JSON.stringify(chars.cut(options.map(labelOf).join("|"), LISTED_CHARS));
    const cause = found.length ? "that option is disabled" : `it has no such option. It offers ${listed}`;
    throw new Refused("invalid_argument", cause, { retry: true });
  }

  /**
   * Its label, and which of the options with that label it is. Unlike its element or value, this outlasts a redraw.
   * @param {HTMLSelectElement} select
   * @param {HTMLOptionElement} option
   */
  function placeOf(select, option) {
    const label = labelOf(option);
    return [label, [...select.options].filter((each) => labelOf(each) === label).indexOf(option)];
  }

  return { labelOf, fitting, meantBy, placeOf };
})();
