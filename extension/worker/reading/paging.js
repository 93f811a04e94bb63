// Cutting a reading to a byte budget, and the cursors that reach the rest of it.
import { ToolError } from "../errors.js";
import { CURSOR_CHARS, CURSOR_MS } from "../limits.js";
import { cut, defuseHeaders, header, notice, quote } from "../text/syntax.js";

/** @import { Line } from "./flow.js" */

/**
 * @typedef {object} Reading one snapshot, rendered
 * @property {{title: string, url: string, tabId: number}} page
 * @property {string[]} sources the pages that it shows, whose policy a cursor checks again
 * @property {boolean} bare rows alone in the first block, and all else in a second
 * @property {Uint8Array} bytes
 * @typedef {{reading: Reading, offset: number, expires: number}} Cursor
 */

const LANDMARK = /^(banner|complementary|contentinfo|dialog|form|iframe|main|navigation|region|search|table|grid)$/;
const OUTLINE_SHARE = 0.12;
const NOTICE_BYTES = 110;
const NEWLINE = 10;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
/**
 * Oldest first.
 * @type {Map<string, Cursor>}
 */
const cursors = new Map();

/** @param {string} text */
export const byteLength = (text) => encoder.encode(text).length;

function dropOld() {
  const held = () =>
    [...new Set(cursors.values().map(({ reading }) => reading))].reduce((sum, { bytes }) => sum + bytes.length, 0);
  for (const [id, { expires }] of cursors) {
    if (expires > Date.now() && (cursors.size === 1 || (cursors.size <= 1000 && held() <= CURSOR_CHARS))) break;
    cursors.delete(id);
  }
}

/** @param {string} id */
export function findCursor(id) {
  const cursor = cursors.get(id);
  if (cursor && cursor.expires > Date.now()) return cursor;
  throw new ToolError(
    "cursor_expired",
    "That cursor is unknown or has expired; one lasts five minutes. Call read_page without it.",
  );
}

/**
 * Where to end a part: after a line if one fits, else between elements or words, else between characters.
 * @param {Reading} reading
 * @param {number} start
 * @param {number} room
 */
function endOfPart({ bytes, bare }, start, room) {
  if (bytes.length - start <= room) return bytes.length;
  let limit = start + room;
  while ((bytes[limit] & 0xc0) === 0x80) limit--;
  const text = decoder.decode(bytes.subarray(start, limit));
  // A CSV row goes on through the line breaks in its quoted fields.
  const lineEnd =
    (bare ? text.replace(/"[^"]*("|$)/g, (quoted) => "_".repeat(quoted.length)) : text).lastIndexOf("\n") + 1;
  const nextLineFits =
    bytes.subarray(limit, limit + room - (text.length - lineEnd)).includes(NEWLINE) || bytes.length - limit < lineEnd;
  if (lineEnd > 0 && (nextLineFits || bare)) return start + byteLength(text.slice(0, lineEnd));
  const open = text.lastIndexOf("[ref_");
  const isInElement =
    open > 0 && text[open - 1] !== "\\" && !/^\[(?:[^"\]]|"(?:[^"\\]|\\.)*")*\]/.test(text.slice(open));
  const end = isInElement ? open : text.lastIndexOf(" ") + 1;
  return start + byteLength(end > text.length / 4 ? text.slice(0, end) : text.replace(/\\$/, ""));
}

/**
 * The landmarks and headings of some lines, the least important left out until they fit.
 * @param {Line[]} lines
 * @param {number} room
 */
function outline(lines, room) {
  const nodes = lines
    .flatMap((line) => line.nodes)
    .filter((node) => node.role === "heading" || LANDMARK.test(node.role));
  const entries = nodes.map(({ ref, role, name, attrs }) => ({
    rank: role === "heading" ? Number(attrs?.level) : name || !/table|form|iframe/.test(role) ? 1 : 3,
    text: `ref_${ref} ${role}${name ? ` ${quote(cut(name, 50))}` : ""}`,
  }));
  const fitting = new Set(
    entries.toSorted((a, b) => a.rank - b.rank).filter(({ text }) => (room -= byteLength(text) + 2) > 60),
  );
  if (!fitting.size) return [];
  const listed = entries.filter((entry) => fitting.has(entry)).map(({ text }) => text);
  return [
    notice(`still to come, readable by target: ${listed.join(", ")}${fitting.size < entries.length ? ", …" : ""}`),
  ];
}

/**
 * @param {Reading} reading
 * @param {number} offset
 * @param {number} maxBytes for all of the reply
 * @param {{caveats?: string[], lines?: Line[]}} [first] for the first part
 * @returns {string[]} text blocks
 */
export function part(reading, offset, maxBytes, { caveats = [], lines = [] } = {}) {
  const { bytes, bare } = reading;
  const head = header(reading.page, Math.floor(maxBytes / 16));
  const space = maxBytes - byteLength([...head, ...caveats].join("\n")) - 4;
  const fitsWhole = bytes.length - offset <= space;
  const outlineRoom =
    fitsWhole || !lines.some((line) => line.nodes.length) ? 0 : Math.min(Math.floor(space * OUTLINE_SHARE), 4000);
  const end = endOfPart(reading, offset, fitsWhole ? space : Math.max(space - NOTICE_BYTES - outlineRoom, 40));
  const text = decoder.decode(bytes.subarray(offset, end));
  const midLine = offset > 0 && bytes[offset - 1] !== NEWLINE;
  let body = midLine ? defuseHeaders(text) : text;
  const tail = [];
  if (end < bytes.length) {
    body = body.endsWith("\n") ? body.slice(0, -1) : `${body}…`;
    const id = `c${crypto.getRandomValues(new Uint8Array(4)).toHex()}`;
    cursors.set(id, { reading, offset: end, expires: Date.now() + CURSOR_MS });
    dropOld();
    const [left, whole] = [bytes.length - end, bytes.length].map((count) => count.toLocaleString("en"));
    tail.push(
      ...outline(lines.slice(text.split("\n").length - 1), outlineRoom),
      notice(`${left} of ${whole} bytes left. Continue with cursor="${id}"`),
    );
  }
  return bare
    ? [body, [...head, ...caveats, ...tail].join("\n")]
    : [[...head, "", ...(body ? [body] : []), ...caveats, ...tail].join("\n")];
}
