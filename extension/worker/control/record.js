// What one call has read and done. An error's `ran`, the audit log's facts and a reply's steps come from it alone.
import { Secrets, withoutMarks } from "../text/secrets.js";
import { label } from "../text/syntax.js";

/**
 * A step never goes back, but for `withdraw` and `reject`.
 * @type {StepState[]}
 */
const PROGRESS = ["not started", "unknown", "started", "done"];

export class CallRecord {
  /** @type {StepRecord[]} */
  steps = [];
  /** Those of the call's tab. */
  secrets = new Secrets();
  /** @type {Set<string>} */
  #sites = new Set();
  /** @type {{address?: string, approval?: string}} */
  #subject = {};
  /**
   * The element that a reading or picture is of.
   * @type {Pick<StepRecord, "site" | "element">}
   */
  #read = {};
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @param {{action: string, passive?: boolean}[]} steps all that the call means to do */
  plan(steps) {
    this.steps = steps.map((step) => ({ ...step, state: "not started" }));
    this.#onChange();
  }

  /**
   * @param {StepRecord} step
   * @param {StepState} state
   * @param {Pick<StepRecord, "site" | "note" | "cameToEnd">} [details]
   */
  advance(step, state, details) {
    if (PROGRESS.indexOf(state) > PROGRESS.indexOf(step.state)) step.state = state;
    Object.assign(step, details);
    this.#onChange();
  }

  /**
   * The page gives the input that completes a step, and may go before it can answer.
   * @param {number} index
   * @param {string} note what the step has to tell so far
   */
  noteDeciding(index, note) {
    this.steps[index].deciding = { note };
  }

  /**
   * The page has read a step back as it went.
   * @param {number} index
   * @param {LastCheck} result
   */
  noteLastCheck(index, result) {
    this.steps[index].lastCheck = result;
  }

  /**
   * A paused step is about to go on, so what the page said of its last turn no longer holds.
   * @param {StepRecord} step
   * @param {string} [note] how far it has got at the least
   */
  resume(step, note) {
    Object.assign(step, { note, deciding: undefined });
    this.#onChange();
  }

  /**
   * The page has shown that a step which it was sent did not begin.
   * @param {StepRecord} step
   */
  withdraw(step) {
    if (step.state === "unknown") step.state = "not started";
    this.#onChange();
  }

  /**
   * All of a step's input was given, but the page did not keep it.
   * @param {StepRecord} step
   */
  reject(step) {
    Object.assign(step, { state: "started", note: undefined });
    this.#onChange();
  }

  /**
   * The call has read or touched a site.
   * @param {string} address
   */
  noteSite(address) {
    const url = URL.parse(address);
    if (!url?.protocol.startsWith("http") || this.#sites.has(url.origin)) return;
    this.#sites.add(url.origin);
    this.#onChange();
  }

  /**
   * The page that the call is about, or the user's answer.
   * @param {{address?: string, approval?: string}} subject
   */
  note(subject) {
    Object.assign(this.#subject, subject);
    this.#onChange();
  }

  /**
   * The element that a step, or else the call's reading, is aimed at.
   * @param {{doc: {origin: string}, node?: PageNode}} aim
   * @param {StepRecord} [step]
   */
  noteElement({ doc, node }, step) {
    const { hint = "", row = "" } = node?.attrs ?? {};
    const element = node && { role: node.role, name: node.name, attrs: { hint, row } };
    Object.assign(step ?? this.#read, { site: doc.origin, element });
    this.#onChange();
  }

  get approval() {
    return this.#subject.approval;
  }

  /** @returns {Ran} */
  get ran() {
    const states = this.steps.filter((step) => !step.passive).map((step) => step.state);
    if (states.includes("unknown")) return "unknown";
    return states.some((state) => state !== "not started") ? "yes" : "no";
  }

  /**
   * Masked only now, since a secret may have been learnt after the words that hold it. Of a blocked page the log keeps
   * the site alone, since an assistant with a shell can read the log.
   * @param {(address: string) => boolean} isReadable
   * @returns {Facts}
   */
  facts(isReadable) {
    const { address = "", approval } = this.#subject;
    const name = (/** @type {Partial<StepRecord>} */ { site = "", element }) =>
      element && isReadable(site) ? withoutMarks(label(this.secrets.maskAll(structuredClone(element)))) : undefined;
    const steps = this.steps.map((step) => ({
      action: step.action,
      state: step.state,
      site: step.site,
      element: name(step),
    }));
    const touched = steps.filter(({ state }) => state !== "not started").map((step) => step.element);
    const targets = [name(this.#read), ...touched].filter((target) => target !== undefined);
    const page = URL.parse(address);
    const path = page && isReadable(address) ? withoutMarks(this.secrets.mask(page.pathname)) : "";
    const url = page?.protocol.startsWith("http") ? page.origin + path : undefined;
    return { url, approval, targets, sites: [...this.#sites], steps };
  }
}
