// How a step's line or error tells of a dropdown's options.
/* global chars, dom, editing, options */
/* exported offers */
const offers = (() => {
  const LISTED_CHARS = 600;

  /** @param {string[]} texts */
  const listed = (texts) => JSON.stringify(chars.cut(texts.join("|"), LISTED_CHARS));

  /**
   * @param {Dropdown} dropdown
   * @param {string} value
   */
  function whatItOffers({ seen, isCut }, value) {
    const start = options.loosely(value).slice(0, 3);
    const isNear = (/** @type {string} */ label) => options.loosely(label).includes(start);
    const labels = [...seen];
    const isLong = labels.join("|").length > LISTED_CHARS;
    const shown = isLong ? [...labels.filter(isNear), ...labels.filter((label) => !isNear(label))] : labels;
    if (!labels.some(Boolean)) return "It offers none";
    const count = isLong || isCut ? `${isCut ? "more than " : ""}${labels.length}, such as ` : "";
    // As in `Create "stage"`.
    const creating = labels.find((label) => options.loosely(label).includes(`"${options.loosely(value)}"`));
    const advice = creating ? `. To add a new one, type it and click text ${listed([creating])}` : "";
    return `It offers ${count}${listed(shown)}${advice}`;
  }

  /**
   * @param {Dropdown} dropdown
   * @param {string} value
   */
  function whyNotFound(dropdown, value) {
    const { seen, list, field } = dropdown;
    if (!seen.size && list && dom.find(list, "[role=menuitem]")) {
      return "it is a menu of commands. Click it, then its item";
    }
    if (seen.size || list) return `it has no such option. ${whatItOffers(dropdown, value)}`;
    const isTypable = field && editing.takesText(field);
    return isTypable ? "no option came up for that text. Try type, with its start" : "no list of options opened";
  }

  return { listed, whatItOffers, whyNotFound };
})();
