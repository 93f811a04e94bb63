// Sites as Chrome's match patterns.
import { coversHost, isAddress } from "./policy.js";

/** @param {Rule} rule */
const patternOf = ({ host, port }) => `*://${isAddress(host) ? "" : "*."}${host}${port === null ? "" : `:${port}`}/*`;

/**
 * A pattern without a port would match them all.
 * @param {string} origin
 * @returns {import("../browser/content-scripts.js").Reach}
 */
export function onlyOrigin(origin) {
  const { protocol, hostname, port } = new URL(origin);
  return { matches: [`${protocol}//${hostname}:${port || (protocol === "https:" ? 443 : 80)}/*`], excludeMatches: [] };
}

/**
 * Whether `inner` decides for some of the sites that `outer` covers.
 * @param {Rule} outer
 * @param {Rule} inner
 */
function overrides(inner, outer) {
  if (inner.host === outer.host) return outer.port === null && inner.port !== null;
  return coversHost(outer, inner.host) && (inner.port === null || outer.port === null || inner.port === outer.port);
}

/**
 * One reach for the other sites, and one for each rule that opens a part of what is blocked.
 * @param {Policy | null} policy
 * @returns {import("../browser/content-scripts.js").Reach[]}
 */
export function unblockedSites(policy) {
  if (!policy) return [];
  const blocked = policy.rules.filter((rule) => rule.access === "blocked");
  const allBlocked = policy.otherSites === "blocked";
  const openings = policy.rules.filter(
    (rule) => rule.access !== "blocked" && (allBlocked || blocked.some((outer) => overrides(rule, outer))),
  );
  const reaches = openings.map((rule) => ({
    matches: [patternOf(rule)],
    excludeMatches: [...blocked, ...openings].filter((inner) => overrides(inner, rule)).map(patternOf),
  }));
  return allBlocked ? reaches : [{ matches: ["*://*/*"], excludeMatches: blocked.map(patternOf) }, ...reaches];
}
