// Steps, and what comes of them.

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
