// The data that crosses between the worker, injected page code and the extension's own pages.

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
  options?: string[];
  /** A list item's bullet or number. */
  marker?: string;
  /** Columns and rows that a cell covers. */
  span?: [number, number];
  /** A frame's index in its parent's `window`, or -1 inside a shadow root. */
  frameIndex?: number;
  /** Lies in front of the page; "modal" if the rest cannot be used. */
  front?: "modal" | "banner";
}

interface DocumentModel {
  url: string;
  title: string;
  items: Item[];
  lastRef: number;
  hidden: number;
  loading: boolean;
  busy: boolean;
  partial: boolean;
  /** The elements that show the text asked for; a lower rank is a closer match. */
  matches: { node: PageNode; rank: number }[];
}

interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

interface Step {
  action: "click" | "fill" | "type" | "press" | "hover" | "scroll" | "drag" | "upload" | "wait";
  target?: string;
  count?: number;
  button?: "left" | "middle" | "right";
  modifiers?: string[];
  x?: number;
  y?: number;
  value?: string;
  values?: string[];
  checked?: boolean;
  key?: string;
  direction?: "up" | "down" | "left" | "right" | "top" | "bottom";
  to?: string;
  dx?: number;
  dy?: number;
  files?: { path: string; name: string; type: string; size: number; data: string }[];
  text?: string;
  gone?: boolean;
  timeoutMs?: number;
}

/** A step as one document receives it. */
interface StepOrder {
  step: Step;
  id?: number;
  toId?: number;
  /** Origins, besides its own, that the policy lets this step's link or form lead to. */
  allowed: string[];
  /** The next step goes on typing here, so the field is not left. */
  keepFocus: boolean;
}

interface StepOutcome {
  note?: string;
  /** The step leads here, which the policy must allow first. Unless there is `more`, nothing was done yet. */
  leadsTo?: string;
  /** A link that the worker is to open in a background tab. */
  opens?: string;
  /** The fields whose typed text may be lost if the step leaves the page. */
  unsaved?: string[];
  /** The step goes on: call `steps.proceed` once the page has had time to react. */
  more?: boolean;
  /** Call `steps.verify` once the page has settled. */
  verify?: boolean;
}

/** What the page's own world reports. A page can falsify it, so it is page text like any other. */
interface Activity {
  requests: number;
  timers: number;
  /** A hidden page waited for an animation frame. */
  wantedFrames: boolean;
  events: { kind: string; text: string; answer?: string }[];
}

interface Pulse extends Activity {
  mutations: number;
  leaving: boolean;
  hidden: boolean;
}

type Level = "blocked" | "read" | "ask" | "act" | "full";

interface Rule {
  host: string;
  port: number | null;
  access: Level;
}

interface Policy {
  otherSites: Level;
  rules: Rule[];
  paused: boolean;
}

/** What the approval window shows. */
interface ApprovalRequest {
  client: string;
  /** Completes "… wants to". */
  wish: string;
  sites: string[];
  url?: string;
  lines: string[];
  code?: string;
  warnings?: string[];
  /** Whether it may be allowed for a while rather than once. */
  timed: boolean;
  deadline: number;
}

type ConnectionStatus =
  | "unpaired"
  | "off"
  | "connecting"
  | "connected"
  | "not_running"
  | "wrong_token"
  | "version_mismatch"
  | "name_taken"
  | "impostor";

interface RecentCall {
  time: number;
  client: string;
  tool: string;
  site: string;
  outcome: string;
}

interface PopupState {
  status: ConnectionStatus;
  hasToken: boolean;
  port: number;
  name: string;
  /** Null when the stored one cannot be read. */
  policy: Policy | null;
  recent: RecentCall[];
  waiting: boolean;
}

/** The page code's entry points, by module. */
declare var bmcp: Record<string, any>;
