// Writing into fields and editors: all at once for `fill` and `paste`, and key by key for `type`.
/* global Reception, Refused, aim, approach, chips, dom, editContexts, editing, events, focusEvents, keyboard, keys, readback */
/* exported writing */
const writing = (() => {
  /**
   * By its key, since an editor may hold more than it draws.
   * @param {StepRun} run
   */
  const selectDocument = (run) => keyboard.pressChord(run, { key: "a", held: ["Mod"] });

  const SELECTION_MS = 150;
  const WRAPPERS = 14;
  const IN_PICKER = "input[aria-haspopup=dialog], [aria-haspopup=dialog] input";
  const SHEET = "[role=grid], [role=treegrid], table, canvas";

  /**
   * Whether a field is only the way in to an editor that keeps and draws its text itself.
   * @param {Element} field
   */
  const keepsOwnModel = (field) =>
    editContexts.of(field) !== null || (field instanceof HTMLTextAreaElement && aim.isConcealed(field));

  /**
   * Whether an element is text that such an editor has drawn.
   * @param {Element} el
   */
  function isDrawnByEditor(el) {
    const wrappers = dom.lineage(el).slice(0, WRAPPERS);
    const outside = wrappers.findIndex((around) => dom.is(around, "body, main, form"));
    const clips = (/** @type {Element} */ around) => getComputedStyle(around).overflow !== "visible";
    const editor = (outside < 0 ? wrappers : wrappers.slice(0, outside)).findLast(clips);
    const isWayIn = (/** @type {Element} */ field) => field.checkVisibility() && keepsOwnModel(field);
    return !editing.isEditor(el) && [...(editor?.querySelectorAll("textarea, [role=textbox]") ?? [])].some(isWayIn);
  }

  /**
   * What such an editor has selected, as it would copy it.
   * @param {StepRun} run
   * @param {Element} field
   */
  async function copied(run, field) {
    const clipboardData = new DataTransfer();
    await run.offer(field, new ClipboardEvent("copy", { ...events.BUBBLING, clipboardData }));
    // Some put it in their field, for the browser to copy.
    const own = editing.isTextField(field) ? field.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? 0) : "";
    return (clipboardData.getData("text/plain") || own).replaceAll("\r\n", "\n");
  }

  /**
   * All the text of such an editor, which may draw only a part.
   * @param {StepRun} run
   * @param {Element} field
   */
  async function readWhole(run, field) {
    await run.pause({ kind: "betweenMoves" });
    await selectDocument(run);
    await run.pause({ kind: "betweenMoves" });
    const text = await copied(run, field);
    if (!(await keyboard.press(run, "ArrowRight")) && editContexts.of(field)) await editing.caretToEnd(run, field);
    return text;
  }

  /** @param {string} text */
  function asParagraphs(text) {
    const lines = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").split("\n");
    return lines.map((line) => `<p style="white-space:pre-wrap">${line}</p>`).join("");
  }

  /**
   * @param {string} text
   * @param {boolean} asHtml
   */
  function clipboardOf(text, asHtml) {
    const clipboard = new DataTransfer();
    clipboard.setData("text/plain", text);
    if (asHtml) clipboard.setData("text/html", asParagraphs(text));
    return clipboard;
  }

  /**
   * @param {StepRun} run
   * @param {Element} el
   * @param {string} text
   * @param {boolean} asHtml
   * @returns {Promise<boolean>} whether the page took it
   */
  async function offerPaste(run, el, text, asHtml) {
    const clipboardData = clipboardOf(text, asHtml);
    return !(await run.send(el, new ClipboardEvent("paste", { ...events.BUBBLING, clipboardData })));
  }

  /**
   * @param {StepRun} run
   * @param {Element} field
   * @param {string} text
   */
  async function replaceInField(run, field, text) {
    await editing.selectAll(run, field);
    if (text) await editing.edit(run, field, "insertText", text);
    else await editing.edit(run, field, "delete");
  }

  /**
   * An editor that leaves selecting to the browser may look at the selection only now and then, as Slate does.
   * @param {StepRun} run
   */
  async function letSelectionSinkIn(run) {
    const focused = dom.focused();
    const until = performance.now() + SELECTION_MS;
    while (performance.now() < until) await run.pause({ kind: "betweenMoves" });
    if (dom.focused() !== focused) throw approach.focusLost();
    run.beforeInput();
  }

  /**
   * Editors take a paste into their own model without auto-indenting it.
   * @param {StepRun} run
   * @param {Element} editor
   * @param {string} text
   */
  async function replaceInEditor(run, editor, text) {
    if (!(await selectDocument(run)) && !keepsOwnModel(editor)) await letSelectionSinkIn(run);
    if (!text) await keyboard.press(run, "Backspace");
    else if (!(await offerPaste(run, editor, text, false))) await editing.edit(run, editor, "insertText", text);
    else if (text.includes("\n\n") && !keepsOwnModel(editor) && editing.textOf(editor).trimEnd() !== text.trimEnd()) {
      // ProseMirror merges the blank lines of plain text.
      await selectDocument(run);
      if (!(await offerPaste(run, editor, text, true))) await editing.edit(run, editor, "insertText", text);
    }
  }

  /**
   * @param {StepRun} run
   * @param {HTMLElement} field
   */
  function takeFocus(run, field) {
    return approach.forText(run, editing.isEditor(field) ? (events.focusableAround(field) ?? field) : field);
  }

  /**
   * Replace the text of a field, and stay in it.
   * @param {StepRun} run
   * @param {HTMLElement} field
   * @param {string} text
   */
  async function overwrite(run, field, text) {
    await takeFocus(run, field);
    run.beforeInput();
    const replaceIn = editing.isTextField(field) ? replaceInField : replaceInEditor;
    if (text || editing.textOf(field)) await replaceIn(run, field, text);
    await keys.fire(run, "keyup", "Unidentified", [], field); // older pages filter and validate on this
  }

  /**
   * @param {StepRun} run
   * @param {HTMLElement} field
   * @param {string} text
   */
  async function replaceModel(run, field, text) {
    // Selecting all would select every cell.
    if (
      dom
        .lineage(field)
        .slice(1, 4)
        .some((around) => around !== document.body && dom.find(around, "[role=grid]"))
    ) {
      throw new Refused("unsupported", "it is the way in to a sheet. Click a cell, then type");
    }
    await takeFocus(run, field);
    const reception = new Reception(text);
    await reception.watch(() => replaceInEditor(run, field, text).then(() => false));
    const held = await readWhole(run, field);
    // One that copies nothing can be judged only by what it shows.
    run.readBack = () =>
      !held && text ? reception.check({ isPaste: true }) : readback.checkText(field, text.trimEnd(), held.trimEnd());
  }

  /**
   * A picker's field may hand on its text only when Tab leaves it, since a click would go to its calendar.
   * @param {StepRun} run
   * @param {HTMLElement} field
   */
  async function leave(run, field) {
    // In a sheet, Tab would go on to another cell or add a row.
    const takesTab = dom.is(field, IN_PICKER) && !dom.closest(field, SHEET);
    if (takesTab && dom.focused() === field) await keys.fire(run, "keydown", "Tab", [], field);
    await events.leave(run, field);
  }

  /**
   * A field may empty itself because it has taken its text.
   * @param {HTMLElement} field
   * @param {string} text that it is about to get
   * @returns {() => string} where that has gone, or ""
   */
  function watchWhereItGoes(field, text) {
    const placeholder = dom.attr(field, "placeholder");
    const becameChip = chips.watch(field, text);
    return () => {
      if (!text || editing.textOf(field).trim()) return "";
      // A pager's box shows the page that it went to.
      const isPlaceholder = text !== placeholder && dom.attr(field, "placeholder") === text;
      if (isPlaceholder) return "it now shows that as its placeholder";
      return becameChip() ? "as a new entry before the field, which is empty again" : "";
    };
  }

  /**
   * @param {StepRun} run
   * @param {HTMLElement} field that shows its own text
   * @param {string} text
   */
  function replaceShown(run, field, text) {
    const suggests = () =>
      dom.is(field, "[role=combobox][aria-expanded=true]") ? "as text: no suggestion was chosen" : "";
    const whereItWent = watchWhereItGoes(field, text);
    run.readBack = () => whereItWent() || readback.checkText(field, text) || suggests();
    return overwrite(run, field, text);
  }

  /**
   * Replace all the text of a field or editor.
   * @param {StepRun} run
   * @param {HTMLElement} field
   * @param {string} text
   */
  async function replace(run, field, text) {
    if (field instanceof HTMLInputElement && text.includes("\n")) {
      throw new Refused("invalid_argument", "it holds one line only. To submit, add a press step");
    }
    const replaceText = keepsOwnModel(field) ? replaceModel : replaceShown;
    await replaceText(run, field, text);
    if (!run.keepFocus) await leave(run, field);
  }

  /**
   * Text goes to the caret, or to the end of a field that lacks the focus.
   * @param {StepRun} run
   * @param {HTMLElement} field
   */
  async function enter(run, field) {
    const isBody = field === document.body;
    if (isBody) events.focusFrame();
    const lacksCaret = isBody ? field.isContentEditable && !getSelection()?.rangeCount : dom.focused() !== field;
    if (lacksCaret) {
      await takeFocus(run, field);
      if (editing.takesText(field)) await editing.caretToEnd(run, field);
    }
    focusEvents.regain();
  }

  /**
   * @param {StepRun} run
   * @param {HTMLElement} field
   * @param {string} text
   */
  async function type(run, field, text) {
    await enter(run, field);
    await keyboard.type(run, text);
  }

  /**
   * @param {StepRun} run
   * @param {HTMLElement} field
   * @param {string} given
   */
  async function paste(run, field, given) {
    const text = given.replaceAll("\r\n", "\n");
    await enter(run, field);
    const reception = new Reception(text);
    run.beforeInput();
    run.readBack = () => reception.check({ isPaste: true });
    await reception.watch(async () => {
      if (await offerPaste(run, field, text, false)) return true;
      const fitted = field instanceof HTMLInputElement ? text.replace(/\n+$/, "").replaceAll("\n", " ") : text;
      const dataTransfer = editing.isEditor(field) ? clipboardOf(text, false) : null;
      const announced = { inputType: "insertFromPaste", dataTransfer };
      if (editing.takesText(field) && text) await editing.edit(run, field, "insertText", fitted, announced);
      return false;
    });
  }

  return { SHEET, overwrite, replace, type, paste, selectDocument, copied, isDrawnByEditor };
})();
