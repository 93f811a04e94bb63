import "./fake-chrome.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { parseFields, parseTarget } from "../../extension/worker/reading/parsing.js";
import { mindsFigures, narrowed, sightText } from "../../extension/worker/reading/sighting.js";

const showing = (text) => ({ url: "https://a.test/", items: [text], gaps: [], doc: { tab: { mask: (data) => data } } });
const wanted = { target: parseTarget('text "Saving…"') };

test("words that were seen with their dots are gone when others follow their start", () => {
  const { text } = narrowed(showing("Saving..."), wanted);
  assert.equal(sightText(showing("Saving…"), text).kind, "there");
  assert.equal(sightText(showing("Saving is done"), text).kind, "absent");
});

test("words that were seen only as a start are still looked for as one", () => {
  assert.equal(narrowed(showing("Saving your draft"), wanted), wanted);
});

test("a wait minds ticking figures if it has a digit or a ref in it", () => {
  const minds = (fields) => mindsFigures(parseFields(fields));
  const minding = [{ text: "100%" }, { target: "ref_7" }, { target: 'text "Paid"', within: 'text "Order 12"' }];
  assert.deepEqual(minding.map(minds), [true, true, true]);
  assert.deepEqual([{ text: "Done" }, { target: 'button "Save"' }].map(minds), [false, false]);
});
