// Which option of a native select is meant by a label or a value.
/* global Refused, chars, dom, offers, typography */
/* exported selectOptions */
const selectOptions = (() => {
  /** @param {HTMLOptionElement} option */
  const labelOf = (option) => chars.squeeze(chars.clean(option.label));
  /** @param {HTMLOptionElement} option */
  const isEnabled = (option) => !dom.is(option, ":disabled");
  /**
   * A select that depends on another may hide the options that do not apply.
   * @param {HTMLOptionElement} option
   */
  const isShown = (option) => getComputedStyle(option).display !== "none";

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
   * The one that the user is asked about, and that a `fill` takes unless it refuses them all.
   * @param {HTMLOptionElement[]} fits
   */
  function bestOf(fits) {
    const enabled = fits.filter(isEnabled);
    return enabled.find(isShown) ?? enabled[0] ?? fits[0];
  }

  /**
   * @param {HTMLOptionElement[]} options
   * @param {string} text
   */
  function meantBy(options, text) {
    const fits = fitting(options, text);
    const enabled = fits.filter(isEnabled);
    if (!enabled.length) {
      const offered = offers.listed(options.map(labelOf));
      const cause = fits.length ? "that option is disabled" : `it has no such option. It offers ${offered}`;
      throw new Refused("invalid_argument", cause, { retry: true });
    }
    const shown = enabled.filter(isShown);
    // A list may repeat an option at its top, with the same value.
    if (new Set(shown.map(({ value }) => value)).size > 1) {
      const names = offers.listed(shown.map(fullNameOf));
      throw new Refused("ambiguous_target", `several options have that label. Give the whole of one: ${names}`);
    }
    return bestOf(fits);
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

  return { labelOf, fitting, bestOf, meantBy, choiceOf };
})();
