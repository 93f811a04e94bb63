// The events of a real mouse, in their order.
/* global aim, dom, events, links */
/* exported mouse */
const mouse = (() => {
  const BUTTONS = {
    left: { button: 0, buttons: 1 },
    middle: { button: 1, buttons: 4 },
    right: { button: 2, buttons: 2 },
  };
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
    if (previous !== spot.hit) await cross(run, previous?.isConnected ? previous : null, spot, init);
    await fire(run, "pointermove", spot, { ...init, button: -1 });
    await fire(run, "mousemove", spot, init);
  }

  /**
   * @param {StepRun} run
   * @param {Spot} spot
   * @param {PointerEventInit} init
   * @returns {Promise<{mouseEvents: boolean, proceed: boolean}>}
   */
  async function down(run, spot, init) {
    // Cancelling pointerdown holds back mousedown and mouseup, but not the click.
    const mouseEvents = await fire(run, "pointerdown", spot, { ...init, detail: 0 });
    const proceed = mouseEvents && (await fire(run, "mousedown", spot, init));
    if (proceed) await events.focus(run, events.focusableAround(spot.hit));
    return { mouseEvents, proceed };
  }

  /**
   * @param {StepRun} run
   * @param {Spot} spot
   * @param {PointerEventInit} init
   * @param {boolean} mouseEvents
   */
  async function up(run, spot, init, mouseEvents) {
    await fire(run, "pointerup", spot, { ...init, buttons: 0, detail: 0 });
    if (mouseEvents) await fire(run, "mouseup", spot, { ...init, buttons: 0 });
  }

  /**
   * A page may redraw what is under the mouse; the next event then lands on what replaced it.
   * @param {Spot} spot
   */
  const under = (spot) => (spot.hit.isConnected ? spot : spotAt(spot.x, spot.y));

  /**
   * @param {StepRun} run
   * @param {Spot} spot
   * @param {keyof typeof BUTTONS} button
   * @param {PointerEventInit} init
   */
  async function pressAndRelease(run, spot, button, init) {
    const { mouseEvents } = await down(run, spot, init);
    if (button === "right") await fire(run, "contextmenu", under(spot), init);
    await up(run, under(spot), init, mouseEvents);
    if (!spot.hit.isConnected) return;
    const type = button === "left" ? "click" : "auxclick";
    const released = { ...init, buttons: 0 };
    const send = () => {
      run.finishing();
      return fire(run, type, spot, released);
    };
    const inNewTab = Boolean(button === "middle" || init.ctrlKey || init.metaKey || init.shiftKey);
    if (button === "right") await send();
    else await links.follow(run, spot.hit, { type, inNewTab }, send);
    if (init.detail === 2 && button === "left") await fire(run, "dblclick", under(spot), released);
  }

  /**
   * @param {StepRun} run
   * @param {Spot} aimed
   * @param {Pick<Step, "count" | "button" | "modifiers">} [how]
   */
  async function click(run, aimed, { count = 1, button = "left", modifiers = [] } = {}) {
    const held = events.modifierKeys(modifiers);
    await move(run, aimed, held);
    const spot = under(aimed);
    for (let detail = 1; detail <= count; detail++) {
      if (detail > 1 && !spot.hit.isConnected) {
        run.note = "it was gone after the first click";
        return;
      }
      await pressAndRelease(run, spot, button, { ...held, ...BUTTONS[button], detail });
    }
  }

  /**
   * The `click` step.
   * @param {StepRun} run
   */
  async function clickTarget(run) {
    const { x, y } = run.step;
    const spot = x === undefined || y === undefined ? aim.at(run.target) : aim.atPoint(run.el, x, y);
    aim.requireEnabled(spot.hit);
    await click(run, spot, run.step);
    if (spot.hit instanceof HTMLSelectElement) run.note = "its list cannot be opened; use fill to choose an option";
    if (dom.is(spot.hit, "input[type=file]")) run.note = "its file dialog cannot be opened; use upload";
  }

  return { eventAt, fire, spotAt, move, down, up, click, clickTarget };
})();
