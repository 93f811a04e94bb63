// A reading as a file. The gateway writes it, picks its name, and adds its path to the reply.
import { ToolError } from "../errors.js";
import { SAVED_CHARS } from "../limits.js";
import { withoutMarks } from "../text/secrets.js";
import { cut, header, notice } from "../text/syntax.js";
import { restOf, sequelNotices } from "./paging.js";

/** @import { Block } from "../control/call.js" */
/** @import { Reading } from "./paging.js" */

const FIRST = { lines: 5, chars: 300 };
const TYPES = { csv: "text/csv", text: "text/markdown" };

/**
 * @param {Reading} reading
 * @param {number} offset
 * @param {string[]} [caveats]
 * @returns {(string | Block)[]}
 */
export function asFile(reading, offset, caveats = []) {
  const body = withoutMarks(new TextDecoder().decode(restOf(reading, offset)));
  if (body.length > SAVED_CHARS) {
    const limit = `the limit of ${SAVED_CHARS.toLocaleString("en")} characters for a file`;
    throw new ToolError("too_large", `The reading is past ${limit}. Give a target, or use mode=text.`);
  }
  const head = header(reading.page);
  const lines = body.split("\n", FIRST.lines + 1);
  const start = lines.slice(0, FIRST.lines).map((line) => cut(line, FIRST.chars));
  const which = reading.continues ? "the first of the lines added" : "the file's first lines";
  const more = lines.length > FIRST.lines ? [notice(`these are ${which}`)] : [];
  const text = [...head, "", ...start, ...more, ...caveats, ...sequelNotices(reading)].join("\n");
  // A file is read later, and apart from this reply.
  const opening = reading.continues ? [] : [...head.slice(0, 2), ""];
  const content =
    reading.mode === "csv" ? body : withoutMarks([...opening, body, ...(reading.sequel ? [] : caveats)].join("\n"));
  const mime = TYPES[/** @type {keyof typeof TYPES} */ (reading.mode)] ?? "text/plain";
  // The gateway writes each part once, however often its reply is given.
  const save = `${reading.continues ?? reading.sequel?.file ?? crypto.randomUUID()} ${crypto.randomUUID()}`;
  return [text, { data: content && `${content.toWellFormed()}\n`, mime, save }];
}
