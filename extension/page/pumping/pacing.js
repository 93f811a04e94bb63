// How often the parts of a tick that measure the page may run: soon after something has changed, and otherwise seldom.
/* exported pacing */
const pacing = (() => {
  /** A part rests this many times as long as it took. One that had work to do may soon have more. */
  const REST = { afterWork: 2, afterNone: 9 };
  /** The layout also moves without a change that can be seen from here, as when an image arrives. */
  const UNCHANGED_MS = 300;
  const EVERYTHING = { subtree: true, childList: true, attributes: true, characterData: true };

  let changes = 0;
  /**
   * For each part: when it last ran, until when it rests, and the changes that it has seen.
   * @type {Map<string, {at: number, until: number, seen: number}>}
   */
  const lastRuns = new Map();

  function noteChange() {
    changes++;
  }

  /** @param {PageLease} lease */
  function watch(lease) {
    const observer = new MutationObserver(noteChange);
    observer.observe(document, EVERYTHING);
    addEventListener("bmcp-observing", noteChange);
    lease.hold(() => observer.disconnect());
  }

  /**
   * @param {string} name
   * @param {() => boolean | Promise<boolean>} part
   * @returns {Promise<boolean>} whether it ran and had work to do
   */
  async function ifDue(name, part) {
    const at = performance.now();
    const seen = changes;
    const last = lastRuns.get(name);
    if (last && (at < last.until || (seen === last.seen && at < last.at + UNCHANGED_MS))) return false;
    const worked = await part();
    if (worked) noteChange();
    const ended = performance.now();
    lastRuns.set(name, { at, seen, until: ended + (ended - at) * (worked ? REST.afterWork : REST.afterNone) });
    return worked;
  }

  /** Something has happened that must not be missed by resting. */
  const hurry = () => lastRuns.clear();

  return { watch, ifDue, hurry };
})();
