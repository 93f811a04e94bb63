// `drag` and `upload`: carrying something onto an element.
/* global aim, dom, events, mouse, pacing, watch */
/* exported dragging */
const dragging = (() => {
  const MOVES = 6;
  /** Moves on the spot before letting go, since some pages look at the pointer only now and then. */
  const PAUSES = 3;

  /**
   * @param {string} type
   * @param {Spot} spot
   * @param {DataTransfer} dataTransfer
   * @param {Element} [target]
   */
  function fire(type, { x, y, hit }, dataTransfer, target = hit) {
    const init = {
      ...events.BUBBLING,
      view: window,
      clientX: x,
      clientY: y,
      screenX: screenX + x,
      screenY: screenY + y,
      dataTransfer,
    };
    return events.send(target, new DragEvent(type, init));
  }

  /**
   * Pauses between moves, since drag libraries go on in timers and animation frames.
   * @param {Element} el
   * @param {Element | null} to
   * @param {Step} step
   * @returns {Promise<StepOutcome>}
   */
  async function drag(el, to, { dx = 0, dy = 0 }) {
    if (to) aim.at(to);
    const start = aim.at(el);
    const held = { button: 0, buttons: 1 };
    /**
     * @param {number} x
     * @param {number} y
     * @returns {Spot}
     */
    const spotAt = (x, y) => ({ x, y, hit: dom.at(x, y) ?? document.documentElement });
    await mouse.move(start);
    watch.takeCaptor();
    const { mouseEvents, proceed } = await mouse.down(start, { ...held, detail: 1 });
    /** @type {Element | null} */
    let captor = null;
    // Chrome redirects only real events to an element that has captured the pointer.
    const captured = (/** @type {Spot} */ spot) => ({
      ...spot,
      hit: (captor = watch.takeCaptor() ?? captor) ?? spot.hit,
    });
    await pacing.pause();

    const source = proceed
      ? dom.lineage(start.hit).find((around) => around instanceof HTMLElement && around.draggable === true)
      : undefined;
    const data = new DataTransfer();
    const native = source && (await fire("dragstart", start, data, source));
    if (native) await mouse.fire("pointercancel", start);
    if (native) await pacing.pause();

    let end = { x: start.x + dx, y: start.y + dy };
    if (to) {
      aim.reveal(to, "nearest");
      const { left, top, width, height } = dom.rect(to);
      const [x, y] = [left + width / 2, top + height / 2];
      // A little past the middle, where sortable lists make the swap.
      end = {
        x: x + Math.sign(Math.round(x - start.x)) * Math.min(2, width / 4),
        y: y + Math.sign(Math.round(y - start.y)) * Math.min(2, height / 4),
      };
    }
    let spot = start;
    let accepted = false;
    for (let move = 1; move <= MOVES + PAUSES; move++) {
      const share = Math.min(move / MOVES, 1);
      const previous = spot.hit;
      spot = spotAt(start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share);
      if (!native) await mouse.move(captured(spot), held);
      else {
        await fire("drag", spot, data, source);
        if (spot.hit !== previous || move === 1) await fire("dragenter", spot, data);
        if (spot.hit !== previous) await fire("dragleave", spot, data, previous);
        accepted = !(await fire("dragover", spot, data));
      }
      await pacing.pause();
    }
    if (!native) return (await mouse.up(captured(spotAt(end.x, end.y)), held, mouseEvents), {});
    await fire(accepted ? "drop" : "dragleave", spot, data);
    await fire("dragend", spot, data, source);
    if (!accepted) throw new events.Refusal("value_rejected", "nothing there accepts a drop", { ran: true });
    return {};
  }

  /**
   * The file input that an element is, labels or holds.
   * @param {Element} el
   */
  function pickerFor(el) {
    const PICKER = "input[type=file]";
    const inside = [...dom.descendants(el)].filter((inner) => dom.is(inner, PICKER));
    const near = [
      el,
      /** @type {HTMLLabelElement | null} */ (dom.closest(el, "label"))?.control,
      inside.length === 1 ? inside[0] : null,
    ];
    return /** @type {HTMLInputElement | undefined} */ (
      near.find((candidate) => candidate && dom.is(candidate, PICKER))
    );
  }

  /**
   * @param {Element} el
   * @param {NonNullable<Step["files"]>} files
   * @returns {Promise<StepOutcome>}
   */
  async function upload(el, files) {
    const data = new DataTransfer();
    for (const { name, type, data: base64 } of files) {
      data.items.add(new File([Uint8Array.fromBase64(base64)], name, { type }));
    }
    const picker = pickerFor(el);
    if (!picker) {
      const spot = aim.at(el);
      await fire("dragenter", spot, data);
      const accepted = !(await fire("dragover", spot, data));
      if (accepted && !(await fire("drop", spot, data))) return { note: "dropped on it" };
      await fire("dragleave", spot, data);
      throw new events.Refusal(
        "unsupported",
        "it is neither a file input nor a drop zone. Look for a button with type=file in the reading",
      );
    }
    aim.requireEnabled(picker);
    if (files.length > 1 && !picker.multiple) throw new events.Refusal("invalid_argument", "it takes one file");
    picker.files = data.files;
    await events.changed(picker);
    return {};
  }

  return { drag, upload };
})();
