// Targets and keys, from the one spelling that the frontend gives them.
import { squeeze } from "./tree.js";

/** The steps that go to the very place of a text. To the others, text in an editor stands for the editor. */
const POINTING = new Map([
  ["click", "editors"],
  ["hover", "editors"],
  ["select_text", "fields"],
]);

/** @param {string} quoted */
function unquote(quoted) {
  try {
    return JSON.parse(quoted.replace(/(?<!\\)\\\[/g, "["));
  } catch {
    // Quotes inside it were not escaped, and it is meant as it stands.
    return quoted.slice(1, -1);
  }
}

/**
 * @param {string} given
 * @returns {Target}
 */
export function parseTarget(given) {
  if (given.startsWith("ref_")) return { kind: "ref", given, ref: Number(given.slice(4)) };
  const [role] = given.split(" ", 1);
  const quoted = given.slice(role.length + 1);
  const name = quoted ? squeeze(unquote(quoted)) : undefined;
  if (role === "text") return { kind: "text", given, name: name ?? "" };
  return { kind: "role", given, role: role === "img" ? "image" : role, name };
}

/**
 * @param {string} given such as "Control+a"
 * @returns {Chord}
 */
function parseChord(given) {
  const parts = given.split(/\+(?=.)/s);
  return { given, key: parts[parts.length - 1], held: parts.slice(0, -1) };
}

/**
 * A tool's arguments or a step, with its targets and key parsed.
 * @param {Record<string, any>} fields
 * @returns {any}
 */
export function parseFields({ target, within, to, key, ...rest }) {
  const parsed = target && { ...parseTarget(target), into: POINTING.get(rest.action) };
  if (within) {
    Object.assign(parsed, { given: `${target} within ${within}`, within: { ...parseTarget(within), into: "editors" } });
  }
  return { ...rest, target: parsed, to: to && parseTarget(to), key: key && parseChord(key) };
}
