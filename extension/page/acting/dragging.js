// `drag`: carrying something onto an element, by pointer events or by HTML's drag and drop.
/* global Destination, Refused, dom, events, mouse, watch */
/* exported dragging */

/**
 * @typedef {object} Route
 * @property {Spot} start
 * @property {Destination | null} destination without one, it goes by a distance
 * @property {boolean} [isOver] the button is being let go
 */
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
   * Move in small steps.
   * @param {StepRun} run
   * @param {Route} route
   * @param {{onMove: (spot: Spot) => Promise<void>, putBack: () => Promise<unknown>}} carrying
   * @returns {Promise<Spot>} the end
   */
  async function travel(run, route, { onMove, putBack }) {
    const { start, destination } = route;
    const { dx = 0, dy = 0 } = run.step;
    function giveUp() {
      route.isOver = true;
      run.beforeInput();
      return putBack();
    }
    const { x, y } = destination ? await destination.pointFrom(start, giveUp) : { x: start.x + dx, y: start.y + dy };
    for (let move = 1; move <= MOVES + LINGERS; move++) {
      const share = Math.min(move / MOVES, 1);
      await onMove(mouse.spotAt(start.x + (x - start.x) * share, start.y + (y - start.y) * share));
      await letPageReact(run);
    }
    const end = mouse.spotAt(x, y);
    run.tell(destination?.noteAt(end) ?? "");
    route.isOver = true;
    run.beforeInput();
    return end;
  }

  /**
   * A drag that the page draws itself from pointer events.
   * @param {StepRun} run
   * @param {Route} route
   * @param {Pressed} pressed
   */
  async function dragPointer(run, route, pressed) {
    // Chrome redirects only real events to an element that has captured the pointer.
    const captured = (/** @type {Spot} */ spot) => ({ ...spot, hit: watch.captor() ?? spot.hit });
    const release = (/** @type {Spot} */ spot) => mouse.up(run, captured(spot), HELD, pressed);
    /** @param {Spot} spot */
    async function onMove(spot) {
      await mouse.move(run, captured(spot), HELD);
      await pressed.grip?.move?.(spot);
    }
    const putBack = () => release(mouse.spotAt(route.start.x, route.start.y));
    const end = await travel(run, route, { onMove, putBack });
    run.decidingInputIsNext();
    await release(end);
  }

  /**
   * HTML's drag and drop.
   * @param {StepRun} run
   * @param {Route} route
   * @param {Element} source
   * @param {DataTransfer} data
   */
  async function dragData(run, route, source, data) {
    await mouse.fire(run, "pointercancel", route.start);
    await letPageReact(run);
    /** @type {Element | null} */
    let over = null;
    let accepted = false;
    /** @param {Spot} spot */
    async function onMove(spot) {
      await run.send(source, dragEvent("drag", spot, data));
      if (spot.hit !== over) {
        await run.send(spot.hit, dragEvent("dragenter", spot, data));
        if (over) await run.send(over, dragEvent("dragleave", spot, data));
      }
      over = spot.hit;
      accepted = !(await run.send(over, dragEvent("dragover", spot, data)));
    }
    const putBack = () => run.send(source, dragEvent("dragend", route.start, data));
    const end = await travel(run, route, { onMove, putBack });
    if (accepted) run.decidingInputIsNext();
    await run.send(over ?? end.hit, dragEvent(accepted ? "drop" : "dragleave", end, data));
    await run.send(source, dragEvent("dragend", end, data));
    if (!accepted) throw new Refused("value_rejected", "nothing there accepts a drop");
  }

  /** @param {StepRun} run */
  async function drag(run) {
    const destination = run.to && new Destination(run.to, run);
    const start = await mouse.arrive(run, mouse.spotOf(run), run.el);
    /** @type {Route} */
    const route = { start, destination };
    const data = new DataTransfer();
    /** What tells the page that a drag was broken off, or it would go on following the user's own mouse. */
    let breakOff = () => start.hit.dispatchEvent(mouse.eventAt("pointercancel", start));
    run.lease.hold(() => {
      if (!route.isOver) breakOff();
    });
    watch.releaseCaptor();
    const pressed = await mouse.down(run, start, { ...HELD, detail: 1 });
    await letPageReact(run);

    const isDraggable = (/** @type {Element} */ el) => el instanceof HTMLElement && el.draggable === true;
    const source = pressed.proceed ? dom.lineage(start.hit).find(isDraggable) : undefined;
    if (source && (await run.send(source, dragEvent("dragstart", start, data)))) {
      breakOff = () => source.dispatchEvent(dragEvent("dragend", start, data));
      await dragData(run, route, source, data);
    } else await dragPointer(run, route, pressed);
  }

  return { drag, eventAt: dragEvent };
})();
