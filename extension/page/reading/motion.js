// Brief animations, and the text that a reading catches out of sight during one, as in a toast that is sliding in.
/* exported motion */
const motion = (() => {
  /** One this short is a menu or a dialog opening. A longer one may time a toast. */
  const BRIEF_MS = 1000;
  /** The properties that can move text into view, or make room for it. */
  const MOVING = /^(transform|translate|scale|top|right|bottom|left|inset|margin|clip|grid|flex)|height|width/i;

  /** @param {Animation} animation */
  const endOf = ({ effect }) => Number(effect?.getComputedTiming().endTime);
  /** @param {Animation} animation */
  const isBrief = (animation) => endOf(animation) <= BRIEF_MS;
  /** @param {KeyframeEffect} effect */
  const moves = (effect) => effect.getKeyframes().some((frame) => Object.keys(frame).some((key) => MOVING.test(key)));

  /**
   * The elements that are moving briefly, each with the time that it has left.
   * @param {(Document | ShadowRoot)[]} roots
   */
  function movers(roots) {
    /** @type {Map<Element | null, number>} */
    const found = new Map();
    for (const animation of roots.flatMap((root) => root.getAnimations())) {
      const { effect, playState, currentTime } = animation;
      if (playState !== "running" || !(effect instanceof KeyframeEffect) || effect.pseudoElement) continue;
      if (!isBrief(animation) || !moves(effect)) continue;
      found.set(effect.target, Math.max(endOf(animation) - Number(currentTime), found.get(effect.target) ?? 0));
    }
    return found;
  }

  /**
   * How long until all such text has come to rest, or 0. In a hidden tab the pump has ended brief animations.
   * @param {Survey} survey
   */
  function msLeft({ concealed, places, shadowRoots }) {
    if (document.hidden || !concealed.size) return 0;
    const moving = movers([document, ...shadowRoots]);
    if (!moving.size) return 0;
    let longest = 0;
    for (const { parentElement } of concealed.keys()) {
      for (let place = parentElement && places.get(parentElement); place; place = place.outer) {
        longest = Math.max(longest, moving.get(place.el) ?? 0);
      }
    }
    return longest;
  }

  return { BRIEF_MS, endOf, isBrief, msLeft };
})();
