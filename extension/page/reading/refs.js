// Numbers for elements. A number means one element showing one item: when a page reuses the element for another
// item, as virtual lists do, the element gets a new number and the old one is refused.
/* global chars, dom, ownDoing, sameness, titles */
/* exported refs */

/** @typedef {Identity & {id: number, element: WeakRef<Element>}} Entry */
const refs = (() => {
  /** So that Play, Pause and Play again get their old numbers back. */
  const IDENTITIES_KEPT = 4;
  const LABEL_CHARS = 80;

  /** @type {Map<number, Entry>} */
  const byId = new Map();
  /**
   * Latest first.
   * @type {WeakMap<Element, Entry[]>}
   */
  const byElement = new WeakMap();
  const collected = new FinalizationRegistry(forget);
  let lastId = 0;
  /** @type {WeakMap<Element, {identity: string, lastValue: string}>} */
  const fieldValues = new WeakMap();

  /** @param {Entry[]} entries */
  function forget(entries) {
    for (const { id } of entries) byId.delete(id);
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
   * @param {boolean} [checksTitles] the client may not know that a heading has been replaced
   */
  function assign(el, now, row = null, checksTitles = false) {
    const entries = entriesOf(el);
    const isSame = (/** @type {Entry} */ was) =>
      sameness.isSameItem(was, now, row) && !(checksTitles && titles.replacement(was.titles, now.titles));
    let entry = entries.find(isSame);
    if (entry) {
      entries.splice(entries.indexOf(entry), 1);
    } else {
      lastId++;
      entry = { ...now, id: lastId, element: entries[0]?.element ?? new WeakRef(el) };
      byId.set(entry.id, entry);
    }
    const keptTitles = checksTitles ? titles.toKeep(entry.titles, now.titles) : (now.titles ?? entry.titles);
    // A row that is emptied while it loads keeps its old text, or it would match whatever it shows next.
    if (now.row.length) {
      Object.assign(entry, now);
      sameness.noteRow(now.row);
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
    if (entry.depth !== now.depth || !sameness.isSameItem(entry, now, row)) return false;
    if (!now.row.length) return true;
    sameness.noteRow(now.row, entry.row);
    entry.row = now.row;
    return true;
  }

  /**
   * What a field says about its row: its value, but for what was typed into it since.
   * @param {HTMLInputElement} field
   */
  function fieldIdentity(field) {
    const { value } = field;
    const known = fieldValues.get(field);
    const isSame = known && (known.lastValue === value || ownDoing.hasTouched(field) || dom.is(field, ":focus"));
    const identity = isSame ? known.identity : value;
    fieldValues.set(field, { identity, lastValue: value });
    return identity;
  }

  /** Before the next step, since no walk may come between to see that the last one typed. */
  function noteTyped() {
    const field = ownDoing.target();
    if (field instanceof HTMLInputElement && fieldValues.has(field)) fieldIdentity(field);
  }

  /** @param {string} text */
  const quoted = (text) => JSON.stringify(chars.cut(chars.flatten(text), LABEL_CHARS));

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

  return { assign, renew, element, fieldIdentity, noteTyped, history, latest, lastId: () => lastId };
})();
