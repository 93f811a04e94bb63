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
        if (box instanceof HTMLElement && isSmall && box.checkVisibility()) labels.push(bare(box.innerText));
        box = dom.before(box);
      }
    }
    return labels;
  }

  /**
   * What the alerts and the parts marked as invalid around a field each say.
   * @param {HTMLElement} field
   */
  function refusalsAround(field) {
    const around = dom.lineage(field).slice(0, WRAPPERS + 1);
    const shown = [...around[around.length - 1].querySelectorAll(REFUSAL)].filter((el) => el.checkVisibility());
    return shown.map((el) => (el === field ? "invalid" : bare(el.textContent))).filter(Boolean);
  }

  /**
   * @param {string[]} before
   * @param {string[]} after
   */
  function added(before, after) {
    const countIn = (/** @type {string[]} */ labels, /** @type {string} */ label) =>
      labels.filter((each) => each === label).length;
    return after.filter((label) => label && countIn(after, label) > countIn(before, label));
  }

  /**
   * So that a counter of tags stays the same words.
   * @param {string} label
   */
  const withoutNumbers = (label) => label.replace(/\d+/g, "0");

  /**
   * @param {HTMLElement} field
   * @param {string} text that it is about to get
   * @returns {() => boolean} whether that has become a new tag, or one for each of its parts between commas
   */
  function watch(field, text) {
    const before = labelsBefore(field);
    const refusals = refusalsAround(field);
    return () => {
      if (added(refusals, refusalsAround(field)).length) return false;
      const after = labelsBefore(field);
      const fresh = added(before, after);
      const tags = fresh.includes(bare(text)) ? [bare(text)] : text.split(/[,;]/).map(bare).filter(Boolean);
      // Other words that came with it may be a message that quotes the text.
      const others = after.filter((label) => !tags.includes(label));
      const cameAlone = !added(before.map(withoutNumbers), others.map(withoutNumbers)).length;
      return tags.length > 0 && tags.every((tag) => fresh.includes(tag)) && cameAlone;
    };
  }

  return { watch };
})();
