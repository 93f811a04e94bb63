// What the user has allowed for a while. In memory only, so that a restart ends it all.
import { GRANT_MS } from "../limits.js";

/** @import { Need } from "./policy.js" */

/**
 * The one thing that a request may be granted for: never a script, a page that is being left, or where a link leads.
 * @param {Need[]} needs
 */
export const grantable = (needs) => needs.find((need) => need.mayBeGranted && need.access !== "script");

/**
 * One origin and one kind of access.
 * @param {Need} need
 */
export const scopeOf = ({ access, url }) => `${access} ${new URL(url).origin}`;

export class Grants {
  /**
   * When each ends, by its scope.
   * @type {Map<string, number>}
   */
  #ends = new Map();

  /** @param {Need} need */
  give(need) {
    this.#ends.set(scopeOf(need), Date.now() + GRANT_MS);
  }

  /** @param {Need} need */
  covers(need) {
    return Boolean(need.mayBeGranted) && (this.#ends.get(scopeOf(need)) ?? 0) > Date.now();
  }

  clear() {
    this.#ends.clear();
  }
}
