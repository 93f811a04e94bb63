// The events of a real mouse, in their order.
/* global dom, events, links */
/* exported mouse */
const mouse = (() => {
  /** `button` and `buttons` of each. */
  const BUTTONS = { left: [0, 1], middle: [1, 4], right: [2, 2] };
  /** @type {WeakRef<Element> | null} */
  let hovered = null;

  /**
   * @param {string} type
   * @param {Spot} spot
   * @param {PointerEventInit} [init]
   * @param {Element} [target]
   */
  function fire(type, { x, y, hit }, init = {}, target = hit) {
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
    return events.send(target, isPointer ? new PointerEvent(type, full) : new MouseEvent(type, full));
  }

  /**
   * @param {Spot} spot
   * @param {PointerEventInit} [init]
   */
  async function move(spot, init = {}) {
    const previous = hovered?.deref();
    const from = previous?.isConnected ? previous : null;
    hovered = new WeakRef(spot.hit);
    const [leaving, entering] = [dom.lineage(from), dom.lineage(spot.hit)];
    for (const kind of from === spot.hit ? [] : ["pointer", "mouse"]) {
      const away = { ...init, relatedTarget: spot.hit };
      const toward = { ...init, relatedTarget: from };
      if (from) await fire(`${kind}out`, spot, away, from);
      for (const el of leaving) if (!entering.includes(el)) await fire(`${kind}leave`, spot, away, el);
      await fire(`${kind}over`, spot, toward);
      for (const el of entering.toReversed()) if (!leaving.includes(el)) await fire(`${kind}enter`, spot, toward, el);
    }
    await fire("pointermove", spot, { ...init, button: -1 });
    await fire("mousemove", spot, init);
  }

  /**
   * @param {Spot} spot
   * @param {PointerEventInit} init
   * @returns {Promise<{mouseEvents: boolean, proceed: boolean}>}
   */
  async function down(spot, init) {
    // Cancelling pointerdown holds back mousedown and mouseup, but not the click.
    const mouseEvents = await fire("pointerdown", spot, { ...init, detail: 0 });
    const proceed = mouseEvents && (await fire("mousedown", spot, init));
    if (proceed) await events.focus(events.focusableAround(spot.hit));
    return { mouseEvents, proceed };
  }

  /**
   * @param {Spot} spot
   * @param {PointerEventInit} init
   */
  async function up(spot, init, mouseEvents = true) {
    await fire("pointerup", spot, { ...init, buttons: 0, detail: 0 });
    if (mouseEvents) await fire("mouseup", spot, { ...init, buttons: 0 });
  }

  /**
   * @param {Spot} spot
   * @param {Pick<Step, "count" | "button" | "modifiers">} how
   * @returns {Promise<StepOutcome>}
   */
  async function click(spot, { count = 1, button = "left", modifiers = [] } = {}) {
    const held = events.modifierKeys(modifiers);
    const [which, buttons] = BUTTONS[button];
    /** @type {StepOutcome} */
    let outcome = {};
    await move(spot, held);
    for (let detail = 1; detail <= count; detail++) {
      const init = { ...held, button: which, buttons, detail };
      // A page may redraw what is under the mouse; a press then lands on what replaced it.
      const under = () =>
        spot.hit.isConnected ? spot : { ...spot, hit: dom.at(spot.x, spot.y) ?? document.documentElement };
      if (detail > 1 && !spot.hit.isConnected) return { ...outcome, note: "it was gone after the first click" };
      const { mouseEvents } = await down((spot = under()), init);
      if (button === "right") await fire("contextmenu", under(), init);
      await up(under(), init, mouseEvents);
      if (!spot.hit.isConnected) continue;
      const type = button === "left" ? "click" : "auxclick";
      const inNewTab = button === "middle" || held.ctrlKey || held.metaKey || held.shiftKey;
      const send = () => fire(type, spot, { ...init, buttons: 0 });
      if (button === "right") await send();
      else outcome = await links.follow(spot.hit, type, inNewTab, send);
      if (detail === 2 && button === "left") await fire("dblclick", under(), { ...init, buttons: 0 });
    }
    return outcome;
  }

  return { move, down, up, click, fire };
})();
