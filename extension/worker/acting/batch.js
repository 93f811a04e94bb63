// Running the steps of one `act` in order. Each is planned, authorised, performed and left to settle.
import { ToolError, hasCode } from "../errors.js";
import { TARGET_WAIT_MS } from "../limits.js";
import { narrowed } from "../reading/sighting.js";
import { takeSnapshot } from "../reading/snapshot.js";
import { waitUntil } from "../reading/waiting.js";
import { joinNotes } from "./account.js";
import { awaitStart } from "./arrival.js";
import { wasShown } from "./describe.js";
import { Encounters } from "./encounters.js";
import { isSending } from "./evidence.js";
import { kindOf } from "./kinds.js";
import { NewTabs } from "./new-tabs.js";
import { Observer } from "./observer.js";
import { noteWithoutPage } from "./parting.js";
import { performStep } from "./perform.js";
import { Permits } from "./permits.js";
import { basisFor, elementOf, planStep } from "./plan.js";

/** @import { Call } from "../control/call.js" */
/** @import { Doc } from "../control/door.js" */
/** @import { Snapshot } from "../reading/snapshot.js" */
/** @import { Done } from "./perform.js" */
/** @import { Basis } from "./plan.js" */
/** @typedef {Basis & {doc: Doc, outcome: Done}} Performed */

const RETRY_MS = 50;

/**
 * The one rule for trying a step again.
 * @param {unknown} error
 * @param {StepRecord} record
 */
const mayRetry = (error, record) => error instanceof ToolError && error.retry && record.state === "not started";

/**
 * Whether a next step comes, whether it uses the keyboard where this one leaves off, and whether to go on editing.
 * @param {Step} step
 * @param {Step | undefined} next
 */
function handover(step, next) {
  const isSameTarget = !next?.target || next.target.given === step.target?.given;
  const keepFocus = Boolean(next && kindOf(next).usesKeyboard && isSameTarget);
  const endsEditing = ["Enter", "Tab", "Escape"].includes(next?.key?.key ?? "");
  return { isLast: !next, keepFocus, goesOnEditing: keepFocus && !endsEditing };
}

export class Batch {
  /**
   * The page before the first step.
   * @type {Snapshot | undefined}
   */
  before;
  /**
   * The fields whose typed text was lost by leaving a page.
   * @type {string[]}
   */
  lost = [];
  /**
   * What the last step was planned on.
   * @type {Basis | undefined}
   */
  #last;
  /**
   * The last new page that a step led to.
   * @type {import("./arrival.js").Arrival | undefined}
   */
  arrival;
  /** Time has passed since the last input, in which others may have changed the page. */
  #hasWaited = false;
  /** The step under way. */
  index = 0;

  /**
   * @param {Call} call
   * @param {Doc} top
   */
  constructor(call, top) {
    this.call = call;
    this.top = top;
    this.tab = top.tab;
    /** @type {Step[]} */
    this.steps = call.args.steps;
    this.records = call.record.steps;
    this.permits = new Permits(call, this);
    this.encounters = new Encounters(call);
    this.newTabs = new NewTabs(call, this.tab, this.permits);
    this.observer = new Observer(call, this.tab, this.newTabs);
    call.onSignal = (signal, docId) => {
      if (signal.kind === "happened") this.observer.noteLastEvents(signal, docId);
      else this.encounters.noteSignal(signal, docId);
    };
  }

  /** Stops at the first step that fails, and leaves `index` there. */
  async run() {
    for (const [index, record] of this.records.entries()) {
      this.index = index;
      await (record.passive ? this.#wait(index) : this.#act(index));
    }
  }

  /** @param {number} index */
  async #act(index) {
    await this.#awaitPendingPage();
    const mutationsBefore = this.observer.mutations;
    const performed = await this.#performWhenReady(index);
    const hasLeft = await this.#settle(index, performed);
    const isStill = !hasLeft && this.observer.mutations === mutationsBefore && performed.snapshot.docs.length === 1;
    const isCurrent = performed.isCurrent && isStill && Boolean(kindOf(this.steps[index]).leavesLayout);
    this.#hasWaited = !hasLeft && !isStill && this.observer.hasWaited;
    this.#last = hasLeft || this.#hasWaited ? undefined : { snapshot: performed.snapshot, isCurrent };
  }

