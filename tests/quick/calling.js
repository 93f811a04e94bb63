// Running a made-up tool through the real gate.
import { browser } from "./fake-chrome.js";
import { Call } from "../../extension/worker/control/call.js";
import { throughGate } from "../../extension/worker/control/gate.js";
import { savePolicy, settingsLoaded } from "../../extension/worker/control/settings.js";

await settingsLoaded;

/** @param rules each site's level, by host */
export function setPolicy(otherSites, rules = {}) {
  const listed = Object.entries(rules).map(([host, access]) => ({ host, port: null, access }));
  return savePolicy({ otherSites, rules: listed, paused: false });
}

/** Gives the call, with the tool's `value` or the error's `code`. */
export async function callOn(url, tool, args = {}) {
  browser.url = url;
  const message = { tool: "test", args: { tabId: 1, ...args }, client: "tests", deadline: Date.now() + 50_000 };
  const call = new Call(message, () => {});
  try {
    return { call, code: "ok", value: await throughGate(call, { describe: async () => ({}), ...tool }) };
  } catch (error) {
    if (!error.code) throw error;
    return { call, code: error.code, message: error.message };
  } finally {
    call.end();
  }
}
