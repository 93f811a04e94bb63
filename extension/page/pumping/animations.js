// Transitions and animations in a hidden tab, where their time stands still and they send no events.
/* global dom, echoes, model, motion */
/* exported animations */
const animations = (() => {
  const REVERSIBLE_KEPT = 50;
  /**
   * The longer ones under way: when each was last moved on, and to where.
   * @type {Map<Animation, {at: number, time: number}>}
   */
  const underWay = new Map();
  /** @type {WeakSet<Animation>} */
  const ended = new WeakSet();
  /**
   * Chrome does not list a script's animation that is played back as it ends, so the latest are kept.
   * @type {Set<Animation>}
   */
  const reversible = new Set();

  /**
   * @param {Element} target
   * @param {string} type
   * @param {TransitionEventInit} init
   */
  function sendTransition(target, type, init) {
    echoes.send(target, new TransitionEvent(type, init));
    // Chrome files this attribute's handler under the old name, and falls back on that only for its own events.
    if (type === "transitionend" && dom.closest(target, "[ontransitionend]")) {
      echoes.send(target, new TransitionEvent("webkitTransitionEnd", init));
    }
  }

  /**
   * @param {Animation} animation
   * @param {"start" | "end"} phase
   */
  function announce(animation, phase) {
    const { target, pseudoElement } = /** @type {KeyframeEffect} */ (animation.effect);
    if (phase === "end") ended.add(animation);
    if (!target) return;
    const duration = Number(animation.effect?.getComputedTiming().activeDuration);
    const init = {
      bubbles: true,
      elapsedTime: phase === "end" ? duration / 1000 : 0,
      pseudoElement: pseudoElement ?? "",
    };
    if (animation instanceof CSSAnimation) {
      echoes.send(target, new AnimationEvent(`animation${phase}`, { ...init, animationName: animation.animationName }));
    } else if (animation instanceof CSSTransition) {
      for (const name of phase === "start" ? ["run", "start"] : ["end"]) {
        sendTransition(target, `transition${name}`, { ...init, propertyName: animation.transitionProperty });
      }
    } else if (phase === "end") {
      reversible.add(animation);
      if (reversible.size > REVERSIBLE_KEPT) reversible.delete([...reversible][0]);
      animation.dispatchEvent(new AnimationPlaybackEvent("finish", { currentTime: animation.currentTime }));
    }
  }

  /**
   * @param {Animation} animation
   * @returns {boolean} whether it has ended
   */
  function advance(animation) {
    const { playbackRate, playState } = animation;
    const end = Number(animation.effect?.getComputedTiming().endTime);
    const now = performance.now();
    const last = underWay.get(animation) ?? { at: now, time: Number(animation.currentTime) };
    if (!underWay.delete(animation) && last.time === 0) announce(animation, "start");
    // A listener may have cancelled it.
    if (animation.playState !== playState || playState === "idle" || playState === "paused") return false;
    const time = last.time + (now - last.at) * playbackRate;
    // A brief one is skipped to its end.
    if (end > motion.BRIEF_MS && playState === "running" && (playbackRate > 0 ? time < end : time > 0)) {
      animation.currentTime = time;
      underWay.set(animation, { at: now, time });
      return false;
    }
    animation.finish();
    announce(animation, "end");
    return true;
  }

  /**
   * Those that follow a scroll position have no time to move on, and endless ones no end to reach.
   * @param {Animation} animation
   */
  function willEnd({ playState, playbackRate, timeline, effect }) {
    const runs = playState === "running" && playbackRate !== 0 && timeline instanceof DocumentTimeline;
    return runs && Number.isFinite(effect?.getComputedTiming().endTime);
  }

  /**
   * One that has ended by itself since the tab was hidden, as those of no duration do where a page turns motion off.
   * @param {Animation} animation
   */
  function hasEndedUntold(animation) {
    if (!(animation instanceof CSSAnimation) || animation.playState !== "finished") return false;
    if (ended.has(animation) || underWay.has(animation)) return false;
    const hiddenSince = performance.getEntriesByType("visibility-state").at(-1)?.startTime ?? 0;
    const { startTime, effect } = animation;
    return startTime === null || Number(startTime) + Number(effect?.getComputedTiming().endTime) >= hiddenSince;
  }

  /** @returns {boolean} whether any has ended */
  function advanceAll() {
    const all = [document, ...model.shadowRoots()].flatMap((root) => root.getAnimations());
    const untold = all.filter(hasEndedUntold);
    for (const animation of untold) {
      announce(animation, "start");
      announce(animation, "end");
    }
    const advanced = [...new Set([...underWay.keys(), ...[...all, ...reversible].filter(willEnd)])].filter(advance);
    return untold.length + advanced.length > 0;
  }

  // A tab that is shown runs them itself.
  document.addEventListener("visibilitychange", () => underWay.clear());

  return { advanceAll };
})();
