// Every method of a page: the access that it needs, the world that it runs in, and the code that it takes.
import { readRecording } from "../../page/main/recording.js";
import { parseScript, runScript } from "../../page/main/script.js";
import { DRAWN_MS, STALL_MS, WALK_MS } from "../limits.js";

/**
 * @typedef {object} Traits
 * @property {import("./policy.js").Access} access
 * @property {boolean} [changes] it changes the page though its access is only "read"
 * @property {number} [patience] how long its answer may take
 * @property {boolean} [unmasked] the client's own script gets what it asks for
 *
 * @typedef {{world: "isolated", bundle: keyof Bundles}} Isolated
 * @typedef {{world: "main", func: (json: string, terms: Terms) => unknown} | {world: "main", files: string[]}} Main
 * @typedef {{world: "user" | "parser", source: (json: string, terms: Terms) => string}} FromSource
 */

/**
 * In the order that they load: each file uses only those before it.
 * @type {Record<keyof Bundles, string[]>}
 */
export const BUNDLES = {
  core: ["dom", "secrets", "chars", "typography", "refused", "leases", "leaving", "runtime", "index"],
  reading: [
    ...["budget", "boxes", "colours", "sight", "roles", "counters", "pseudo", "names", "hints", "states", "doing"],
    ...["titles", "sameness", "refs", "subframes", "icons", "stowed", "unseen", "placed", "elements", "selection"],
    ...["undrawn", "runs", "blanks", "looks", "statuses", "badges", "raised", "mathml", "formulas", "drawn"],
    ...["children", "inertness", "shapes", "lists", "walk", "layers", "spans", "rows", "numbering"],
    ...["plain", "search", "belonging", "motion", "announcements", "pdf"],
    ...["glance", "mutations", "sheets", "verdicts", "inventory", "fingerprints", "handiwork", "neighbours"],
    ...["interim", "stirring", "model", "excerpt", "recheck", "camera", "index"],
  ],
  pumping: [
    "promises",
    "pacing",
    "echoes",
    "animations",
    "lazy",
    "focus",
    "frame-events",
    "scroll-events",
    "pump",
    "scripts",
    "startup",
    "index",
  ],
  gathering: [
    "scrollers",
    "pieces",
    "merging",
    "telling",
    "stillness",
    "coverage",
    "columns",
    "sweep",
    "gatherings",
    "index",
  ],
  acting: [
    ...["run", "styles", "events", "edit-context", "editing", "revealing", "aim", "readback", "happenings", "popups"],
    ...[
      "watch",
      "waiting",
      "links",
      "keys",
      "text-ranges",
      "caret",
      "popovers",
      "stepping",
      "copies",
      "approach",
      "mouse",
      "scrolling",
      "tabbing",
    ],
    ...[
      "text-keys",
      "entering",
      "defaults",
      "reception",
      "emphasis",
      "line-match",
      "left-fields",
      "typed-lines",
      "trail",
      "keyboard",
      "chips",
      "writing",
      "options",
      "dropdown",
      "offers",
      "choosing",
      "select-options",
      "date-parts",
    ],
    ...["fields", "selecting", "destination", "dragging", "uploading", "kinds", "explaining", "steps", "index"],
  ],
};

/**
 * Files for the page's own world, after the tap on requests that they all listen to.
 * @param {string} folder
 * @param {string[]} names
 */
const withTap = (folder, names) => ["page/main/requests.js", ...names.map((name) => `page/main/${folder}${name}.js`)];

export const STAND_IN_FILES = withTap("stand-in/", [
  ...["timers", "frames", "observers", "intersections", "resizes", "scrolls", "requests", "visibility"],
]);
export const ARRIVAL_FILES = withTap("", ["arrival"]);
export const RECORDER_FILES = withTap("recorder/", ["console", "bodies", "network"]);
const HOOK_FILES = withTap("hooks/", ["host", "dialogs", "work", "input", "pickers", "clipboard"]);

/** @type {Isolated} */
const core = { world: "isolated", bundle: "core" };
/** @type {Isolated} */
const reading = { world: "isolated", bundle: "reading" };
/** @type {Isolated} */
const pumping = { world: "isolated", bundle: "pumping" };
/** @type {Isolated} */
const gathering = { world: "isolated", bundle: "gathering" };
/** @type {Isolated} */
const acting = { world: "isolated", bundle: "acting" };
const script = /** @type {const} */ ({ access: "script", patience: Infinity, unmasked: true });

