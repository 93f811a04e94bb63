// The one door to a page. Every order is checked against the policy, pinned to one document and given an expiry. Its
// site is noted for the audit log, and its answer is masked.
import { enter } from "../../page/entries.js";
import { identify, pageChanged, runFiles, runFunction, runSource } from "../browser/injection.js";
import { ToolError } from "../errors.js";
import { ANSWER_CHARS, STALL_MS, START_WITHIN_MS } from "../limits.js";
import { SECRET_WORDING } from "../text/masking.js";
import { METHODS, filesFor } from "./methods.js";
import { pageBusy, patienceOf, patiently } from "./patience.js";
import { status } from "./status.js";

/** @import { CallAccess } from "./access.js" */
/** @import { Call } from "./call.js" */
/** @import { TabHandle } from "./tab-handle.js" */
/** @typedef {(typeof METHODS)[keyof PageApi]} Spec */

/** Sending an order is given up once it has come too late this often. */
const MAX_SENDINGS = 6;
/** An upload takes a while to reach the page. */
const CHARS_PER_MS = 5000;

/** One document in a tab. */
export class Doc {
  #call;
  #access;
  #address;
  #identity;
  /** As the browser has it: a sandboxed frame's is "null", and a blank one's that of its maker. */
  #scriptOrigin;
  /**
   * Undefined until the document has said.
   * @type {(keyof Bundles)[] | undefined}
   */
  #loaded;

  /**
   * @param {{call: Call, access: CallAccess, tab: TabHandle}} owner
   * @param {{id: string, address: string, createdAt: number, urls: string[], origin: string, path?: string, host?: {doc: Doc, frameId: number}, loaded?: (keyof Bundles)[], hidden?: boolean}} place
   */
  constructor(
    { call, access, tab },
    { id, address, createdAt, urls, origin, path = "", host, loaded, hidden = host?.doc.hidden },
  ) {
    this.#call = call;
    this.#access = access;
    this.#address = { tabId: tab.id, documentId: id };
    this.#identity = { createdAt, origin: URL.parse(address)?.origin ?? "null" };
    this.#scriptOrigin = origin;
    this.#loaded = loaded;
    this.tab = tab;
    this.id = id;
    /** The web pages whose policy binds it: the top one's first, its own last. @readonly */
    this.urls = urls;
    /** Its frame's indices from the top. */
    this.path = path;
    /** The frame element that holds it. */
    this.host = host;
    /**
     * When it was opened.
     * @type {boolean | undefined}
     */
    this.hidden = hidden;
  }

  /** @returns {Doc} */
  get top() {
    return this.host?.doc.top ?? this;
  }

  get origin() {
    return new URL(this.urls[this.urls.length - 1]).origin;
  }

  /**
   * Whether their scripts can reach each other, which `origin` does not tell.
   * @param {Doc} other
   */
  hasSameOriginAs(other) {
    return this.#scriptOrigin !== "null" && this.#scriptOrigin === other.#scriptOrigin;
  }

  /** For naming its requests, whose addresses may be of a blocked site. */
  get viewpoint() {
    const mayBeNamed = (/** @type {string} */ url) =>
      !/^(http|ws)/.test(url) || this.#access.mayRead(url.replace(/^ws/, "http").replaceAll(/<hidden>./g, "x"));
    return { origin: this.origin, isReadable: mayBeNamed };
  }

  /** Whether any step can have been performed here. */
  get wasActedIn() {
    return this.#loaded?.includes("acting") ?? false;
  }

  /**
   * @template {keyof PageApi} M
   * @param {M} method
   * @param {Takes<M>} argument
   * @returns {Promise<Gives<M>>}
   */
  ask(method, argument) {
    return this.#call.orStopped(this.#send(method, argument));
  }

  /**
   * Send what makes a step run. The step is "unknown" from before the order leaves until the page says otherwise, and
   * even a stopped call waits a moment to hear that.
   * @template {keyof PageApi} M
   * @param {StepRecord} step
   * @param {M} method
   * @param {Takes<M>} argument
   * @returns {Promise<Gives<M>>}
   */
  askAsStep(step, method, argument) {
    return this.#send(method, argument, step);
  }

  /**
   * Mask what the document has sent by a signal, as an answer would be.
   * @template T
   * @param {T} data
   * @param {KnownSecrets} known
   */
  maskSignalled(data, known) {
    this.#learn(known);
    return this.#call.record.secrets.maskAll(data);
  }

