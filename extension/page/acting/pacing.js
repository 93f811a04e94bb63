// Lets a step stop half way and hand the turn to the worker, which alone can wait on time or ask the user.
/* exported pacing */
const pacing = (() => {
  /** @type {Promise<StepOutcome>} */
  let step = Promise.resolve({});
  /** @type {(outcome: StepOutcome) => void} */
  let onPause = () => {};
  /** @type {(value?: unknown) => void} */
  let goOn = () => {};

  /**
   * @param {() => void} begin
   * @returns {Promise<StepOutcome>} how the step ended, or why it paused
   */
  function untilPause(begin) {
    const paused = new Promise((resolve) => (onPause = resolve));
    begin();
    return Promise.race([step, paused]);
  }

  return {
    /** @param {() => Promise<StepOutcome>} work */
    start: (work) => untilPause(() => (step = work())),
    resume: () => untilPause(goOn),
    /**
     * Resolves if the worker resumes the step, and never otherwise.
     * @param {StepOutcome} [why]
     */
    pause: (why) => new Promise((resolve) => ((goOn = resolve), onPause({ ...why, more: true }))),
  };
})();
