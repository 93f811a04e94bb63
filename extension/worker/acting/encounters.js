// What the steps of one `act` met as they gave their input. The page goes on changing while they are planned and run.
import { News, notePage } from "../reading/news.js";
import { piecesOf } from "../reading/pieces.js";
import { alreadyShows } from "../reading/sighting.js";
import { pageWith } from "../reading/snapshot.js";
import { nodesIn } from "../reading/tree.js";
import { changesFor } from "./forewarning.js";

/** @import { Call } from "../control/call.js" */
/** @import { Doc } from "../control/door.js" */
/** @import { Piece } from "../reading/pieces.js" */
/** @import { Snapshot } from "../reading/snapshot.js" */
/** @import { MissingChecks } from "./bystanders.js" */
/** @import { Change } from "./forewarning.js" */

/**
 * @typedef {object} Encounter
 * @property {Snapshot} snapshot that the step was planned on
 * @property {number} [ref] of its target, or of what had the focus
 * @property {Change[]} changes that it met, if others may have made them and it is not the first to give input
 * @property {Piece[]} pieces of the page as it was last read before the step's first input
 * @property {News[]} midway what had changed since then, at each later input that found the page changed
 * @property {boolean} [hasLostNewText] by then, which an earlier step had brought and `pieces` lacks
 * @property {boolean} [mayEchoSecret] what it met midway may hold a part of a secret, and is not to be quoted
 * @property {MissingChecks} missingChecks
 * @property {number} [startedAt]
 * @property {boolean} [hasNewFrame] a frame that the snapshot lacks had come into view by then
 * @property {boolean} [hasNewFrameMidway] or by a later input
 * @property {number} [lastInputAt]
 * @property {boolean} [hasChangedMidway] its document has signalled so, whether or not the reading then arrived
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
   * @type {{basis: string, docId: string, at: number}[]}
   */
  #textChanges = [];
  /**
   * The same where the time is not known.
   * @type {{basis: string, uncheckedSince: number}[]}
   */
  #undatedChanges = [];
  #call;

  /** @param {Call} call */
  constructor(call) {
    this.#call = call;
  }

  /**
   * @param {InterimSignal} signal
   * @param {string} docId
   */
  noteSignal(signal, docId) {
    if (signal.kind === "changed") this.#textChanges.push({ ...signal, docId });
    else if (signal.kind === "changedSometime") this.#undatedChanges.push(signal);
    else if (signal.kind === "starting") this.#of(signal.index).startedAt = signal.at;
    else this.#noteInput(signal);
  }

  /** @param {InterimSignal & {kind: "input"}} signal */
  #noteInput({ index, at, hasChanged }) {
    const encounter = this.#of(index);
    encounter.lastInputAt = at;
    encounter.hasChangedMidway ||= hasChanged;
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
  #noteNews(index, news) {
    const encounter = this.#of(index);
    if (this.#isFirstInput(index)) this.atFirstInput = { news, announcements: encounter.snapshot.announcements };
    else encounter.changes = changesFor([this.#call.args.steps[index]], news, this.targetRefs);
  }

  /**
   * @param {number} index
   * @param {Snapshot} snapshot
   * @param {PageNode | undefined} target
   * @param {{mayBeOthersDoing: boolean}} cause of what has changed since the step before
   */
  notePlan(index, snapshot, target, { mayBeOthersDoing }) {
    const ref = (target ?? nodesIn(snapshot.items).find(({ attrs }) => attrs?.focused))?.ref;
    if (ref) this.targetRefs.add(ref);
    const { pieces } = snapshot.news;
    this.byStep.set(index, { snapshot, ref, changes: [], pieces, midway: [], missingChecks: new Map() });
    if (mayBeOthersDoing || this.#isFirstInput(index)) this.#noteNews(index, snapshot.news);
  }

  /** @param {number} index */
  missingChecksOf(index) {
    return this.#of(index).missingChecks;
  }

  /**
   * @param {number} index
   * @param {Doc} doc
   * @param {StepOutcome} outcome
   */
  noteTurn(index, doc, { modelAtStart, midway = [], isUnanswered }) {
    this.#of(index).checkedDoc = isUnanswered ? undefined : doc.id;
    if (modelAtStart) this.#noteStart(index, doc, modelAtStart);
    for (const { model } of midway) this.#noteMidway(index, doc, model);
    if (midway.some(({ mayEchoSecret }) => mayEchoSecret)) this.#of(index).mayEchoSecret = true;
  }

  /**
   * @param {number} index
   * @param {Doc} doc
   * @param {DocumentModel} model
   */
  #noteStart(index, doc, model) {
    const encounter = this.#of(index);
    const { page, hasNewFrame } = pageWith(encounter.snapshot, doc, model);
    const news = notePage(doc.tab, page);
    encounter.hasNewFrame = hasNewFrame;
    encounter.pieces = news.pieces;
    this.#noteNews(index, news);
  }

  /**
   * @param {number} index
   * @param {Doc} doc
   * @param {DocumentModel} model
   */
  #noteMidway(index, doc, model) {
    const encounter = this.#of(index);
    const { snapshot, pieces, midway } = encounter;
    const { page, hasNewFrame } = pageWith(snapshot, doc, model);
    const earlier = midway.at(-1) ?? new News({ pieces, novelties: new Map() });
    midway.push(earlier.followedBy(piecesOf(page)));
    encounter.hasNewFrameMidway ||= hasNewFrame;
    encounter.hasLostNewText ||= model.hasLostNewText;
  }

  /**
   * What a wait finds is no sign that the input before it has had its effect, if that input's page showed it too.
   * @param {Step} wait
   * @param {Doc} top that the wait ended on
   * @returns {Promise<number | undefined>} the index of that input's step
   */
  async lastInputIfItMet(wait, top) {
    const [index, encounter] = [...this.byStep].at(-1) ?? [];
    if (encounter?.snapshot.doc.id !== top.id) return undefined;
    return (await alreadyShows(encounter.snapshot, wait)) ? index : undefined;
  }

  /**
   * When text changed between a step's snapshot and its last input, in a document that was not read again.
   * @param {number} index
   * @returns {"just before" | "in the middle of" | "around" | undefined}
   */
  missedChange(index) {
    const encounter = this.#of(index);
    const { snapshot, checkedDoc, startedAt = 0, lastInputAt = 0 } = encounter;
    const missed = this.#textChanges.filter(({ basis, docId }) => basis === snapshot.basis && docId !== checkedDoc);
    if (encounter.hasNewFrame || missed.some(({ at }) => at < startedAt)) return "just before";
    const lacksReading = encounter.hasNewFrameMidway || (encounter.hasChangedMidway && !checkedDoc);
    if (lacksReading || missed.some(({ at }) => at < lastInputAt)) return "in the middle of";
    const undated = this.#undatedChanges.filter(({ basis }) => basis === snapshot.basis);
    return undated.some(({ uncheckedSince }) => this.#wentOnAfter(index, uncheckedSince)) ? "around" : undefined;
  }

  /**
   * Whether a step went on without a frame: one that its snapshot lacks, or that has yet to answer a check.
   * @param {number} index
   */
  hasUncheckedFrame(index) {
    const { snapshot, missingChecks } = this.#of(index);
    if (snapshot.gaps.some(({ kind }) => kind === "silentFrame")) return true;
    return this.#wentOnAfter(index, Math.min(...missingChecks.values()));
  }

  /**
   * @param {number} index
   * @param {number} time
   */
  #wentOnAfter(index, time) {
    const { startedAt = 0, lastInputAt = 0 } = this.#of(index);
    return time <= Math.max(startedAt, lastInputAt);
  }
}
