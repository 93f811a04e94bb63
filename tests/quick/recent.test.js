import "./platform.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { Recent } from "../../extension/worker/reading/recent.js";

test("the entries set longest ago make room, and the latest always stays", () => {
  const recent = new Recent(10, (weight) => weight);
  recent.set("a", 4).set("b", 4).set("a", 5).set("c", 4);
  assert.deepEqual([...recent.keys()], ["a", "c"]);
  assert.deepEqual([...recent.set("d", 11).keys()], ["d"]);
});
