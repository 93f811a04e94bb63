// What the files in a page's own world hand each other. The page can see and falsify all of it.

/** A request as page/main/requests.js sees it. "body" is the reading of an answer that has begun. */
interface TappedRequest {
  via: "fetch" | "xhr" | "beacon" | "socket" | "body";
  method: string;
  url: string;
  since: number;
  body?: unknown;
  /** The page cannot read its answer. */
  isBlind?: boolean;
  socket?: WebSocket;
}

interface RequestEnding {
  /** 0 where the page cannot know it. */
  status: number;
  failure?: "failed" | "aborted";
  answer?: Response | XMLHttpRequest;
  /** The address that it was redirected to. */
  redirect?: string;
}

/** Hears of a request just before it is sent, and may return what to call when it ends. */
type TapListener = (request: TappedRequest) => ((ending: RequestEnding) => void) | undefined;
type TapWrapper = (call: () => any, args: any[], self: any) => any;

interface HookOrder {
  /** The start of the names of the events between page/acting/watch.js and the hooks. */
  channel: string;
  accept: boolean;
  promptText?: string;
}

type HookReplacement = (original: (...args: any[]) => any, args: any[], self: any) => any;

interface HookKit {
  order: HookOrder;
  /** Aborted when the call ends. */
  signal: AbortSignal;
  /** Put a function in the place of one of the page's. A reference that the page keeps passes through afterwards. */
  hook(owner: any, name: string, replacement: HookReplacement): void;
  /** The same for the setter of a property. */
  hookSetter(owner: any, name: string, replacement: HookReplacement): void;
  /** Tell the watcher something, and learn whether it said yes. */
  tell(name: string, value?: unknown): boolean;
  on(name: string, listener: (event: any) => void): void;
  report(event: PageEvent): void;
}

type HookPart = (kit: HookKit) => void;

/** Times are `Date.now()`. */
interface ConsoleEntry {
  level: "error" | "warn" | "info";
  /** What it is, unless it is a line that the page logged. */
  cause?: "uncaught" | "rejection" | "csp";
  text: string;
  isCut: boolean;
  source: string;
  count: number;
  at: number;
}

interface RecordedBody {
  text: string;
  /** There was more. */
  isCut?: boolean;
  /** Why there is no text. */
  lack?: "binary" | "stream" | "unreadable";
}

interface NetworkEntry {
  id: number;
  /** "?" where only resource timing saw it. */
  method: string;
  url: string;
  /** What asked for it, as resource timing names that. */
  initiator: string;
  /** Undefined while it is under way, and 0 where the page cannot know it. */
  status?: number;
  failure?: "failed" | "aborted";
  redirect?: string;
  mime: string;
  ms?: number;
  at: number;
  /** The tap saw it, and not only resource timing. */
  isTapped: boolean;
  sent?: RecordedBody;
  received?: RecordedBody;
}

/** One part of the recorder's answer. */
interface Recording<Entry> {
  entries: Entry[];
  dropped: number;
  /** When it began, unless that was before the page's first script. */
  since?: number;
  /** Resource timing had stopped listing loads by then. */
  isIncomplete?: boolean;
}
