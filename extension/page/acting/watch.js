// What a document does while a call acts in it. Its own world is watched by page/main/hooks/, reached through events.
/* global announcements, ArrivingScripts, chars, dom, focusEvents, Happenings, leaving, model, ownDoing, pacing, popups, pump, readback, refs, secrets, styles */
/* exported watch */
const watch = (() => {
  const EVERYTHING = { subtree: true, childList: true, attributes: true, characterData: true };
  /** Enough to know a download by. */
  const ADDRESS_CHARS = 2000;
  const NAME_CHARS = 200;

  class Watch {
    mutations = 0;
    /**
     * Events that take the page away unless it cancels them.
     * @type {Event[]}
     */
    departures = [];
    /**
     * Those of forms whose target is another frame.
     * @type {Event[]}
     */
    #sentElsewhere = [];
    /**
     * The element that has asked for the pointer's events.
     * @type {Element | null}
     */
    captor = null;
    /**
     * The file input that the page last wanted opened.
     * @type {HTMLInputElement | undefined}
     */
    picker;
    /** @type {Activity} */
    activity = { requests: 0, timers: 0 };
    scripts;
    #happenings = new Happenings();
    /** The page may be gone before it is asked again. */
    hasSetOff = false;
    #isOnlyChecking = false;
    #channel;
    #lease;
    #listeners = new AbortController();
    #options = { capture: true, signal: this.#listeners.signal };
    #observer = new MutationObserver((records) => this.#onMutations(records));

    /**
     * @param {string} channel the start of the names of the events between this and the hooks
     * @param {PageLease} lease
     */
    constructor(channel, lease) {
      this.#channel = channel;
      this.#lease = lease;
      this.scripts = new ArrivingScripts(this.#listeners.signal);
      const options = this.#options;
      const onCapture = (/** @type {Event} */ event) => {
        this.captor = /** @type {Element} */ (event.composedPath()[0]);
      };
      // Before the page's own handler, which may repeat a secret and then empty or remove its field.
      const learnSecret = (/** @type {Event} */ event) => secrets.noteInput(/** @type {InputEvent} */ (event));
      for (const root of [document, ...model.shadowRoots()]) {
        this.#observer.observe(root, EVERYTHING);
        root.addEventListener("input", learnSecret, options);
        root.addEventListener("submit", (event) => this.#onSubmit(/** @type {SubmitEvent} */ (event)), options);
        root.addEventListener("invalid", (event) => this.#onInvalid(event), options);
        root.addEventListener(`${channel}-capture`, onCapture, options);
      }
      addEventListener(`${channel}-picker`, (event) => this.#onPicker(/** @type {FocusEvent} */ (event)), options);
      addEventListener("beforeunload", () => this.#onBeforeUnload(), options);
      navigation.addEventListener("navigate", (event) => this.#onNavigate(event), options);
      this.#listenToHooks();
    }

    #listenToHooks() {
      this.#onHooks("watched", (_, event) => event.preventDefault());
      this.#onHooks("focus", focusEvents.catchUp);
      this.#onHooks("checking", (isChecking) => {
        this.#isOnlyChecking = isChecking === true;
      });
      this.#onHooks("activity", (said) => {
        this.activity = { requests: Number(said?.requests) || 0, timers: Number(said?.timers) || 0 };
      });
      this.#onHooks("event", (said) => {
        // Chrome cuts off the requests of a page that is going, also those that reach their server.
        if (this.hasSetOff && ["failed", "aborted"].includes(said?.outcome)) return;
        this.#happenings.addHearsay(said);
        this.#passOnIfDeparting();
      });
      this.#onHooks("open", (wish, event) => {
        const opened = popups.open(wish, this.#lease);
        if (!opened) return;
        event.preventDefault();
        // Nothing else carries a window from one world to another.
        dispatchEvent(new MessageEvent(`${this.#channel}-window`, { source: opened.view }));
      });
    }

    /**
     * @param {string} name
     * @param {(said: any, event: Event) => unknown} listener
     */
    #onHooks(name, listener) {
      const hear = (/** @type {any} */ event) => listener(JSON.parse(event.detail), event);
      addEventListener(`${this.#channel}-${name}`, hear, this.#options);
    }

    /**
     * @param {"arm" | "pulse" | "follow" | "stop"} command
     * @param {string} [argument]
     */
    tellHooks(command, argument) {
      dispatchEvent(new CustomEvent(`${this.#channel}-${command}`, { detail: JSON.stringify(argument ?? null) }));
    }

    /** @param {{isPageHidden?: boolean}} [cause] a frame that is removed has had no `beforeunload` */
    stop({ isPageHidden } = {}) {
      this.tellHooks("stop");
      this.#observer.disconnect();
      this.#listeners.abort();
      if (isPageHidden) this.#passOn();
    }

    /** @param {PageEvent} event */
    report(event) {
      this.#happenings.add(event);
      this.#passOnIfDeparting();
    }

    #passOnIfDeparting() {
      if (this.hasSetOff) this.#passOn();
    }

    #passOn() {
      const known = secrets.gather([document, ...model.shadowRoots()]);
      this.#lease.signal({ kind: "happened", events: this.takeEvents(), secrets: known });
    }

    takeEvents() {
      if (this.#sentElsewhere.splice(0).some((event) => !event.defaultPrevented)) {
        this.#happenings.add({ kind: "sent" });
      }
      return this.#happenings.take();
    }

    takeMutations() {
      this.#onMutations(this.#observer.takeRecords());
      const count = this.mutations;
      this.mutations = 0;
      return count;
    }

    /** @param {MutationRecord[]} records */
    #onMutations(records) {
      this.mutations += records.filter(({ attributeName }) => attributeName !== styles.MARK).length;
      for (const { addedNodes, attributeName, target } of records) {
        for (const node of attributeName === "src" ? [target] : addedNodes) {
          this.scripts.note(node);
          // A hidden frame is an old way to start a download.
          if (node instanceof HTMLIFrameElement && node.src && !node.checkVisibility()) {
            this.#noteVisit("sunk", node.src);
          }
        }
      }
    }

    /**
     * @param {"visit" | "sunk"} kind
     * @param {string} url
     */
    #noteVisit(kind, url) {
      this.report({ kind, address: url.slice(0, ADDRESS_CHARS) });
    }

    /** @param {FocusEvent} event */
    #onPicker({ relatedTarget: input }) {
      if (input instanceof HTMLInputElement && input.type === "file") this.picker = input;
    }

    #onBeforeUnload() {
      this.departures.push(new Event("leave"));
      this.hasSetOff = true;
      this.#passOnIfDeparting();
    }

    /** @param {NavigateEvent} event */
    #onNavigate({ destination, downloadRequest, formData, isTrusted }) {
      if (!isTrusted || destination.sameDocument) return;
      const { url } = destination;
      this.#lease.signal({ kind: "departing", address: url.slice(0, ADDRESS_CHARS) });
      if (formData) this.report({ kind: "sent" }); // a script's `submit()` has no event of its own
      if (downloadRequest === null) {
        this.#noteVisit("visit", url);
        return;
      }
      const text = chars.cut(chars.clean(downloadRequest), NAME_CHARS);
      this.report({ kind: "download", address: url.slice(0, ADDRESS_CHARS), text });
    }

    /** @param {SubmitEvent} event */
    #onSubmit(event) {
      const form = /** @type {HTMLFormElement} */ (event.target);
      const { submitter } = event;
      const setting = (/** @type {string} */ name) =>
        ((submitter && dom.attr(submitter, `form${name}`)) ?? dom.attr(form, name) ?? "").toLowerCase();
      readback.markSent();
      if (setting("target") === "_blank") this.report({ kind: "popup", text: "" });
      else if (setting("method") === "dialog") return;
      else if (/^(_self)?$/.test(setting("target"))) this.departures.push(event);
      else this.#sentElsewhere.push(event);
    }

    /** @param {Event} event */
    #onInvalid(event) {
      const field = /** @type {HTMLInputElement} */ (event.target);
      if (this.#isOnlyChecking && !field.checkVisibility()) return;
      // Chrome's message can quote the value.
      const quotesSecret = secrets.holds(field) && !field.validity.valueMissing;
      const message = quotesSecret ? "Its value is not accepted." : field.validationMessage;
      const text = `${refs.latest(field)?.name || field.name}: ${message}`;
      this.report({
        kind: this.#isOnlyChecking ? "checked" : "invalid",
        text: chars.cut(chars.clean(text), Happenings.TEXT_CHARS),
      });
    }
  }

  /** @type {Watch | undefined} */
  let current;

  /** @type {ActingApi["watch.start"]} */
  function start(order, lease) {
    current?.stop();
    const started = new Watch(order.channel, lease);
    current = started;
    const starting = new CustomEvent("bmcp-hooks-start", { detail: JSON.stringify(order), cancelable: true });
    const hasHooks = !dispatchEvent(starting);
    leaving.watch(lease);
    focusEvents.watch(lease, false);
    lease.hold((cause) => {
      if (current !== started) return;
      current = undefined;
      popups.allow(false);
      popups.take();
      ownDoing.end();
      started.stop(cause);
    });
    return { hasHooks };
  }

  /**
   * What has happened since the last pulse.
   * @returns {Promise<Pulse>}
   */
  async function pulse() {
    focusEvents.catchUp();
    // What a step has changed must be measured before the page can count as settled.
    if (current?.mutations) pacing.hurry();
    await pump.tick();
    current?.tellHooks("pulse");
    const mutations = current?.takeMutations() ?? 0;
    return {
      requests: (current?.activity.requests ?? 0) + (current?.scripts.count ?? 0),
      timers: current?.activity.timers ?? 0,
      events: current?.takeEvents() ?? [],
      popups: popups.take(),
      announcements: announcements.latest(),
      mutations,
      // The lease ends as the page is hidden for good.
      leaving: !current || current.departures.splice(0).some((event) => !event.defaultPrevented),
    };
  }

  return {
    start,
    pulse,
    takeEvents: () => current?.takeEvents() ?? [],
    /** @param {PageEvent} event */
    report: (event) => current?.report(event),
    captor: () => current?.captor ?? null,
    releaseCaptor() {
      if (current) current.captor = null;
    },
    takePicker() {
      const picker = current?.picker;
      if (current) current.picker = undefined;
      return picker;
    },
    /** Whether the page had work of the action's under way at the last pulse. */
    isBusy: () => Boolean(current?.activity.requests || current?.activity.timers),
    isDeparting: () => current?.departures.some((event) => !event.defaultPrevented) ?? true,
    /** A step starts here, so a page that had set off has stayed, as after a download. */
    noteStaying() {
      if (current) current.hasSetOff = false;
    },
    /** Timers and requests that start from now on are the action's doing. */
    arm: () => current?.tellHooks("arm"),
    /** @param {string} url */
    runLink: (url) => current?.tellHooks("follow", url),
  };
})();
