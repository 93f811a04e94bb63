// A tab's documents stitched into one masked model, which readings, searches, waits and actions all share.
import { UNREACHABLE, hasCode } from "../errors.js";
import { MAX_FRAMES, SNAPSHOT_CHARS, SNAPSHOT_NODES } from "../limits.js";
import { Turns } from "../time.js";
import { unheard } from "./announcements.js";
import { statusCaveats } from "./gaps.js";
import { notePage, notePart, noteRefs } from "./news.js";
import { pdfContent } from "./pdf.js";
import { prune } from "./prune.js";
import { localNumber, numbering, refsLoaded } from "./refs.js";
import { maskSplitSecrets } from "./splits.js";
import { nodesIn, noticeNode, spliced } from "./tree.js";

/** @import { Doc } from "../control/door.js" */
/** @import { Frames } from "../control/frames.js" */
/** @import { Gap } from "./gaps.js" */

/**
 * @typedef {{node: PageNode, doc: Doc, id: number}} Located a node, with its document and its number there
 *
 * @typedef {object} Options
 * @property {boolean} [withPdfs] ask for their text, which selects it in the viewer
 * @property {boolean} [onlyTarget] the rest of its document may be left out, if the target is a ref
 * @property {boolean} [isReadOut] the client gets the whole page
 * @property {string} [selectionIn] the document of which to take only what is selected
 * @property {boolean} [isBasis] a step will be planned on it, so each document watches for changes from then on
 * @property {Waiter} [wait] that will ask each document whether it has stirred since
 * @property {(doc: Doc) => Promise<DocumentModel> | undefined} [read] in place of a document as it is now
 *
 * @typedef {object} Snapshot
 * @property {Doc} doc the top document
 * @property {Doc[]} docs
 * @property {string} basis names it to the documents that watch for changes since, or ""
 * @property {boolean} wasDisturbed a document has changed since the basis before, and not at once by a step's input
 * @property {number} tabId
 * @property {string} url
 * @property {string} title
 * @property {Item[]} items
 * @property {Map<number, Located>} byRef
 * @property {{ref: number, rank: number, levelsUp?: number}[]} matches of the text asked for
 * @property {Gap[]} gaps
 * @property {number} blockedFrames
 * @property {number} hidden
 * @property {boolean} mayAppear hidden text further down may show when it is scrolled to
 * @property {number} movingMs how long some hidden text still moves, as that of a toast which is sliding in
 * @property {Map<string, number>} virtualPages by document, how much it has drawn of a list that scrolls with it
 * @property {boolean} hasUndrawnLines an editor draws only some of its lines, and moves them by script
 * @property {boolean} isPdf
 * @property {boolean} loading
 * @property {boolean} busy
 * @property {number} status of the top document, or 0
 * @property {import("./announcements.js").Unheard[]} announcements that the client has yet to hear of
 * @property {import("./news.js").News} news the changes that the client has yet to see
 * @property {boolean} mayBeUndrawn it is of a hidden page that loaded before bmcp stood in for its rendering loop
 */

/** @typedef {{kind: "read", items: Item[]} | {kind: "excess", limit: string} | {kind: "blocked" | "private" | "failed" | "silent" | "replaced"}} FrameContent */

const FRAME_NOTICES = {
  blocked: "left out: the user has blocked this frame's site",
  private: "left out: the user wants to be asked before this frame's site is read",
  failed: "this frame failed to load",
  silent: "this frame is not responding",
  replaced: "this frame keeps changing its page",
  excess: "left out: the page is past a limit",
};
/** Documents are read this many at a time, so that a page of huge frames is stopped near the limit on size. */
const LANES = 3;

class Stitcher {
  /** @type {Doc[]} */
  docs = [];
  /** @type {Snapshot["byRef"]} */
  byRef = new Map();
  /** @type {Snapshot["matches"]} */
  matches = [];
  /** @type {Gap[]} */
  gaps = [];
  /** @type {Snapshot["announcements"]} */
  announcements = [];
  blockedFrames = 0;
  hidden = 0;
  mayAppear = false;
  movingMs = 0;
  /** @type {Snapshot["virtualPages"]} */
  virtualPages = new Map();
  hasUndrawnLines = false;
  busy = false;
  loading = false;
  mayBeUndrawn = false;
  wasDisturbed = false;
  /**
   * Of the one element that was read in place of its document.
   * @type {number | undefined}
   */
  excerptRef;
  #size = { frames: 0, nodes: 0, chars: 0 };
  #lanes = new Turns();
  #frames;
  #target;
  #options;

