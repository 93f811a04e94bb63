// Everything that the worker may ask of a page. worker/control/methods.js and the page's code both have to satisfy it.

/** What a call has changed in a page, to be undone when the call ends. See page/core/leases.js. */
interface PageLease {
  hold(undo: Undo): void;
  signal(signal: Signal): void;
  /** By the worker's clock, since a hidden page's own is slow. It never resolves once the lease has ended. */
  sleep(ms: number): Promise<void>;
}

/** With `isPageHidden`, the lease ends because its document is going, and the call may go on. */
type Undo = (cause: { isPageHidden?: boolean }) => void;

/** Word from a page that must not wait for an answer, since the page may never give one. */
type Signal =
  | InterimSignal
  | { kind: "deciding"; index: number; note: string }
  | { kind: "checked"; index: number; result: LastCheck }
  | { kind: "leavePrompt" }
  | { kind: "departing"; address: string }
  | LastEvents;

/** How a step was read back as its document went: all its notes, and why its value was not found, if so. */
type LastCheck = { note: string; fault?: string; isDoubtful?: boolean };

/** What has happened in a document that is going away, with the secrets that it could repeat. */
type LastEvents = { kind: "happened"; events: Counted<PageEvent>[]; secrets: KnownSecrets };

/** A step starts, or is about to give an input and has checked its document. */
type StepMoment = { kind: "starting"; index: number } | { kind: "input"; index: number; hasChanged: boolean };

/** Such a moment, or a change to a document's text since a snapshot, with its time if that is known. */
type InterimSignal =
  | (StepMoment & { at: number })
  | { kind: "changed"; basis: string; at: number }
  | { kind: "changedSometime"; basis: string; uncheckedSince: number };

/** The element that is some levels above the one with an id, or at 0 that one itself. */
type Ancestor = { id: number; levelsUp: number };

type Method<Argument, Answer> = (argument: Argument, lease: PageLease) => Answer;

interface CoreApi {
  "leaving.watch": Method<void, void>;
  "leaving.goInHistory": Method<number, void>;
}

/** A target that a reading must be able to find: its text, or its number, which may be of plain text. */
interface Sought {
  text?: string;
  id?: number;
  /** Every match is wanted, since `within` will choose among them. */
  all?: boolean;
  /** Text in an editor means its own place and not the editor; with "fields", so does text in a field's value. */
  into?: "editors" | "fields";
  /** Only what the user has selected. */
  selection?: boolean;
  /** The client gets the whole page. */
  isReadOut?: boolean;
  wait?: Waiter;
  /** Names the snapshot that this reading is for, if a step will be planned on it. */
  basis?: string;
}

/** A wait that will ask whether a document has stirred since a reading. */
interface Waiter {
  id: string;
  /** What it waits for has a figure in it, so a clock or a counter that ticks may bring that. */
  mindsFigures: boolean;
  /** It is for some text to come, and not for an element, a strike or for anything to go. */
  awaitsText: boolean;
}

interface ReadingApi {
  "model.read": Method<Sought, DocumentModel>;
  "model.readContent": Method<Ancestor, DocumentModel>;
  "excerpt.read": Method<number, DocumentModel | null>;
  "pdf.read": Method<{ selection: boolean }, Promise<{ text: string; limits: string[] }>>;
  "selected.state": Method<void, { exists: boolean; hasFocus: boolean }>;
  "belonging.select": Method<{ anchors: { id: number; isRegion: boolean }[]; ids: number[] }, number[]>;
  "recheck.holds": Method<number, boolean>;
  "interim.check": Method<{ dueAt?: number }, void>;
  "interim.hasChanged": Method<string, boolean>;
  "stirring.since": Method<string, boolean>;
  "refs.history": Method<number, RefHistory>;
  "subframes.all": Method<void, FrameBox[]>;
  "subframes.greet": Method<{ id: number; token: string }, void>;
  "subframes.focused": Method<void, number | null>;
  "camera.view": Method<void, CameraView>;
  "camera.drawn": Method<number | void, Promise<CameraView & { isDrawn: boolean }>>;
  "camera.frame": Method<{ element?: Ancestor; offset: number }, Framing | null>;
  "camera.locateFrame": Method<number, Box | null>;
  "camera.rememberAround": Method<number, void>;
  "camera.restore": Method<void, void>;
}

/** "late": the page was there before the stand-in for the rendering loop, so parts of it may stay undrawn. */
type Drawing = "visible" | "whole" | "late";

interface PumpingApi {
  "pump.start": Method<{ afterLateInstall: boolean }, Promise<Drawing | "noStandIn">>;
  "pump.knowsHidden": Method<void, boolean>;
  "startup.pulse": Method<void, StartupPulse>;
}

