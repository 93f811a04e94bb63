// Page files share one scope. Lint holds each to its `global` comment; this holds the comments to the load order.
import "./platform.js";
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { BUNDLES, filesFor } from "../../extension/worker/control/methods.js";

const EXTENSION = new URL("../../extension/", import.meta.url);
const files = [...filesFor("gathering", []).files, ...filesFor("acting", ["core", "reading", "pumping"]).files];

function declared(file, directive) {
  const source = readFileSync(new URL(file, EXTENSION), "utf8");
  return new RegExp(`^/\\* ${directive} ([^*]+) \\*/$`, "m").exec(source)?.[1].split(/,\s*/) ?? [];
}

test("every page file is loaded, once", () => {
  const inFolder = (bundle) =>
    readdirSync(new URL(`page/${bundle}`, EXTENSION)).map((name) => `page/${bundle}/${name}`);
  assert.deepEqual(files.toSorted(), Object.keys(BUNDLES).flatMap(inFolder).sort());
});

test("a file uses only those that load before it, so there is no cycle", () => {
  const defined = new Set();
  for (const file of files) {
    const early = declared(file, "global").filter((name) => !defined.has(name));
    assert.deepEqual(early, [], `${file} uses what is not loaded yet`);
    const exported = declared(file, "exported");
    assert.equal(exported.length, file.endsWith("index.js") ? 0 : 1, file);
    assert.ok(!defined.has(exported[0]), `${file} declares a name that is taken`);
    for (const name of exported) defined.add(name);
  }
});

test("a document is sent only the bundles that it lacks", () => {
  assert.deepEqual(filesFor("acting", ["core"]).lacking, ["reading", "pumping", "acting"]);
  assert.deepEqual(filesFor("reading", ["core", "reading"]).files, []);
});
