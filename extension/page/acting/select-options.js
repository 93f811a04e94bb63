// Which option of a native select is meant by a label or a value.
/* global Refused, chars, dom, offers, typography */
/* exported selectOptions */
const selectOptions = (() => {
  /** @param {HTMLOptionElement} option */
  const labelOf = (option) => chars.squeeze(chars.clean(option.label));

  /**
   * Its value alone would not do, since that may be another option's label.
   * @param {HTMLOptionElement} option
   */
  function fullNameOf(option) {
    const group = option.closest("optgroup")?.label;
    return chars.clean(`${labelOf(option)} (value ${option.value}${group ? `, in ${group}` : ""})`);
  }

  /**
   * @param {HTMLOptionElement[]} options
   * @param {string} text its label, value or full name
   */
  function fitting(options, text) {
    // A reading spells an option's own "|" as "¦".
    const loosely = (/** @type {string} */ words) =>
      typography.plainly(words).trim().toLowerCase().replaceAll("¦", "|");
    const byClosestFit = [
      options.filter((each) => labelOf(each) === text.trim()),
      options.filter((each) => each.value === text),
      options.filter((each) => loosely(labelOf(each)) === loosely(text)),
      options.filter((each) => fullNameOf(each) === text),
    ];
    return byClosestFit.find((found) => found.length) ?? [];
  }

  /**
   * @param {HTMLOptionElement[]} options
   * @param {string} text
   */
  function meantBy(options, text) {
    const found = fitting(options, text);
    const enabled = found.filter((each) => !dom.is(each, ":disabled"));
    if (!enabled.length) {
      const offered = offers.listed(options.map(labelOf));
      const cause = found.length ? "that option is disabled" : `it has no such option. It offers ${offered}`;
      throw new Refused("invalid_argument", cause, { retry: true });
    }
    // A select that depends on another may hide the options that do not apply.
    const shown = enabled.filter((each) => getComputedStyle(each).display !== "none");
    // A list may repeat an option at its top, with the same value.
    if (new Set(shown.map(({ value }) => value)).size > 1) {
      const names = offers.listed(shown.map(fullNameOf));
      throw new Refused("ambiguous_target", `several options have that label. Give the whole of one: ${names}`);
    }
    return shown[0] ?? enabled[0];
  }

  /**
   * Each chosen option's label, and which of those with that label it is. Unlike elements or values, this outlasts a redraw.
   * @param {HTMLSelectElement} select
   */
  function choiceOf(select) {
    const byLabel = Map.groupBy(select.options, labelOf);
    const labelled = (/** @type {HTMLOptionElement} */ option) => {
      const label = labelOf(option);
      return [label, byLabel.get(label)?.indexOf(option)];
    };
    return JSON.stringify([...select.selectedOptions].map(labelled));
  }

  return { labelOf, fitting, meantBy, choiceOf };
})();
