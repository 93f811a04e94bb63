// Scrolling through a page, to read all of it or to find something. The work is done in page/gathering/.
import { ToolError } from "../errors.js";
import { counted, notice } from "../text/syntax.js";
import { Turns } from "../time.js";
import { extentsOf, isPartial } from "./extents.js";
import { partialExtents } from "./gaps.js";
import { takeSnapshot } from "./snapshot.js";
import { Tally } from "./tally.js";

/** @import { Call } from "../control/call.js" */
/** @import { Doc } from "../control/door.js" */
/** @import { TabHandle } from "../control/tab-handle.js" */
/** @import { Extent } from "./extents.js" */
/** @import { Located, Snapshot } from "./snapshot.js" */

/** The policy, Pause and the deadline are looked at this often. */
const SLICE_MS = 500;
/** Of a call, kept for putting the scroll back and for writing what was gathered. */
const RESERVE = { ms: 4000, share: 0.3 };

/** Two calls that scrolled one tab would mislead each other. */
export const scrollingTabs = new Turns();

/**
 * The document to scroll in, and what to scroll there.
 * @param {Snapshot} snapshot
 * @param {Located | undefined} target
 * @returns {Promise<{doc: Doc, aim: GatheringAim}>}
 */
async function aimAt(snapshot, target) {
  const partial = extentsOf(snapshot.items).filter(isPartial);
  const lists = partial.flatMap(({ node }) => snapshot.byRef.get(node?.ref ?? 0) ?? []);
  const isInTarget = (/** @type {Doc} */ doc) =>
    doc.host?.doc.id === target?.doc.id && doc.host?.frameId === target?.id;
  const framed = target && snapshot.docs.find(isInTarget);
  const docs = target ? [framed ?? target.doc] : snapshot.docs;
  const options = docs.map((doc) => ({
    doc,
    aim: {
      id: framed ? undefined : target?.id,
      lists: lists.filter((list) => list.doc === doc).map(({ id }) => id),
      isPageVirtual: snapshot.virtualPages.has(doc.id),
    },
  }));
  if (options.length === 1) return options[0];
  const sizes = await Promise.all(options.map(({ doc, aim }) => doc.ask("scrollers.measure", aim)));
  return options[sizes.indexOf(Math.max(...sizes))];
}

export class Gathering {
  #token = crypto.randomUUID();
  #docId;
  /**
   * The grids and lists that drew only a part of themselves as it began.
   * @type {Extent[]}
   */
  #lists;
  #tally;
  /** @type {Progress | undefined} */
  progress;

  /**
   * @param {Doc} doc
   * @param {Extent[]} lists
   */
  constructor(doc, lists) {
    this.#lists = lists;
    this.#tally = new Tally(lists);
    this.#docId = doc.id;
    /** As the call that is scrolling has it. */
    this.doc = doc;
  }

  /**
   * @param {Snapshot} snapshot
   * @param {{target?: Located, fromTop: boolean}} how
   */
  static async begin(snapshot, { target, fromTop }) {
    const { doc, aim } = await aimAt(snapshot, target);
    const gathering = new Gathering(doc, partialExtents(snapshot, target && [target.node]));
    await doc.ask("scrolling.tap", undefined);
    await doc.ask("gatherings.begin", { ...aim, fromTop, token: gathering.#token });
    return gathering;
  }

  /**
   * Go on in a later call.
   * @param {TabHandle} tab
   */
  async resume(tab) {
    const doc = (await takeSnapshot(await tab.open())).docs.find(({ id }) => id === this.#docId);
    if (!doc) {
      throw new ToolError("cursor_expired", "The page has changed since that cursor. Call read_page without it.");
    }
    this.doc = doc;
    await doc.ask("scrolling.tap", undefined);
  }

  /**
   * @param {Call} call
   * @param {{chars?: number, stopAt?: (text: string) => Promise<boolean>}} limits `stopAt` is given each look's text
   * @returns {Promise<"end" | "full" | "time" | "found">}
   */
  async advance(call, { chars = Number.MAX_SAFE_INTEGER, stopAt }) {
    const until = call.deadline - Math.min(RESERVE.ms, call.msLeft * RESERVE.share);
    for (;;) {
      const progress = await this.doc.ask("gatherings.advance", {
        token: this.#token,
        ms: stopAt ? 0 : SLICE_MS,
        until,
        chars,
      });
      this.progress = progress;
      if (progress.text && (await stopAt?.(progress.text))) return "found";
      if (progress.isDone) return "end";
      if (progress.isFull) return "full";
      if (Date.now() > until && progress.isBetweenLines) return "time";
    }
  }

  putBack() {
    return this.doc.ask("gatherings.putBack", this.#token);
  }

  /** @param {string} text to leave in view, if any */
  stay(text) {
    return this.doc.ask("gatherings.stay", { token: this.#token, text });
  }

  /**
   * The page with what has been gathered since this was last asked.
   * @param {boolean} withHeaders
   */
  snapshot(withHeaders) {
    const read = (/** @type {Doc} */ doc) =>
      doc.id === this.#docId ? doc.ask("gatherings.read", { token: this.#token, withHeaders }) : undefined;
    return takeSnapshot(this.doc.top, undefined, { read, withPdfs: true });
  }

  /** The grids and lists that declare more than came. For a search that went from the top to the end. */
  async shortfalls() {
    if (!this.#lists.some(({ lines }) => lines)) return [];
    this.#tally.add((await this.snapshot(true)).items, true);
    return this.#tally.shortfalls;
  }

  /** Why some of what it scrolled through may not have been seen. */
  doubts() {
    const { breaks, hasHoles, hasEarlier, endedLoading, wasHeldBack, isVirtual } = /** @type {Progress} */ (
      this.progress
    );
    return [
      wasHeldBack && "the page kept putting the scroll back, so this is not all",
      this.#lists.length > Number(isVirtual) &&
        "another grid or list here draws only a part of itself. Give it to read_page as target",
      breaks && `in ${counted(breaks, "place")} the rows could not be joined up, so many may be missing or repeated`,
      hasHoles && "some rows lack cells that were never drawn",
      hasEarlier && "the page kept adding earlier items at its top, so this is not from the very start",
      endedLoading && "the page still seemed to be loading, so there may be more",
    ].filter((doubt) => typeof doubt === "string");
  }

  /**
   * What a reader should know of how far it got, and how surely.
   * @param {Item[]} items those of this call
   * @param {Snapshot} snapshot
   */
  notices(items, { hasUndrawnLines }) {
    const tallies = this.#tally.add(items, Boolean(this.progress?.isDone));
    const end = hasUndrawnLines ? "the editor's other lines were not gathered" : "scrolled to the end";
    const way = this.progress?.isDone ? end : "scrolled part of the way";
    return [[way, ...tallies].join("; "), ...(this.#tally.isWhole ? [] : this.doubts())].map(notice);
  }
}
