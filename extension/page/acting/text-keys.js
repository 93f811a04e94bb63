// The default actions of keys on text: typing, deleting, moving the caret, and the shortcuts for editing.
/* global editing, events, keys, revealing, stepping */
/* exported textKeys */
const textKeys = (() => {
  /**
   * The direction, and the units for the key alone, for a word's modifier, and for a Mac's Command.
   * @type {Record<string, ["backward" | "forward", string, string, string]>}
   */
  const MOVES = {
    ArrowLeft: ["backward", "character", "word", "lineboundary"],
    ArrowRight: ["forward", "character", "word", "lineboundary"],
    ArrowUp: ["backward", "line", "paragraph", "documentboundary"],
    ArrowDown: ["forward", "line", "paragraph", "documentboundary"],
    Home: ["backward", "lineboundary", "documentboundary", "documentboundary"],
    End: ["forward", "lineboundary", "documentboundary", "documentboundary"],
  };
  /** @type {Record<string, "bold" | "italic" | "underline">} */
  const FORMATS = { b: "bold", i: "italic", u: "underline" };

  /** @param {Element} el that has the focus */
  const holdsSelection = (el) => editing.isTextField(el) || getSelection()?.containsNode(el, true);

  /** @param {Held} held */
  const byWord = ({ command, alt }) => (keys.COMMAND === "Meta" ? alt : command);

  /**
   * Text stays selected in an editor when Tab leaves it for a button. Selecting all then takes the focus back there.
   * @param {StepRun} run
   * @param {HTMLElement} el that has the focus
   */
  async function selectAll(run, el) {
    const anchor = getSelection()?.type === "Range" ? getSelection()?.anchorNode : null;
    const holder = anchor instanceof Text ? anchor.parentElement : anchor;
    const isLeftInEditor = holder instanceof HTMLElement && holder.isContentEditable && !editing.takesText(el);
    const editor = isLeftInEditor ? events.focusableAround(holder) : null;
    if (editor) await events.focus(run, editor);
    await editing.selectAll(run, editor ?? el);
  }

  /**
   * @param {StepRun} run
   * @param {HTMLElement} el
   * @param {string} letter
   * @param {Held} held
   */
  async function shortcut(run, el, letter, { shift }) {
    const history = letter === "y" || shift ? "redo" : "undo";
    if (letter === "a" && el instanceof HTMLSelectElement && el.multiple) await stepping.chooseAll(run, el);
    else if (letter === "a") await selectAll(run, el);
    else if (letter === "y" || letter === "z") {
      if (document.queryCommandEnabled(history) || el.editContext) await editing.edit(run, el, history);
    } else if (letter in FORMATS && editing.isEditor(el)) await editing.edit(run, el, FORMATS[letter]);
    else run.tell("only the page saw it: the clipboard and the browser's own shortcuts are out of reach");
  }

  /**
   * @param {StepRun} run
   * @param {string} key
   * @param {Held} held
   */
  async function moveCaret(run, key, held) {
    const [direction, ...units] = MOVES[key];
    const unit = units[byWord(held) ? 1 : 2 * Number(held.command)];
    getSelection()?.modify(held.shift ? "extend" : "move", direction, unit);
    await editing.announceSelection(run);
  }

  /**
   * @param {HTMLElement} el that has the focus
   * @param {"backward" | "forward"} direction of the coming move
   * @returns {() => boolean} whether the caret has moved since; always, outside a field
   */
  function watchCaret(el, direction) {
    const selection = getSelection();
    if (!editing.isTextField(el) || !selection) return () => true;
    const place = () => `${el.selectionStart} ${el.selectionEnd} ${selection}`;
    const before = place();
    // Email and number fields do not tell where the caret is. It will move if there is text on that side.
    if (el.selectionStart === null && !String(selection)) {
      selection.modify("extend", direction, "character");
      if (String(selection)) {
        selection.modify("extend", direction === "forward" ? "backward" : "forward", "character");
        return () => true;
      }
    }
    return () => place() !== before;
  }

  /**
   * Chrome does not scroll to the caret when a key that deletes words deletes a selection instead.
   * @param {string} key
   * @param {Held} held
   */
  function keepsScroll(key, held) {
    const deletesWord = byWord(held) && (key === "Backspace" || key === "Delete");
    return deletesWord && String(getSelection()) !== "";
  }

  /**
   * @param {StepRun} run
   * @param {HTMLElement} el
   * @param {string} key
   * @param {Held} held
   * @returns {Promise<boolean>} whether the key was for the text
   */
  async function onKey(run, el, key, held) {
    const isEditable = editing.takesText(el);
    // Text that cannot be edited has no caret, but its selection can be extended.
    const isExtending = held.shift && getSelection()?.type === "Range" && holdsSelection(el);
    const wordwise = (/** @type {string} */ way) =>
      byWord(held) && !String(getSelection()) ? { inputType: `deleteWord${way}` } : undefined;
    const staysPut = keepsScroll(key, held);
    if (key in MOVES && (isEditable || isExtending)) {
      const hasMoved = watchCaret(el, MOVES[key][0]);
      await moveCaret(run, key, held);
      if (!hasMoved()) return true; // and nothing scrolls
    } else if (keys.isCharacter(key) && (isEditable || editing.isTextField(el))) {
      await editing.edit(run, el, "insertText", key);
    } else if (!isEditable) return false;
    else if (key === "Backspace") await editing.edit(run, el, "delete", undefined, wordwise("Backward"));
    else if (key === "Delete") await editing.edit(run, el, "forwardDelete", undefined, wordwise("Forward"));
    else return false;
    if ((isEditable || isExtending) && !staysPut) revealing.caret(el);
    return isEditable || key !== " ";
  }

  return { shortcut, onKey };
})();
