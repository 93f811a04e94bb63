// The last calls, for the extension's own pages. They outlast the worker, but not the browser.
import { session } from "../browser/storage.js";
import { RECENT_CALLS } from "../limits.js";

const SITES_KEPT = 20;
/**
 * Latest first, each with the number in its key.
 * @type {{number: number, call: RecentCall}[]}
 */
let entries = [];

const loaded = session.get(null).then((stored) => {
  const own = Object.entries(stored).filter(([key]) => key.startsWith("call "));
  entries = own.map(([key, call]) => ({ number: Number(key.slice(5)), call: /** @type {RecentCall} */ (call) }));
  entries.sort((a, b) => b.number - a.number);
});

export async function recentCalls() {
  await loaded;
  return entries.map(({ call }) => call);
}

/**
 * @param {{client: string, tool: string}} call
 * @param {Facts} facts
 * @param {string} outcome
 */
export async function addToHistory({ client, tool }, { url, sites, steps, approval }, outcome) {
  const hosts = new Set([url, ...sites].flatMap((address) => URL.parse(address ?? "")?.host ?? []));
  const call = { time: Date.now(), client, tool, sites: [...hosts].slice(0, SITES_KEPT), outcome, approval, steps };
  await loaded;
  const number = (entries[0]?.number ?? 0) + 1;
  entries.unshift({ number, call });
  session.set({ [`call ${number}`]: call });
  for (const old of entries.splice(RECENT_CALLS)) session.remove(`call ${old.number}`);
}
