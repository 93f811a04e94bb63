// Blotting the values of a tab's secret fields out of text.
import { HIDDEN } from "./masking.js";

/** Fields that hold bmcp's own words, or an `address` that is to be judged by the policy and is masked where shown. */
const NOT_PAGE_TEXT = new Set(["role", "front", "kind", "code", "type", "limits", "address"]);
const VALUES_KEPT = 50;
/** How many later pages of a tab may still repeat a password, as in "hunter22 is wrong". */
const PAGES_CARRIED = 2;
/** A longer secret is known by this much of each end, which keeps the search linear and finds one that was cut short. */
const END_CHARS = 24;

/**
 * After each `<hidden>` stands a private character that tells which secret it was, so that "Revoke <hidden>" for one
 * does not match "Revoke <hidden>" for another. Pages cannot write these, and they are taken out of all that is shown.
 */
const MARKS = { first: 0xe000, count: 6400, pattern: /(?<=<hidden>)[\ue000-\uf8ff]/g };

/** @param {string} text */
export const withoutMarks = (text) => text.replace(MARKS.pattern, "");

/**
 * Text in one case and with one kind of space, each character staying in its place.
 * @param {string} text
 */
const fold = (text) =>
  text
    .replaceAll("İ", "i")
    .toLowerCase()
    .replaceAll("ς", "σ")
    .replace(/[^\S ]|\p{Cc}/gu, " ");

/**
 * A card's number is shown with and without its groups.
 * @param {string} secret
 */
function groupingsOf(secret) {
  if (!/^[\d -]{13,23}$/.test(secret)) return [];
  const digits = secret.replace(/\D/g, "");
  const groupings = [digits.match(/\d{1,4}/g) ?? []];
  // American Express and Diners Club.
  if (digits.length === 14 || digits.length === 15) {
    groupings.push([digits.slice(0, 4), digits.slice(4, 10), digits.slice(10)]);
  }
  return [digits, ...groupings.flatMap((groups) => [groups.join(" "), groups.join("-")])];
}

/**
 * The ways in which a page or a URL repeats a value.
 * @param {string} secret
 */
function spellingsOf(secret) {
  const inPath = encodeURI(secret);
  const inUrls = [
    inPath,
    inPath.replaceAll("'", "%27"),
    encodeURIComponent(secret),
    String(new URLSearchParams({ "": secret })).slice(1),
  ];
  const inText = [
    secret,
    secret.replace(/\s+/g, " ").trim(),
    secret.toUpperCase(),
    JSON.stringify(secret).slice(1, -1),
  ];
  return [...new Set([...inText, ...inUrls, ...groupingsOf(secret)].map(fold))].filter((spelling) => spelling.trim());
}

/**
 * @typedef {{text: string, mark: string}} Spelling
 * @typedef {{start: number, end: number, blot: string}} Extent where a text holds a secret, and what takes its place
 */

/**
 * Where a secret whose start has been found ends.
 * @param {string} folded
 * @param {number} start
 * @param {Spelling[]} candidates the longest first
 */
function extentAt(folded, start, candidates) {
  const endsAsItShould = (/** @type {Spelling} */ { text }) =>
    folded.endsWith(text.slice(-END_CHARS), start + text.length);
  const whole = candidates.find(
    (candidate) => start + candidate.text.length <= folded.length && endsAsItShould(candidate),
  );
  if (whole) return { end: start + whole.text.length, mark: whole.mark };
  // It was cut or altered. How much goes must not depend on how much matches, or that would give it away bit by bit.
  const [{ text, mark }] = candidates;
  const cutAt = folded.slice(start, start + text.length).indexOf("…");
  return { end: start + (cutAt < END_CHARS ? text.length : cutAt), mark };
}

export class Secrets {
  /**
   * What each document last said, the most recent last.
   * @type {Map<string, {page: string, known: KnownSecrets}>}
   */
  #byDocument = new Map();
  /**
   * The tab's top documents, the current one last.
   * @type {string[]}
   */
  #pages = [];
  /** @type {Map<string, string>} */
  #marks = new Map();
  #marksGiven = 0;
  /**
   * By their start.
   * @type {Map<string, Spelling[]>}
   */
  #spellings = new Map();
  /** @type {RegExp | undefined} */
  #starts;

  /**
   * A document's word on its secrets replaces its earlier one, since that may have been of a password half typed.
   * @param {{id: string, page: string}} document and the top one that it is in
   * @param {KnownSecrets} known
   */
  learn({ id, page }, known) {
    this.#pages = [...this.#pages.filter((other) => other !== page), page].slice(-1 - PAGES_CARRIED);
    this.#byDocument.delete(id);
    if (known.certain.length || known.likely.length) this.#byDocument.set(id, { page, known });
    for (const [other, entry] of this.#byDocument) {
      if (!this.#pages.includes(entry.page)) this.#byDocument.delete(other);
    }
    // A field that is secret only by its name may hold an ordinary word, which must not vanish from other pages.
    const values = [...this.#byDocument.values()].flatMap((entry) => [
      ...(entry.page === page ? entry.known.likely : []),
      ...entry.known.certain,
    ]);
    const kept = new Set(values.slice(-VALUES_KEPT));
    if (kept.size !== this.#marks.size || !values.slice(-VALUES_KEPT).every((value) => this.#marks.has(value))) {
      this.#index(kept);
    }
  }

  #newMark() {
    this.#marksGiven++;
    return String.fromCharCode(MARKS.first + (this.#marksGiven % MARKS.count));
  }

  /** @param {Set<string>} values */
  #index(values) {
    this.#marks = new Map([...values].map((value) => [value, this.#marks.get(value) ?? this.#newMark()]));
    const all = [...this.#marks].flatMap(([value, mark]) => spellingsOf(value).map((text) => ({ text, mark })));
    // The longest first, since one may begin with another.
    all.sort((a, b) => b.text.length - a.text.length);
    this.#spellings = Map.groupBy(all, ({ text }) => text.slice(0, END_CHARS));
    const starts = [...this.#spellings.keys()].map((start) => RegExp.escape(start));
    this.#starts = starts.length ? new RegExp(starts.join("|"), "g") : undefined;
  }

  get isEmpty() {
    return !this.#starts;
  }

  /**
   * @param {string} text
   * @returns {Extent[]} in order
   */
  extentsIn(text) {
    const starts = this.#starts;
    if (!starts) return [];
    const folded = fold(text);
    const extents = [];
    starts.lastIndex = 0;
    for (let match = starts.exec(folded); match; match = starts.exec(folded)) {
      const { end, mark } = extentAt(folded, match.index, this.#spellings.get(match[0]) ?? []);
      extents.push({ start: match.index, end, blot: HIDDEN + mark });
      starts.lastIndex = end;
    }
    return extents;
  }

  /** @param {string} text */
  mask(text) {
    let masked = "";
    let copied = 0;
    for (const { start, end, blot } of this.extentsIn(text)) {
      masked += text.slice(copied, start) + blot;
      copied = end;
    }
    return masked + text.slice(copied);
  }

  /**
   * Mask every string in some data, in place.
   * @template T
   * @param {T} data
   * @returns {T}
   */
  maskAll(data) {
    if (this.isEmpty) return data;
    const root = { data };
    /** @type {any[]} */
    const pending = [root];
    while (pending.length) {
      const holder = pending.pop();
      for (const [key, value] of Object.entries(holder)) {
        if (NOT_PAGE_TEXT.has(key)) continue;
        if (typeof value === "string") holder[key] = this.mask(value);
        else if (typeof value === "object" && value) pending.push(value);
      }
    }
    return root.data;
  }
}
