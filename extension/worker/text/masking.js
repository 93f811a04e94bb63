// Keeping secrets out of replies and the audit log: which names mark one, and blotting out those that are known.

export const HIDDEN = "<hidden>";

/**
 * The names that mark a field or a URL parameter as secret, as patterns. Page code gets them with every order.
 * `breaks` finds where to put spaces, so that `user[apiKey2]` is tested as words.
 * @type {SecretWording}
 */
export const SECRET_WORDING = {
  breaks: /[_\-.[\]]|(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)/.source,
  words: [
    /pass ?(word|wd|code|phrase|wort)|secret|token\b|credential\b/,
    /\b(pass|pwd?|pin|cv[cv]|csc|t?otp|2 ?fa|mfa|ssn)\b|(api|access|private) ?key/,
    /(one ?time|security|verification|auth(entication|orization)?|recovery|backup|sms) ?code/,
    /(card|cc) ?(number|num|no\b)/,
    /mot de passe|contraseña|senha|пароль|密[码碼]|[验驗][证證][码碼]|パスワード|비밀번호/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
};
const BREAKS = new RegExp(SECRET_WORDING.breaks, "g");
const WORDS = new RegExp(SECRET_WORDING.words, "i");
/** Too common as the names of fields, but in a URL a sign-in's grant or a card's number. */
const ONLY_IN_URLS = /^(code|card)$|(pwd|otp|cv[cv])$/i;
/** A name cannot hold the character that starts one, so the time is linear in the URL's length. */
const PARAMETER_NAME = /[?&#;]([^=&#?;]*)=(?=[^&#])/g;

/** Fields that hold bmcp's own words, or an `address` that is to be judged by the policy and is masked where shown. */
const NOT_PAGE_TEXT = new Set(["role", "front", "kind", "code", "type", "limits", "address"]);

/** @param {string} encoded a parameter's name as a URL spells it */
function isSecretName(encoded) {
  const [name] = new URLSearchParams(`${encoded}=`).keys();
  return WORDS.test(name.replace(BREAKS, " ")) || ONLY_IN_URLS.test(name);
}

/**
 * A URL without its credentials, or the secrets that a sign-in or a form sent by GET leaves in it.
 * @param {string} url
 */
export function maskUrl(url) {
  const anonymous = url.replace(/^(https?:\/\/)[^/?#]*@/, "$1");
  const valueEnd = /[&#]|$/g;
  let masked = "";
  let copied = 0;
  for (const { 0: lead, 1: name, index } of anonymous.matchAll(PARAMETER_NAME)) {
    if (index < copied || !isSecretName(name)) continue;
    masked += anonymous.slice(copied, index) + lead + HIDDEN;
    valueEnd.lastIndex = index + lead.length;
    copied = valueEnd.exec(anonymous)?.index ?? anonymous.length;
  }
  return masked + anonymous.slice(copied);
}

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
 * The ways in which a page or a URL repeats a value.
 * @param {string} secret
 */
function spellingsOf(secret) {
  const inPath = encodeURI(secret);
  return [
    secret,
    secret.replace(/\s+/g, " ").trim(),
    secret.toUpperCase(),
    JSON.stringify(secret).slice(1, -1),
    inPath,
    inPath.replaceAll("'", "%27"),
    encodeURIComponent(secret),
    String(new URLSearchParams({ "": secret })).slice(1),
  ];
}

/** The values of the secret fields that one tab has shown. They outlast its pages, since the next may repeat one. */
export class Secrets {
  static KEPT = 50;
  /**
   * The most recently seen last.
   * @type {Set<string>}
   */
  #values = new Set();
  /**
   * The longest first, since one may hold another.
   * @type {string[]}
   */
  #spellings = [];

  /** @param {string[]} values */
  learn(values) {
    const isNews = values.some((value) => !this.#values.has(value));
    for (const value of values) {
      this.#values.delete(value);
      this.#values.add(value);
    }
    if (!isNews) return;
    this.#values = new Set([...this.#values].slice(-Secrets.KEPT));
    const spellings = new Set([...this.#values].flatMap(spellingsOf).map(fold));
    this.#spellings = [...spellings].filter((spelling) => spelling.trim()).sort((a, b) => b.length - a.length);
  }

  /** @param {string} text */
  mask(text) {
    if (text.length < (this.#spellings.at(-1)?.length ?? Infinity)) return text;
    const folded = fold(text);
    const found = this.#spellings.filter((spelling) => folded.includes(spelling));
    if (!found.length) return text;
    // Every place is marked before any is replaced, so that secrets which overlap leave nothing of each other.
    const isSecret = new Uint8Array(text.length);
    for (const spelling of found) {
      for (let at = folded.indexOf(spelling); at >= 0; at = folded.indexOf(spelling, at + spelling.length)) {
        isSecret.fill(1, at, at + spelling.length);
      }
    }
    let masked = "";
    let copied = 0;
    for (let start = isSecret.indexOf(1); start >= 0; start = isSecret.indexOf(1, copied)) {
      masked += text.slice(copied, start) + HIDDEN;
      const end = isSecret.indexOf(0, start);
      copied = end < 0 ? text.length : end;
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
    if (!this.#spellings.length) return data;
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
