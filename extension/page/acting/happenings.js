// What has happened in a document during a call besides changes to its content, until the worker takes it.
/* global chars, readback */
/* exported Happenings */
class Happenings {
  /** Of each sort, so that a flood of one does not push out another. */
  static KEPT = 50;
  static TEXT_CHARS = 1000;
  static WITH_TEXT_ONLY = ["alert", "error", "popup", "maybePopup", "blockedPopup"];
  static REACTIONS = ["form", "socket", "message", "log", "timer", "fetch", "image", "longTimer"];

  /** @type {Map<string, Counted<PageEvent>>} */
  #events = new Map();
  /** @type {Map<string, number>} */
  #bySort = new Map();

  /** @param {PageEvent} event */
  add(event) {
    if (event.kind === "sent" || (event.kind === "request" && event.outcome === "sent")) readback.markSent();
    const key = JSON.stringify(event);
    const known = this.#events.get(key);
    if (known) {
      known.count++;
      return;
    }
    const sort = event.kind === "request" ? `${event.aside} ${event.outcome}` : event.kind;
    const kept = this.#bySort.get(sort) ?? 0;
    if (kept >= Happenings.KEPT) return;
    this.#bySort.set(sort, kept + 1);
    this.#events.set(key, { ...event, count: 1 });
  }

  /**
   * Add what the hooks say, in a shape that can be relied on, since the page can speak for them.
   * @param {any} said
   */
  addHearsay(said) {
    const kind = said?.kind;
    const text = chars.cut(chars.clean(String(said?.text)), Happenings.TEXT_CHARS);
    if (kind === "confirm" || kind === "prompt") this.add({ kind, text, accepted: said.accepted === true });
    else if (kind === "copied") this.add({ kind, text, chars: Number(said.chars) || text.length });
    else if (Happenings.WITH_TEXT_ONLY.includes(kind)) this.add({ kind, text });
    else if (kind === "reacted" && Happenings.REACTIONS.includes(said.by)) this.add({ kind, by: said.by });
    if (kind !== "request") return;
    const method = /^[A-Z-]{1,20}$/.test(said.method) ? String(said.method) : "?";
    const isNamed = ["sent", "failed", "aborted"].includes(said.outcome);
    const outcome = isNamed ? said.outcome : Math.abs(said.outcome | 0) % 1000;
    const redirect = said.redirect && chars.cut(chars.clean(String(said.redirect)), Happenings.TEXT_CHARS);
    this.add({ kind, method, text, outcome, aside: said.aside === true, redirect: redirect || undefined });
  }

  take() {
    const events = [...this.#events.values()];
    this.#events.clear();
    this.#bySort.clear();
    return events;
  }
}
