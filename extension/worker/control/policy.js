// What each access level allows, and which level a URL has. No browser state is read here.

/** @typedef {"read" | "act" | "navigate" | "inspect" | "script"} Access */
/** @typedef {{access: Access, url: string, mayBeGranted?: boolean}} Need */
/** @typedef {"yes" | "ask" | "no"} Verdict */

/**
 * From the one that shows least to the freest.
 * @type {Record<Level, {label: string} & Record<Access, Verdict>>}
 */
export const LEVELS = {
  blocked: { label: "Blocked", read: "no", act: "no", navigate: "no", inspect: "no", script: "no" },
  private: { label: "Ask before reading", read: "ask", act: "ask", navigate: "ask", inspect: "ask", script: "ask" },
  read: { label: "Read only", read: "yes", act: "no", navigate: "ask", inspect: "no", script: "no" },
  ask: { label: "Ask before acting", read: "yes", act: "ask", navigate: "ask", inspect: "ask", script: "ask" },
  act: { label: "Act freely", read: "yes", act: "yes", navigate: "yes", inspect: "ask", script: "ask" },
  full: { label: "Full access", read: "yes", act: "yes", navigate: "yes", inspect: "yes", script: "yes" },
};

/**
 * @param {unknown} value
 * @returns {value is Level}
 */
export const isLevel = (value) => typeof value === "string" && Object.hasOwn(LEVELS, value);

/** @param {string} url */
export const isWeb = (url) => /^https?:\/\//.test(url);

/**
 * The URL parser has made it lower-case punycode already.
 * @param {URL} url
 */
const hostOf = (url) => url.hostname.replace(/(?<!\.)\.+$/, "");
/** @param {string} host */
export const isAddress = (host) => /^\[|^[\d.]+$/.test(host);

/**
 * @param {Rule} rule
 * @param {string} host
 */
export const coversHost = (rule, host) => host === rule.host || (!isAddress(host) && host.endsWith(`.${rule.host}`));

/**
 * The host and port that a person means by what they typed.
 * @param {string} typed
 * @returns {{host: string, port: number | null}}
 */
export function parseSite(typed) {
  const text = typed.trim().replace(/^["']|["']$/g, "");
  if (!text) throw new Error("Enter a site, such as bank.example.");
  const [, scheme = "http", rest] = /** @type {RegExpExecArray} */ (/^(?:([a-z][\w+.-]*):\/\/)?(.*)$/is.exec(text));
  if (!/^(https?|\*)$/i.test(scheme)) throw new Error(`Rules cover http and https sites, not ${scheme}: addresses.`);
  const authority = rest.replace(/^\*?\./, "").split(/[/\\?#]/)[0];
  if (/[\s,;]/.test(authority)) throw new Error("Enter one site at a time, without spaces.");
  if (authority.includes("*")) throw new Error("Leave out the *. A rule covers a site's subdomains by itself.");
  if (authority.includes("@")) throw new Error("Enter the site alone, without a name and @.");
  const url = URL.parse(`http://${/^[\da-f]*:[\da-f]*:[\da-f:]*$/i.test(authority) ? `[${authority}]` : authority}`);
  const host = url ? hostOf(url) : "";
  // The parser would read "3000" as the address 0.0.11.184.
  const isMisread = /^[\d.]+$/.test(host) && !authority.startsWith(host);
  if (isMisread || !/^(\[.+\]|[\w-]+(\.[\w-]+)*)$/.test(host)) {
    throw new Error("That is not a site. Try bank.example or localhost:3000.");
  }
  // From the text, since the parser drops a default port.
  const port = /^(?:\[.*\]|[^:]*):(\d+)$/.exec(authority)?.[1];
  return { host, port: port ? Number(port) : null };
}

/**
 * The rule that decides for a URL: the longest host, then the one with a port.
 * @param {Policy} policy
 * @param {string} address
 */
export function ruleFor(policy, address) {
  const url = new URL(address);
  const host = hostOf(url);
  const port = Number(url.port) || (url.protocol === "https:" ? 443 : 80);
  const covers = (/** @type {Rule} */ rule) => (rule.port === null || rule.port === port) && coversHost(rule, host);
  return policy.rules
    .filter(covers)
    .sort((a, b) => b.host.length - a.host.length || Number(a.port === null) - Number(b.port === null))[0];
}

/**
 * @param {Policy | null} policy null if it cannot be read
 * @param {string} url
 * @returns {Level}
 */
export function levelOf(policy, url) {
  if (!policy || !isWeb(url) || !URL.canParse(url)) return "blocked";
  return ruleFor(policy, url)?.access ?? policy.otherSites;
}

/**
 * The levels that some site has.
 * @param {Policy | null} policy
 * @returns {Level[]}
 */
export const levelsInUse = (policy) =>
  policy ? [policy.otherSites, ...policy.rules.map((rule) => rule.access)] : ["blocked"];
