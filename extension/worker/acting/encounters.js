// What the steps of one `act` met as they gave their input. The page goes on changing while they are planned and run.
import { newsWith } from "../reading/snapshot.js";
import { nodesIn } from "../reading/tree.js";
import { changesFor } from "./forewarning.js";

/** @import { Call } from "../control/call.js" */
/** @import { Doc } from "../control/door.js" */
/** @import { News } from "../reading/news.js" */
/** @import { Snapshot } from "../reading/snapshot.js" */
/** @import { Change } from "./forewarning.js" */

/**
 * @typedef {object} Encounter
 * @property {Snapshot} snapshot that the step was planned on
 * @property {number} [ref] of its target, or of what had the focus
 * @property {Change[]} changes that it met, if others may have made them and it is not the first to give input
 * @property {number} [startedAt]
 * @property {string} [checkedDoc] has said what it showed at that very moment
 */

export class Encounters {
  /**
   * The page as the first step that gives input found it. Until then, no change is the steps' doing.
   * @type {Pick<Snapshot, "news" | "announcements"> | undefined}
   */
  atFirstInput;
  /**
   * Of all the encounters.
   * @type {Set<number>}
   */
  targetRefs = new Set();
  /**
   * The last attempt at each step.
   * @type {Map<number, Encounter>}
   */
  byStep = new Map();
  /**
   * When the text of a document first changed after a snapshot.
   * @type {{basis: string, docId?: string, at: number}[]}
   */
  #textChanges = [];
  #call;

  /** @param {Call} call */
  constructor(call) {
    this.#call = call;
    call.onInterim = (signal, docId) => {
      if (signal.kind === "changed") this.#textChanges.push({ ...signal, docId });
      else this.#of(signal.index).startedAt = signal.at;
    };
  }

  /** @param {number} index */
  #of(index) {
    return /** @type {Encounter} */ (this.byStep.get(index));
  }

  /** @param {number} index */
  #isFirstInput(index) {
    return this.#call.record.steps.slice(0, index).every(({ passive }) => passive);
  }

  /**
   * @param {number} index
   * @param {News} news
   */
  #meet(index, news) {
    const encounter = this.#of(index);
    if (this.#isFirstInput(index)) this.atFirstInput = { news, announcements: encounter.snapshot.announcements };
    else encounter.changes = changesFor([this.#call.args.steps[index]], news, this.targetRefs);
  }

  /**
   * @param {number} index
   * @param {Snapshot} snapshot
   * @param {PageNode | undefined} target
   * @param {boolean} mayBeOthersDoing what has changed since the step before
   */
  notePlan(index, snapshot, target, mayBeOthersDoing) {
    const ref = (target ?? nodesIn(snapshot.items).find(({ attrs }) => attrs?.focused))?.ref;
    if (ref) this.targetRefs.add(ref);
    this.byStep.set(index, { snapshot, ref, changes: [] });
    if (mayBeOthersDoing || this.#isFirstInput(index)) this.#meet(index, snapshot.news);
  }

  /**
   * @param {number} index
   * @param {Doc} doc
   * @param {DocumentModel} [met] the document as the step found it, if it had changed since the snapshot
   */
  noteStart(index, doc, met) {
    const encounter = this.#of(index);
    encounter.checkedDoc = doc.id;
    if (met) this.#meet(index, newsWith(encounter.snapshot, doc, met));
  }

  /**
   * Whether text changed between a step's snapshot and its input, in a document that was not read again.
   * @param {number} index
   */
  hasMissedChange(index) {
    const { snapshot, checkedDoc, startedAt = 0 } = this.#of(index);
    return this.#textChanges.some(
      ({ basis, docId, at }) => basis === snapshot.basis && docId !== checkedDoc && at < startedAt,
    );
  }
}
