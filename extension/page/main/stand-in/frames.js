// What waits for a frame in a hidden tab, which gets none. See timers.js for how this folder works.
(() => {
  if (!document.hidden) return;
  const IDLE_MS = 20;

  /**
   * @param {"requestAnimationFrame" | "requestIdleCallback"} requestName
   * @param {"cancelAnimationFrame" | "cancelIdleCallback"} cancelName
   * @param {string} eventType
   * @param {(tick: number) => unknown} argumentAt what a callback is given
   */
  function standIn(requestName, cancelName, eventType, argumentAt) {
    const cancel = window[cancelName];
    /** @type {Map<number, Function>} */
    const requested = new Map();
    let tick = 0;
    let lastOfTick = 0;
    let lastRequested = 0;

    /** @type {any} */ (window)[requestName] = new Proxy(window[requestName], {
      apply(target, self, args) {
        const [callback, ...rest] = args;
        if (typeof callback !== "function") return Reflect.apply(target, self, args);
        const onChromesTurn = (/** @type {unknown} */ argument) => {
          requested.delete(id);
          callback(argument);
        };
        const id = Reflect.apply(target, self, [onChromesTurn, ...rest]);
        requested.set(id, callback);
        lastRequested = id;
        return id;
      },
    });

    window[cancelName] = new Proxy(cancel, {
      apply(target, self, args) {
        requested.delete(Number(args[0]));
        return Reflect.apply(target, self, args);
      },
    });

    addEventListener(eventType, (event) => {
      const { detail } = /** @type {CustomEvent} */ (event);
      // What is requested during a tick belongs to the next.
      if (detail !== tick) lastOfTick = lastRequested;
      tick = detail;
      const [next] = requested;
      if (!next || next[0] > lastOfTick) return;
      const [id, callback] = next;
      event.preventDefault();
      requested.delete(id);
      cancel(id);
      callback(argumentAt(tick));
    });

    return requested;
  }

  function idleDeadline() {
    const end = performance.now() + IDLE_MS;
    const deadline = { didTimeout: false, timeRemaining: () => Math.max(end - performance.now(), 0) };
    return Object.setPrototypeOf(deadline, IdleDeadline.prototype);
  }

  standIn("requestAnimationFrame", "cancelAnimationFrame", "bmcp-frames", (tick) => tick);
  // Chrome gives a tab no idle time once it has been hidden for ten seconds.
  const idleCallbacks = standIn("requestIdleCallback", "cancelIdleCallback", "bmcp-idle", idleDeadline);
  addEventListener("bmcp-awaits-timer", (event) => {
    if (idleCallbacks.size) event.preventDefault();
  });

  // Chrome decodes an image as part of a frame.
  const requestFrame = requestAnimationFrame;
  HTMLImageElement.prototype.decode = new Proxy(HTMLImageElement.prototype.decode, {
    apply: (target, image, args) =>
      new Promise((resolve, reject) => {
        Reflect.apply(target, image, args).then(resolve, reject);
        const resolveNextFrame = () => requestFrame(() => resolve(undefined));
        if (image.complete && image.naturalWidth) resolveNextFrame();
        else image.addEventListener("load", resolveNextFrame, { once: true });
      }),
  });

  /**
   * A script's animation gets its `finish` once: from the pump, from here, or from Chrome when the tab is shown.
   * @param {Animation} animation
   */
  function finishOnce(animation) {
    let wasSent = false;
    /** @type {Promise<Animation> | undefined} each playing has a promise of its own */
    let lastPlaying;
    animation.addEventListener("finish", (event) => {
      const isRepeat = event.isTrusted ? wasSent : animation.finished === lastPlaying;
      if (isRepeat) event.stopImmediatePropagation();
      wasSent = !event.isTrusted;
      lastPlaying = animation.finished;
    });
    // The pump never sees one run that has no duration, or that the page finishes itself.
    const sendFinish = () => {
      if (animation.playState !== "finished" || animation.finished === lastPlaying) return;
      animation.dispatchEvent(new AnimationPlaybackEvent("finish", { currentTime: animation.currentTime }));
    };
    animation.finished.then(
      () => requestFrame(sendFinish),
      () => {}, // it was cancelled
    );
    return animation;
  }

  Element.prototype.animate = new Proxy(Element.prototype.animate, {
    apply: (target, self, args) => finishOnce(Reflect.apply(target, self, args)),
  });

  addEventListener("bmcp-stands-in", (event) => event.preventDefault());
})();
