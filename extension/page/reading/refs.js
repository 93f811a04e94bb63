// Numbers for elements. A number means one element showing one item: when a page reuses the element for another
// item, as virtual lists do, the element gets a new number and the old one is refused.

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
  const FIGURE = /[-+]?\d[\d,]*[.:]\d+%?|\d+%/g;

  /** @type {Map<number, Entry>} */
  const byId = new Map();
  /** Latest first. @type {WeakMap<Element, Entry[]>} */
  const byElement = new WeakMap();
  const collected = new FinalizationRegistry((/** @type {Entry[]} */ entries) =>
    entries.forEach(({ id }) => byId.delete(id)),
  );
  let lastId = 0;
  /** The element last acted on, and those around it. @type {WeakSet<Element>} */
  let touched = new WeakSet();
  /** The rows of the walk before this one, and of this one. @type {Set<string[]>[]} */
  let [earlierRows, currentRows] = [new Set(), new Set()];

  /** Without what ticks by itself. @param {string[]} row */
  const steady = (row) =>
    row.map((piece, i) => (i ? piece.replace(CLOCK, "").replace(FIGURE, "") : piece.replace(CLOCK, "")));
  /** @param {string[]} a @param {string[]} b */
  const equal = (a, b) => a.length === b.length && a.every((piece, i) => piece === b[i]);

  /** @param {string[]} was @param {string[]} now @param {Row | null} row */
  function isSameRow(was, now, row) {
    if (equal(was, now)) return true;
    // An item that another row showed has moved here.
    for (const other of earlierRows) if (equal(other, now)) return false;
    const [fewer, more] = [steady(was), steady(now)].sort((a, b) => a.length - b.length);
    // Text that only came or went, such as an error message, leaves the item the same.
    if (fewer.every((piece) => more.includes(piece))) return true;
    // Acting in a row may change its figures, and a box that only looks like a row may change altogether.
    return row !== null && touched.has(row.el) && (fewer[0] === more[0] || !row.declared);
  }

  /** @param {Element} el @param {Identity} now @param {Row | null} [row] */
  function assign(el, now, row = null) {
    if (now.row.length) currentRows.add(now.row);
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

  /** @param {Identity} identity */
  function label({ role, name, row }) {
    const inRow = row.length ? ` in row ${JSON.stringify(chars.cut(row.join(" "), 80))}` : "";
    return `${role} ${JSON.stringify(chars.cut(name, 80))}${inRow}`;
  }

  /** Why a number is in no reading now. @param {number} id @returns {{was?: string, now?: string, nowId?: number, removed: boolean}} */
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
    beginWalk: () => void ([earlierRows, currentRows] = [currentRows, new Set()]),
    /** @param {Element} el */
    touch: (el) => void (touched = new WeakSet(dom.lineage(el))),
    /** @param {Element} el */
    latest: (el) => byElement.get(el)?.[0],
    /** The element, if it is in the page and still showed this item when last walked. @param {number} id */
    element(id) {
      const el = byId.get(id)?.element.deref();
      return el?.isConnected && byElement.get(el)?.[0].id === id ? el : null;
    },
  };
})();
