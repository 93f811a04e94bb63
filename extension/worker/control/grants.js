// What the user has allowed for a while. In memory only, so that a restart ends it all.
import { GRANT_MS } from "../limits.js";

/** @import { Access, Need } from "./policy.js" */
/** @typedef {Grant & {accesses: Access[], wasEnded?: boolean}} Given */

/** @type {Partial<Record<Access, string>>} */
const WORDS = {
  read: "reading its pages",
  act: "acting on its pages and closing them",
  navigate: "opening its pages",
  inspect: "reading its console and requests",
};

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

/** @param {Access[]} accesses */
export const inWords = (accesses) => accesses.map((access) => WORDS[access]).join(", and ");

export class Grants {
  /** @type {Given[]} */
  #given = [];

  get live() {
    this.#given = this.#given.filter(({ ends, wasEnded }) => ends > Date.now() && !wasEnded);
    return this.#given;
  }

  /**
   * @param {Need} need
   * @param {Access[]} [accesses] if its window names more than the need's own
   */
  give({ access, url }, accesses = [access]) {
    const { origin } = new URL(url);
    this.#given.push({
      id: crypto.randomUUID(),
      origin,
      accesses,
      covers: inWords(accesses),
      ends: Date.now() + GRANT_MS,
    });
  }

  /** @param {Need} need */
  covering({ access, url, mayBeGranted }) {
    if (!mayBeGranted) return undefined;
    return this.live.find(({ origin, accesses }) => origin === new URL(url).origin && accesses.includes(access));
  }

  /** @param {Need} need */
  covers(need) {
    return this.covering(need) !== undefined;
  }

  /** @param {string} id */
  end(id) {
    for (const grant of this.#given) grant.wasEnded ||= grant.id === id;
  }

  clear() {
    for (const grant of this.#given) grant.wasEnded = true;
  }
}
