// How a reading is spelled, and how page text is kept from passing for it.
import { maskUrl } from "./masking.js";

/** @typedef {{urls: "short" | "full" | "none", origin: string, path: string, allOptions?: boolean, showingOnly?: boolean}} Style */

const SHORT_URL_CHARS = 28;
const OPTIONS_SHOWN = 300;
const FORGED_ELEMENT = /[[［](?=\s*(?:ref_\d|bmcp\b))/gi;
const FORGED_HEADER = /^(\s*)(?=(?:Page|URL|Tab)\s*:)/gm;

/** @param {string} text */
export const defuse = (text) => text.replace(FORGED_ELEMENT, "\\$&");
/**
 * For text that starts a line.
 * @param {string} text
 */
export const defuseHeaders = (text) => text.replace(FORGED_HEADER, "$1\\");
/** @param {string} text */
export const quote = (text) => defuse(JSON.stringify(text));
/** @param {string} text */
export const notice = (text) => `[bmcp: ${text}]`;
/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/**
 * @param {string} text
 * @param {number} length
 */
export const cut = (text, length) =>
  text.length <= length ? text : `${text.slice(0, length - 1).replace(/\p{Cs}$/u, "")}…`;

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
 * With nothing in it that could end an element.
 * @param {string} url
 */
export const bareUrl = (url) =>
  !/[=@[\]\s"|]/.test(url)
    ? url
    : maskUrl(url).replace(/(?<!\/\/)\[(?![\da-f:]+\])|(?<!\[[\da-f:]+)\]|[\s"|]/g, (c) => encodeURIComponent(c));

/**
 * @param {string} address
 * @param {Style} style
 */
export function showUrl(address, { urls, origin, path: page }) {
  if (urls === "full") return bareUrl(cut(address, 2000));
  if (address.startsWith(origin) && address[origin.length] === "/") {
    const path = address.slice(origin.length);
    const local = path.startsWith(`${page}#`) ? path.slice(page.length) : path;
    // A long anchor within the page says no more than its link does, unless it is an app's route.
    return /^#[^/!][^/]{9,}$/.test(local) ? "#…" : cut(bareUrl(local), SHORT_URL_CHARS);
  }
  const [, host, rest] = /^https?:\/\/(?:[^/]*@)?([^/]+)\/?(.?)/.exec(address) ?? [];
  return host ? cut(host, 60) + (rest ? "/…" : "") : cut(bareUrl(address), SHORT_URL_CHARS);
}

/**
 * @param {PageNode} node
 * @param {Style} style
 */
export function element({ ref, role, name, attrs, options }, style) {
  let text = `[ref_${ref} ${role}${attrs?.level ? ` level=${attrs.level}` : ""}${name ? ` ${quote(name)}` : ""}`;
  for (const key in attrs) {
    const value = attrs[key];
    if (key === "level") continue;
    if (key === "href") text += style.urls === "none" ? "" : ` href=${showUrl(String(value), style)}`;
    else if (key === "src") {
      text += style.urls === "none" ? "" : ` src=${showUrl(String(value), style).replace(/\/…$/, "")}`;
    } else if (key === "secret") text += " value=<hidden>";
    else if (value === true) text += ` ${key}`;
    else text += ` ${key}=${/^(value|text|placeholder|hint)$/.test(key) ? quote(String(value)) : value}`;
  }
  if (!options?.length) return `${text}]`;
  const left = style.allOptions ? 0 : options.length - OPTIONS_SHOWN;
  const listed = (left > 0 ? [...options.slice(0, OPTIONS_SHOWN), "…"] : options).map((option) =>
    option.replaceAll("|", "¦"),
  );
  return `${text} options=${quote(listed.join("|"))}]${left > 0 ? ` ${notice(`${left} more options: read with this target`)}` : ""}`;
}

/**
 * An element without its ref and states, for a sentence or the audit log.
 * @param {PageNode} node
 */
export function label({ role, name, attrs }) {
  const words = name ?? String(attrs?.hint ?? "");
  return words ? `${role} ${quote(cut(words, 80))}` : role;
}

/**
 * @param {{title: string, url: string, tabId: number}} page
 * @param {number} [chars] for the title, and for the URL
 */
export const header = ({ title, url, tabId }, chars = 2000) => [
  `Page: ${defuse(cut(title, Math.min(chars, 300)))}`,
  `URL: ${cut(bareUrl(url), chars)}`,
  `Tab: ${tabId}`,
];
