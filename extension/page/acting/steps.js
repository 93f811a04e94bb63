// One step of `act`, inside the document that holds its target.
/* global aim, dom, dragging, events, fields, keyboard, links, mouse, pacing, readback, refs, scrolling, watch */
/* exported steps */
const steps = (() => {
  /** @param {number | undefined} id */
  function element(id) {
    if (id === undefined) return null;
    const el = refs.element(id);
    if (!el) throw new events.Refusal("stale_ref", "it has just left the page", { retry: true });
    return el;
  }

  /**
   * The URL that a step's link or form leads to.
   * @param {Element | null} el
   * @param {Step} step
   */
  function destination(el, { action, key = "", value = "", x = 0, y = 0 }) {
    if (action === "click") return links.destination(el ?? dom.at(x, y) ?? document.documentElement, false);
    const byEnter = key.endsWith("Enter") || (action === "type" && value.includes("\n"));
    return byEnter || key.endsWith("Space") ? links.destination(el ?? events.keyTarget(), byEnter) : "";
  }

  /**
   * @param {Element | null} el
   * @param {Step} step
   * @returns {Promise<StepOutcome>}
   */
  async function click(el, step) {
    const spot =
      step.x !== undefined && step.y !== undefined
        ? aim.atPoint(el, step.x, step.y)
        : aim.at(/** @type {Element} */ (el));
    aim.requireEnabled(spot.hit);
    const outcome = await mouse.click(spot, step);
    if (spot.hit instanceof HTMLSelectElement) outcome.note = "its list cannot be opened; use fill to choose an option";
    if (dom.is(spot.hit, "input[type=file]")) outcome.note = "its file dialog cannot be opened; use upload";
    return outcome;
  }

  /**
   * @param {Element | null} el
   * @param {string} key
   */
  async function press(el, key) {
    if (el) aim.at(el);
    const target = el ? events.focusableAround(el) : events.keyTarget();
    if (el && !target) {
      throw new events.Refusal("unsupported", "it cannot take the keyboard. Click it, then press with no target");
    }
    if (target && target !== document.body) await events.focus(target);
    return keyboard.pressChord(key);
  }

  /**
   * @param {StepOrder} order
   * @returns {Promise<StepOutcome>}
   */
  async function run(order) {
    const { step } = order;
    const el = element(order.id);
    const target = /** @type {Element} */ (el); // for the actions that require one
    if (el && step.action !== "scroll" && step.action !== "hover") aim.requireEnabled(el);
    links.allow(order.allowed);
    const leadsTo = destination(el, step);
    if (links.needsClearance(leadsTo)) return { leadsTo };
    refs.touch(step.action === "scroll" ? null : (el ?? events.keyTarget()));
    watch.arm();
    switch (step.action) {
      case "click":
        return click(el, step);
      case "fill":
        return fields.fill(target, order);
      case "type":
        return fields.type(el, step.value ?? "");
      case "press":
        return press(el, step.key ?? "");
      case "hover":
        await mouse.move(aim.at(target));
        return {};
      case "scroll":
        return step.direction ? scrolling.scroll(el, step.direction) : scrolling.intoView(target);
      case "upload":
        return dragging.upload(target, step.files ?? []);
      default:
        return dragging.drag(target, element(order.toId), step);
    }
  }

  return {
    /** @param {StepOrder} order */
    run: (order) => pacing.start(async () => ({ ...(await run(order)), unsaved: readback.unsaved() })),
    proceed() {
      watch.arm();
      return pacing.resume();
    },
    verify: fields.verify,
    unsaved: readback.unsaved,
    /**
     * Make sure that nothing in this document lies over a frame.
     * @param {number} id
     */
    reachFrame: (id) => void aim.at(/** @type {Element} */ (element(id))),
    /** @param {{id?: number, step: Step}} order */
    leadsTo({ id, step }) {
      const url = destination(id === undefined ? null : refs.element(id), step);
      links.allow([]);
      return links.needsClearance(url) ? url : "";
    },
  };
})();
