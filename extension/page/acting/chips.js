// Plain fields that empty themselves and put their text before them as a tag, as fields of tags and recipients do.
/* global dom */
/* exported chips */
const chips = (() => {
  const WRAPPERS = 3;
  const MOST_CHIPS = 20;
  /** Quotes around a tag of several words, a comma after it, and the cross that removes it. */
  const TRIMMINGS = /^[\s"]+|[\s",;×✕]+$/g;
  const LABEL_CHARS = 300;
  const REFUSAL = "[aria-invalid=true], [role=alert]";

  /** @param {string} text */
  const bare = (text) => text.slice(0, LABEL_CHARS).replace(TRIMMINGS, "").toLowerCase();

  /**
   * What the boxes just before a field, or before its wrappers, each say.
   * @param {HTMLElement} field
   */
  function labelsBefore(field) {
    const labels = [];
    for (const wrapper of dom.lineage(field).slice(0, WRAPPERS)) {
      let box = dom.before(wrapper);
      for (let left = MOST_CHIPS; box && left > 0; left--) {
        const isSmall = box.textContent.length < LABEL_CHARS;
        if (box instanceof HTMLElement && isSmall && box.checkVisibility() && !dom.is(box, REFUSAL)) {
          labels.push(bare(box.innerText));
        }
        box = dom.before(box);
      }
    }
    return labels;
  }

  /**
   * @param {HTMLElement} field
   * @param {string} text that it is about to get
   * @returns {() => boolean} whether that has become a new tag, or one for each of its parts between commas
   */
  function watch(field, text) {
    const before = labelsBefore(field);
    return () => {
      const after = labelsBefore(field);
      const isNew = (/** @type {string} */ label) =>
        after.filter((each) => each === label).length > before.filter((each) => each === label).length;
      const tags = isNew(bare(text)) ? [bare(text)] : text.split(/[,;]/).map(bare).filter(Boolean);
      // Other words that came with it may be a message that quotes the text.
      const cameAlone = after.every((label) => !label || !isNew(label) || tags.includes(label));
      return tags.length > 0 && tags.every(isNew) && cameAlone && !dom.is(field, REFUSAL);
    };
  }

  return { watch };
})();
