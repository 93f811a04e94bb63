import "./platform.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { CURSOR_CHARS, CURSOR_MS } from "../../extension/worker/limits.js";
import { byteLength, findCursor, part } from "../../extension/worker/reading/paging.js";
import { renderTree } from "../../extension/worker/reading/render.js";
import { STYLE, heading, texts, times } from "./models.js";

const HEADER = "Page: T\nURL: https://shop.test/\nTab: 1";

function readingOf(text, bare = false) {
  const page = { title: "T", url: "https://shop.test/", tabId: 1 };
  return { page, sources: [], bare, bytes: new TextEncoder().encode(text) };
}

const cursorIn = (blocks) => /cursor="(\w+)"\]$/.exec(blocks.at(-1))?.[1];

/** The body of each part, checked to fit. */
function bodies(reading, maxBytes) {
  const all = [];
  let offset = 0;
  while (offset !== undefined) {
    const blocks = part(reading, offset, maxBytes);
    assert.ok(byteLength(blocks.join("")) <= maxBytes);
    all.push(blocks[0].replace(`${HEADER}\n\n`, "").replace(/\n\[bmcp: .*$/, ""));
    const cursor = cursorIn(blocks);
    offset = cursor && findCursor(cursor).offset;
  }
  return all;
}

test("a reading that fits is its header, its body and its caveats", () => {
  assert.deepEqual(part(readingOf("a\nb"), 0, 500, { caveats: ["[bmcp: c]"] }), [`${HEADER}\n\na\nb\n[bmcp: c]`]);
});

test("bare rows have a block to themselves", () => {
  assert.deepEqual(part(readingOf("a,b", true), 0, 500, { caveats: ["[bmcp: c]"] }), ["a,b", `${HEADER}\n[bmcp: c]`]);
});

test("a part ends after a line, and says how much is left", () => {
  const line = "x".repeat(99);
  const blocks = part(readingOf(`${line}\n`.repeat(20)), 0, 500);
  const notice = `[bmcp: 1,700 of 2,000 bytes left. Continue with cursor="${cursorIn(blocks)}"]`;
  assert.deepEqual(blocks, [[HEADER, "", line, line, line, notice].join("\n")]);
});

test("cursors reach every line once", () => {
  const text = times(1000, (index) => `row ${index} 訂單`).join("\n");
  assert.equal(bodies(readingOf(text), 500).join("\n"), text);
});

test("a long line is split between elements, without loss", () => {
  const text = times(200, (index) => `w${index} [ref_${index} link "a ] b c"]`).join(" ");
  const parts = bodies(readingOf(text), 500);
  assert.equal(parts.join("").replaceAll("…", ""), text);
  for (const body of parts) assert.equal(body.split("[ref_").length, body.split('c"]').length);
});

test("a long word is split between characters, and never after a backslash", () => {
  for (const text of ["😀".repeat(1000), "\\[ref_1".repeat(500)]) {
    const parts = bodies(readingOf(text), 501);
    assert.equal(parts.join("").replaceAll("…", ""), text);
    assert.ok(!parts.some((body) => body.startsWith("[")));
  }
});

test("text from the middle of a line cannot start a part as a header", () => {
  const [, second] = bodies(readingOf(`${"x".repeat(345)} URL: ${"y".repeat(200)}`), 500);
  assert.equal(second, `\\URL: ${"y".repeat(200)}`);
});

test("a CSV row is not split at a line break within a field", () => {
  const row = `a,"${"b\n".repeat(100)}c"`;
  assert.deepEqual(bodies(readingOf([row, row, row].join("\n"), true), 500), [row, `${row}\n${row}`]);
});

test("a part of a CSV field with 100,000 blank lines is bounded", () => {
  const parts = bodies(readingOf(`"a${"\n".repeat(100_000)}b"`, true), 40_000);
  assert.equal(parts.length, 3);
});

test("a first part lists what is still to come, the least important left out", () => {
  const minor = times(3, (index) => [heading(index + 2, 4, "A minor heading"), "\n"]).flat();
  const items = [heading(1, 1, "Top"), "\nfiller".repeat(500), "\n", ...minor, heading(5, 2, "Later")];
  const lines = renderTree(items, STYLE);
  const [reply] = part(readingOf(texts(lines).join("\n")), 0, 1100, { lines });
  assert.equal(
    reply.split("\n").at(-2),
    '[bmcp: still to come, readable by target: ref_2 heading "A minor heading", ref_5 heading "Later", …]',
  );
});

test("an unknown or expired cursor says what to do", (context) => {
  const expired = { code: "cursor_expired", message: /Call read_page without it/ };
  assert.throws(() => findCursor("c0"), expired);
  context.mock.timers.enable({ apis: ["Date"], now: Date.now() });
  const cursor = cursorIn(part(readingOf("a\n".repeat(1000)), 0, 500));
  context.mock.timers.tick(CURSOR_MS - 1);
  assert.equal(findCursor(cursor).offset, 348);
  context.mock.timers.tick(1);
  assert.throws(() => findCursor(cursor), expired);
});

test("the oldest reading makes way when too much is kept", () => {
  const huge = () => readingOf("x".repeat(CURSOR_CHARS / 2 + 1));
  const older = cursorIn(part(huge(), 0, 500));
  const newer = cursorIn(part(huge(), 0, 500));
  assert.throws(() => findCursor(older), { code: "cursor_expired" });
  assert.equal(findCursor(newer).offset, 348);
});