/** The signs that a page which has just loaded is still at work. */
type StartupPulse = Record<
  "hasScripts" | "mayImport" | "changed" | "loading" | "awaitsTimer" | "awaitsAnswer",
  boolean
>;

interface ActingApi {
  "steps.explain": Method<{ id?: number; step: Step }, Explanation>;
  "steps.reachFrame": Method<number, void>;
  "steps.start": Method<StepOrder, Promise<StepOutcome>>;
  "steps.resume": Method<{ allowed: string[] }, Promise<StepOutcome>>;
  "steps.readBack": Method<void, string>;
  "steps.unsaved": Method<void, string[]>;
  "popups.sendOn": Method<{ address: string }, void>;
  "watch.start": Method<HookOrder, { hasHooks: boolean }>;
  "watch.pulse": Method<void, Promise<Pulse>>;
}

/** These run outside the isolated world, where the page can falsify the answers. */
interface MainApi {
  "standIn.install": Method<void, void>;
  "scrolling.tap": Method<void, void>;
  "hooks.install": Method<void, void>;
  "recorder.install": Method<void, void>;
  "recorder.read": Method<
    { request?: number },
    { console?: Recording<unknown>; network?: Recording<unknown> } | undefined
  >;
  "script.run": Method<{ forms: string[]; budget: number }, ScriptOutcome>;
  "script.parse": Method<{ forms: string[] }, string[]>;
  "script.runCompiled": Method<{ form: string; budget: number }, ScriptOutcome>;
}

type PageApi = CoreApi & ReadingApi & PumpingApi & GatheringApi & ActingApi & MainApi;
type Takes<M extends keyof PageApi> = Parameters<PageApi[M]>[0];
type Gives<M extends keyof PageApi> = Awaited<ReturnType<PageApi[M]>>;

/** The sets of page files, each of which needs those before it. */
interface Bundles {
  core: CoreApi;
  reading: ReadingApi;
  pumping: PumpingApi;
  gathering: GatheringApi;
  acting: ActingApi;
}

interface PageOrder {
  bundle: keyof Bundles;
  method: string;
  argument: unknown;
  lease: { token: string; deadline: number };
  wording: SecretWording;
}

/** When and where code may start. In another document it answers "elsewhere". */
interface Terms {
  expiry: number;
  /** The document's `performance.timeOrigin`. */
  createdAt: number;
  /** For the page's own world, where only `location` cannot be forged. */
  origin: string;
}

type PageAnswer =
  | { kind: "value"; value: any; secrets?: KnownSecrets }
  | { kind: "refused"; refusal: Refusal; secrets?: KnownSecrets }
  | { kind: "expired" }
  | { kind: "missing"; loaded: (keyof Bundles)[] };

/** The values of a document's secret fields. */
interface KnownSecrets {
  /** By the field's type or the value's form. */
  certain: string[];
  /** By the field's name alone. */
  likely: string[];
}

interface Refusal {
  code: ErrorCode;
  message: string;
  /** Waiting a moment may help. */
  retry: boolean;
}

/** The page runtime, once page/core/runtime.js has run in a document. */
declare var bmcp: { loaded: (keyof Bundles)[]; obey(order: PageOrder): Promise<PageAnswer> };

/** Which document a tab shows. It holds none of the page's content. */
interface DocumentIdentity {
  id: string;
  address: string;
  origin: string;
  contentType: string;
  readyState: DocumentReadyState;
  hidden: boolean;
  createdAt: number;
  /** The key of its history entry. */
  entry: string | undefined;
  loaded: (keyof Bundles)[];
}

/** Why a ref is in no reading now. */
interface RefHistory {
  was?: string;
  now?: string;
  nowId?: number;
  removed: boolean;
}

interface FrameBox {
  id: number;
  index: number;
  box: Box;
  scaled: boolean;
}

interface CameraView {
  pdf: "whole" | "part" | "nowhere";
  visible: boolean;
  /** What a capture would show, in the viewport's CSS px. Pinching makes it a part of the viewport. */
  shown: Box;
  pinched: boolean;
}

interface Framing {
  /** The part of the subject that is in view. */
  box: Box;
  /** Of the whole subject. */
  height: number;
  /** The offset at which the next part starts. */
  reached: number;
}

type ScriptOutcome =
  | { kind: "returned"; json: string; cut: boolean }
  | { kind: "undefined" }
  | { kind: "threw"; text: string }
  | { kind: "unparsed"; text: string }
  | { kind: "forbidden" }
  | { kind: "late" }
  | { kind: "left" };
