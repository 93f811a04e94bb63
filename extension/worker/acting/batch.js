// Running the steps of one `act`, in order, each through the gate.
import { ToolError, hasCode, ignoring } from "../errors.js";
import { permit } from "../control/gate.js";
import { STALL_MS, TARGET_WAIT_MS } from "../limits.js";
import { look, openDocument, touch } from "../control/page.js";
import { isWeb } from "../control/policy.js";
import { label } from "../text/syntax.js";
import { resolve, snapshotFor } from "../reading/targets.js";
import { waitUntil } from "../reading/waiting.js";
import { findTab, openInBackground } from "../browser/tabs.js";
import { brief, describeSteps, requireAsShown } from "./describe.js";
import { arrivalSnapshot } from "./loading.js";
import { Observer } from "./observer.js";

/** @import { Call } from "../control/call.js" */
/** @import { Doc } from "../control/page.js" */
/** @import { Located, Snapshot } from "../reading/snapshot.js" */

const RETRY_MS = 50;
const DRAG_MOVE_MS = 20;
/** More time for a step that types, for each character. */
const TYPING_MS = 10;

export class Batch {
  /**
   * A line for each step that ran.
   * @type {string[]}
   */
  done = [];
  /**
   * The page before the first step.
   * @type {Snapshot | undefined}
   */
  before;
  /**
   * Tabs opened for links.
   * @type {number[]}
   */
  opened = [];
  /**
   * The fields whose typed text was lost by leaving a page.
   * @type {string[]}
   */
  lost = [];
  /** Some step has told of its effect, so that "nothing changed" would mislead. */
  explained = false;
  /**
   * Origins that links and forms have been cleared to lead to.
   * @type {string[]}
   */
  #allowed = [];
  /**
   * The last step's snapshot, if that step only filled a field and the DOM has not changed since.
   * @type {Snapshot | undefined}
   */
  #unchanged;

  /**
   * @param {Call} call
   * @param {Doc} top
   */
  constructor(call, top) {
    this.call = call;
    this.top = top;
    /** @type {Step[]} */
    this.steps = call.args.steps;
    this.observer = new Observer(call, top.tabId);
  }

