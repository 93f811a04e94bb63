// Numbers for elements. A number means one element showing one item: when a page reuses the element for another
// item, as virtual lists do, the element gets a new number and the old one is refused.
/* global chars, dom */
/* exported refs */

/**
 * @typedef {object} Identity what an element showed when it was numbered
 * @property {string} role
 * @property {string} name
 * @property {string[]} row the text of the row around it
 * @property {boolean} needsRow whether the name alone leaves open which item is meant
 * @typedef {Identity & {id: number, element: WeakRef<Element>}} Entry
 */
const refs = (() => {
  /** So that Play, Pause and Play again get their old numbers back. */
  const IDENTITIES_KEPT = 4;
  const CLOCK = /\d+:\d\d:\d\d|\d+ ?\p{L}+\.? ago/gu;
  const FIGURE = /(?<![\d.])[-+]?\d[\d,]*[.:]\d+%?(?![\d.])|\d+%/g;

  /** @type {Map<number, Entry>} */
  const byId = new Map();
  /**
   * Latest first.
   * @type {WeakMap<Element, Entry[]>}
   */
  const byElement = new WeakMap();
  const collected = new FinalizationRegistry((/** @type {Entry[]} */ entries) =>
    entries.forEach(({ id }) => byId.delete(id)),
  );
  let lastId = 0;
  /**
   * The element last acted on, and those around it.
   * @type {WeakSet<Element>}
   */
  let touched = new WeakSet();
  /** @type {Set<string[]>} */
  let rows = new Set();
  /**
   * The rows of the walk before, counted by their text when that is first needed.
   * @type {() => {exact: Set<string>, alike: Map<string, unknown[]>}}
   */
  let earlier = () => ({ exact: new Set(), alike: new Map() });
  /** @type {WeakMap<Element, {identity: string, seen: string}>} */
  const fieldValues = new WeakMap();

  /**
   * Without what ticks by itself.
   * @param {string[]} row
   */
  const steady = (row) =>
    row.map((piece, i) => (i ? piece.replace(CLOCK, "").replace(FIGURE, "") : piece.replace(CLOCK, "")));
  /**
   * @param {string[]} a
   * @param {string[]} b
   */
  const equal = (a, b) => a.length === b.length && a.every((piece, i) => piece === b[i]);

  /**
   * @param {string[]} was
   * @param {string[]} now
   * @param {Row | null} row
   */
  function isSameRow(was, now, row) {
    if (equal(was, now)) return true;
    // An item that another row showed has moved here.
    if (earlier().exact.has(String(now))) return false;
    // Figures may tick only where the rest of the text tells the row from all others.
    const isDistinct = (earlier().alike.get(String(steady(was)))?.length ?? 0) <= 1;
    const [fewer, more] = (isDistinct ? [steady(was), steady(now)] : [was, now]).sort((a, b) => a.length - b.length);
    // Text that only came or went, such as an error message, leaves the item the same.
    if (fewer.every((piece) => more.includes(piece))) return true;
    // Acting in a row may change its figures, and a box that only looks like a row may change altogether.
    return row !== null && touched.has(row.el) && (fewer[0] === more[0] || !row.declared);
  }

  /**
   * @param {Element} el
   * @param {Identity} now
   * @param {Row | null} [row]
   */
  function assign(el, now, row = null) {
    if (now.row.length) rows.add(now.row);
    let entries = byElement.get(el);
    if (!entries) {
      byElement.set(el, (entries = []));
      collected.register(el, entries);
    }
    const index = entries.findIndex(
      (was) =>
        was.role === now.role &&
        (was.name === now.name || was.name.replace(CLOCK, "") === now.name.replace(CLOCK, "")) &&
        (!(was.needsRow || now.needsRow) || isSameRow(was.row, now.row, row)),
    );
    const [known] = index < 0 ? [] : entries.splice(index, 1);
    const entry = known ?? { ...now, id: ++lastId, element: entries[0]?.element ?? new WeakRef(el) };
    // A row that is emptied while it loads must not then match whatever it shows next.
    if (now.row.length) Object.assign(entry, now);
    entries.unshift(entry);
    byId.set(entry.id, entry);
    for (const old of entries.splice(IDENTITIES_KEPT)) byId.delete(old.id);
    return entry.id;
  }

  function beginWalk() {
    const last = [...rows];
    /** @type {ReturnType<typeof earlier> | undefined} */
    let counted;
    earlier = () =>
      (counted ??= { exact: new Set(last.map(String)), alike: Map.groupBy(last, (row) => String(steady(row))) });
    rows = new Set();
  }

  /**
   * What a field says about its row: its value, but for what was typed into it since.
   * @param {HTMLInputElement} field
   */
  function fieldIdentity(field) {
    const { value } = field;
    const known = fieldValues.get(field);
    const isSame = known && (known.seen === value || touched.has(field) || dom.is(field, ":focus"));
    fieldValues.set(field, { identity: isSame ? known.identity : value, seen: value });
    return isSame ? known.identity : value;
  }

  /** @param {Identity} identity */
  function label({ role, name, row, needsRow }) {
    const inRow = needsRow && row.length ? ` in row ${JSON.stringify(chars.cut(row.join(" "), 80))}` : "";
    return `${role} ${JSON.stringify(chars.cut(name, 80))}${inRow}`;
  }

  /**
   * Why a number is in no reading now.
   * @param {number} id
   * @returns {{was?: string, now?: string, nowId?: number, removed: boolean}}
   */
  function fate(id) {
    const entry = byId.get(id);
    const el = entry?.element.deref();
    if (!entry || !el?.isConnected) return { was: entry && label(entry), removed: true };
    const [latest] = byElement.get(el) ?? [entry];
    return { was: label(entry), removed: false, ...(latest !== entry && { now: label(latest), nowId: latest.id }) };
  }

  return {
    assign,
    fate,
    lastId: () => lastId,
    beginWalk,
    fieldIdentity,
    /** @param {Element | null} el */
    touch: (el) => void (touched = new WeakSet(dom.lineage(el))),
    /** @param {Element} el */
    latest: (el) => byElement.get(el)?.[0],
    /**
     * The element, if it is in the page and still showed this item when last walked.
     * @param {number} id
     */
    element(id) {
      const el = byId.get(id)?.element.deref();
      return el?.isConnected && byElement.get(el)?.[0].id === id ? el : null;
    },
  };
})();
