import "./platform.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { extentsOf } from "../../extension/worker/reading/extents.js";
import { Tally } from "../../extension/worker/reading/tally.js";
import { box, listItem, times } from "./models.js";

/** A part of a grid of one column, which declares `declared` rows with its header. */
function grid(rows, declared, { withHeader = false } = {}) {
  const header = withHeader ? [box("row", box("columnheader", "Sum"))] : [];
  const body = times(rows, () => box("row", box("gridcell", "1")));
  return [{ role: "grid", ref: 1, size: { rows: declared }, children: [...header, ...body] }];
}

/** The entries of a list that declares `size`. */
const list = (size, ...indices) => indices.map((index) => ({ ...listItem("-", "Item"), siblings: size, index }));

for (const withHeader of [true, false]) {
  test(`the header is no row, in later parts ${withHeader ? "with" : "without"} it`, () => {
    const tally = new Tally([]);
    assert.deepEqual(tally.add(grid(4, 11, { withHeader: true }), false), ["grid ref_1: 4 of 10 rows"]);
    assert.deepEqual(tally.add(grid(3, 11, { withHeader }), false), ["grid ref_1: 7 of 10 rows"]);
    assert.deepEqual(tally.add(grid(3, 11, { withHeader }), true), ["grid ref_1: 10 of 10 rows"]);
  });
}

test("a grid that numbers its rows of data from 1 has not counted its header", () => {
  const part = (...indices) => {
    const body = indices.map((index) => ({ ...box("row", box("gridcell", "1")), index }));
    return [{ role: "grid", ref: 1, size: { rows: 3 }, children: [box("row", box("columnheader", "Sum")), ...body] }];
  };
  const tally = new Tally([]);
  assert.deepEqual(tally.add(part(1, 2), false), ["grid ref_1: 2 of 3 rows"]);
  assert.deepEqual(tally.add(part(3), true), ["grid ref_1: 3 of 3 rows"]);
});

test("a grid that grows is counted against what it declares last", () => {
  const tally = new Tally([]);
  tally.add(grid(4, 11, { withHeader: true }), false);
  assert.deepEqual(tally.add(grid(6, 21), false), ["grid ref_1: 10 of 20 rows"]);
});

test("a grid that fell short is named at the end, though the last part has none of it", () => {
  const tally = new Tally([]);
  tally.add(grid(4, 11, { withHeader: true }), false);
  assert.deepEqual(tally.add(list(2, 1), false), ["a list on this page: 1 of 2 items"]);
  assert.match(tally.add(list(2, 2), true)[0], /4 of 10 rows\. The rest were never drawn/);
});

test("a part that brings no rows repeats the count", () => {
  const tally = new Tally([]);
  tally.add(grid(10, 11, { withHeader: true }), false);
  assert.deepEqual(tally.add([], false), ["grid ref_1: 10 of 10 rows"]);
  assert.deepEqual(tally.add([], true), ["grid ref_1: 10 of 10 rows"]);
});

test("lists side by side are told apart, but not one that grows or is drawn out of order", () => {
  const counts = (...lists) => extentsOf(lists.flat()).map(({ lines }) => `${lines.drawn}/${lines.total}`);
  assert.deepEqual(counts(list(900, 1, 2, 3), list(2, 1, 2)), ["3/900", "2/2"]);
  assert.deepEqual(counts(list(2, 1, 2), list(2, 1, 2)), ["2/2", "2/2"]);
  assert.deepEqual(counts(list(2, 1, 2), list(900, 50, 51)), ["2/2", "2/900"]);
  assert.deepEqual(counts(list(2, 1, 2), list(4, 3, 4)), ["4/4"]);
  assert.deepEqual(counts(list(900, 7, 8, 5, 6)), ["4/900"]);
});

test("lists without indices are told apart by their elements, in one part and over several", () => {
  const entries = (number, size, count) => times(count, () => ({ ...list(size, undefined)[0], list: number }));
  const counts = (told) => told.map((text) => text.match(/\d+ of \d+/)[0]);
  const tally = new Tally([]);
  assert.deepEqual(counts(tally.add([...entries(1, 9, 3), ...entries(2, 2, 2)], false)), ["3 of 9", "2 of 2"]);
  assert.deepEqual(counts(tally.add(entries(1, 9, 6), true)), ["9 of 9"]);
});

test("a later part goes on with its own list", () => {
  const tally = new Tally([]);
  tally.add([...list(6, 1, 2, 3, 4), ...list(2, 1, 2)], false);
  assert.deepEqual(tally.add(list(6, 5, 6), true), ["a list on this page: 6 of 6 items"]);
});

test("a grid's count shows that all has come, but not that of a list, which may be one group of many", () => {
  const isWhole = (before, after) => {
    const tally = new Tally(extentsOf(before));
    tally.add(after, true);
    return tally.isWhole;
  };
  assert.equal(isWhole(grid(2, 9), grid(9, 9)), true);
  assert.equal(isWhole(grid(2, 9), grid(8, 9)), false);
  assert.equal(isWhole(list(3, 1), list(3, 1, 2, 3)), false);
});

test("of many lists, a few are named, and first those that fell short", () => {
  const told = new Tally([]).add([...times(50, () => list(2, 1, 2)).flat(), ...list(9, 1)], true);
  assert.match(told[0], /1 of 9 items/);
  assert.deepEqual(told.slice(4), ["47 more not named"]);
});
