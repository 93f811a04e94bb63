// Steps, and what comes of them.

/** A target, parsed. `given` is how the client wrote it. */
type Target = { given: string; within?: Target } & (
  | { kind: "ref"; ref: number }
  | { kind: "text"; name: string; into?: Sought["into"] }
  | { kind: "role"; role: string; name?: string }
);

/** A key with the modifiers held for it. */
interface Chord {
  given: string;
  key: string;
  held: string[];
}

type Direction = "up" | "down" | "left" | "right" | "top" | "bottom";

/** A step as services/bmcp/frontend/steps.py admits it, with its targets and key parsed. */
interface Step {
  action: string;
  target?: Target;
  to?: Target;
  key?: Chord;
  count?: number;
  button?: "left" | "middle" | "right";
  modifiers?: string[];
  x?: number;
  y?: number;
  toX?: number;
  toY?: number;
  value?: string;
  values?: string[];
  checked?: boolean;
  direction?: Direction;
  dx?: number;
  dy?: number;
  files?: { path: string; name: string; type: string; size: number; data: string }[];
  text?: string;
  gone?: boolean;
  timeoutMs?: number;
}

/** All that JavaScript knows of one kind of step. See page/acting/kinds.js. */
interface StepKind {
  /** The step in the words of the approval window, given its elements' names. Empty parts are left out. */
  describe(step: Step, named: { target: Phrase[]; to?: Phrase[]; submits?: Phrase[]; choices?: Choices }): unknown[];
  /** Runs in the page. A kind without it is a wait, which the worker runs. */
  perform?(run: StepRun): Promise<void>;
  /** The address that the step would follow a link or send a form to. Runs in the page. */
  leadsTo?(step: Step, el: Element | null): string;
  /** The page may refuse what it gives, so it is read back even if the page goes. */
  givesValue?(step: Step): boolean;
  /** With no target, it goes to the frame and element that have the focus. */
  usesKeyboard?: boolean;
  /** Real input of its kind lets a page open a popup. */
  mayOpenPopup?: boolean;
  /** It may make the words that are selected in an editor bold, or the like. */
  mayStyleText?: boolean;
  worksOnDisabled?: boolean;
  /** A row that changes under it shows another item, as in a virtual list, and not the step's effect. */
  recyclesRows?: boolean;
  /** Its own line tells its effect, so that "Nothing changed" would mislead. */
  tellsEffect?: boolean;
  /** It moves no element unless the DOM changes, so the next step may reuse its snapshot. */
  leavesLayout?: boolean;
}

declare var bmcpStepKinds: Record<string, StepKind>;
declare var bmcpTypography: Record<"plainly" | "onOneLevel" | "unmarked" | "startOf", (text: string) => string>;

/** A step as one document receives it. */
interface StepOrder {
  step: Step;
  index: number;
  isLast: boolean;
  id?: number;
  toId?: number;
  /** Origins, besides its own, that the policy lets this step's link or form lead to. */
  allowed: string[];
  /** The next step goes on typing here, so the field is not left. */
  keepFocus: boolean;
  /** And it edits the text or goes through its suggestions, so none is chosen for it. */
  goesOnEditing: boolean;
  /** Names the snapshot that it was planned on. */
  basis: string;
}

/** A link to open in a background tab, by way of a blank page of the link's own origin. */
interface LinkToOpen {
  address: string;
  via: { address: string };
}

/** A document just before one of a step's inputs, if it had changed since the step began. */
interface MidwayReading {
  model: DocumentModel;
  /** The page may repeat a short secret, or the start of one, which no mask would find. */
  mayEchoSecret: boolean;
}

/** How far a step got in one turn. */
type StepProgress =
  | { kind: "done"; note: string; cameToEnd?: boolean; opens?: LinkToOpen; readsBack: boolean; unsaved: string[] }
  | { kind: "refused"; refusal: Refusal }
  | Pause;

/** `began` is whether any input has reached the page. */
type TurnEnd = StepProgress & { began: boolean; midway?: MidwayReading[] };

/** The answer to a turn. */
type StepOutcome = TurnEnd & {
  /** All since they were last taken, since a page that the step has sent on its way may never be asked again. */
  events: Counted<PageEvent>[];
  /** The document as the step found it, if it had changed since the snapshot. */
  modelAtStart?: DocumentModel;
  /** The document went away with its answer, and so with any readings. */
  isUnanswered?: boolean;
};

