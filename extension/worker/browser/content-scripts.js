// Scripts that Chrome runs in a page's own world before any of the page's.

/** @typedef {{matches: string[], excludeMatches: string[]}} Reach */
/** @typedef {Reach & {js: string[]}} EarlyScript */

/**
 * The id of each, by its JSON. Unknown at first, since an earlier worker may have died with some registered.
 * @type {Map<string, string> | undefined}
 */
let registered;

/**
 * Make these the registered ones, without a gap for those that stay. Nothing outlasts the browser.
 * @param {EarlyScript[]} scripts
 */
export async function setEarlyScripts(scripts) {
  if (!registered) await chrome.scripting.unregisterContentScripts();
  const before = registered ?? new Map();
  registered = undefined; // should Chrome refuse a change
  const keys = new Set(scripts.map((script) => JSON.stringify(script)));
  const ids = new Map([...keys].map((key) => [key, before.get(key) ?? `early-${crypto.randomUUID()}`]));
  const removed = [...before].flatMap(([key, id]) => (keys.has(key) ? [] : id));
  const added = [...ids].filter(([key]) => !before.has(key));
  if (removed.length) await chrome.scripting.unregisterContentScripts({ ids: removed });
  if (added.length) {
    const how = { world: "MAIN", runAt: "document_start", allFrames: true, matchOriginAsFallback: true };
    const toScript = (/** @type {string[]} */ [key, id]) => ({
      ...JSON.parse(key),
      ...how,
      id,
      persistAcrossSessions: false,
    });
    await chrome.scripting.registerContentScripts(added.map(toScript));
  }
  registered = ids;
}
