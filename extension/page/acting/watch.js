// What a document does while a call acts in it. Its own world is watched by page/main/hooks.js, reached through events.
/* global chars, dom, focusEvents, leaving, model, pacing, pump, readback, refs, secrets */
/* exported watch */
const watch = (() => {
  const EVERYTHING = { subtree: true, childList: true, attributes: true, characterData: true };
  const EVENTS_A_PULSE = 20;
  const TEXT_CHARS = 1000;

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
    sentElsewhere = [];
    /** @type {PageEvent[]} */
    events = [];
    /**
     * The element that has asked for the pointer's events.
     * @type {Element | null}
     */
    captor = null;
    #channel;
    #listeners = new AbortController();
    #observer = new MutationObserver((records) => {
      this.mutations += records.length;
    });

    /**
     * @param {string} channel the name of the events that the hooks listen for
     * @param {PageLease} lease
     */
    constructor(channel, lease) {
      this.#channel = channel;
      const options = { capture: true, signal: this.#listeners.signal };
      const onCapture = (/** @type {Event} */ event) => {
        this.captor = /** @type {Element} */ (event.composedPath()[0]);
      };
      for (const root of [document, ...model.shadowRoots()]) {
        this.#observer.observe(root, EVERYTHING);
        root.addEventListener("submit", (event) => this.#onSubmit(/** @type {SubmitEvent} */ (event)), options);
        root.addEventListener("invalid", (event) => this.#onInvalid(event), options);
        root.addEventListener(`${channel}-capture`, onCapture, options);
      }
      addEventListener("beforeunload", () => this.departures.push(new Event("leave")), options);
      const onNavigate = (/** @type {NavigateEvent} */ { destination, formData, isTrusted }) => {
        if (!isTrusted || destination.sameDocument) return;
        lease.signal({ kind: "departing", address: destination.url });
        if (formData) this.events.push({ kind: "sent" }); // a script's `submit()` has no event of its own
      };
      navigation.addEventListener("navigate", onNavigate, options);
      addEventListener(`${channel}-focus`, focusEvents.catchUp, options);
      // The hooks go in only while somebody is here to take them out again.
      addEventListener(`${channel}-watched`, (event) => event.preventDefault(), options);
    }

    stop() {
      this.tellHooks({ command: "stop" });
      this.#observer.disconnect();
      this.#listeners.abort();
    }

    /**
     * @param {HookCommand} command
     * @returns {any} their answer, which the page can falsify
     */
    tellHooks(command) {
      let answer = {};
      const receive = (/** @type {Event} */ event) => {
        answer = JSON.parse(/** @type {CustomEvent} */ (event).detail) ?? {};
      };
      addEventListener(`${this.#channel}-answer`, receive);
      dispatchEvent(new CustomEvent(this.#channel, { detail: JSON.stringify(command) }));
      removeEventListener(`${this.#channel}-answer`, receive);
      return answer;
    }

    takeMutations() {
      const count = this.mutations + this.#observer.takeRecords().length;
      this.mutations = 0;
      return count;
    }

    /** @param {SubmitEvent} event */
    #onSubmit(event) {
      const form = /** @type {HTMLFormElement} */ (event.target);
      const { submitter } = event;
      const setting = (/** @type {string} */ name) =>
        ((submitter && dom.attr(submitter, `form${name}`)) ?? dom.attr(form, name) ?? "").toLowerCase();
      readback.markSent();
      if (setting("target") === "_blank") this.events.push({ kind: "popup", text: "" });
      else if (setting("method") === "dialog") return;
      else if (/^(_self)?$/.test(setting("target"))) this.departures.push(event);
      else this.sentElsewhere.push(event);
    }

    /** @param {Event} event */
    #onInvalid(event) {
      const field = /** @type {HTMLInputElement} */ (event.target);
      // Chrome's message can quote the value.
      const quotesSecret = secrets.holds(field) && !field.validity.valueMissing;
      const message = quotesSecret ? "Its value is not accepted." : field.validationMessage;
      this.events.push({ kind: "invalid", text: `${refs.latest(field)?.name || field.name}: ${message}` });
    }
  }

  /** @type {Watch | undefined} */
  let current;

  /** @type {ActingApi["watch.start"]} */
  function start({ channel }, lease) {
    current?.stop();
    const started = new Watch(channel, lease);
    current = started;
    leaving.watch(lease);
    focusEvents.watch(lease, false);
    lease.hold(() => {
      if (current !== started) return;
      started.stop();
      current = undefined;
      refs.noteActedOn(null);
    });
  }

  /**
   * An event as the hooks or the page's forms reported it, in a shape that can be relied on.
   * @param {any} event
   * @returns {PageEvent | []}
   */
  function checked(event) {
    const kind = event?.kind;
    const text = chars.cut(chars.clean(String(event?.text)), TEXT_CHARS);
    if (kind === "sent") return { kind };
    if (kind === "confirm" || kind === "prompt") return { kind, text, accepted: event.accepted === true };
    return ["alert", "invalid", "popup", "maybePopup", "blockedPopup"].includes(kind) ? { kind, text } : [];
  }

  /** @returns {PageEvent[]} */
  function takeEvents() {
    if (!current) return [];
    const hooked = current.tellHooks({ command: "events" });
    const reported = [...current.events.splice(0), ...(Array.isArray(hooked) ? hooked : [])];
    if (current.sentElsewhere.splice(0).some((event) => !event.defaultPrevented)) reported.unshift({ kind: "sent" });
    const events = reported.slice(0, EVENTS_A_PULSE).flatMap(checked);
    if (events.some(({ kind }) => kind === "sent")) readback.markSent();
    return events;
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
    const activity = current?.tellHooks({ command: "pulse" }) ?? {};
    const events = takeEvents();
    return {
      requests: Number(activity.requests) || 0,
      timers: Number(activity.timers) || 0,
      events,
      mutations: current?.takeMutations() ?? 0,
      // The lease ends as the page is hidden for good.
      leaving: !current || current.departures.splice(0).some((event) => !event.defaultPrevented),
    };
  }

  return {
    start,
    pulse,
    takeEvents,
    /** @param {PageEvent} event */
    report: (event) => current?.events.push(event),
    captor: () => current?.captor ?? null,
    releaseCaptor() {
      if (current) current.captor = null;
    },
    /** Timers and requests that start from now on are the action's doing. */
    arm: () => current?.tellHooks({ command: "arm" }),
    /** @param {string} url */
    runLink: (url) => current?.tellHooks({ command: "follow", url }),
  };
})();