/** Why a step hands the turn to the worker, which resumes it only if the call may go on. */
type Pause =
  | { kind: "leadsTo"; address: string }
  /** With `waits`, the page gets a moment for its timers and frames, as it does between moves. */
  | { kind: "betweenKeys"; sent: number; total?: number; waits?: boolean }
  | { kind: "betweenMoves" };

/**
 * "unknown": the page was sent the step, and has not answered.
 * "started": some of its input reached the page, but not all, or the page did not keep it.
 */
type StepState = "not started" | "unknown" | "started" | "done";

/** What is known of one step. Replies, `ran` and the audit log's facts are all worked out from these. */
interface StepRecord {
  action: string;
  state: StepState;
  /** It gives the page no input, as a wait does. */
  passive?: boolean;
  /** The origin of the document that it went to. */
  site?: string;
  element?: PageNode;
  /** The page has said that it gives the step's deciding input, and what it had to tell until then. */
  deciding?: { note: string };
  lastCheck?: LastCheck;
  /** It found no more to scroll to. */
  cameToEnd?: boolean;
  /** How it ended, or how far it got. */
  note?: string;
}

type Ran = "no" | "yes" | "unknown";

/** What the audit log keeps of a call, besides its arguments. */
interface Facts {
  url?: string;
  approval?: string;
  targets: string[];
  sites: string[];
  steps: { action: string; state: StepState; site?: string; element?: string }[];
}

/** Something that happened in a page besides a change to its content. */
type PageEvent =
  | { kind: "alert"; text: string }
  | { kind: "confirm" | "prompt"; text: string; accepted: boolean }
  /** A field that is not valid has stopped a submission, or was only checked by the page. */
  | { kind: "invalid"; text: string }
  | { kind: "checked"; text: string }
  | { kind: "error"; text: string }
  | { kind: "copied"; text: string; chars: number }
  /** `text` is its address. `aside` marks a beacon, or a request that the page also makes by itself. */
  | { kind: "request"; method: string; text: string; outcome: RequestOutcome; aside: boolean; redirect?: string }
  /** The page's handler did something that is told only if there is nothing else to tell. */
  | { kind: "reacted"; by: Reaction }
  /** `text` is the name that the page gave the file. */
  | { kind: "download"; address: string; text: string }
  /** The page set off for an address, or sent a hidden frame there. Either may turn out to be a download. */
  | { kind: "visit"; address: string }
  | { kind: "sunk"; address: string }
  | { kind: "popup" | "maybePopup" | "blockedPopup"; text: string }
  /** A form was sent. */
  | { kind: "sent" }
  /** The page set off for another, and none came. */
  | { kind: "stayed" };

/** "sent" as it begins; then its status, which is 0 where the page cannot know it, or how it came to have none. */
type RequestOutcome = "sent" | "failed" | "aborted" | number;

type Reaction = "form" | "socket" | "message" | "log" | "timer" | "fetch" | "image" | "longTimer";

type Counted<Event> = Event & { count: number };

/** A popup that waits for the policy: one that is open and blank, or a link to open for a page that wants no opener. */
type WaitingPopup = { address: string } | { link: LinkToOpen };

/** What the page's own world reports. A page can falsify it, so it is page text like any other. */
interface Activity {
  requests: number;
  timers: number;
}

interface Pulse extends Activity {
  events: Counted<PageEvent>[];
  popups: WaitingPopup[];
  announcements: Announcement[];
  /** Since the last pulse. */
  mutations: number;
  leaving: boolean;
}

/** The modifier keys that are down. `command` is Control or Meta. */
interface Held {
  shift: boolean;
  alt: boolean;
  command: boolean;
  /** All of them, by name. */
  names: string[];
}

/** An element, for the user. One without a name has the text beside it, and a clue from its markup. */
interface Named {
  /** Its number in its document, if it has one. */
  id?: number;
  role: string;
  name: string;
  beside?: string;
  hint?: string;
  /** The text of its row, if others have its name. */
  row?: string;
}

/** What a step would do if it ran now. */
interface Explanation {
  touches?: Named;
  /** The button or form that Enter would submit. */
  submits?: Named;
  choices?: Choices;
  /** The other site that it would lead to, or "". */
  leadsTo: string;
}

/** The labels of the options that a step would choose, with null for each that is missing. */
type Choices = (string | null)[];