  /**
   * The document that has the keyboard.
   * @param {Snapshot} snapshot
   */
  async #focusedDoc(snapshot) {
    for (let doc = snapshot.doc; ;) {
      const frameId = await look(this.call, doc, "subframes.focused");
      if (frameId === null) return doc;
      const inner = snapshot.docs.find(({ host }) => host?.doc.id === doc.id && host.frameId === frameId);
      if (!inner) throw new ToolError("unsupported", "The focus is in a frame that cannot be used. Give a target");
      doc = inner;
    }
  }

  /**
   * Ask about this step and those after it, if the policy calls for that.
   * @param {import("../control/gate.js").Need[]} needs
   * @param {number} index
   */
  #permit(needs, index) {
    return permit(this.call, needs, async () => {
      const description = await describeSteps(this.call, this.top, this.steps.slice(index));
      const unlisted = needs.filter(
        ({ access, url }) => access === "navigate" && !description.needs?.some((need) => need.url === url),
      );
      return { ...description, lines: [...description.lines, ...unlisted.map(({ url }) => `and so go to ${url}`)] };
    });
  }

  /**
   * A link or form to another site is checked like `navigate`.
   * @param {string} url
   * @param {number} index
   */
  async #clear(url, index) {
    if (!isWeb(url)) {
      throw new ToolError("unsupported", `It leads to a ${new URL(url).protocol} address, which bmcp does not open`);
    }
    await this.#permit([{ access: "navigate", url }], index);
    this.#allowed.push(new URL(url).origin);
  }

  /**
   * Find a step's target and act on it.
   * @param {number} index
   * @returns {Promise<{outcome: StepOutcome, doc: Doc, found?: Located, snapshot: Snapshot} | undefined>} undefined to start over
   */
  async #attempt(index) {
    const { call } = this;
    const [step, next] = this.steps.slice(index);
    const reusable = step.target?.startsWith("ref_") ? this.#unchanged : undefined;
    this.#unchanged = undefined;
    const snapshot = reusable?.byRef.has(Number(step.target?.slice(4)))
      ? reusable
      : await snapshotFor(call, this.top, step.target);
    this.before ??= snapshot;
    const found = step.target ? await resolve(call, snapshot, step.target) : undefined;
    const to = step.to ? await resolve(call, await snapshotFor(call, this.top, step.to), step.to) : undefined;
    const doc =
      found?.doc ?? (step.action === "press" || step.action === "type" ? await this.#focusedDoc(snapshot) : this.top);
    if (to && to.doc.id !== doc.id) throw new ToolError("unsupported", "A drag cannot cross from one frame to another");
    if (
      await this.#permit(
        doc.urls.map((url) => ({ access: "act", url })),
        index,
      )
    ) {
      return undefined;
    }

    if (found) await requireAsShown(call, step, found);
    await this.observer.watch(doc);
    for (let { host } = doc; host; { host } = host.doc) await touch(call, host.doc, "steps.reachFrame", host.frameId);
    const keepFocus =
      (next?.action === "press" || next?.action === "type") && (!next.target || next.target === step.target);
    /** @type {StepOrder} */
    const order = { step, id: found?.id, toId: to?.id, allowed: this.#allowed, keepFocus };
    const ranBefore = call.ran;
    call.ran = "unknown";
    const ms =
      STALL_MS + (step.action === "type" ? TYPING_MS : 0.1) * (step.value?.length ?? 0) + (step.files ? STALL_MS : 0);
    /** @type {StepOutcome} */
    const outcome = await touch(call, doc, "steps.run", order, ms).catch((error) => {
      if (error.ran === "no" || hasCode(error, "blocked", "not_allowed")) call.ran = ranBefore;
      // A consent prompt's button often removes the frame that it is in.
      if (hasCode(error, "page_changed") && doc.host) return { note: "its frame closed at that moment" };
      if (hasCode(error, "page_changed")) error.retry = false; // it may have run
      throw error;
    });
    call.ran = outcome.leadsTo && !outcome.more ? ranBefore : "yes";
    if (!outcome.leadsTo || outcome.more) return { outcome, doc, found, snapshot };
    await this.#clear(outcome.leadsTo, index);
    return undefined;
  }

  /**
   * Attempt a step until its target is ready for it.
   * @param {number} index
   */
  async #perform(index) {
    for (let giveUp = Date.now() + TARGET_WAIT_MS; ;) {
      try {
        const result = await this.#attempt(index);
        if (result) return result;
        giveUp = Date.now() + TARGET_WAIT_MS;
      } catch (error) {
        if (!(error instanceof ToolError && error.retry) || Date.now() > giveUp) throw error;
        await this.call.sleep(RETRY_MS);
        await this.observer.pulse();
        await this.#reopen();
      }
    }
  }

  /** Follow the tab if the page has gone elsewhere by itself. */
  async #reopen() {
    const doc = await openDocument(this.call, await findTab(this.top.tabId));
    if (doc.id !== this.top.id) this.observer.forget();
    this.top = doc;
  }

  /** @param {number} index */
  async runStep(index) {
    const { call, observer } = this;
    const step = this.steps[index];
    if (step.action === "wait") {
      this.#unchanged = undefined;
      this.before ??= await snapshotFor(call, this.top);
      this.done.push(`wait: ${await waitUntil(call, this.top.tabId, step, () => observer.pulse())}`);
      return this.#reopen();
    }
    const mutationsBefore = observer.mutations;
    const performed = await this.#perform(index);
    const { doc, found, snapshot } = performed;
    let { outcome } = performed;
    if (found) call.noteTarget(label(found.node));
    while (outcome.more) {
      await (outcome.leadsTo ? this.#clear(outcome.leadsTo, index) : call.sleep(DRAG_MOVE_MS));
      await observer.pulse();
      outcome = await touch(call, doc, "steps.proceed");
    }
    if (outcome.opens) {
      if (new URL(outcome.opens).origin !== new URL(this.top.urls[0]).origin) await this.#clear(outcome.opens, index);
      this.opened.push((await openInBackground(outcome.opens, await findTab(this.top.tabId))).id);
    }
    const left = await observer.settle(this.top, index === this.steps.length - 1);
    const readBack =
      outcome.verify && !left ? await look(call, doc, "steps.verify").catch(ignoring("page_changed")) : "";
    const notes = [outcome.note, readBack].filter(Boolean).join("; ");
    this.explained ||= Boolean(notes || outcome.opens) || step.action === "scroll" || step.action === "fill";
    this.done.push(`${brief(step, found?.node)}: ${notes ? `ok, ${notes}` : "ok"}`);
    const isStill =
      step.action === "fill" && !left && observer.mutations === mutationsBefore && snapshot.docs.length === 1;
    this.#unchanged = isStill ? snapshot : undefined;
    if (!left) return;
    if (!observer.events.some(({ kind }) => kind === "sent")) this.lost.push(...(outcome.unsaved ?? []));
    this.top = (await arrivalSnapshot(call, this.top.tabId)).doc;
  }
}
