// Sites, levels and rules in the user's words. Nothing here touches a page or the browser.
import { LEVELS, coversHost, isAddress, parseSite } from "../worker/control/policy.js";

/** @type {Record<Level, string>} */
export const MEANING = {
  blocked: "The assistant cannot see it at all.",
  private: "The assistant asks before it reads or acts.",
  read: "The assistant can read, but not act.",
  ask: "The assistant can read, and asks before acting.",
  act: "The assistant acts unasked. Scripts still ask.",
  full: "The assistant acts and runs scripts unasked.",
};
/** Under a country's ending these are public, as in bank.co.uk. */
const PUBLIC_LABELS = /^(com?|org?|net?|ac|edu|gov?|gob|gouv|mil|ltd|plc)$/;

/** @param {{host: string, port: number | null}} site */
export const spelled = ({ host, port }) => (port === null ? host : `${host}:${port}`);

/** @param {{host: string, port: number | null}} site */
export const coverageOf = (site) => spelled(site) + (isAddress(site.host) ? "" : " and its subdomains");

/**
 * The whole site that a host is a part of, as far as its name tells.
 * @param {string} host
 */
export function wholeSiteOf(host) {
  const labels = host.split(".");
  const isUnderCountry = labels.at(-1)?.length === 2 && PUBLIC_LABELS.test(labels.at(-2) ?? "");
  return isAddress(host) ? host : labels.slice(isUnderCountry ? -3 : -2).join(".");
}

/**
 * What would be surprising about a new rule. It throws if what was typed is no site.
 * @param {string} typed
 * @param {Level} access
 * @param {Policy} policy
 * @returns {string[]}
 */
export function cautionsAbout(typed, access, { rules }) {
  const site = parseSite(typed);
  const { host } = site;
  const twin = rules.find((rule) => spelled(rule) === spelled(site));
  const hasPath = /[/\\?#][^/\s"']/.test(typed.replace(/^[^/]*:\/\//, ""));
  const isOneWord = !host.includes(".") && !isAddress(host) && host !== "localhost";
  const isStricter = access === "blocked" || access === "private";
  const isException = (/** @type {Rule} */ rule) =>
    rule !== twin && coversHost({ ...site, access }, rule.host) && LEVELS[rule.access].read === "yes";
  const exceptions = isStricter && site.port === null ? rules.filter(isException).map(spelled) : [];
  return [
    twin && `${spelled(site)} has a rule already: ${LEVELS[twin.access].label}. This one would replace it.`,
    hasPath && `A rule cannot name a path. This one would cover all of ${coverageOf(site)}.`,
    isOneWord &&
      `“${host}” has no ending, so it would not match a site such as ${host}.com. It suits only a machine of that name.`,
    exceptions.length > 0 && `The rules for ${exceptions.join(", ")} would still come first.`,
  ].filter((caution) => typeof caution === "string");
}
