// How much of a scrolling box one look has found drawn, which tells how far the next may go.
/* exported Coverage */
class Coverage {
  static #END = /** @type {const} */ ({ top: "bottom", left: "right" });

  /**
   * @param {Piece[]} leaves
   * @param {Box} pane in the content
   */
  constructor(leaves, pane) {
    this.leaves = leaves;
    this.pane = pane;
    /** What a canvas holds has no place of its own. */
    this.hasBoxes = !leaves.length || leaves.some((leaf) => leaf.bottom > leaf.top);
  }

  /**
   * The stretch of content around the pane's start that has no long blank, with where its first leaf ends and its last begins.
   * @param {"top" | "left"} start
   */
  along(start) {
    const end = Coverage.#END[start];
    const from = this.pane[start];
    const longBlank = (this.pane[end] - from) / 2;
    const ordered = this.leaves.filter((leaf) => !leaf.isLoading).sort((a, b) => a[start] - b[start]);
    const stretch = { first: from, firstEnd: from, lastStart: from, last: from, lastText: "" };
    for (const leaf of ordered) {
      if (leaf[start] > stretch.last + longBlank) break;
      if (leaf[end] > stretch.last) {
        Object.assign(stretch, { lastStart: leaf[start], last: leaf[end], lastText: leaf.text });
      }
    }
    for (const leaf of ordered.toReversed().filter((each) => each[start] < from)) {
      if (leaf[end] < stretch.first - longBlank) break;
      Object.assign(stretch, { first: leaf[start], firstEnd: leaf[end] });
    }
    return { ...stretch, isFilled: stretch.last > from + longBlank };
  }

  get text() {
    return this.leaves.map((leaf) => leaf.text).join(" ");
  }

  /** @param {Box} pane where it is now, since a page that has not changed is not looked at again */
  showsLoading(pane) {
    return this.leaves.some((leaf) => leaf.isLoading && leaf.bottom >= pane.top && leaf.top <= pane.bottom);
  }
}
