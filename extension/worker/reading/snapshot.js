// A tab's documents stitched into one masked model, which readings, searches, waits and actions all share.
import { ignoring } from "../errors.js";
import { Frames } from "../control/frames.js";
import { isReadable } from "../control/gate.js";
import { MAX_FRAMES, WALK_MS } from "../limits.js";
import { UNREACHABLE, look } from "../control/page.js";
import { prune } from "./prune.js";
import { numbering, refsLoaded } from "./refs.js";
import { counted, notice } from "../text/syntax.js";

/** @import { Call } from "../control/call.js" */
/** @import { Doc } from "../control/page.js" */

/**
 * @typedef {{node: PageNode, doc: Doc, id: number}} Located a node, with its document and its number there
 *
 * @typedef {object} Snapshot
 * @property {Doc} doc the top document
 * @property {Doc[]} docs
 * @property {number} tabId
 * @property {string} url
 * @property {string} title
 * @property {Item[]} items
 * @property {Map<number, Located>} byRef
 * @property {{ref: number, rank: number}[]} matches of the text asked for
 * @property {number} hidden
 * @property {boolean} loading
 * @property {boolean} busy
 * @property {boolean} partial
 */

/**
 * A notice inside the tree. Pages cannot make one: the role is not one that they can declare.
 * @param {string} text
 * @returns {PageNode}
 */
export const noticeNode = (text) => ({ role: "notice", name: text });

/**
 * @param {Call} call
 * @param {Doc} top
 * @param {string} [text] to look for
 * @returns {Promise<Snapshot>}
 */
export async function takeSnapshot(call, top, text) {
  await refsLoaded;
  const frames = new Frames(call);
  /** @type {Snapshot} */
  const snapshot = {
    doc: top,
    docs: [],
    tabId: top.tabId,
    url: "",
    title: "",
    items: [],
    byRef: new Map(),
    matches: [],
    hidden: 0,
    loading: false,
    busy: false,
    partial: false,
  };
  let framesLeft = MAX_FRAMES;

  /**
   * @param {Doc} doc
   * @returns {Promise<DocumentModel>}
   */
  async function read(doc) {
    /** @type {DocumentModel} */
    const model = await look(call, doc, "model.read", { text }, WALK_MS);
    const global = numbering(doc.id, model.lastRef);
    /** @type {Promise<void>[]} */
    const filling = [];
    /** @param {Item} node */
    const adopt = (node) => {
      if (typeof node === "string") return;
      const id = node.ref;
      if (id) node.ref = global(id);
      if (id && !snapshot.byRef.has(global(id))) snapshot.byRef.set(global(id), { node, doc, id });
      if (id && node.role === "iframe" && node.frameIndex !== undefined) filling.push(fill(node, doc, id));
      else node.children?.forEach(adopt);
    };
    model.items.forEach(adopt);
    for (const { node, rank } of model.matches) {
      adopt(node);
      snapshot.matches.push({ ref: /** @type {number} */ (node.ref), rank });
    }
    snapshot.docs.push(doc);
    snapshot.hidden += model.hidden;
    snapshot.busy ||= model.busy;
    snapshot.partial ||= model.partial;
    await Promise.all(filling);
    return model;
  }

  /**
   * @param {PageNode} node
   * @param {Doc} parent
   * @param {number} id
   */
  async function fill(node, parent, id) {
    const say = (/** @type {string} */ text) => void (node.children = [noticeNode(text)]);
    if (framesLeft-- <= 0) return say(`left out: the page has over ${MAX_FRAMES} frames`);
    const doc = await frames.inside(parent, id, node.frameIndex ?? -1);
    const src = node.attrs?.src;
    if (doc ? !doc.urls.every(isReadable) : src && !isReadable(String(src))) {
      delete node.attrs?.src;
      return say("left out: the user has blocked this frame's site");
    }
    const model = doc && (await read(doc).catch(ignoring(...UNREACHABLE)));
    if (!model) return say("this frame failed to load or is not responding");
    node.children = model.items;
    if (model.loading || (doc.blank && src)) {
      node.children.push(noticeNode("this frame is still loading, or loads when scrolled to"));
    }
  }

  const { url, title, loading, items } = await read(top);
  return Object.assign(snapshot, { url, title, loading, items: prune(items) });
}

/** @param {Snapshot} snapshot */
export const isEmpty = ({ items }) => items.every((item) => typeof item === "string" && !item.trim());

/**
 * What a reader should know about the reading as a whole.
 * @param {Snapshot} snapshot
 */
export function caveats(snapshot) {
  const { loading, busy, partial, hidden } = snapshot;
  return [
    loading && "the page is still loading, so this may be partial",
    busy && "the page marks content as still loading (aria-busy). Use wait_for, or read again",
    isEmpty(snapshot) &&
      !loading &&
      !busy &&
      "no content yet: the app may still be starting or loading. Use wait_for, or screenshot",
    partial && "the page is past the limit on elements or depth, so this is partial",
    hidden > 0 && `left out ${counted(hidden, "piece")} of text hidden from people`,
  ].flatMap((text) => (text ? notice(text) : []));
}
