// Elements in the words that a person would use, for the approval window.

/** @type {Record<string, string>} */
const NOUNS = {
  textbox: "field",
  searchbox: "search field",
  spinbutton: "number field",
  combobox: "dropdown",
  listbox: "list",
  radio: "option",
  clickable: "item",
  treeitem: "item",
  menuitem: "menu item",
  menuitemcheckbox: "menu item",
  menuitemradio: "menu item",
  gridcell: "cell",
  columnheader: "column heading",
  iframe: "frame",
  scrollable: "panel",
};

/**
 * @param {Named} named
 * @returns {Phrase[]}
 */
export function phraseOf({ role, name, beside, hint, row }) {
  const noun = Object.hasOwn(NOUNS, role) ? NOUNS[role] : role;
  const inRow = row && row !== name && row !== beside ? ["in the row", { name: row }] : [];
  if (name) return [`the ${noun}`, { name }, ...inRow];
  return [
    `an unnamed ${noun}`,
    ...(hint ? ["marked", { name: hint }] : []),
    ...(beside ? ["beside", { name: beside }] : []),
    ...inRow,
  ];
}

/**
 * A target as its client wrote it.
 * @param {Target} target
 * @returns {Phrase[]}
 */
export function phraseOfTarget(target) {
  const within = target.within ? ["within", ...phraseOfTarget(target.within)] : [];
  if (target.kind === "ref") return [`the element ref_${target.ref}`, ...within];
  const role = target.kind === "text" ? "text" : target.role;
  return [...(target.name ? phraseOf({ role, name: target.name }) : ["the only", { name: role }]), ...within];
}
