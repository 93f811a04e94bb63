// Numbers for elements. A number means one element showing one item: when a page reuses the element for another
// item, as virtual lists do, the element gets a new number and the old one is refused.
/* global chars, dom, titles */
/* exported refs */

/**
 * @typedef {object} Identity what an element showed when it was numbered
 * @property {string} role
 * @property {string} name
 * @property {string[]} row the text of the row around it
 * @property {boolean} needsRow whether the name alone leaves open which item is meant
 * @property {Placement["knownBy"]} [knownBy]
 * @property {number} [depth] how many rows are around it
 * @property {number} [rowLevel] how deep its row's element lies in the page
 * @property {Title[]} [titles] the headings over it, which only a walk of the whole page knows
 * @typedef {Identity & {id: number, element: WeakRef<Element>}} Entry
 */
const refs = (() => {
  /** So that Play, Pause and Play again get their old numbers back. */
  const IDENTITIES_KEPT = 4;
  const LABEL_CHARS = 80;
  // The lookbehinds and bounds keep a long run of digits from being tried at each of them.
  /** "12:30:05" and "3 min ago", as in feeds and inboxes. */
  const CLOCK = /(?<!\d)\d+(?::\d\d:\d\d| ?\p{L}+\.? ago)/gu;
  /** "1,204.50", "3:07" and "42%", as in tickers and progress lists. A whole number may be an id, and is none. */
  const FIGURE = /(?<![\d.])[-+]?\d[\d,]{0,30}[.:]\d+%?(?![\d.])|(?<!\d)\d+%/g;

  /** @type {Map<number, Entry>} */
  const byId = new Map();
  /**
   * Latest first.
   * @type {WeakMap<Element, Entry[]>}
   */
  const byElement = new WeakMap();
  const collected = new FinalizationRegistry(forget);
  let lastId = 0;
  /**
   * The element last acted on, and those around it.
   * @type {WeakSet<Element>}
   */
  let actedOn = new WeakSet();
  /** @type {Element | null} */
  let lastActedOn = null;
  /** @type {Set<string[]>} */
  let rows = new Set();
  /** @type {Set<string[]>} */
  let previousRows = new Set();
  /**
   * The lines of the whole page, as last walked and as they were before this walk.
   * @type {Record<"last" | "previous", (index: number) => string>}
   */
  let pageLines = { last: () => "", previous: () => "" };
  /** A call that acts is under way, and has begun to. */
  let isActing = false;
  let checksTitles = false;
  /** @type {{texts: Set<string>, bySteadyText: Map<string, string[][]>} | null} */
  let previousIndex = null;
  /**
   * Every control in a row asks for the same.
   * @type {WeakMap<string[], string[]>}
   */
  const steadyRows = new WeakMap();
  /** @type {WeakMap<Element, {identity: string, lastValue: string}>} */
  const fieldValues = new WeakMap();

  /** @param {Entry[]} entries */
  function forget(entries) {
    for (const { id } of entries) byId.delete(id);
  }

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
    };
    return previousIndex;
  }

  /**
   * @param {Identity} earlier
   * @param {Identity} later
   * @param {Stretch | null} row
   */
  function isSameRow({ row: was }, { row: now, knownBy }, row) {
    if (was.length === now.length && was.every((line, index) => line === now[index])) return true;
    const previous = indexPreviousRows();
    // An item that another row showed has moved here.
    if (previous.texts.has(String(now))) return false;
    // Figures may tick only where the rest of the text tells the row from all others.
    const lookalikes = previous.bySteadyText.get(String(steady(was))) ?? [];
    const compared = lookalikes.length <= 1 ? [steady(was), steady(now)] : [was, now];
    const [shorter, longer] = compared.sort((a, b) => a.length - b.length);
    // Text that only came or went, such as an error message, leaves the item the same.
    if (shorter.every((line) => longer.includes(line))) return true;
    // Acting in a row may change its figures, and a box that only looks like a row may change altogether.
    if (!row || !actedOn.has(row.el)) return false;
    if (shorter[0] === longer[0]) return true;
    if (row.declared) return false;
    return knownBy ? isRecounted(was[0], now[0]) : true;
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
    if (checksTitles && titles.replacement(was.titles, now.titles)) return false;
    // A lone item is not known for a row until others join it, and one of those may have taken its place.
    const hasWidened = (now.rowLevel ?? 0) < (was.rowLevel ?? 0) || (now.knownBy === "span" && was.knownBy !== "span");
    const hasJoinedList = row && now.knownBy && !row.declared && (!was.needsRow || hasWidened);
    if (hasJoinedList) return wasThere(now.row, row);
    return was.needsRow || now.needsRow ? isSameRow(was, now, row) : true;
  }

  /** @param {Element} el */
  function entriesOf(el) {
    let entries = byElement.get(el);
    if (!entries) {
      entries = [];
      byElement.set(el, entries);
      collected.register(el, entries);
    }
    return entries;
  }

  /**
   * The number for an element as it shows now.
   * @param {Element} el
   * @param {Identity} now
   * @param {Stretch | null} [row]
   */
  function assign(el, now, row = null) {
    const entries = entriesOf(el);
    let entry = entries.find((was) => isSameItem(was, now, row));
    if (entry) {
      entries.splice(entries.indexOf(entry), 1);
    } else {
      lastId++;
      entry = { ...now, id: lastId, element: entries[0]?.element ?? new WeakRef(el) };
      byId.set(entry.id, entry);
    }
    const keptTitles = checksTitles ? titles.toKeep(entry.titles, now.titles) : now.titles;
    // A row that is emptied while it loads keeps its old text, or it would match whatever it shows next.
    if (now.row.length) {
      Object.assign(entry, now);
      rows.add(now.row);
    }
    entry.depth = now.depth;
    entry.titles = keptTitles;
    entries.unshift(entry);
    forget(entries.splice(IDENTITIES_KEPT));
    return entry.id;
  }

  /**
   * Bring an element's number up to date, if it still shows the same item. No new number is given.
   * @param {Element} el
   * @param {Identity} now
   * @param {Stretch | null} row
   */
  function renew(el, now, row) {
    const entry = latest(el);
    if (!entry || entry.knownBy === "span") return false;
    // A box around it that has gained neighbours may be an item of a new list, which only the whole page tells.
    if (entry.depth !== now.depth || !isSameItem(entry, now, row)) return false;
    if (!now.row.length) return true;
    rows.delete(entry.row);
    rows.add(now.row);
    entry.row = now.row;
    return true;
  }

  /**
   * A walk over a part leaves the other rows as they are.
   * @param {{lineAt: (index: number) => string, checksTitles: boolean}} [whole] if it is of the whole page
   */
  function beginWalk(whole) {
    pageLines = { last: whole?.lineAt ?? pageLines.last, previous: pageLines.last };
    // The steps of a call may bring up another record, as "Next" does, and its reply shows that.
    checksTitles = Boolean(whole?.checksTitles) && !isActing;
    previousRows = rows;
    previousIndex = null;
    rows = new Set(whole ? [] : rows);
  }

  /**
   * What a field says about its row: its value, but for what was typed into it since.
   * @param {HTMLInputElement} field
   */
  function fieldIdentity(field) {
    const { value } = field;
    const known = fieldValues.get(field);
    const isSame = known && (known.lastValue === value || actedOn.has(field) || dom.is(field, ":focus"));
    const identity = isSame ? known.identity : value;
    fieldValues.set(field, { identity, lastValue: value });
    return identity;
  }

  /** @param {string} text */
  const quoted = (text) => JSON.stringify(chars.cut(text, LABEL_CHARS));

  /**
   * @param {Identity} identity
   * @param {Title} [title]
   */
  function label({ role, name, row, needsRow }, title) {
    const inRow = needsRow && row.length ? ` in row ${quoted(row.join(" "))}` : "";
    const under = title ? ` under ${quoted(title.name)}` : "";
    return `${role} ${quoted(name)}${inRow}${under}`;
  }

  /** @param {Element} el */
  const latest = (el) => byElement.get(el)?.[0];

  /**
   * What a number meant, and what its element has become since.
   * @param {number} id
   * @returns {{was?: string, now?: string, nowId?: number, removed: boolean}}
   */
  function history(id) {
    const entry = byId.get(id);
    if (!entry) return { removed: true };
    const was = label(entry);
    const el = entry.element.deref();
    if (!el?.isConnected) return { was, removed: true };
    const current = latest(el) ?? entry;
    if (current === entry) return { was, removed: false };
    const { old, fresh } = titles.replacement(entry.titles, current.titles) ?? {};
    return { was: label(entry, old), removed: false, now: label(current, fresh), nowId: current.id };
  }

  /**
   * The element, if it is in the page and still showed this item when last walked.
   * @param {number} id
   */
  function element(id) {
    const el = byId.get(id)?.element.deref();
    return el?.isConnected && latest(el)?.id === id ? el : null;
  }

  /**
   * Changes in and around this element are a step's own doing, and do not make its row another item.
   * @param {Element | null} el
   */
  function noteActedOn(el) {
    actedOn = new WeakSet(dom.lineage(el));
    lastActedOn = el;
    isActing = true;
  }

  function endActing() {
    noteActedOn(null);
    isActing = false;
  }

  return {
    assign,
    renew,
    beginWalk,
    element,
    fieldIdentity,
    history,
    latest,
    noteActedOn,
    endActing,
    lastActedOn: () => lastActedOn,
    lastId: () => lastId,
  };
})();
