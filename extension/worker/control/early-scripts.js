// Which scripts are put into pages as they load. Chrome cannot confine that to one tab, so each is kept to as few sites
// and as short a time as it can be.
import { setEarlyScripts } from "../browser/content-scripts.js";
import { RECORD_MS, STAND_IN_LINGER_MS } from "../limits.js";
import { Turns } from "../time.js";
import { ARRIVAL_FILES, RECORDER_FILES, STAND_IN_FILES } from "./methods.js";
import { LEVELS, levelOf } from "./policy.js";
import { onlyOrigin, unblockedSites } from "./reach.js";
import { settings, settingsChanged } from "./settings.js";

/** @import { EarlyScript } from "../browser/content-scripts.js" */
/** @import { Call } from "./call.js" */
/** @typedef {() => EarlyScript[]} Offer worked out anew whenever the policy changes */

const updates = new Turns();
/** @type {Set<Offer>} */
const offers = new Set();
/**
 * Those that end by the clock, by their purpose.
 * @type {Map<string, () => void>}
 */
const endings = new Map();

function update() {
  // Without them a page gets its scripts late, which is no reason to fail a call.
  return updates.take(null, () => setEarlyScripts([...offers].flatMap((offer) => offer())).catch(console.error));
}

/**
 * @param {string} purpose
 * @param {Offer} offer
 * @param {number} ms from now, in place of an earlier time for that purpose
 */
function offerFor(purpose, offer, ms) {
  endings.get(purpose)?.();
  const end = () => {
    clearTimeout(timer);
    endings.delete(purpose);
    offers.delete(offer);
    update();
  };
  const timer = setTimeout(end, ms);
  endings.set(purpose, end);
  offers.add(offer);
  return update();
}

/** @type {Offer} */
const standIn = () => unblockedSites(settings.policy).map((reach) => ({ ...reach, js: STAND_IN_FILES }));

/**
 * For a call that may load a page: the stand-in while it runs and briefly after, and on the origin that it is expected
 * to load, the tap on requests. With Full access the recorder goes there too.
 * @param {Call} call
 * @param {string} [origin]
 * @returns {Promise<void>} once a page that loads will get them
 */
export function offerForLoading(call, origin) {
  call.check();
  /** @type {Offer} */
  const offer = () => {
    const level = LEVELS[levelOf(settings.policy, origin ?? "")];
    if (!origin || level.read === "no") return standIn();
    return [...standIn(), { ...onlyOrigin(origin), js: level.inspect === "yes" ? RECORDER_FILES : ARRIVAL_FILES }];
  };
  offers.add(offer);
  call.signal.addEventListener("abort", () => {
    if (offers.delete(offer)) offerFor("lingering", standIn, STAND_IN_LINGER_MS);
  });
  return update();
}

/**
 * For a site that a call has been allowed to inspect: the recorder, so that a reload is recorded from its start.
 * @param {string} origin
 */
export function offerRecorder(origin) {
  const mayInspect = () => LEVELS[levelOf(settings.policy, origin)].inspect !== "no";
  const offer = () => (mayInspect() ? [{ ...onlyOrigin(origin), js: RECORDER_FILES }] : []);
  return offerFor(`recording ${origin}`, offer, RECORD_MS);
}

/** All of them, at once. */
export function withdrawEarlyScripts() {
  for (const end of [...endings.values()]) end();
  offers.clear();
  update();
}

settingsChanged.addEventListener("policy", () => (settings.policy?.paused ? withdrawEarlyScripts() : update()));
