// Which names mark a field or a URL parameter as secret. Known values are masked in secrets.js.

export const HIDDEN = "<hidden>";

/**
 * The names that mark a field or a URL parameter as secret, as patterns. Page code gets them with every order.
 * `breaks` finds where to put spaces, so that `user[apiKey2]` is tested as words.
 * @type {SecretWording}
 */
export const SECRET_WORDING = {
  breaks: /[_\-.[\]]|(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)/.source,
  words: [
    /pass ?(word|wd|code|phrase|wort)|(secret(?!ar)s?|token\b|credential\b)(?!s? name)/,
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

/** @param {string} name of a field, a button or a key */
export const isSecretWording = (name) => WORDS.test(name.replace(BREAKS, " "));

/** @param {string} encoded a parameter's name as a URL spells it */
export function isSecretName(encoded) {
  const [name] = new URLSearchParams(`${encoded}=`).keys();
  return isSecretWording(name) || ONLY_IN_URLS.test(name);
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
