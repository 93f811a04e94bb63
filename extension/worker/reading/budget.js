// Limits on what rendering may add to a page's own text. A few bytes of markup can ask for gigabytes of layout.
import { notice } from "../text/syntax.js";

/** Each is for one rendering, all its tables together. Past one, layout is given up but no text is. */
const LIMITS = {
  spannedCells: { amount: 2_000_000, pastIt: "on spanned cells, so some tables ignore their spans" },
  paddingCells: { amount: 10_000_000, pastIt: "on empty cells, so short rows are not padded" },
  repeatedChars: { amount: 5_000_000, pastIt: "on repeated text, so ^ stands for the cell above" },
  lineBreaks: { amount: 500_000, pastIt: "on line breaks, so the later ones are spaces" },
  indentChars: { amount: 10_000_000, pastIt: "on indentation, so later lines have none" },
};

/** @typedef {keyof typeof LIMITS} Limit */

export class Budget {
  /** @type {Record<Limit, number>} */
  #spent = { spannedCells: 0, paddingCells: 0, repeatedChars: 0, lineBreaks: 0, indentChars: 0 };
  /** @type {Set<Limit>} */
  #hit = new Set();

  /**
   * Take an amount if there is that much left. If not, take nothing and note that the limit was hit.
   * @param {Limit} limit
   * @param {number} amount
   */
  spend(limit, amount) {
    if (this.#spent[limit] + amount > LIMITS[limit].amount) {
      this.#hit.add(limit);
      return false;
    }
    this.#spent[limit] += amount;
    return true;
  }

  /** One for each limit that was hit. */
  notices() {
    return [...this.#hit].map((limit) => notice(`the page is past the limit ${LIMITS[limit].pastIt}`));
  }
}
