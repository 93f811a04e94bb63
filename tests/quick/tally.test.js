import assert from "node:assert/strict";
import { test } from "node:test";
import { Tally } from "../../extension/worker/reading/tally.js";
import { box, times } from "./models.js";

/** A part of a grid of one column, which declares `declared` rows with its header. */
function grid(rows, declared, { withHeader = false } = {}) {
  const header = withHeader ? [box("row", box("columnheader", "Sum"))] : [];
  const body = times(rows, () => box("row", box("gridcell", "1")));
  return [{ role: "grid", ref: 1, size: { rows: declared }, children: [...header, ...body] }];
}

const texts = (tallies) => tallies.map(({ text }) => text);

for (const withHeader of [true, false]) {
  test(`the header is no row, in later parts ${withHeader ? "with" : "without"} it`, () => {
    const tally = new Tally();
    assert.deepEqual(texts(tally.add(grid(4, 11, { withHeader: true }), false)), ["grid ref_1: 4 of 10 rows"]);
    assert.deepEqual(texts(tally.add(grid(3, 11, { withHeader }), false)), ["grid ref_1: 7 of 10 rows"]);
    assert.deepEqual(tally.add(grid(3, 11, { withHeader }), true), [
      { text: "grid ref_1: 10 of 10 rows", isWhole: true },
    ]);
  });
}

test("a grid that grows is counted against what it declares last", () => {
  const tally = new Tally();
  tally.add(grid(4, 11, { withHeader: true }), false);
  assert.deepEqual(texts(tally.add(grid(6, 21), false)), ["grid ref_1: 10 of 20 rows"]);
});

test("a grid that fell short is named at the end, though the last part has none of it", () => {
  const tally = new Tally();
  tally.add(grid(4, 11, { withHeader: true }), false);
  assert.deepEqual(tally.add([], false), []);
  assert.match(texts(tally.add([], true))[0], /4 of 10 rows\. The rest were never drawn/);
});
