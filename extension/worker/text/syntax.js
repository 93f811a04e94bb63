// How a reading is spelled, and how page text is kept from passing for it.
// Every pattern here meets page text of any length, so none may go over a character more than a few times.
import { maskUrl } from "./masking.js";

/**
 * @typedef {object} Style
 * @property {"short" | "full" | "none"} urls
 * @property {string} origin of the page
 * @property {string} path of the page, with its query
 * @property {boolean} [allOptions] list all of a select's options, however many
 * @property {boolean} [showingOnly] count as a line's words only those that show on screen
 */

const SHORT_URL_CHARS = 28;
const BARE_LINK_URL_CHARS = 120;
const HOST_CHARS = 60;
const URL_CHARS = 2000;
const TITLE_CHARS = 300;
const LABEL_CHARS = 80;
const OPTIONS_SHOWN = 300;
const QUOTED_ATTRIBUTES = new Set(["value", "text", "placeholder", "hint", "row"]);

const FORGED_ELEMENT = /[[［](?=\s*(?:ref_\d|bmcp\b))/gi;
const FORGED_HEADER = /^([^\S\n\r\u2028\u2029]*)(?=(?:Page|URL|Tab)\s*:)/gm;
/** All but the tab, which code is indented with. Each of the others starts a new line for some reader, or shows nothing. */
const CONTROLS = /[^\P{Cc}\t]|[\u2028\u2029]/gu;
/** A character that could end an element or a line, or else a pair of brackets as around an IPv6 host or an index. */
const UNSAFE_IN_URL = /(\[[\da-f:]+\])|[[\]\s"|\p{Cc}]/gu;
/** A URL without these holds neither credentials nor parameters. */
const MAY_HOLD_SECRET = /[=@]/;
const WEB_URL = /^(?<scheme>https?:\/\/)(?:[^/?#]*@)?(?<host>[^/?#]+)(?<path>[^#]*)/;
/** Not an app's route, which starts with `#/` or `#!`, or has a slash in it. */
const LONG_ANCHOR = /^#[^/!][^/]{9,}$/;

const encoder = new TextEncoder();

/** @param {string} text */
export const byteLength = (text) => encoder.encode(text).length;

/**
 * With a backslash before whatever looks like an element or a notice.
 * @param {string} text
 */
export const defuse = (text) => text.replace(FORGED_ELEMENT, "\\$&");

/**
 * With a backslash before whatever looks like a header. For text that starts a line.
 * @param {string} text
 */
export const defuseHeaders = (text) => text.replace(FORGED_HEADER, "$1\\");

/**
 * With a space for each line break or other control character, but for tabs.
 * @param {string} text
 */
export const withoutControls = (text) => text.replace(CONTROLS, " ");

/** @param {string} character */
const unicodeEscape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/**
 * As a JSON string on one line. JSON itself leaves some line breaks as they are, such as U+0085 and U+2028.
 * @param {string} text
 */
export const quote = (text) => defuse(JSON.stringify(text).replace(CONTROLS, unicodeEscape));

/** @param {string} text */
export const notice = (text) => `[bmcp: ${text}]`;

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  const plural = count === 1 ? "" : "s";
  return `${count.toLocaleString("en")} ${noun}${plural}`;
}

/**
 * @param {string} text
 * @param {number} length counting the ellipsis
 */
export function cut(text, length) {
  if (text.length <= length) return text;
  const wholeCharacters = text.slice(0, length - 1).replace(/\p{Cs}$/u, "");
  return `${wholeCharacters}…`;
}

/**
 * A title as Chrome reports it, on one line and without what people cannot see.
 * @param {string} text
 */
export const visible = (text) =>
  text
    .replace(/[\s\p{Cc}]+/gu, " ")
    .replace(/(?!\u200c|\u200d|\ufe0f)\p{Default_Ignorable_Code_Point}/gu, "")
    .toWellFormed();

/**
 * Masked, and with nothing in it that could end an element.
 * @param {string} url
 * @param {number} [chars] to cut it to
 */
export function bareUrl(url, chars = Infinity) {
  const masked = MAY_HOLD_SECRET.test(url) ? maskUrl(url) : url;
  // Escaping is slow, so most of what will be cut goes before it.
  const start = masked.slice(0, 2 * chars);
  const escaped = start.replace(UNSAFE_IN_URL, (unsafe, harmlessPair) => harmlessPair ?? encodeURIComponent(unsafe));
  return cut(escaped, chars);
}

/**
 * @param {{url: string}} page
 * @param {Style["urls"]} [urls]
 * @returns {Style}
 */
export function styleOf({ url }, urls = "short") {
  // Not `new URL`: masking may have put `<hidden>` anywhere, and does the same to the page's links.
  const parts = WEB_URL.exec(url)?.groups;
  if (parts) return { urls, origin: parts.scheme + parts.host, path: parts.path };
  return { urls, origin: URL.parse(url)?.origin ?? "null", path: "" };
}

/**
 * @param {string} address
 * @param {Style} style
 * @param {number} [pathChars] for a short address on the page's own origin
 */
export function showUrl(address, { urls, origin, path: pagePath }, pathChars = SHORT_URL_CHARS) {
  if (urls === "full") return bareUrl(cut(address, URL_CHARS));
  const isSameOrigin = address[origin.length] === "/" && address.startsWith(origin);
  if (isSameOrigin) {
    const path = address.slice(origin.length);
    const isSamePage = path[pagePath.length] === "#" && path.startsWith(pagePath);
    const local = isSamePage ? path.slice(pagePath.length) : path;
    // A long anchor, as in a table of contents, says no more than its link does.
    return LONG_ANCHOR.test(local) ? "#…" : bareUrl(local, pathChars);
  }
  const parts = WEB_URL.exec(address)?.groups;
  if (!parts) return bareUrl(address, SHORT_URL_CHARS);
  const host = bareUrl(parts.host, HOST_CHARS);
  const isHomePage = parts.path.length <= 1 && !address.includes("#");
  return isHomePage ? host : `${host}/…`;
}

/**
 * One attribute of an element with a space before it, or "" if it is not shown.
 * @param {string} key
 * @param {string | number | boolean} value
 * @param {Style} style
 * @param {number} [urlChars]
 */
function attribute(key, value, style, urlChars) {
  const text = String(value);
  if (key === "href" || key === "src") {
    if (style.urls === "none") return "";
    const url = showUrl(text, style, key === "href" ? urlChars : undefined);
    // Of a frame from another site, the host says enough.
    return key === "src" ? ` src=${url.replace(/\/…$/, "")}` : ` href=${url}`;
  }
  if (key === "secret") return " value=<hidden>";
  if (value === true) return ` ${key}`;
  const needsQuotes = QUOTED_ATTRIBUTES.has(key) || /[^\w,.+-]/.test(text);
  return ` ${key}=${needsQuotes ? quote(text) : text}`;
}

/**
 * @param {PageNode} node
 * @param {Style} style
 */
export function element({ ref, role, name, attrs = {}, options = [] }, style) {
  let text = `[ref_${ref} ${role}`;
  if (attrs.level) text += attribute("level", attrs.level, style);
  if (name) text += ` ${quote(name)}`;
  // Only its address tells a link with no words from its neighbours.
  const urlChars = name || attrs.hint ? SHORT_URL_CHARS : BARE_LINK_URL_CHARS;
  for (const key in attrs) {
    if (key !== "level") text += attribute(key, attrs[key], style, urlChars);
  }
  if (options.length === 0) return `${text}]`;

  const shown = style.allOptions ? options : options.slice(0, OPTIONS_SHOWN);
  const listed = shown.map((option) => option.replaceAll("|", "¦")).join("|");
  const left = options.length - shown.length;
  if (left === 0) return `${text} options=${quote(listed)}]`;
  const wayToTheRest = notice(`${left} more options: read with this target`);
  return `${text} options=${quote(`${listed}|…`)}] ${wayToTheRest}`;
}

/**
 * An element without its ref and states, for a sentence or the audit log.
 * @param {PageNode} node
 */
export function label({ role, name, attrs }) {
  const words = name ?? String(attrs?.hint ?? "");
  return words ? `${role} ${quote(cut(words, LABEL_CHARS))}` : role;
}

/**
 * @param {string} title
 * @param {number} [chars]
 */
export function titleLine(title, chars = TITLE_CHARS) {
  const shown = cut(title, Math.min(chars, TITLE_CHARS));
  return `Page: ${defuse(withoutControls(shown))}`;
}

/**
 * @param {string} url
 * @param {number} [chars]
 */
export const urlLine = (url, chars = URL_CHARS) => `URL: ${bareUrl(url, chars)}`;

/**
 * @param {{title: string, url: string, tabId: number}} page
 * @param {number} [chars] for the title, and for the URL
 */
export const header = ({ title, url, tabId }, chars) => [titleLine(title, chars), urlLine(url, chars), `Tab: ${tabId}`];
