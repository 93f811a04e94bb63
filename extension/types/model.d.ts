// The model of a page, as it crosses from page code to the worker.

/** Text or an element. In text, "\n" ends a block; U+0001 is a space and U+0002 a line break that the page preserves. */
type Item = string | PageNode;

/** One element of the masked model of a page. */
interface PageNode {
  role: string;
  name?: string;
  /** The page numbers elements within its document; the worker turns that into the number a client sees. */
  ref?: number;
  attrs?: Record<string, string | number | boolean>;
  children?: Item[];
  /** Something to act on, as opposed to something to read or scope to. */
  control?: boolean;
  editor?: boolean;
  /** Its content is shown, and says its name. */
  nameInContent?: boolean;
  /** A checkbox whose name is not drawn as its label, such as the one that selects a row. */
  hasNoLabel?: boolean;
  /** The words that a control shows, where its name says those and more. */
  drawn?: string;
  /** A link or button that shows only under the pointer or with the focus. */
  isUnseen?: boolean;
  /** It is put away with all that it holds, as in a folded panel. */
  isStowed?: boolean;
  /** The words of its name that are put away. They are not masked, so they must never be shown. */
  stowedWords?: string;
  /** A button that shows only an icon, and opens a row's menu or its details. */
  isTool?: boolean;
  /** An image that its hint describes: "signal" if its colour is of those that tell a state. */
  icon?: "signal" | "plain";
  /** Its hint is the colour behind a number: its own, or for an image the one before it. */
  isBadge?: boolean;
  options?: string[];
  /** A list item's bullet or number. */
  marker?: string;
  /** It stands in for a cell that its row lacks. */
  isMissing?: boolean;
  /** Columns and rows that a cell covers. */
  span?: [number, number];
  /** The place that a row, a cell or an item declares for itself, from 1. */
  index?: number;
  /** Where a cell that is in no row lies in its grid, in pixels. `left` grows in the order of reading. */
  at?: { left: number; top: number };
  /** What a grid declares that it has in all; -1 if it does not know. */
  size?: { rows?: number; columns?: number };
  /** How many items an item declares that its list has. */
  siblings?: number;
  /** With `siblings`: the same for all entries in one list element. */
  list?: number;
  /** How much of its length a virtual list has drawn. */
  shareDrawn?: number;
  /** A frame's index in its parent's `window`, or -1 inside a shadow root. */
  frameIndex?: number;
  /** The origin of a frame's `src`, for the policy. */
  address?: string;
  /** Lies in front of the page; "modal" if the rest cannot be used. */
  front?: "modal" | "banner";
}

interface DocumentModel {
  url: string;
  title: string;
  items: Item[];
  lastRef: number;
  /** The length of all its text, names and values. */
  chars: number;
  hidden: number;
  /** Hidden text further down may show when it is scrolled to. */
  mayAppear: boolean;
  /** How long some hidden text still moves, as that of a toast which is sliding in. */
  movingMs?: number;
  /** It has changed since the last reading that a step of this call was planned on, and not at once by a step. */
  wasDisturbed?: boolean;
  /** Text that an earlier step brought, and that no reading has, has gone again. */
  hasLostNewText?: boolean;
  /** How much of its length a virtual list that scrolls with the page has drawn, or 0. */
  shareDrawn: number;
  /** An editor draws only some of its lines, and moves them by script. */
  hasUndrawnLines: boolean;
  isPdf: boolean;
  loading: boolean;
  busy: boolean;
  /** The limits that were hit, each completing "the page is past the limit of …". */
  limits: string[];
  /**
   * The elements that show the text asked for; a lower rank is a closer match.
   * A match may run on past its element, and then lies in the ancestor that is `levelsUp` above it.
   */
  matches: { node: PageNode; rank: number; levelsUp: number }[];
  announcements: Announcement[];
  /** Its HTTP status, or 0 if that is not known. */
  status: number;
}

/** An alert or a toast that a document has shown. */
interface Announcement {
  id: number;
  isAlert: boolean;
  text: string;
}

interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** The sources of the patterns that tell a secret field by its name. */
interface SecretWording {
  breaks: string;
  words: string;
}
