// Waiting within a step for the page to answer a part of it, as when a list opens.
/* global watch */
/* exported waitUntil */

/**
 * @template T
 * @param {StepRun} run
 * @param {() => T} seek
 * @param {number} patience how long to wait for a page that shows no sign of working on it
 * @returns {Promise<T>} the first thing that it finds, or the last
 */
const waitUntil = async (run, seek, patience) => {
  const BUSY_MS = 4000;
  const began = performance.now();
  let busyAt = began;
  for (;;) {
    const result = seek();
    const now = performance.now();
    if (watch.isBusy()) busyAt = now;
    if (result || now - busyAt > patience || now - began > BUSY_MS || watch.isDeparting()) return result;
    await run.pause({ kind: "betweenMoves" });
  }
};
