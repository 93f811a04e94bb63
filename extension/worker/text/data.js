// Masking secrets in a page's data: the bodies of its requests, its log and its errors. That may be JSON, a form, XML or
// prose, one inside another, and cut short, so it is scanned and not parsed. No pattern goes over a character often.
import { HIDDEN, isSecretName, isSecretWording } from "./masking.js";

/** Names that are secret only in data, where no person reads them as a field's label. */
const ONLY_IN_DATA =
  /^(auth|card|key|sid|sig)$|authori[sz]ation|cookie|session[_-]?(id|key)?$|sessid|[cx]srf|jwt|bearer|signature|credentials|tokens$|verifier|saml|assertion/i;
/** Names that are about a secret, and hold none. */
const ABOUT_A_SECRET =
  /[a-z](?:[_-](?:error|type|length|count|required|expir[a-z_]+|message)s?|(?:Error|Type|Length|Count|Required|Expir\w+|Message)s?)$/;
/** The recorder puts it between the arguments of one line of a page's log. */
export const BETWEEN_ARGUMENTS = "\x1f";
/** Headers, whose value is the rest of the line. */
const WHOLE_LINE = /authori[sz]ation|cookie/i;
/**
 * A name and what joins it to its value, as in `"pin": `, `\"pin\":`, `pin=`, `<pin>`, `user%5Bpin%5D=`, the pair
 * `["pin", "1"]`, and two arguments of a log line.
 */
