// Whether an element shows the same item as when it was numbered.
/* global ownDoing */
/* exported sameness */

/**
 * @typedef {object} Identity what an element shows
 * @property {string} role
 * @property {string} name
 * @property {string[]} row the text of the row around it
 * @property {boolean} needsRow whether the name alone leaves open which item is meant
 * @property {Placement["knownBy"]} [knownBy]
 * @property {boolean} [isRowShared] some of the row's text may be a neighbour's
 * @property {number} [depth] how many rows are around it
 * @property {number} [rowLevel] how deep its row's element lies in the page
 * @property {string[][]} [beside] the text of the rows beside it, where the list is only inferred
 * @property {Title[]} [titles] the headings over it
 */
const sameness = (() => {
  // The lookbehinds and bounds keep a long run of digits from being tried at each of them.
  /** "12:30:05" and "3 min ago", as in feeds and inboxes. */
  const CLOCK = /(?<!\d)\d+(?::\d\d:\d\d| ?\p{L}+\.? ago)/gu;
  /** "1,204.50", "3:07" and "42%", as in tickers and progress lists. A whole number may be an id, and is none. */
  const FIGURE = /(?<![\d.])[-+]?\d[\d,]{0,30}[.:]\d+%?(?![\d.])|(?<!\d)\d+%/g;

  /** @type {Set<string[]>} */
  let rows = new Set();
  /** @type {Set<string[]>} */
  let previousRows = new Set();
  /**
   * The lines of the whole page, as last walked and as they were before this walk.
   * @type {Record<"last" | "previous", (index: number) => string>}
   */
  let pageLines = { last: () => "", previous: () => "" };
  /** @type {{texts: Set<string>, bySteadyText: Map<string, string[][]>, byLine: Map<string, string[]>} | null} */
  let previousIndex = null;
  /**
   * Every control in a row asks for the same.
   * @type {WeakMap<string[], string[]>}
   */
  const steadyRows = new WeakMap();

  /** @param {string} text */
  const withoutClocks = (text) => text.replace(CLOCK, "");
  /** @param {string} text */
  const withoutNumbers = (text) => text.replace(/[\d.,]+/g, "");

  /**
   * A row without what ticks by itself. Figures in its first line stay, since that line tends to name the item.
   * @param {string[]} row
   */
  function steady(row) {
    let lines = steadyRows.get(row);
    if (!lines) {
      lines = row.map(withoutClocks).map((line, index) => (index === 0 ? line : line.replace(FIGURE, "")));
      steadyRows.set(row, lines);
    }
    return lines;
  }

  /** The rows of the walk before. Most walks meet no changed row, and never need this. */
  function indexPreviousRows() {
    previousIndex ??= {
      texts: new Set(Array.from(previousRows, String)),
      bySteadyText: Map.groupBy(previousRows, (row) => String(steady(row))),
      byLine: Map.groupBy([...previousRows].flat(), String),
    };
    return previousIndex;
  }

  /**
   * @param {Identity} earlier
   * @param {Identity} later
   * @param {Stretch | null} row
   */
  function isSameRow(earlier, later, row) {
    const { row: was } = earlier;
    const { row: now, knownBy } = later;
    if (was.length === now.length && was.every((line, index) => line === now[index])) return true;
    const previous = indexPreviousRows();
    // An item that another row showed has moved here.
    if (previous.texts.has(String(now))) return false;
    // Figures may tick only where the rest of the text tells the row from all others.
    const lookalikes = previous.bySteadyText.get(String(steady(was))) ?? [];
    const compared = lookalikes.length <= 1 ? [steady(was), steady(now)] : [was, now];
    const [shorter, longer] = compared.sort((a, b) => a.length - b.length);
    // Text that only came or went, such as an error message, leaves the item the same.
    if (shorter.every((line) => longer.includes(line))) return now.length >= was.length || !isHollow(later);
    if (!row) return false;
    if (isChangeOfStatus(earlier, later, row)) return true;
    // Acting in a row may change its figures, and a box that only looks like a row may change altogether.
    if (!ownDoing.hasTouched(row.el) && !row.holdsTarget) return false;
    if (shorter[0] === longer[0]) return true;
    if (row.declared) return false;
    return knownBy ? isRecounted(was[0], now[0]) : true;
  }

  /**
   * Whether a row says only what any row would, as one that is loading keeps its number and its "Delete" link.
   * A ref that lasted through that would pass to whatever the row shows next.
   * @param {Identity} identity
   */
  function isHollow({ row, name }) {
    const { byLine } = indexPreviousRows();
    const isShared = (/** @type {string} */ line) => (byLine.get(line)?.length ?? 0) > 1;
    return row.length > 0 && row.every((line) => line === name || !withoutNumbers(line) || isShared(line));
  }

  /**
   * Boxes that are built alike may be no list, but the bars of a form, with a total beside "Pay" or a month beside "Next".
   * Such a status changes alone, where a list that is filled anew changes in the next row too.
   * @param {Identity} was
   * @param {Identity} now
   * @param {Stretch} row
   */
  function isChangeOfStatus(was, now, { isSurelyListed }) {
    if (!was.beside || !now.beside) return false;
    if (isCounting(was.row, now.row, was.beside.flat())) {
      // The last item of a list has nothing beside it to tell a count from an id.
      if (isSurelyListed && !was.beside.length) return false;
      return withoutNumbers(String(was.beside)) === withoutNumbers(String(now.beside));
    }
    const isAlone = String(was.beside.map(steady)) === String(now.beside.map(steady));
    return isAlone && ownDoing.isUnderWay() && (!isSurelyListed || was.row[0] === now.row[0]);
  }

  /**
   * Whether only such numbers have changed as no row beside has: "0 selected", but not "Order 12" beside "Order 13".
   * @param {string[]} was
   * @param {string[]} now
   * @param {string[]} beside
   */
  function isCounting(was, now, beside) {
    const rivals = new Set(beside.map(withoutNumbers));
    const counts = (/** @type {string} */ line, /** @type {number} */ index) =>
      withoutNumbers(line) === withoutNumbers(now[index]) && !rivals.has(withoutNumbers(line));
    return was.length === now.length && was.every((line, index) => line === now[index] || counts(line, index));
  }

  /**
   * Whether only a line's numbers have changed, and its words tell it from other rows: "Milk 2", but not "Order 2".
   * @param {string} was
   * @param {string} now
   */
  function isRecounted(was, now) {
    const words = withoutNumbers(was);
    const isRival = (/** @type {string[]} */ [line]) => line !== was && withoutNumbers(line) === words;
    return withoutNumbers(now) === words && !previousRows.values().some(isRival);
  }

  /**
   * Whether a row's text stood in the same place before this walk.
   * @param {string[]} text
   * @param {Stretch} row
   */
  const wasThere = (text, { start }) =>
    text.every((line, index) => withoutClocks(line) === withoutClocks(pageLines.previous(start + index)));

  /**
   * @param {Identity} was
   * @param {Identity} now
   * @param {Stretch | null} row
   */
  function isSameItem(was, now, row) {
    if (was.role !== now.role) return false;
    if (was.name !== now.name && withoutClocks(was.name) !== withoutClocks(now.name)) return false;
    // A lone item is not known for a row until others join it, and one of those may have taken its place.
    const hasWidened = (now.rowLevel ?? 0) < (was.rowLevel ?? 0) || (now.knownBy === "span" && was.knownBy !== "span");
    const hasJoinedList = row && now.knownBy && !row.declared && (!was.needsRow || hasWidened);
    if (hasJoinedList) return wasThere(now.row, row);
    return was.needsRow || now.needsRow ? isSameRow(was, now, row) : true;
  }

  /**
   * A walk over a part leaves the other rows as they are.
   * @param {(index: number) => string} [lineAt] of a walk over the whole page
   */
  function beginWalk(lineAt) {
    pageLines = { last: lineAt ?? pageLines.last, previous: pageLines.last };
    previousRows = rows;
    previousIndex = null;
    rows = new Set(lineAt ? [] : rows);
  }

  /**
   * @param {string[]} text of a row in this walk
   * @param {string[]} [replaced] what the row said before, in a walk over a part
   */
  function noteRow(text, replaced) {
    if (replaced) rows.delete(replaced);
    rows.add(text);
  }

  return { isSameItem, beginWalk, noteRow };
})();
