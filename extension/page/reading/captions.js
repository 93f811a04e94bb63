// The plain text beside a control that no row identifies. It may be a status, so a change to it refuses nothing. It may
// also name a record, so a step says when it is no longer what the client read.
/* global itemRows, refs */
/* exported captions */
const captions = (() => {
  /** A box with more text holds other things too. */
  const MOST_LINES = 12;

  /** @type {WeakMap<Element, {read: string[], now: string[]}>} */
  const byControl = new WeakMap();

  /**
   * The text of the smallest box around a control that has some besides the control's own.
   * @param {Place} place
   * @param {Survey} survey
   */
  function textBeside(place, { lines }) {
    for (let box = place.outer; box && box.end - box.start <= MOST_LINES; box = box.outer) {
      const saysMore = box.end - box.start > place.end - place.start;
      if (!saysMore) continue;
      // An inline control shares its line. Any other has its own, such as a field's value.
      const ownLines = place.separator ? place.end - place.start : 0;
      const beside = lines.slice(box.start, box.end).toSpliced(place.start - box.start, ownLines);
      return beside.map(itemRows.asCompared);
    }
    return [];
  }

  /**
   * @param {Exposed} exposed
   * @param {Survey} survey of the whole page
   * @param {Awareness} awareness
   */
  function note({ el, place }, survey, { isReadOut, isOwnDoing }) {
    const now = textBeside(place, survey);
    const read = byControl.get(el)?.read;
    // A step elsewhere does not make an earlier change known.
    const isKnown = isReadOut || (isOwnDoing && !warning(el));
    byControl.set(el, { read: isKnown || !read?.length ? now : read, now });
  }

  /**
   * What to tell of a control whose text has been replaced since the client read it, or "".
   * @param {Element} el
   */
  function warning(el) {
    const { read = [], now = [] } = byControl.get(el) ?? {};
    const gone = read.find((line) => !now.includes(line));
    const come = now.find((line) => !read.includes(line));
    return gone && come ? `but the text beside it had changed from ${refs.quoted(gone)} to ${refs.quoted(come)}` : "";
  }

  return { note, warning, forget: (/** @type {Element} */ el) => byControl.delete(el) };
})();