const NAME =
  // eslint-disable-next-line no-control-regex
  /(?<![\p{L}\p{N}_.%[\]-])([\p{L}\p{N}_.%[\]-]{1,80})(?:\\{0,7}["'])?[ \t]{0,8}([:=>\x1f]|(?<=\[\\{0,7}["'][\w-]{1,80}\\{0,7}["']),(?= ?\\{0,7}["']))[\s\x1f]{0,40}/gu;
/** What follows a field's name where that is itself a value: in JSON, an HTML tag or a part of a multipart body. */
const NAMED_VALUE =
  /\\{0,7}["']?([\w.[\]-]{1,80})\\{0,7}["']?(?:\r?\n\r?\n|[^<>{}]{0,80}?\b(?:value|content)\\{0,7}["']?\s{0,8}[:=]\s{0,8})/y;
const QUOTE = /(\\{0,7})(["'`])/y;
/** A constant, the character that a parser did not expect, or a form's messages about a field. */
const NO_SECRET = /(true|false|null|undefined|'?[^\w\s"'`[{\\]'?)(?![^\s,}\]&])|\[\s*\\*"\p{L}+ \p{L}+ \p{L}+/uy;
/** Secrets that are known by their form, wherever they stand. */
const BY_FORM = [
  /(?<![\w-])eyJ[\w-]{8,}(\.[\w-]*){0,4}/g, // a JSON web token
  /(?<=\b(?:Bearer|Basic) )(?=[\w.~+/-]{0,40}[\d=_.-])[\w.~+/=-]{8,}/g,
  /(?<=:\/\/)[^\s/?#@"']{1,500}(?=@)/g, // a URL's credentials
  /(?<![\w-])(?:[rs]k_(?:live|test)_|sk-|gh[opsu]_|github_pat_|glpat-|xox[abpr]-|AKIA)[\w-]{16,}/g,
  /(?<=PRIVATE KEY-----)[^-]{20,}/g,
];

/**
 * The index of the first match of a pattern from some index on, or the text's end.
 * @param {string} text
 * @param {number} from
 * @param {RegExp} pattern with the flag g
 */
function indexOf(text, from, pattern) {
  pattern.lastIndex = from;
  return pattern.exec(text)?.index ?? text.length;
}

/**
 * Where a string ends. Inside another string, its quotes have backslashes before them, and those in it have more.
 * @param {string} text
 * @param {number} from just inside it
 * @param {string} mark its quote
 * @param {number} escapes before its opening quote
 */
function endOfString(text, from, mark, escapes) {
  let run = 0;
  for (let index = from; index < text.length; index++) {
    if (text[index] === mark && run % (2 * escapes + 2) === escapes) return index - escapes;
    run = text[index] === "\\" ? run + 1 : 0;
  }
  return text.length;
}

/**
 * @param {string} text
 * @param {number} from at its opening bracket
 */
function endOfBrackets(text, from) {
  let depth = 0;
  for (let index = from; index < text.length; index++) {
    QUOTE.lastIndex = index;
    const [opening, escapes, mark] = QUOTE.exec(text) ?? [];
    if (opening) index = endOfString(text, index + opening.length, mark, escapes.length) + escapes.length;
    else if ("[{".includes(text[index])) depth++;
    else if ("]}".includes(text[index])) depth--;
    if (depth === 0) return index + 1;
  }
  return text.length;
}

/**
 * The part of the value at an index that is to be hidden.
 * @param {string} text
 * @param {number} start
 * @param {RegExp} bareEnd what ends a value that has neither quotes nor brackets
 */
function valueAt(text, start, bareEnd) {
  NO_SECRET.lastIndex = start;
  if (NO_SECRET.test(text)) return { start, end: start };
  QUOTE.lastIndex = start;
  const [opening, escapes, mark] = QUOTE.exec(text) ?? [];
  if (opening) {
    return { start: start + opening.length, end: endOfString(text, start + opening.length, mark, escapes.length) };
  }
  if (/[[{]/.test(text[start] ?? "")) return { start, end: endOfBrackets(text, start) };
  return { start, end: indexOf(text, start, bareEnd) };
}

/**
 * As in `max_tokens: 100`.
 * @param {string} name
 * @param {string} value its start
 */
const isCount = (name, value) => /tokens$/i.test(name) && /^\d{1,8}\b/.test(value);

/**
 * What ends a value that has neither quotes nor brackets.
 * @param {string} lead all that comes before the value
 * @param {string} name
 * @param {string} joint
 */
function bareEndAfter(lead, name, joint) {
  if (lead.includes(BETWEEN_ARGUMENTS)) return new RegExp(BETWEEN_ARGUMENTS, "g");
  if (joint === "=") return /[\s&"\\]/g;
  return WHOLE_LINE.test(name) ? /[\n"]|\\n/g : /[\s,}\]"\\]/g;
}

/**
 * The value that a name makes secret, if it does.
 * @param {string} text
 * @param {RegExpExecArray} match of NAME
 */
function secretAfter(text, { 0: lead, 1: name, 2: joint, index }) {
  const start = index + lead.length;
  if (joint === ">" && !/[<:]/.test(text[index - 1] ?? "")) return undefined;
  if (ABOUT_A_SECRET.test(name) || isCount(name, text.slice(start, start + 10))) return undefined;
  const isSecret = (/** @type {string} */ word) => isSecretWording(word) || ONLY_IN_DATA.test(word);
  // In JSON, "code" is the kind of an error, and "key" that of a row.
  const quoted = /["']([\p{L} ]{1,40})$/u.exec(text.slice(Math.max(index - 40, 0), index + name.length))?.[1];
  const key = /["']/.test(lead) ? (quoted ?? name) : name;
  if (joint === "=" ? isSecretName(name) || isSecret(name) : isSecret(key) && !/^key$/i.test(key)) {
    if (joint === ">") return { start, end: indexOf(text, start, /<(?!!\[CDATA|hidden>)/g) };
    return valueAt(text, start, bareEndAfter(lead, name, joint));
  }
  if (!/^(name|key|field)$/i.test(name)) return undefined;
  NAMED_VALUE.lastIndex = start;
  const [between, field] = NAMED_VALUE.exec(text) ?? [];
  if (!between || !isSecret(field)) return undefined;
  return valueAt(text, start + between.length, between.endsWith("\n") ? /[\r\n]/g : /[\s,}>]/g);
}

/** @param {string} text */
export function maskData(text) {
  let masked = "";
  let copied = 0;
  NAME.lastIndex = 0;
  for (let match = NAME.exec(text); match; match = NAME.exec(text)) {
    const value = secretAfter(text, match);
    if (!value || value.end <= value.start) continue;
    masked += text.slice(copied, value.start) + HIDDEN;
    copied = value.end;
    NAME.lastIndex = value.end;
  }
  return BY_FORM.reduce((rest, form) => rest.replace(form, HIDDEN), masked + text.slice(copied));
}
