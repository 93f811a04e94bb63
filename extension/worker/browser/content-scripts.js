// Scripts that Chrome runs in a page's own world before any of the page's.

/** @typedef {{matches: string[], excludeMatches: string[]}} Reach */

/**
 * Replace whatever is registered. Nothing outlasts the browser.
 * @param {string[]} files
 * @param {Reach[]} reaches
 */
export async function setEarlyScripts(files, reaches) {
  await chrome.scripting.unregisterContentScripts();
  if (!reaches.length) return;
  await chrome.scripting.registerContentScripts(
    reaches.map((reach, index) => ({
      ...reach,
      id: `stand-in-${index}`,
      js: files,
      world: "MAIN",
      runAt: "document_start",
      allFrames: true,
      matchOriginAsFallback: true,
      persistAcrossSessions: false,
    })),
  );
}
