// One step of `act`, inside the document that holds its target.
/* global aim, emphasis, events, frameEvents, interim, kinds, links, model, ownDoing, pacing, popups, readback, refs, Refused, StepRun, watch */
/* exported steps */
const steps = (() => {
  /**
   * The step under way, or the last one until its call ends.
   * @type {StepRun | undefined}
   */
  let current;

  /** @param {number} id */
  function element(id) {
    const el = refs.element(id);
    if (!el) throw new Refused("stale_ref", "it has just left the page", { retry: true });
    return el;
  }

  /** @param {StepRun} run */
  async function giveInput(run) {
    const { step, el } = run;
    const kind = kinds[step.action];
    if (el && !kind.worksOnDisabled) aim.requireEnabled(el);
    await links.clear(run, () => kind.leadsTo?.(step, el) ?? "");
    refs.noteTyped();
    watch.noteStaying();
    ownDoing.note(kind.recyclesRows ? null : (el ?? events.keyTarget()));
    watch.arm();
    popups.allow(Boolean(kind.mayOpenPopup));
    frameEvents.watch();
    if (kind.mayStyleText) run.readBack = emphasis.watch();
    await kind.perform?.(run);
    pacing.hurry();
    return { unsaved: readback.unsaved() };
  }

  /** @type {ActingApi["steps.start"]} */
  async function start(order, lease) {
    const { step, index, id, basis } = order;
    const find = (/** @type {number | undefined} */ own) => (own === undefined ? null : element(own));
    const run = new StepRun(order, { el: find(id), to: find(order.toId) }, lease);
    // In the same task as the input, so that nothing can come between them.
    const modelAtStart = interim.hasChanged(basis) ? model.read({ id, basis }, lease) : undefined;
    // That reading may have found another item in a ref's element.
    if (step.target?.kind === "ref") find(id);
    if (step.to?.kind === "ref") find(order.toId);
    current = run;
    lease.hold(({ isPageHidden }) => {
      if (current !== run) return;
      current = undefined;
      if (isPageHidden && kinds[step.action].givesValue?.(step)) run.checkAsPageGoes();
    });
    interim.announce({ kind: "starting", index }, lease);
    const turnEnd = await interim.asOwnTurn(() => run.start(() => giveInput(run)), {
      isFirst: true,
      isOfLastStep: run.isLast,
    });
    return { ...turnEnd, events: watch.takeEvents(), modelAtStart };
  }

  /** @type {ActingApi["steps.resume"]} */
  async function resume({ allowed }) {
    const run = current;
    if (!run) throw new Refused("page_changed", "the page was left in the middle of it. Read the page");
    watch.arm();
    frameEvents.watch();
    const turnEnd = await interim.asOwnTurn(() => run.resume(allowed), { isFirst: false, isOfLastStep: run.isLast });
    return { ...turnEnd, events: watch.takeEvents() };
  }

  /** @type {ActingApi["steps.readBack"]} */
  function readBack() {
    if (!current) throw new Refused("page_changed", "the page was left");
    return current.check();
  }

  return {
    start,
    resume,
    readBack,
    /**
     * Make sure that nothing in this document lies over a frame.
     * @param {number} id
     */
    reachFrame(id) {
      aim.at(element(id));
    },
  };
})();
