import "./platform.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { describeGaps, outsideGaps } from "../../extension/worker/reading/gaps.js";

const silent = { kind: "silentFrame", ref: 2 };

test("gaps are named once each", () => {
  const limit = { kind: "limit", limit: "200,000 elements" };
  const excess = (ref) => ({ kind: "excessFrame", ref, limit: "100 frames" });
  assert.equal(describeGaps([]), "");
  assert.equal(
    describeGaps([silent, limit, limit, excess(3), excess(4)]),
    "1 frame is not responding (ref_2), and the page is past the limit of 200,000 elements and 100 frames",
  );
});

test("a frame with a gap is compared without its content", () => {
  const frame = (ref, ...children) => ({ role: "iframe", ref, children });
  const items = ["Top", frame(1, "Seen", frame(2, "Balance"))];
  assert.deepEqual(outsideGaps(items, [silent]), ["Top", frame(1, "Seen", frame(2))]);
  assert.equal(items[1].children[1].children[0], "Balance");
});
