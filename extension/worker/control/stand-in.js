// When the stand-in for the rendering loop is put into pages as they load: while a call that may load one runs, and
// briefly after. Chrome cannot confine that to one tab, so it is kept short.
import { setEarlyScripts } from "../browser/content-scripts.js";
import { STAND_IN_LINGER_MS } from "../limits.js";
import { Turns } from "../time.js";
import { STAND_IN_FILES } from "./methods.js";
import { unblockedSites } from "./reach.js";
import { settings, settingsChanged } from "./settings.js";

/** @import { Call } from "./call.js" */

const updates = new Turns();
/** @type {Set<Call>} */
const holders = new Set();
let isLingering = false;
let lingering = 0;
/**
 * Unknown at first, since an earlier worker may have died with it registered.
 * @type {string | undefined}
 */
let registered;

function update() {
  return updates.take(null, async () => {
    const isWanted = (holders.size > 0 || isLingering) && !settings.policy?.paused;
    const reaches = isWanted ? unblockedSites(settings.policy) : [];
    if (JSON.stringify(reaches) === registered) return;
    // Without it a page gets the stand-in late, which is no reason to fail a call.
    await setEarlyScripts(STAND_IN_FILES, reaches).catch(console.error);
    registered = JSON.stringify(reaches);
  });
}

/** Without waiting out the time after the last call. */
export function withdrawStandIn() {
  clearTimeout(lingering);
  holders.clear();
  isLingering = false;
  update();
}

/**
 * Resolves once a page that loads will get it.
 * @param {Call} call
 */
export function offerStandIn(call) {
  call.check();
  holders.add(call);
  call.signal.addEventListener("abort", () => {
    if (!holders.delete(call)) return;
    isLingering = true;
    clearTimeout(lingering);
    lingering = setTimeout(() => {
      isLingering = false;
      update();
    }, STAND_IN_LINGER_MS);
  });
  return update();
}

settingsChanged.addEventListener("policy", () => (settings.policy?.paused ? withdrawStandIn() : update()));
