// What the user has set, kept where only the extension's own pages and worker can reach it.
import { local } from "../browser/storage.js";
import { isLevel } from "./policy.js";

const VERSION = 1;
/** @type {Policy} */
export const DEFAULT_POLICY = { otherSites: "ask", rules: [], paused: false };

export const settings = {
  pairing: { token: "", port: 12308, name: "", wanted: false },
  /**
   * Null blocks everything.
   * @type {Policy | null}
   */
  policy: null,
};
export const settingsChanged = new EventTarget();

/**
 * @param {any} stored
 * @returns {Policy | null}
 */
function readPolicy(stored) {
  if (stored === undefined) return DEFAULT_POLICY;
  const isRule = (/** @type {any} */ rule) =>
    typeof rule?.host === "string" && isLevel(rule.access) && (rule.port === null || Number.isInteger(rule.port));
  if (
    stored?.version !== VERSION ||
    !isLevel(stored.otherSites) ||
    !Array.isArray(stored.rules) ||
    !stored.rules.every(isRule)
  ) {
    return null;
  }
  return { otherSites: stored.otherSites, rules: stored.rules, paused: stored.paused !== false };
}

/** With a random part, so that two profiles do not collide. */
function defaultName() {
  let brand = "chrome";
  if (navigator.userAgent.includes("Edg/")) brand = "edge";
  else if ("brave" in navigator) brand = "brave";
  return `${brand}-${crypto.getRandomValues(new Uint8Array(3)).toHex()}`;
}

async function load() {
  // Content scripts can read local storage unless told otherwise.
  await local.setAccessLevel({ accessLevel: "TRUSTED_CONTEXTS" });
  const { pairing, policy } = /** @type {Record<string, any>} */ (await local.get(["pairing", "policy"]));
  if (pairing?.version === VERSION) settings.pairing = pairing;
  else settings.pairing.name = defaultName();
  settings.policy = readPolicy(policy);
}

export const settingsLoaded = load();

/** @param {Policy | null} policy */
function applyPolicy(policy) {
  if (JSON.stringify(policy) === JSON.stringify(settings.policy)) return;
  settings.policy = policy;
  settingsChanged.dispatchEvent(new Event("policy"));
}

// Read anew, since the news of one change can come after the next has been made.
local.onChanged.addListener(async (changes) => {
  if (changes.policy) applyPolicy(readPolicy((await local.get("policy")).policy));
});

/** @param {Partial<typeof settings.pairing>} change */
export async function savePairing(change) {
  settings.pairing = { ...settings.pairing, ...change };
  await local.set({ pairing: { ...settings.pairing, version: VERSION } });
  settingsChanged.dispatchEvent(new Event("pairing"));
}

/** @param {Policy} policy */
export async function savePolicy(policy) {
  await local.set({ policy: { ...policy, version: VERSION } });
  applyPolicy(policy);
}
