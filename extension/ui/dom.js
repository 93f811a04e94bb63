// Building the extension's pages. Text from elsewhere only ever becomes text nodes.

/**
 * @param {string} id
 * @returns {any}
 */
export const byId = (id) => document.getElementById(id);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/**
 * Spell out the characters that would hide or reorder what the user is shown.
 * @param {string} text
 */
export const revealed = (text) =>
  text.replace(
    /[^\P{C}\n\t]|[\u2028\u2029\p{Default_Ignorable_Code_Point}]/gu,
    (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );

/**
 * Setting the same text again would make a screen reader say it again.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * Bring a list up to date without touching the rows that stay, so that they keep their place, state and focus.
 * @template T
 * @param {HTMLElement} list
 * @param {Map<string, T>} entries in order, by key
 * @param {(entry: T) => HTMLElement} create
 * @returns {HTMLElement[]} the rows
 */
export function syncRows(list, entries, create) {
  const known = new Map(
    Array.from(/** @type {Iterable<HTMLElement>} */ (list.children), (row) => [row.dataset.key, row]),
  );
  for (const [key, row] of known) if (!entries.has(key ?? "")) row.remove();
  return [...entries].map(([key, entry], index) => {
    const row = known.get(key) ?? create(entry);
    row.dataset.key = key;
    if (list.children[index] !== row) list.insertBefore(row, list.children[index] ?? null);
    return row;
  });
}
