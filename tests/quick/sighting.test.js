import "./fake-chrome.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { parseTarget } from "../../extension/worker/reading/parsing.js";
import { narrowed, sightText } from "../../extension/worker/reading/sighting.js";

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
