// What a document does while an action runs. Its own world is watched by page/main/hooks.js, reached through events.
/* global aim, chars, dom, events, readback, refs, secrets */
/* exported watch */
const watch = (() => {
  /** If the worker never comes back, stop by ourselves. */
  const LEASE_MS = 60_000;
  const EVERYTHING = { subtree: true, childList: true, attributes: true, characterData: true };
  const observer = new MutationObserver((records) => (mutations += records.length));
  let listeners = new AbortController();
  let channel = "";
  let lease = 0;
  let mutations = 0;
  /**
   * Events that take the page away unless it cancels them.
   * @type {Event[]}
   */
  let departures = [];
  /** @type {Activity["events"]} */
  let reports = [];
  /**
   * The element that has asked for the pointer's events.
   * @type {Element | null}
   */
  let captor = null;

  /**
   * @param {string} kind
   * @param {string} text
   */
  const report = (kind, text) => void reports.push({ kind, text });

  /**
   * @param {{command: string, url?: string}} order
   * @returns {Partial<Activity>}
   */
  function askHooks(order) {
    let answer = {};
    const receive = (/** @type {Event} */ event) => (answer = JSON.parse(/** @type {CustomEvent} */ (event).detail));
    addEventListener(`${channel}-answer`, receive);
    dispatchEvent(new CustomEvent(channel, { detail: JSON.stringify(order) }));
    removeEventListener(`${channel}-answer`, receive);
    return answer;
  }

  /** @param {Event} event */
  function onSubmit(event) {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const submitter = /** @type {SubmitEvent} */ (event).submitter;
    const setting = (/** @type {string} */ name) =>
      ((submitter && dom.attr(submitter, `form${name}`)) ?? dom.attr(form, name) ?? "").toLowerCase();
    readback.markSent();
    if (setting("target") === "_blank") report("popup", "");
    else if (setting("method") !== "dialog" && /^(_self)?$/.test(setting("target"))) departures.push(event);
  }

  /** @param {Event} event */
  function onInvalid(event) {
    const field = /** @type {HTMLInputElement} */ (event.target);
    // Chrome's message can quote the value.
    const message =
      secrets.holds(field) && !field.validity.valueMissing ? "Its value is not accepted." : field.validationMessage;
    report("invalid", `${refs.latest(field)?.name || field.name}: ${message}`);
  }

  /** @param {string} name of the events that the hooks listen for */
  function start(name) {
    stop();
    channel = name;
    const options = { capture: true, signal: listeners.signal };
    for (const root of [document, ...model.shadowRoots()]) {
      observer.observe(root, EVERYTHING);
      root.addEventListener("submit", onSubmit, options);
      root.addEventListener("invalid", onInvalid, options);
      root.addEventListener(
        `${channel}-capture`,
        (event) => (captor = /** @type {Element} */ (event.composedPath()[0])),
        options,
      );
    }
    addEventListener("beforeunload", () => departures.push(new Event("leave")), options);
    addEventListener("pagehide", stop, options);
    lease = setTimeout(stop, LEASE_MS);
  }

  function stop() {
    if (channel) askHooks({ command: "stop" });
    clearTimeout(lease);
    observer.disconnect();
    refs.touch(null);
    listeners.abort();
    [listeners, channel, mutations, departures, reports] = [new AbortController(), "", 0, [], []];
  }

  const changes = () => (mutations += observer.takeRecords().length);

  /**
   * What has happened since the last pulse.
   * @returns {Pulse}
   */
  function pulse() {
    aim.finishAnimations();
    const { requests, timers, wantedFrames, events = [] } = askHooks({ command: "pulse" });
    if (events.some(({ kind }) => kind === "sent")) readback.markSent();
    const told = events
      .slice(0, 20)
      .map(({ kind, text, answer }) => ({ kind: String(kind), text: String(text), answer: answer && String(answer) }));
    return {
      requests: Number(requests) || 0,
      timers: Number(timers) || 0,
      wantedFrames: wantedFrames === true,
      events: [...reports.splice(0), ...told].map((event) => ({
        ...event,
        text: chars.cut(secrets.mask(chars.clean(event.text)), 1000),
      })),
      mutations: changes(),
      leaving: !channel || departures.splice(0).some((event) => !event.defaultPrevented),
      hidden: document.hidden,
    };
  }

  return {
    start,
    stop,
    pulse,
    report,
    /** The element that has captured the pointer since this was last called. */
    takeCaptor() {
      const taken = captor;
      captor = null;
      return taken;
    },
    /** Timers and requests that start from now on are the action's doing. */
    arm: () => askHooks({ command: "arm" }),
    /** @param {string} url */
    runLink: (url) => askHooks({ command: "follow", url }),
  };
})();
