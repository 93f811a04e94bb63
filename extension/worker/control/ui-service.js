// What the popup, the options page and the welcome page see and may change. Only the extension's own pages get here.
import { closeWelcome } from "../browser/extension.js";
import { siteAccess } from "../browser/site-access.js";
import { grants, raiseRequest } from "./approvals.js";
import { recentCalls } from "./history.js";
import { isLevel, parseSite } from "./policy.js";
import { DEFAULT_POLICY, savePairing, savePolicy, settings, settingsLoaded } from "./settings.js";
import { status } from "./status.js";
import { Turns } from "../time.js";

const CALLS_IN_POPUP = 4;
/** A second press of the shortcut this soon is haste, and must not undo the first. */
const HASTE_MS = 1000;
const orders = new Turns();
let pausedAt = 0;

/**
 * Keep a page up to date. It never gets the token.
 * @param {chrome.runtime.Port} port
 */
export function serveUi(port) {
  let isOpen = true;
  async function send() {
    const [recent, access] = await Promise.all([recentCalls(), siteAccess(), settingsLoaded]);
    const { pairing, policy } = settings;
    /** @type {UiState} */
    const state = {
      status: status.connection,
      siteAccess: access,
      hasToken: Boolean(pairing.token),
      port: pairing.port,
      name: pairing.name,
      policy,
      recent: port.name === "options" ? recent : recent.slice(0, CALLS_IN_POPUP),
      waiting: status.waiting.map(({ client, wish, sites }) => ({ client, wish, sites })),
      grants: grants.live,
      scripts: [...new Set(Array.from(status.scripts, ({ host }) => host))],
    };
    if (isOpen) port.postMessage(state);
  }
  status.addEventListener("change", send);
  port.onDisconnect.addListener(() => {
    isOpen = false;
    status.removeEventListener("change", send);
  });
  send();
}

/** @param {{token?: string, port?: number | string, name?: string}} given */
async function connect(given) {
  const token = (given.token ?? "").replace(/^(?:[\s"'`“‘]|bearer\s)+|[\s"'`”’,]+$/gi, "") || settings.pairing.token;
  const port = Number(given.port ?? settings.pairing.port);
  const name = given.name?.trim() || settings.pairing.name;
  if (!token) throw new Error("Paste the token first. The command bmcp token prints it.");
  if (!/^[!-~]{32,}$/.test(token)) throw new Error("That is not a whole token. The command bmcp token prints it.");
  if (!Number.isInteger(port) || port < 1 || port > 65535) {
    throw new Error("The port is a number from 1 to 65535, usually 12308.");
  }
  if (!/^[\p{L}\p{N}_][\p{L}\p{N}_ .-]{0,39}$/u.test(name)) {
    throw new Error("A name has up to 40 letters, digits, spaces, dots or dashes.");
  }
  await savePairing({ token, port, name, wanted: true });
}

/** @param {unknown} access */
function level(access) {
  if (!isLevel(access)) throw new Error("That is not an access level.");
  return access;
}

/** @param {Partial<Policy>} change */
function changePolicy(change) {
  if (!settings.policy) throw new Error("The stored rules cannot be read. Reset them first.");
  return savePolicy({ ...settings.policy, ...change });
}

/** @param {{host: string, port: number | null}} site */
const otherRules = ({ host, port }) =>
  (settings.policy?.rules ?? []).filter((rule) => rule.host !== host || rule.port !== port);

/** @type {Record<string, (order: any) => Promise<unknown>>} */
const ORDERS = {
  connect,
  skipWelcome: closeWelcome,
  endGrant: async ({ id }) => grants.end(id),
  showRequest: async () => raiseRequest(),
  disconnect: () => savePairing({ wanted: false }),
  setPaused: ({ paused }) => changePolicy({ paused: paused === true }),
  async togglePause() {
    const paused = !settings.policy?.paused;
    if (paused) pausedAt = Date.now();
    if (paused || Date.now() - pausedAt > HASTE_MS) await changePolicy({ paused });
  },
  setOtherSites: ({ access }) => changePolicy({ otherSites: level(access) }),
  setRule({ site, access, replacing = site }) {
    const rule = { ...parseSite(site), access: level(access) };
    const kept = otherRules(rule).filter((other) => otherRules(parseSite(replacing)).includes(other));
    return changePolicy({
      rules: [...kept, rule].sort((a, b) => a.host.localeCompare(b.host) || (a.port ?? 0) - (b.port ?? 0)),
    });
  },
  removeRule: ({ site }) => changePolicy({ rules: otherRules(parseSite(site)) }),
  resetPolicy: () => savePolicy(DEFAULT_POLICY),
};

/**
 * @param {{type: string}} order
 * @returns {Promise<string>} why it was refused, or ""
 */
export function obey(order) {
  return orders.take(null, async () => {
    try {
      await settingsLoaded;
      await ORDERS[order.type](order);
      return "";
    } catch (error) {
      return /** @type {Error} */ (error).message;
    } finally {
      status.update();
    }
  });
}
