// Transitions and animations in a hidden tab, where they never start, and so never end.
/* global echoes, model */
/* exported animations */
const animations = (() => {
  /** One this short is a menu or a dialog opening, and is skipped to its end. A longer one may time a toast. */
  const BRIEF_MS = 1000;
  /**
   * When each was last moved on.
   * @type {WeakMap<Animation, number>}
   */
  const advancedAt = new WeakMap();

  /**
   * @param {Animation} animation
   * @param {"start" | "end"} phase
   */
  function announce(animation, phase) {
    const { target, pseudoElement } = /** @type {KeyframeEffect} */ (animation.effect);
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
        echoes.send(
          target,
          new TransitionEvent(`transition${name}`, { ...init, propertyName: animation.transitionProperty }),
        );
      }
    } else if (phase === "end") {
      animation.dispatchEvent(new AnimationPlaybackEvent("finish", { currentTime: animation.currentTime }));
    }
  }

  /**
   * @param {Animation} animation
   * @returns {boolean} whether it has ended
   */
  function advance(animation) {
    const now = performance.now();
    const last = advancedAt.get(animation);
    advancedAt.set(animation, now);
    if (last === undefined && animation.pending) announce(animation, "start");
    const end = Number(animation.effect?.getComputedTiming().endTime);
    const { playbackRate, playState } = animation;
    if (end === Infinity || !playbackRate || playState !== "running") return false;
    // One that began while the tab was shown keeps its own time.
    const time = Number(animation.currentTime) + (animation.pending ? (now - (last ?? now)) * playbackRate : 0);
    const left = (playbackRate > 0 ? end - time : time) / Math.abs(playbackRate);
    if (end > BRIEF_MS && left > 0) {
      if (animation.pending) animation.currentTime = time;
      return false;
    }
    animation.finish();
    advancedAt.delete(animation);
    announce(animation, "end");
    return true;
  }

  /** @returns {boolean} whether any has ended */
  function advanceAll() {
    const all = [document, ...model.shadowRoots()].flatMap((root) => root.getAnimations());
    // Those that follow a scroll position have no time to move on.
    const running = all.filter(
      ({ playState, timeline }) => playState === "running" && timeline instanceof DocumentTimeline,
    );
    return running.filter(advance).length > 0;
  }

  return { advanceAll };
})();