  /**
   * @param {Frames} frames
   * @param {Target | undefined} target that it must be able to find
   * @param {Options} options
   */
  constructor(frames, target, options) {
    this.basis = options.isBasis ? crypto.randomUUID() : "";
    this.#options = options;
    this.#frames = frames;
    this.#target = target;
  }

  /**
   * One document, with its frames still empty.
   * @param {Doc} doc
   */
  async read(doc) {
    if ((await doc.tab.keepDrawing(doc)) === "late") this.mayBeUndrawn = true;
    const target = this.#target;
    const { name: text, into } = target?.kind === "text" ? target : {};
    const id = target?.kind === "ref" ? localNumber(doc.id, target.ref) : undefined;
    const selection = doc.id === this.#options.selectionIn;
    const { wait, isReadOut } = this.#options;
    const sought = { text, id, into, all: Boolean(target?.within), selection, wait, isReadOut, basis: this.basis };
    const excerpt = id && this.#options.onlyTarget ? await doc.ask("excerpt.read", id) : null;
    if (excerpt && target?.kind === "ref") this.excerptRef = target.ref;
    const model = excerpt ?? (await (this.#options.read?.(doc) ?? doc.ask("model.read", sought)));
    if (model.isPdf) Object.assign(model, await pdfContent(doc, { ...this.#options, selection }));
    const refOf = numbering(doc.id, model.lastRef);
    /** @type {Located[]} */
    const frames = [];
    /** @param {Item} node */
    const adopt = (node) => {
      if (typeof node === "string") return;
      this.#size.nodes++;
      const own = node.ref;
      if (own) {
        node.ref = refOf(own);
        if (!this.byRef.has(node.ref)) this.byRef.set(node.ref, { node, doc, id: own });
        if (node.frameIndex !== undefined) frames.push({ node, doc, id: own });
      }
      node.children?.forEach(adopt); // a model nests only about 100 deep
    };
    model.items.forEach(adopt);
    for (const { node, ...match } of model.matches) {
      adopt(node);
      this.matches.push({ ref: /** @type {number} */ (node.ref), ...match });
    }
    this.#addFacts(doc, model);
    return { model, frames };
  }

  /**
   * @param {Doc} doc
   * @param {DocumentModel} model
   */
  #addFacts(doc, model) {
    this.docs.push(doc);
    this.announcements.push(...unheard(doc, model.announcements));
    this.#size.chars += model.chars;
    this.hidden += model.hidden;
    this.mayAppear ||= model.mayAppear;
    this.movingMs = Math.max(this.movingMs, model.movingMs ?? 0);
    if (model.shareDrawn) this.virtualPages.set(doc.id, model.shareDrawn);
    this.hasUndrawnLines ||= model.hasUndrawnLines;
    this.busy ||= model.busy;
    this.loading ||= model.loading;
    this.wasDisturbed ||= Boolean(model.wasDisturbed);
    for (const limit of model.limits) this.gaps.push({ kind: "limit", limit });
  }

  /** @param {Located[]} frames */
  async fillAll(frames) {
    await Promise.all(frames.map((frame) => this.#fill(frame)));
  }

  /** @param {Located} frame */
  async #fill(frame) {
    const { node } = frame;
    const ref = /** @type {number} */ (node.ref);
    this.#size.frames++;
    /** @type {FrameContent} */
    let content = { kind: "excess", limit: `${MAX_FRAMES} frames` };
    if (this.#size.frames <= MAX_FRAMES) content = await this.#contentOf(frame, this.#frames);
    if (content.kind === "replaced") content = await this.#contentOf(frame, frame.doc.tab.frames());

    node.children = content.kind === "read" ? content.items : [noticeNode(FRAME_NOTICES[content.kind])];
    if (content.kind === "silent" || content.kind === "replaced") this.gaps.push({ kind: "silentFrame", ref });
    if (content.kind === "excess") this.gaps.push({ kind: "excessFrame", ref, limit: content.limit });
    if (content.kind !== "blocked" && content.kind !== "private") return;
    this.blockedFrames++;
    delete node.attrs?.src;
  }

  get #isFull() {
    return this.#size.nodes > SNAPSHOT_NODES || this.#size.chars > SNAPSHOT_CHARS;
  }

  /**
   * @param {Located} frame
   * @param {Frames} frames
   * @returns {Promise<FrameContent>}
   */
  async #contentOf({ node, doc, id }, frames) {
    const lane = this.#size.frames % LANES;
    try {
      const inside = await frames.inside(doc, { id, index: node.frameIndex ?? -1, address: node.address });
      if (inside.kind !== "document") return inside;
      const inner = await this.#lanes.take(lane, async () => (this.#isFull ? undefined : this.read(inside.doc)));
      if (!inner) return { kind: "excess", limit: "what all its frames may hold together" };
      await this.fillAll(inner.frames);
      const { items, loading, status } = inner.model;
      items.unshift(...statusCaveats(status, "frame").map(noticeNode));
      if (loading || (inside.blank && node.address)) {
        items.push(noticeNode("this frame is still loading, or loads when scrolled to"));
      }
      return { kind: "read", items };
    } catch (error) {
      if (!hasCode(error, ...UNREACHABLE)) throw error;
      return { kind: hasCode(error, "page_changed") ? "replaced" : "silent" };
    }
  }
}

/**
 * @param {Doc["tab"]} tab
 * @param {import("./pieces.js").PageState} content
 * @param {Stitcher} stitcher
 * @param {Options} options
 */
function newsOf(tab, content, { excerptRef }, { read, selectionIn }) {
  if (read || selectionIn) return noteRefs(tab);
  return excerptRef ? notePart(tab, excerptRef, content) : notePage(tab, content);
}

/**
 * @param {Doc} top
 * @param {Target} [target] that it must be able to find
 * @param {Options} [options]
 * @returns {Promise<Snapshot>}
 */
export async function takeSnapshot(top, target, options = {}) {
  await refsLoaded;
  const { tab } = top;
  const stitcher = new Stitcher(tab.frames(), target, options);
  const { model, frames } = await stitcher.read(top);
  await stitcher.fillAll(frames);
  const { url, title, items, status, isPdf } = model;
  maskSplitSecrets(items, tab.secrets);
  // Once more as a whole: a frame's secret may stand in the page around it, and pruning joins pieces of text.
  const content = tab.mask({ url, title, items: prune(items) });
  const news = newsOf(tab, content, stitcher, options);
  return { ...stitcher, ...content, news, status, isPdf, doc: top, tabId: tab.id };
}

/**
 * A tab with a later model of one document, and the others as a snapshot has them.
 * @param {Snapshot} snapshot
 * @param {Doc} doc
 * @param {DocumentModel} model
 * @returns {{page: import("./pieces.js").PageState, hasNewFrame: boolean}} a frame that the snapshot lacks is empty
 */
export function pageWith(snapshot, doc, model) {
  const { tab, host } = doc;
  const refOf = numbering(doc.id, model.lastRef);
  for (const node of nodesIn(model.items)) if (node.ref) node.ref = refOf(node.ref);
  maskSplitSecrets(model.items, tab.secrets);
  const items = prune(model.items);
  const frames = [...nodesIn(items)].filter(({ role }) => role === "iframe");
  for (const frame of frames) frame.children = snapshot.byRef.get(frame.ref ?? 0)?.node.children;
  const hasNewFrame = frames.some(({ ref = 0 }) => !snapshot.byRef.has(ref));
  if (!host) return { page: tab.mask({ url: model.url, title: model.title, items }), hasNewFrame };
  const { url, title } = snapshot;
  const isHost = (/** @type {PageNode} */ { ref = 0 }) => localNumber(host.doc.id, ref) === host.frameId;
  const whole = spliced(snapshot.items, isHost, (frame) => [{ ...frame, children: items }]);
  return { page: tab.mask({ url, title, items: whole }), hasNewFrame };
}
