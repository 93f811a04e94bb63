// `upload`: giving files to a file input, to one that a button makes on demand, or to a drop zone.
/* global Refused, aim, dom, dragging, events, links, mouse, readback, refs, waitUntil, watch */
/* exported uploading */
const uploading = (() => {
  const MAY_ASK = new Set(["button", "clickable", "link", "menuitem"]);
  const ASK_MS = 300;

  /**
   * The file input that an element is, labels or holds.
   * @param {Element} el
   */
  function pickerFor(el) {
    const isPicker = (/** @type {Element | null | undefined} */ each) => each && dom.is(each, "input[type=file]");
    const labelled = /** @type {HTMLLabelElement | null} */ (dom.closest(el, "label"))?.control;
    const inside = [...dom.descendants(el)].filter(isPicker);
    const candidates = [el, labelled, inside.length === 1 ? inside[0] : null];
    return /** @type {HTMLInputElement | undefined} */ (candidates.find(isPicker));
  }

  /**
   * Whether a click on an element may be what asks for files. One that sends a form or follows a link is not tried.
   * @param {Element} el
   */
  function mayAskForFiles(el) {
    const sendsForm = Boolean(links.submitterOf(el)?.form);
    const address = links.destination(el, false);
    const leaves = /^https?:/.test(address) && address.split("#", 1)[0] !== location.href.split("#", 1)[0];
    return MAY_ASK.has(refs.latest(el)?.role ?? "") && !sendsForm && !leaves;
  }

  /** @param {StepRun} run */
  async function pickerOnClick(run) {
    watch.takePicker();
    const { isLost } = await mouse.press(run, run.target);
    const picker = await waitUntil(run, watch.takePicker, ASK_MS);
    if (!picker && isLost) throw readback.lostClick();
    return picker;
  }

  /**
   * @param {StepRun} run
   * @param {DataTransfer} data
   */
  async function dropFiles(run, data) {
    const spot = aim.at(run.target);
    await run.offer(spot.hit, dragging.eventAt("dragenter", spot, data));
    if (await run.offer(spot.hit, dragging.eventAt("dragover", spot, data))) {
      await run.offer(spot.hit, dragging.eventAt("dragleave", spot, data));
      const cause = run.began
        ? "it was clicked, and did not ask for a file"
        : "it is neither a file input nor a drop zone";
      throw new Refused("unsupported", `${cause}. Look for a button with type=file, or the one that chooses a file`);
    }
    run.beforeInput();
    if (await run.send(spot.hit, dragging.eventAt("drop", spot, data))) {
      throw new Refused(
        "value_rejected",
        "the files were dropped, but the page did not say that it took them. Check before repeating",
      );
    }
    run.tell("dropped on it");
  }

  /**
   * @param {StepRun} run
   * @returns {Promise<void>}
   */
  async function upload(run) {
    const data = new DataTransfer();
    for (const { name, type, data: base64 } of run.step.files ?? []) {
      data.items.add(new File([Uint8Array.fromBase64(base64)], name, { type }));
    }
    const picker = pickerFor(run.target) ?? (mayAskForFiles(run.target) ? await pickerOnClick(run) : undefined);
    if (!picker) return dropFiles(run, data);
    aim.requireEnabled(picker);
    if (data.files.length > 1 && !picker.multiple) throw new Refused("invalid_argument", "it takes one file");
    run.beforeInput({ isDeciding: true });
    picker.files = data.files;
    await events.changed(run, picker);
  }

  return { upload };
})();