  /** @param {KnownSecrets} known */
  #learn(known) {
    this.#call.record.secrets.learn({ id: this.id, page: this.top.id }, known);
  }

  /**
   * @param {keyof PageApi} method
   * @param {unknown} argument
   * @param {StepRecord} [step]
   */
  async #send(method, argument, step) {
    const spec = METHODS[method];
    const { record } = this.#call;
    for (let sendings = 0; sendings < MAX_SENDINGS; sendings++) {
      await this.#load(spec);
      this.#access.demand(spec.access, this.urls);
      if (step) record.advance(step, "unknown", { site: this.origin });
      let answer;
      try {
        answer = await this.#exchange(spec, this.#deliver(spec, method, argument, START_WITHIN_MS * 2 ** sendings));
      } catch (error) {
        if (step && error instanceof ToolError && error.undelivered) record.withdraw(step);
        throw error;
      }
      if (step && answer.kind !== "value") record.withdraw(step);
      if (answer.kind === "value" || answer.kind === "refused") return this.#unwrap(spec, answer);
      if (answer.kind === "missing") this.#loaded = answer.loaded;
    }
    throw pageBusy(this.#call);
  }

  /** @param {Spec} spec */
  async #load(spec) {
    if (spec.world !== "isolated" || !this.#loaded) return;
    const { lacking, files } = filesFor(spec.bundle, this.#loaded);
    if (!files.length) return;
    this.#access.demand(spec.access, this.urls);
    await this.#call.orStopped(this.#awaitPage(runFiles(this.#address, "ISOLATED", files), spec));
    this.#loaded = [...this.#loaded, ...lacking];
  }

  /**
   * @param {Spec} spec
   * @param {string} method
   * @param {unknown} argument
   * @param {number} startWithin
   */
  #deliver(spec, method, argument, startWithin) {
    const { deadline, lease } = this.#call;
    if (spec.world === "isolated") {
      /** @type {PageOrder} */
      const order = {
        bundle: spec.bundle,
        method,
        argument,
        lease: { token: lease.token, deadline },
        wording: SECRET_WORDING,
      };
      const json = JSON.stringify(order);
      const changes = spec.changes || spec.access !== "read";
      const expiry = changes ? Date.now() + startWithin + json.length / CHARS_PER_MS : deadline;
      return runFunction(this.#address, "ISOLATED", enter, [
        json,
        { ...this.#identity, expiry: Math.min(expiry, deadline) },
      ]);
    }
    if ("files" in spec) return runFiles(this.#address, "MAIN", spec.files);
    // These are sent once only, since a page could falsely say that they came too late.
    const json = JSON.stringify(argument);
    const terms = { ...this.#identity, expiry: Math.min(Date.now() + STALL_MS, deadline) };
    const running =
      spec.world === "main"
        ? runFunction(this.#address, "MAIN", spec.func, [json, terms])
        : runSource(this.#address, spec.world, spec.source(json, terms));
    return spec.access === "script" ? status.noteScript(this.origin, running) : running;
  }

  /**
   * @param {Spec} spec
   * @param {Promise<unknown>} delivered
   * @returns {Promise<PageAnswer>}
   */
  async #exchange(spec, delivered) {
    const json = await this.#awaitPage(delivered, spec);
    if (typeof json === "string" && json.length > ANSWER_CHARS) {
      const limit = `the limit of ${ANSWER_CHARS.toLocaleString("en")} characters`;
      throw new ToolError("too_large", `The page's answer is past ${limit}. Use screenshot.`);
    }
    // A page that is sandboxed against all scripts runs nothing in its own world.
    if (spec.world !== "isolated") {
      return { kind: "value", value: typeof json === "string" ? JSON.parse(json) : undefined };
    }
    if (typeof json !== "string") throw pageChanged();
    return JSON.parse(json);
  }

  /**
   * @template T
   * @param {Promise<T>} pending
   * @param {Spec} spec
   */
  #awaitPage(pending, spec) {
    /** @returns {Promise<never>} */
    const failIfReplaced = async () => {
      const now = await identify(this.tab.id).catch(() => undefined);
      if (now?.id !== this.top.id) throw pageChanged();
      return new Promise(() => {});
    };
    return patiently(this.#call, spec.patience ?? patienceOf(this.#call), pending, failIfReplaced);
  }

  /**
   * @param {Spec} spec
   * @param {PageAnswer & {kind: "value" | "refused"}} answer
   */
  #unwrap(spec, answer) {
    const { secrets } = this.#call.record;
    if (answer.secrets) this.#learn(answer.secrets);
    if (answer.kind === "refused") throw ToolError.of(secrets.maskAll(answer.refusal));
    return spec.unmasked ? answer.value : secrets.maskAll(answer.value);
  }
}