/** @type {Record<keyof PageApi, Traits & (Isolated | Main | FromSource)>} */
export const METHODS = {
  "leaving.watch": { ...core, access: "read" },
  "leaving.goInHistory": { ...core, access: "navigate" },

  "model.read": { ...reading, access: "read", patience: WALK_MS },
  "pdf.read": { ...reading, access: "read", patience: WALK_MS },
  "selected.state": { ...reading, access: "read" },
  "belonging.select": { ...reading, access: "read" },
  "model.readContent": { ...reading, access: "read", patience: WALK_MS },
  "excerpt.read": { ...reading, access: "read", patience: WALK_MS },
  "recheck.holds": { ...reading, access: "read", patience: WALK_MS },
  "interim.check": { ...reading, access: "read", patience: WALK_MS },
  "interim.hasChanged": { ...reading, access: "read" },
  "stirring.since": { ...reading, access: "read" },
  "refs.history": { ...reading, access: "read" },
  "subframes.all": { ...reading, access: "read" },
  "subframes.greet": { ...reading, access: "read" },
  "subframes.focused": { ...reading, access: "read" },
  "camera.view": { ...reading, access: "read" },
  "camera.drawn": { ...reading, access: "read", patience: DRAWN_MS + STALL_MS },
  "camera.frame": { ...reading, access: "read", changes: true },
  "camera.locateFrame": { ...reading, access: "read", changes: true },
  "camera.rememberAround": { ...reading, access: "read" },
  "camera.restore": { ...reading, access: "read" },

  "standIn.install": { world: "main", files: STAND_IN_FILES, access: "read" },
  "pump.start": { ...pumping, access: "read" },
  "pump.knowsHidden": { ...pumping, access: "read" },
  "startup.pulse": { ...pumping, access: "read" },

  "scrolling.tap": { world: "main", files: withTap("", ["scrolling"]), access: "read" },
  "scrollers.measure": { ...gathering, access: "read" },
  "gatherings.begin": { ...gathering, access: "read" },
  "gatherings.advance": { ...gathering, access: "read", changes: true, patience: Infinity },
  "gatherings.putBack": { ...gathering, access: "read", changes: true, patience: WALK_MS },
  "gatherings.stay": { ...gathering, access: "read", changes: true, patience: WALK_MS },
  "gatherings.read": { ...gathering, access: "read", patience: WALK_MS },

  "steps.explain": { ...acting, access: "read" },
  "steps.unsaved": { ...acting, access: "read" },
  "steps.readBack": { ...acting, access: "read" },
  "steps.reachFrame": { ...acting, access: "act" },
  "steps.start": { ...acting, access: "act" },
  "steps.resume": { ...acting, access: "act" },
  "popups.sendOn": { ...acting, access: "act" },
  "watch.start": { ...acting, access: "act" },
  "watch.pulse": { ...acting, access: "read" },

  "hooks.install": { world: "main", files: HOOK_FILES, access: "act" },
  "recorder.install": { world: "main", files: RECORDER_FILES, access: "inspect" },
  "recorder.read": { world: "main", func: readRecording, access: "inspect" },
  "script.run": { world: "main", func: runScript, ...script },
  "script.parse": { world: "parser", source: (json) => `(${parseScript})(${JSON.stringify(json)})`, ...script },
  "script.runCompiled": {
    world: "user",
    source: (json, terms) =>
      `(${runScript})(${JSON.stringify(json)}, ${JSON.stringify(terms)}, async function () {\n${JSON.parse(json).form}\n})`,
    ...script,
  },
};

/**
 * The files that a document still lacks for a bundle.
 * @param {keyof Bundles} bundle
 * @param {(keyof Bundles)[]} loaded
 */
export function filesFor(bundle, loaded) {
  const all = /** @type {(keyof Bundles)[]} */ (Object.keys(BUNDLES));
  // Each bundle builds on those before it, but acting needs no gathering.
  const needed = all.slice(0, all.indexOf(bundle) + 1).filter((name) => name !== "gathering" || name === bundle);
  const lacking = needed.filter((name) => !loaded.includes(name));
  return { lacking, files: lacking.flatMap((name) => BUNDLES[name].map((file) => `page/${name}/${file}.js`)) };
}
