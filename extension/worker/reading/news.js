// What has changed in a tab, and no reply has shown to a client. The page may now show another record than the one that
// the client means to act on.
import { KNOWN_BYTES } from "../limits.js";
import { noveltiesSince } from "./novelties.js";
import { piecesOf } from "./pieces.js";
import { Recent } from "./recent.js";
import { lastRef } from "./refs.js";
import { nodesIn, spliced, squeeze } from "./tree.js";

/** @import { TabHandle } from "../control/tab-handle.js" */
/** @import { Version, Novelty } from "./novelties.js" */
/** @import { PageState, Piece } from "./pieces.js" */
/** @typedef {Version & {page: PageState, bytes: number}} LastVersion */

const VERSIONS_KEPT = 100;
/** About what a piece and its node take in memory, besides their text. */
const PIECE_BYTES = 200;
/** Each is searched for in all of the page. */
const MOST_SOUGHT = 100;
const ELEMENT_START = /\[ref_\d+ \w+/g;

/** @returns {Recent<LastVersion>} by client and tab */
const newStore = () => new Recent(KNOWN_BYTES, ({ bytes }) => Math.max(bytes, KNOWN_BYTES / VERSIONS_KEPT));
// Apart, so that a client which starts a session for each call does not push out what is known of its other tabs.
const bySession = newStore();
const byName = newStore();

/** @param {TabHandle} tab */
const keysFor = (tab) => tab.listeners.map((listener) => `${listener} ${tab.id}`);

/**
 * A new session goes on from the last one of its name, but what it is shown is still new to that one.
 * @param {TabHandle} tab
 */
function lastVersion(tab) {
  const [session, name] = keysFor(tab);
  const inherited = byName.get(name);
  return bySession.get(session) ?? (inherited && { ...inherited, novelties: structuredClone(inherited.novelties) });
}

/**
 * @param {TabHandle} tab
 * @param {LastVersion} version
 */
function keep(tab, version) {
  const [session, name] = keysFor(tab);
  bySession.set(session, version);
  byName.set(name, version);
}

/** What one version of a tab holds that is new to a client. */
export class News {
  /** @param {Omit<Version, "lastRef">} [version] */
  constructor({ pieces, novelties } = { pieces: [], novelties: new Map() }) {
    this.pieces = pieces;
    this.novelties = novelties;
  }

  /** The novelties that the client has yet to see, each after its place. */
  get pending() {
    return [...this.novelties].filter(([, { state }]) => state !== "seen");
  }

  /**
   * What is new in a later version, with the novelties of this one that are still there. Nothing is noted for any client.
   * @param {Piece[]} pieces
   */
  followedBy(pieces) {
    return new News({ pieces, novelties: noveltiesSince({ ...this, lastRef: lastRef() }, pieces) });
  }

  /** @param {(piece: Piece, novelty: Novelty) => boolean} [isShown] */
  markSeen(isShown = () => true) {
    for (const [place, novelty] of this.pending) if (isShown(this.pieces[place], novelty)) novelty.state = "seen";
  }

  /** @param {News} earlier version, whose own novelties stay as they are */
  markSeenSince(earlier) {
    const older = new Set(earlier.novelties.values());
    for (const novelty of this.novelties.values()) if (!older.has(novelty)) novelty.state = "seen";
  }

  /**
   * A text that the page holds twice, as in a list and in the pane beside it, must be in the reply twice. A bare number
   * may be there by chance, and a part cannot show that something has gone.
   * @param {string} reply that shows only some of the page
   */
  markSeenIn(reply) {
    const { length } = this.pending;
    if (!length || length > MOST_SOUGHT) return;
    const page = squeeze(this.pieces.map(({ text }) => text).join(" "));
    const shown = reply.replace(ELEMENT_START, "");
    this.markSeen(({ text }, { followsGap }) => {
      const words = squeeze(text);
      if (followsGap || !/\p{L}/u.test(words) || !shown.includes(words)) return false;
      return shown.split(words).length >= page.split(words).length;
    });
  }
}

/**
 * Note a version of a whole tab. What the first version for a client holds is no news.
 * @param {TabHandle} tab
 * @param {PageState} page
 */
export function notePage(tab, page) {
  const last = lastVersion(tab);
  const pieces = piecesOf(page);
  const novelties = last ? noveltiesSince(last, pieces) : new Map();
  const bytes = pieces.reduce((sum, { text }) => sum + PIECE_BYTES + text.length, 0);
  keep(tab, { page, pieces, novelties, lastRef: lastRef(), bytes });
  return new News({ pieces, novelties });
}

/**
 * Note a version of one element, as a version of the tab in which all else is as it was.
 * @param {TabHandle} tab
 * @param {number} ref
 * @param {PageState} part
 */
export function notePart(tab, ref, part) {
  const last = lastVersion(tab);
  const was = last && nodesIn(last.page.items).find((node) => node.ref === ref);
  if (!was) return noteRefs(tab);
  // Comparing all of a large page would take as long as the reading of the part did.
  const textOf = (/** @type {PageState} */ page) => JSON.stringify(piecesOf(page));
  if (textOf({ ...last.page, items: [was] }) === textOf(part)) return new News(last);
  const items = spliced(
    last.page.items,
    (node) => node === was,
    () => part.items,
  );
  return notePage(tab, { ...part, items });
}

/**
 * Note a reading that cannot be compared with others, such as what scrolling has gathered. It may have given refs.
 * @param {TabHandle} tab
 */
export function noteRefs(tab) {
  const last = lastVersion(tab);
  if (last) keep(tab, { ...last, lastRef: lastRef() });
  return new News();
}
