// Waiting for a page to draw what has been scrolled to.
/* global model, pump */
/* exported Stillness */
class Stillness {
  static #CHANGING_MS = 250;
  static #FRAME_MS = 100;
  static #POLL_MS = 20;
  static #REQUEST_MS = 8000;

  /** The page has changed since this was last cleared. */
  hasChanged = true;
  /** Time ran out during a wait, so the page may not have drawn yet. */
  wasCutShort = false;
  #changes = 0;
  #lease;
  #until;
  #since = performance.now();
  #observer = new MutationObserver(() => {
    this.hasChanged = true;
    this.#changes++;
  });

  /**
   * @param {Element | undefined} part of the page that counts
   * @param {PageLease} lease
   * @param {number} until when all waiting ends, by `Date.now()`
   */
  constructor(part, lease, until) {
    this.#lease = lease;
    this.#until = until;
    for (const root of [part ?? document, ...model.shadowRoots()]) {
      this.#observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
    }
    lease.hold(() => this.#observer.disconnect());
  }

  get isOutOfTime() {
    return Date.now() > this.#until;
  }

  /** The page has asked for something since it was last scrolled, and has no answer yet. */
  get awaitsAnswer() {
    return pump.askStandIn("bmcp-awaits-request", Math.min(performance.now() - this.#since, Stillness.#REQUEST_MS));
  }

  async #frame() {
    if (document.hidden) await pump.tick();
    else {
      await Promise.race([
        new Promise(requestAnimationFrame),
        new Promise((resolve) => setTimeout(resolve, Stillness.#FRAME_MS)),
      ]);
    }
    await this.#lease.sleep(0); // which never ends once the call has
  }

  /** Until a frame changes nothing. */
  async settle() {
    const giveUp = performance.now() + Stillness.#CHANGING_MS;
    await this.#frame();
    for (let seen = -1; seen !== this.#changes && performance.now() < giveUp;) {
      seen = this.#changes;
      await this.#frame();
    }
  }

  afterScroll() {
    this.#since = performance.now();
    return this.settle();
  }

  /**
   * Until something is so, or the page has shown no sign of work for some time.
   * @param {() => boolean} isSo
   * @param {number} patience
   */
  async until(isSo, patience) {
    for (let workedAt = performance.now(); !isSo(); await this.#lease.sleep(Stillness.#POLL_MS)) {
      if (this.awaitsAnswer) workedAt = performance.now();
      if (performance.now() - workedAt >= patience) return false;
      this.wasCutShort = this.isOutOfTime;
      if (this.wasCutShort) return false;
      await pump.tick();
    }
    return true;
  }
}
