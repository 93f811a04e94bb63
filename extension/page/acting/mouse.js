// The events of a real mouse, in their order.
/* global aim, approach, caret, dom, editing, events, focusEvents, keys, links, popovers, stepping, styles, textRanges, typography, watch */
/* exported mouse */

/** @typedef {{mouseEvents: boolean, proceed?: boolean, grip?: Grip}} Pressed what came of pressing the button */
const mouse = (() => {
  const BUTTONS = {
    left: { button: 0, buttons: 1 },
    middle: { button: 1, buttons: 4 },
    right: { button: 2, buttons: 2 },
  };
  const ITEM = "[role=option], [role^=menuitem]";
  /** @type {WeakRef<Element> | null} */
  let hovered = null;

  /**
   * @param {string} type
   * @param {Spot} spot
   * @param {PointerEventInit} [init]
   */
  function eventAt(type, { x, y }, init = {}) {
    const crossing = /enter|leave/.test(type);
    const full = {
      ...(!crossing && events.BUBBLING),
      view: window,
      clientX: x,
      clientY: y,
      screenX: screenX + x,
      screenY: screenY + y,
      // setPointerCapture throws on any other id.
      pointerId: 1,
      pointerType: "mouse",
      isPrimary: true,
      pressure: init.buttons ? 0.5 : 0,
      ...init,
    };
    const isPointer = /^(pointer|click|auxclick|contextmenu)/.test(type);
    return isPointer ? new PointerEvent(type, full) : new MouseEvent(type, full);
  }

  /**
   * @param {StepRun} run
   * @param {string} type
   * @param {Spot} spot
   * @param {PointerEventInit} [init]
   * @param {Element} [target]
   */
  const fire = (run, type, spot, init, target = spot.hit) => run.send(target, eventAt(type, spot, init));

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Spot}
   */
  const spotAt = (x, y) => ({ x, y, hit: dom.at(x, y) ?? document.documentElement });

  /**
   * The events of going from one element to another.
   * @param {StepRun} run
   * @param {Element | null} from
   * @param {Spot} spot
   * @param {PointerEventInit} init
   */
  async function cross(run, from, spot, init) {
    const before = dom.lineage(from);
    const after = dom.lineage(spot.hit);
    const left = before.filter((el) => !after.includes(el));
    const entered = after.filter((el) => !before.includes(el)).reverse();
    const away = { ...init, relatedTarget: spot.hit };
    const toward = { ...init, relatedTarget: from };
    for (const kind of ["pointer", "mouse"]) {
      if (from) await fire(run, `${kind}out`, spot, away, from);
      for (const el of left) await fire(run, `${kind}leave`, spot, away, el);
      await fire(run, `${kind}over`, spot, toward);
      for (const el of entered) await fire(run, `${kind}enter`, spot, toward, el);
    }
  }

  /**
   * @param {StepRun} run
   * @param {Spot} spot
   * @param {PointerEventInit} [init]
   */
  async function move(run, spot, init = {}) {
    const previous = hovered?.deref();
    hovered = new WeakRef(spot.hit);
    styles.pointAt(spot.hit);
    if (previous !== spot.hit) await cross(run, previous?.isConnected ? previous : null, spot, init);
    await fire(run, "pointermove", spot, { ...init, button: -1 });
    await fire(run, "mousemove", spot, init);
  }

  /**
   * Move there in order to press.
   * @param {StepRun} run
   * @param {Spot} aimed
   * @param {Element | null} meant
   * @param {PointerEventInit} [init]
   */
  const arrive = (run, aimed, meant, init) => approach.byMouse(aimed, meant, () => move(run, aimed, init));

  /**
   * @param {StepRun} run
   * @param {Spot} spot
   * @param {PointerEventInit} init
   * @returns {Promise<Pressed>}
   */
  async function down(run, spot, init) {
    // Cancelling pointerdown holds back mousedown and mouseup, but not the click.
    const mouseEvents = await fire(run, "pointerdown", spot, { ...init, detail: 0 });
    const proceed = mouseEvents && (await fire(run, "mousedown", spot, init));
    if (!proceed) return { mouseEvents, proceed };
    const hadFocus = dom.focused();
    const held = { shift: Boolean(init.shiftKey), command: Boolean(init.ctrlKey || init.metaKey) };
    const grip = init.button === 0 ? await stepping.grip(run, spot, held) : undefined;
    events.startFrom(spot.hit);
    await events.focus(run, events.focusableAround(spot.hit));
    if (init.button === 0) await caret.place(run, spot, { count: init.detail ?? 1, extend: held.shift }, hadFocus);
    return { mouseEvents, proceed, grip };
  }

  /**
   * @param {StepRun} run
   * @param {Spot} spot
   * @param {PointerEventInit} init
   * @param {Pressed} pressed
   */
  async function up(run, spot, init, { mouseEvents, grip }) {
    popovers.onRelease(spot);
    await fire(run, "pointerup", spot, { ...init, buttons: 0, detail: 0 });
    if (mouseEvents) await fire(run, "mouseup", spot, { ...init, buttons: 0 });
    await grip?.release();
  }

  /**
   * A page may redraw what is under the mouse; the next event then lands on what replaced it.
   * @param {Spot} spot
   */
  const under = (spot) => (spot.hit.isConnected ? spot : spotAt(spot.x, spot.y));

  /**
   * Why Chrome would give no click to what was pressed, or "".
   * @param {Spot} spot
   */
  function whyNoClick({ hit }) {
    if (!hit.isConnected) return "gone";
    return aim.isNativelyDisabled(hit) ? "disabled" : "";
  }

  /**
   * An editor redraws the line that it puts the caret in, and needs no click. Asked before the press, since what goes by
   * it has no ancestors or styles left.
   * @param {Element} hit
   */
  function isEditorText(hit) {
    if (dom.closest(hit, ITEM) || dom.lineage(hit).some(events.isPressable)) return false;
    const { cursor } = getComputedStyle(hit);
    return cursor === "text" || (cursor === "auto" && hit instanceof HTMLElement && hit.isContentEditable);
  }

  /** A field that shows is none: a button in its box may have the text cursor too. */
  function hasEditorFocus() {
    const focused = events.keyTarget();
    return editing.takesText(focused) && (!editing.isTextField(focused) || aim.isConcealed(focused));
  }

  /**
   * A label gives its field the focus and then a click. In a document without the focus, the page must hear of the first
   * before the second.
   * @param {Element} hit
   * @param {() => Promise<boolean>} send
   */
  async function withLabelFocus(hit, send) {
    const field = /** @type {HTMLLabelElement | null} */ (dom.closest(hit, "label"))?.control;
    const isOnLabel = field && events.focusableAround(hit)?.closest("label") !== hit.closest("label");
    if (!isOnLabel || document.hasFocus()) return send();
    let restore = () => {};
    const onClick = (/** @type {Event} */ event) => {
      if (event.defaultPrevented || event.target === field || getSelection()?.type === "Range") return;
      // While text is selected, Chrome does not pass the click on.
      if (editing.isTextField(field) && field.selectionStart !== field.selectionEnd) {
        const { selectionStart, selectionEnd, selectionDirection } = field;
        field.setSelectionRange(selectionEnd, selectionEnd);
        restore = () => field.setSelectionRange(selectionStart, selectionEnd, selectionDirection ?? undefined);
      }
      field.focus();
      focusEvents.catchUp();
    };
    addEventListener("click", onClick);
    return send().finally(() => {
      removeEventListener("click", onClick);
      restore();
    });
  }

  /**
   * @param {StepRun} run
   * @param {Spot} spot
   * @param {{button: keyof typeof BUTTONS, isDeciding: boolean}} how
   * @param {PointerEventInit} init
   * @returns {Promise<string>} a note, if the press has kept the click from coming
   */
  async function pressAndRelease(run, spot, { button, isDeciding }, init) {
    // Pages act on the press and on the release as well as on the click.
    const isFirst = init.detail === 1;
    run.beforeInput({ countsOwn: isFirst });
    const isInEditor = isEditorText(spot.hit);
    const pressed = await down(run, spot, init);
    run.beforeInput({ countsOwn: isFirst });
    if (button === "right") await fire(run, "contextmenu", under(spot), init);
    await up(run, under(spot), init, pressed);
    const loss = whyNoClick(spot);
    if (loss) {
      if (button === "right" || (isInEditor && hasEditorFocus())) return "";
      return `but what it pressed was ${loss} before a click could follow. The page may have acted without one`;
    }
    const type = button === "left" ? "click" : "auxclick";
    const released = { ...init, buttons: 0 };
    const send = () => {
      run.beforeInput({ countsOwn: isFirst && button !== "right", isDeciding });
      return withLabelFocus(spot.hit, () => fire(run, type, spot, released));
    };
    const inNewTab = Boolean(button === "middle" || init.ctrlKey || init.metaKey || init.shiftKey);
    if (button === "right") await send();
    else await links.follow(run, spot.hit, { type, inNewTab }, send);
    if (init.detail === 2 && button === "left") await fire(run, "dblclick", under(spot), released);
    return "";
  }

  /**
   * @param {StepRun} run
   * @param {Spot} aimed
   * @param {Pick<Step, "count" | "button" | "modifiers"> & {meant?: Element | null, isDeciding?: boolean}} [how]
   * @returns {Promise<string>} a note, if not all of it was given
   */
  function click(run, aimed, { count = 1, button = "left", modifiers = [], meant = null, isDeciding = false } = {}) {
    const held = events.modifierKeys(modifiers);
    return keys.holding(run, modifiers, async () => {
      const spot = await arrive(run, aimed, meant, held);
      aim.requireEnabled(spot.hit);
      for (let detail = 1; detail <= count; detail++) {
        if (detail > 1 && whyNoClick(spot)) return `it was ${whyNoClick(spot)} after the first click`;
        const how = { button, isDeciding: isDeciding && detail === count };
        const note = await pressAndRelease(run, spot, how, { ...held, ...BUTTONS[button], detail });
        if (note) return note;
      }
      return "";
    });
  }

  /**
   * The click that a key makes.
   * @param {StepRun} run
   * @param {Element} el
   * @param {string[]} [held]
   */
  function activate(run, el, held = []) {
    const init = { ...events.modifierKeys(held), pointerId: -1, pointerType: "" };
    const send = () => fire(run, "click", { x: 0, y: 0, hit: el }, init);
    return links.follow(run, el, { type: "click", inNewTab: held.some((name) => name !== "Alt") }, send);
  }

  /**
   * @param {StepRun} run
   * @param {Element} el
   * @param {{isDeciding?: boolean}} input
   */
  async function pressByKeyboard(run, el, input) {
    await approach.byFocus(run, /** @type {HTMLElement} */ (el));
    run.beforeInput(input);
    await activate(run, el);
  }

  /**
   * Click a control, or if only a keyboard reaches it, focus and activate it.
   * @param {StepRun} run
   * @param {Element} el
   * @param {{modifiers?: string[], isDeciding?: boolean}} [how]
   * @returns {Promise<{isLost: boolean}>} whether the page kept the click from coming
   */
  async function press(run, el, { modifiers, isDeciding } = {}) {
    const spot = aim.reach(el);
    if (spot) return { isLost: Boolean(await click(run, spot, { modifiers, meant: el, isDeciding })) };
    await pressByKeyboard(run, el, { isDeciding });
    return { isLost: false };
  }

  /**
   * The step's point, the middle of the text that it names, or any place where its target can be hit.
   * @param {StepRun} run
   */
  function spotOf(run) {
    const { x, y, target } = run.step;
    if (x !== undefined && y !== undefined) return aim.atPoint(run.el, x, y);
    const spot = aim.at(run.target);
    if (target?.kind !== "text") return spot;
    const unmarked = typography.unmarked(target.name);
    const spellings = [target.name, typography.startOf(unmarked) || unmarked];
    const [text] = spellings.flatMap((words) => textRanges.find(run.target, words));
    return (text && aim.atText(run.target, text)) || spot;
  }

  /**
   * The `click` step.
   * @param {StepRun} run
   */
  async function clickTarget(run) {
    const { x, count = 1, button = "left", modifiers } = run.step;
    watch.takePicker();
    if (x === undefined && count === 1 && button === "left" && !modifiers && !aim.reach(run.target)) {
      await pressByKeyboard(run, run.target, { isDeciding: true });
      run.tell("as by keyboard, since a mouse cannot reach it");
      return;
    }
    const spot = spotOf(run);
    aim.requireEnabled(spot.hit);
    run.tell(await click(run, spot, { count, button, modifiers, meant: run.el, isDeciding: true }));
    if (spot.hit instanceof HTMLSelectElement) run.tell("its list cannot be opened; use fill to choose an option");
    if (dom.is(spot.hit, "input[type=file]") || watch.takePicker()) {
      run.tell("its file dialog cannot be opened; use upload on it");
    }
  }

  /**
   * The `hover` step.
   * @param {StepRun} run
   */
  async function hover(run) {
    const spot = spotOf(run);
    styles.widen("hover");
    await move(run, spot);
    const unread = styles.countUnreadable();
    if (unread) {
      run.warn(`${unread} of the page's stylesheets cannot be read, so what they show on hover stays hidden`);
    }
  }

  return { eventAt, fire, spotAt, spotOf, move, arrive, down, up, click, activate, press, clickTarget, hover };
})();
