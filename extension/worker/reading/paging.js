// Cutting a reading to a byte budget, and the cursors that reach the rest of it.
import { ToolError } from "../errors.js";
import { CURSOR_CHARS, CURSOR_MS } from "../limits.js";
import { byteLength, defuseHeaders, header, notice } from "../text/syntax.js";
import { outline } from "./outline.js";

/** @import { Line } from "./flow.js" */

/**
 * @typedef {object} Reading one snapshot, rendered
 * @property {{title: string, url: string, tabId: number}} page
 * @property {string[]} sources the pages that it shows, whose policy a cursor checks again
 * @property {boolean} bare rows alone in the first block, and all else in a second
 * @property {string} mode
 * @property {Uint8Array} bytes
 * @property {string} [continues] the id of the file that the part before was saved in
 * @property {Sequel} [sequel] how to scroll on, after its last byte
 * @typedef {{gathering: import("./gathering.js").Gathering, ref?: number, mode?: string, urls?: "short" | "full" | "none", file?: string}} Sequel with `file` if the part before was saved
 * @typedef {{reading: Reading, offset: number, expires: number, scrolled?: Promise<(string | import("../control/call.js").Block)[]>}} Cursor
 */

export { byteLength };

const MAX_CURSORS = 1000;
const TITLE_SHARE = 1 / 16;
const OUTLINE_SHARE = 0.12;
const MAX_OUTLINE_BYTES = 4000;
const CURSOR_NOTICE_BYTES = 110;
/** For the line breaks between the header, the body and the notices. */
const JOINING_BYTES = 4;
/** A part always gets somewhere, however much the header takes. */
const MIN_BODY_BYTES = 40;
const NEWLINE = 10;
/** An element up to its closing bracket, which is the first outside quotes. */
const WHOLE_ELEMENT = /^\[(?:[^"\]]|"(?:[^"\\]|\\.)*")*\]/;

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
/**
 * Oldest first.
 * @type {Map<string, Cursor>}
 */
const cursors = new Map();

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
 * @param {Reading} reading
 * @param {number} offset
 * @returns {string} its id
 */
function addCursor(reading, offset) {
  const id = `c${crypto.getRandomValues(new Uint8Array(4)).toHex()}`;
  cursors.set(id, { reading, offset, expires: Date.now() + CURSOR_MS });
  for (const [oldest, { expires }] of cursors) {
    const mayStay = expires > Date.now() && cursors.size <= MAX_CURSORS && bytesHeld() <= CURSOR_CHARS;
    if (mayStay || oldest === id) break;
    cursors.delete(oldest);
  }
  return id;
}

function bytesHeld() {
  const readings = new Set(cursors.values().map((cursor) => cursor.reading));
  return readings.values().reduce((sum, reading) => sum + reading.bytes.length, 0);
}

/** @param {number} byte of UTF-8 */
const continuesCharacter = (byte) => (byte & 0xc0) === 0x80;

/**
 * Where the last whole line ends, or 0. A CSV row goes on through the line breaks in its quoted fields.
 * @param {string} text
 * @param {boolean} isCsv
 */
function endOfLastLine(text, isCsv) {
  const outsideQuotes = isCsv ? text.replace(/"[^"]*("|$)/g, (quoted) => "_".repeat(quoted.length)) : text;
  return outsideQuotes.lastIndexOf("\n") + 1;
}

/**
 * Where to cut a line that is too long: between elements or words, unless that would waste most of the part.
 * @param {string} text as much as fits
 */
function endWithinLine(text) {
  const lastElement = text.lastIndexOf("[ref_");
  const isRealElement = lastElement > 0 && text[lastElement - 1] !== "\\";
  const endsInElement = isRealElement && !WHOLE_ELEMENT.test(text.slice(lastElement));
  const end = endsInElement ? lastElement : text.lastIndexOf(" ") + 1;
  if (end > text.length / 4) return end;
  // A backslash stays with what it escapes.
  return text.endsWith("\\") ? text.length - 1 : text.length;
}

/**
 * Where to end a part: after a line if one fits, else within the line.
 * @param {Reading} reading
 * @param {number} start
 * @param {number} room
 */
function endOfPart({ bytes, bare }, start, room) {
  if (bytes.length - start <= room) return bytes.length;
  let limit = start + room;
  while (continuesCharacter(bytes[limit])) limit--;
  const text = decoder.decode(bytes.subarray(start, limit));
  const lineEnd = endOfLastLine(text, bare);

  // A line that would not fit the next part either may as well start in this one.
  const carriedOver = text.length - lineEnd;
  const restOfNextPart = bytes.subarray(limit, limit + room - carriedOver);
  const cutLineFitsNextPart = restOfNextPart.includes(NEWLINE) || bytes.length - limit < lineEnd;
  const endsAfterLine = lineEnd > 0 && (bare || cutLineFitsNextPart);
  const end = endsAfterLine ? lineEnd : endWithinLine(text);
  return start + byteLength(text.slice(0, end));
}

/**
 * @param {Reading} reading
 * @param {number} offset where the next part starts
 */
function cursorNotice(reading, offset) {
  const whole = reading.bytes.length.toLocaleString("en");
  const left = (reading.bytes.length - offset).toLocaleString("en");
  const more = reading.sequel ? ", and more to scroll" : "";
  return notice(`${left} of ${whole} bytes left${more}. Continue with cursor="${addCursor(reading, offset)}"`);
}

/**
 * For the end of a reading that scrolling can add to.
 * @param {Reading} reading
 */
export const sequelNotices = (reading) =>
  reading.sequel
    ? [notice(`there is more to scroll. Continue with cursor="${addCursor(reading, reading.bytes.length)}"`)]
    : [];

/**
 * @param {Reading} reading
 * @param {number} offset
 */
export const restOf = (reading, offset) => reading.bytes.subarray(offset);

/**
 * @param {Reading} reading
 * @param {number} offset
 * @param {number} maxBytes for all of the reply
 * @param {{caveats?: string[], lines?: Line[]}} [first] for the first part
 * @returns {string[]} text blocks
 */
export function part(reading, offset, maxBytes, { caveats = [], lines = [] } = {}) {
  const { bytes, bare } = reading;
  const head = header(reading.page, Math.floor(maxBytes * TITLE_SHARE));
  const space = maxBytes - byteLength([...head, ...caveats].join("\n")) - JOINING_BYTES;
  const hasElements = lines.some((line) => line.nodes.length > 0);
  const outlineBytes = hasElements ? Math.min(Math.floor(space * OUTLINE_SHARE), MAX_OUTLINE_BYTES) : 0;
  const bodyBytes = Math.max(space - CURSOR_NOTICE_BYTES - outlineBytes, MIN_BODY_BYTES);
  const restFits = bytes.length - offset <= space - (reading.sequel ? CURSOR_NOTICE_BYTES : 0);
  const end = restFits ? bytes.length : endOfPart(reading, offset, bodyBytes);

  let body = decoder.decode(bytes.subarray(offset, end));
  // Text from the middle of a line now starts one.
  if (offset > 0 && bytes[offset - 1] !== NEWLINE) body = defuseHeaders(body);
  const notices = [...caveats];
  if (end < bytes.length) {
    const linesShown = body.split("\n").length - 1;
    notices.push(...outline(lines.slice(linesShown), outlineBytes), cursorNotice(reading, end));
    body = body.endsWith("\n") ? body.slice(0, -1) : `${body}…`;
  } else {
    notices.push(...sequelNotices(reading));
  }

  if (bare) return [body, [...head, ...notices].join("\n")];
  const content = body ? [body, ...notices] : notices;
  return [[...head, "", ...content].join("\n")];
}
