// All waiting happens in the worker, since a background tab's timers tick once a second.

/**
 * @param {number} ms
 * @returns {Promise<void>}
 */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

const POLLING = { shareOfWait: 0.05, longestMs: 50 };

/**
 * The pause before the next poll. It grows with the wait, since every poll costs the browser some work.
 * @param {number} shortestMs
 * @param {number} started when the wait did
 */
export const pollDelay = (shortestMs, started) =>
  Math.max(shortestMs, Math.min((Date.now() - started) * POLLING.shareOfWait, POLLING.longestMs));

/**
 * The promise's value, or undefined if it takes too long.
 * @template T
 * @param {number} ms
 * @param {Promise<T>} promise
 * @returns {Promise<T | undefined>}
 */
export function within(ms, promise) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(undefined), ms);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Runs jobs one at a time for each key, in the order they came. */
export class Turns {
  /** @type {Map<unknown, Promise<unknown>>} */
  #last = new Map();

  /** @param {unknown} key */
  isTaken(key) {
    return this.#last.has(key);
  }

  /**
   * @template T
   * @param {unknown} key
   * @param {() => Promise<T>} job
   * @returns {Promise<T>}
   */
  take(key, job) {
    const result = (this.#last.get(key) ?? Promise.resolve()).then(job);
    const release = () => {
      if (this.#last.get(key) === ended) this.#last.delete(key);
    };
    const ended = result.then(release, release);
    this.#last.set(key, ended);
    return result;
  }
}
