// Scrolling through a page and gathering what appears. See page/gathering/.

/** A block of the page, with its box in the scrolled content. It has either `parts` or `items`. */
interface Piece extends Box {
  /** Null for what stands between blocks. */
  el: Element | null;
  separator: string;
  /** The node that holds its parts. */
  shell?: PageNode;
  parts: Piece[];
  items: Item[];
  /** What it says, for knowing it again. */
  text: string;
  /** About how many characters it takes in a reading. */
  size: number;
  /** The index that a row or cell declares. */
  index?: number;
  /** It is within the box that scrolls. */
  isInside: boolean;
  /** It is sticky or fixed. */
  isPinned: boolean;
  /** And so stays as the content scrolls down, unlike a frozen column. */
  isPinnedOnTop: boolean;
  /** It belongs after all that scrolling brings, as a row of totals does. */
  isTrailing: boolean;
  /** It is the list or box that is gone through, or lies around that. */
  holdsScrolled: boolean;
  /** It is the box that scrolls sideways, or lies around that, and so stays in view as the columns pass. */
  holdsColumns: boolean;
  /** It is positioned absolutely. */
  isPlaced: boolean;
  /** It has been in view, and not only drawn. */
  isInPane: boolean;
  /** It only says that something is on its way. */
  isLoading: boolean;
  /** The last look at the block around it held it. */
  isRecent: boolean;
  isTold: boolean;
}

interface Look {
  whole: Piece;
  hidden: number;
  limits: string[];
  mayAppear: boolean;
  isBusy: boolean;
}

interface GatheringAim {
  /** The element to scroll through, if not the page's main scroller. */
  id?: number;
  /** The grids and lists that draw only a part of themselves. */
  lists: number[];
  /** So does a list that scrolls with the page. */
  isPageVirtual: boolean;
  fromTop?: boolean;
}

interface Progress {
  isDone: boolean;
  /** It has gathered as much as was asked for. */
  isFull: boolean;
  /** No row is half gathered. */
  isBetweenLines: boolean;
  /** How far it is scrolled, from 0 to 1. */
  share: number;
  /** What the last step saw, if only one was asked for. */
  text: string;
  startedAtTop: boolean;
  /** What scrolls away is no longer drawn. */
  isVirtual: boolean;
  /** How often a look could not be joined to the one before. */
  breaks: number;
  hasHoles: boolean;
  /** It gave up on reaching the top. */
  hasEarlier: boolean;
  endedLoading: boolean;
  /** The page would not let it go further. */
  wasHeldBack: boolean;
}

interface GatheringApi {
  "scrollers.measure": Method<GatheringAim, number>;
  "gatherings.begin": Method<GatheringAim & { token: string }, void>;
  /** For about `ms`, and never past `until`. */
  "gatherings.advance": Method<{ token: string; ms: number; until: number; chars: number }, Promise<Progress>>;
  "gatherings.putBack": Method<string, Promise<void>>;
  "gatherings.stay": Method<{ token: string; text: string }, Promise<void>>;
  "gatherings.read": Method<{ token: string; withHeaders: boolean }, DocumentModel>;
}
