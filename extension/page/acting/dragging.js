// `drag`: carrying something onto an element, by pointer events or by HTML's drag and drop.
/* global Refused, aim, dom, events, mouse, revealing, watch */
/* exported dragging */
const dragging = (() => {
  const MOVES = 6;
  /** Moves on the spot before letting go, since some pages look at the pointer only now and then. */
  const LINGERS = 3;
  const HELD = { button: 0, buttons: 1 };

  /**
   * @param {string} type
   * @param {{x: number, y: number}} point
   * @param {DataTransfer} dataTransfer
   */
  function dragEvent(type, { x, y }, dataTransfer) {
    const point = { clientX: x, clientY: y, screenX: screenX + x, screenY: screenY + y };
    return new DragEvent(type, { ...events.BUBBLING, ...point, view: window, dataTransfer });
  }

  /**
   * Drag libraries go on in timers and animation frames.
   * @param {StepRun} run
   */
  const letPageReact = (run) => run.pause({ kind: "betweenMoves" });

  /**
   * @param {StepRun} run
   * @param {Spot} start
   */
  function endOf({ to, step }, start) {
    if (!to) return { x: start.x + (step.dx ?? 0), y: start.y + (step.dy ?? 0) };
    revealing.element(to, "nearest");
    const { left, top, width, height } = dom.rect(to);
    if (step.toX !== undefined && step.toY !== undefined) return { x: left + step.toX, y: top + step.toY };
    // A little past the middle, where sortable lists make the swap.
    const past = (/** @type {number} */ middle, /** @type {number} */ from, /** @type {number} */ size) =>
      middle + Math.sign(Math.round(middle - from)) * Math.min(2, size / 4);
    return { x: past(left + width / 2, start.x, width), y: past(top + height / 2, start.y, height) };
  }

  /**
   * Move in small steps.
   * @param {StepRun} run
   * @param {Spot} start
   * @param {(spot: Spot) => Promise<void>} onMove
   * @returns {Promise<Spot>} the end
   */
  async function travel(run, start, onMove) {
    const end = endOf(run, start);
    for (let move = 1; move <= MOVES + LINGERS; move++) {
      const share = Math.min(move / MOVES, 1);
      await onMove(mouse.spotAt(start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share));
      await letPageReact(run);
    }
    run.finishing();
    return mouse.spotAt(end.x, end.y);
  }

  /**
   * A drag that the page draws itself from pointer events.
   * @param {StepRun} run
   * @param {Spot} start
   * @param {Pressed} pressed
   */
  async function dragPointer(run, start, pressed) {
    // Chrome redirects only real events to an element that has captured the pointer.
    const captured = (/** @type {Spot} */ spot) => ({ ...spot, hit: watch.captor() ?? spot.hit });
    const end = await travel(run, start, async (spot) => {
      await mouse.move(run, captured(spot), HELD);
      await pressed.grip?.move?.(spot);
    });
    await mouse.up(run, captured(end), HELD, pressed);
  }

  /**
   * HTML's drag and drop.
   * @param {StepRun} run
   * @param {Spot} start
   * @param {Element} source
   * @param {DataTransfer} data
   */
  async function dragData(run, start, source, data) {
    await mouse.fire(run, "pointercancel", start);
    await letPageReact(run);
    /** @type {Element | null} */
    let over = null;
    let accepted = false;
    const end = await travel(run, start, async (spot) => {
      await run.send(source, dragEvent("drag", spot, data));
      if (spot.hit !== over) {
        await run.send(spot.hit, dragEvent("dragenter", spot, data));
        if (over) await run.send(over, dragEvent("dragleave", spot, data));
      }
      over = spot.hit;
      accepted = !(await run.send(over, dragEvent("dragover", spot, data)));
    });
    await run.send(over ?? end.hit, dragEvent(accepted ? "drop" : "dragleave", end, data));
    await run.send(source, dragEvent("dragend", end, data));
    if (!accepted) throw new Refused("value_rejected", "nothing there accepts a drop");
  }

  /** @param {StepRun} run */
  async function drag(run) {
    const { toX, toY } = run.step;
    if (run.to && toX !== undefined && toY !== undefined) aim.atPoint(run.to, toX, toY);
    else if (run.to) aim.at(run.to);
    const start = mouse.spotOf(run);
    const data = new DataTransfer();
    /** What tells the page that a drag was broken off, or it would go on following the user's own mouse. */
    let breakOff = () => start.hit.dispatchEvent(mouse.eventAt("pointercancel", start));
    run.lease.hold(() => {
      if (!run.isFinishing) breakOff();
    });
    await mouse.move(run, start);
    watch.releaseCaptor();
    const pressed = await mouse.down(run, start, { ...HELD, detail: 1 });
    await letPageReact(run);

    const isDraggable = (/** @type {Element} */ el) => el instanceof HTMLElement && el.draggable === true;
    const source = pressed.proceed ? dom.lineage(start.hit).find(isDraggable) : undefined;
    if (source && (await run.send(source, dragEvent("dragstart", start, data)))) {
      breakOff = () => source.dispatchEvent(dragEvent("dragend", start, data));
      await dragData(run, start, source, data);
    } else await dragPointer(run, start, pressed);
  }

  return { drag, eventAt: dragEvent };
})();