  /** @param {number} index */
  async #wait(index) {
    const { call, tab } = this;
    this.#last = undefined;
    this.#hasWaited = true;
    this.before ??= await takeSnapshot(this.top);
    const step = this.steps[index];
    const wanted = step.gone ? narrowed(this.before, step) : step;
    const note = await waitUntil(call, tab, wanted, () => this.observer.pulse());
    const record = this.records[index];
    call.record.advance(record, "done", { note, site: new URL(tab.state.address).origin });
    await this.#reopen();
    const earlier = step.gone ? undefined : await this.encounters.lastInputIfItMet(step, this.top);
    if (earlier === undefined) return;
    call.record.advance(record, "done", { note: `${note}, but it was there before step ${earlier + 1} too` });
  }

  /** A step that was meant for the next page must not run on the one that is being left. */
  async #awaitPendingPage() {
    if (!this.observer.isLeaving) return;
    if (await this.observer.followTab(this.top)) await this.#arrive();
    if (this.observer.isLeaving) {
      throw new ToolError("timeout", "The step before it was sent, and the next page is still loading. Use wait_for");
    }
  }

  async #arrive() {
    this.arrival = await awaitStart(this.call, this.tab);
    this.top = this.arrival.snapshot.doc;
  }

  /** Follow the tab if the page has gone elsewhere by itself. */
  async #reopen() {
    const doc = await this.tab.reopen();
    if (doc.id !== this.top.id) this.observer.forget();
    this.top = doc;
  }

  /**
   * Attempt a step until its target is ready for it.
   * @param {number} index
   */
  async #performWhenReady(index) {
    let giveUp = Infinity;
    for (;;) {
      try {
        const performed = await this.#attempt(index);
        if (performed !== "startOver") return performed;
        giveUp = Infinity;
      } catch (error) {
        giveUp = Math.min(giveUp, Date.now() + TARGET_WAIT_MS);
        if (!mayRetry(error, this.records[index]) || Date.now() > giveUp) throw error;
        await this.call.sleep(RETRY_MS);
        await this.observer.pulse();
      }
      this.#hasWaited = true;
      await this.#reopen();
    }
  }

  /**
   * @param {number} index
   * @returns {Promise<Performed | "startOver">} "startOver" after asking the user, who may take long
   */
  async #attempt(index) {
    const step = this.steps[index];
    // A step that the user approved is checked against the page as it is now, never against an older snapshot.
    const last = wasShown(step) && !this.#last?.isCurrent ? undefined : this.#last;
    // A page that the step before has loaded is no disturbance.
    const followsOnSamePage = this.#last?.snapshot.doc.id === this.top.id;
    this.#last = undefined;
    const { snapshot, isCurrent } = await basisFor(this.top, step, last);
    this.before ??= snapshot;
    const { doc, target, to } = await planStep(snapshot, step);
    const isDisturbed = followsOnSamePage && snapshot !== last?.snapshot && snapshot.wasDisturbed;
    this.encounters.notePlan(index, snapshot, target?.node, { mayBeOthersDoing: this.#hasWaited || isDisturbed });
    this.call.record.noteElement({ doc, node: await elementOf(step, { doc, target }) }, this.records[index]);

    const clearance = await this.permits.clearStep(step, { doc, target, to });
    if (clearance === "startOver") return clearance;

    const next = handover(step, this.steps[index + 1]);
    const order = { step, index, id: target?.id, toId: to?.id, basis: snapshot.basis, ...next };
    const outcome = await performStep(this, { doc, docs: snapshot.docs }, order);
    return outcome === "startOver" ? outcome : { snapshot, isCurrent, doc, outcome };
  }

  /**
   * Let a step's consequences play out, and read it back.
   * @param {number} index
   * @param {Performed} performed
   * @returns {Promise<boolean>} whether the tab shows a new document
   */
  async #settle(index, { doc, outcome }) {
    const { call, observer } = this;
    const record = this.records[index];
    if (outcome.readsBack) call.record.advance(record, "done", { note: joinNotes(outcome.note, "but not read back") });
    if (outcome.opens) await this.newTabs.open(doc, { link: outcome.opens });
    const hasLeft = await observer.settle(this.top, index === this.steps.length - 1);
    if (outcome.readsBack) {
      call.record.advance(record, "done", { note: await this.#readBack(index, { doc, outcome }, hasLeft) });
    }
    if (!hasLeft) return false;
    if (!observer.events.some(isSending)) this.lost.push(...outcome.unsaved);
    await this.#arrive();
    return true;
  }

  /**
   * @param {number} index
   * @param {Pick<Performed, "doc" | "outcome">} performed
   * @param {boolean} hasLeft whether the tab shows a new document
   * @returns {Promise<string>} the step's whole note
   */
  async #readBack(index, { doc, outcome }, hasLeft) {
    const step = this.steps[index];
    const record = this.records[index];
    if (hasLeft) return kindOf(step).givesValue?.(step) ? noteWithoutPage(record, outcome) : outcome.note;
    try {
      return await doc.ask("steps.readBack", undefined);
    } catch (error) {
      if (hasCode(error, "page_changed")) return noteWithoutPage(record, outcome);
      if (hasCode(error, "value_rejected")) this.call.record.reject(record);
      throw error;
    }
  }
}
