import "./platform.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { doneLines, failureLines } from "../../extension/worker/acting/account.js";
import { CallRecord } from "../../extension/worker/control/record.js";
import { parseFields } from "../../extension/worker/reading/parsing.js";

const STEPS = [
  { action: "click", target: "ref_1" },
  { action: "wait", text: "Ready" },
  { action: "press", key: "x" },
  { action: "type", target: 'textbox "Note"', value: "private" },
].map(parseFields);
const SHOP = { origin: "https://shop.test" };

function recordWith(...states) {
  const record = new CallRecord(() => {});
  record.plan(STEPS.map(({ action }) => ({ action, passive: action === "wait" })));
  record.noteElement({ doc: SHOP, node: { role: "button", name: "Use hunter22" } }, record.steps[0]);
  states.forEach((state, index) => record.advance(record.steps[index], state));
  return record;
}

test("ran follows from the steps, and a wait does not count", () => {
  assert.equal(recordWith().ran, "no");
  assert.equal(recordWith("not started", "done").ran, "no");
  assert.equal(recordWith("started").ran, "yes");
  assert.equal(recordWith("done", "done", "not started").ran, "yes");
  assert.equal(recordWith("done", "done", "unknown").ran, "unknown");
});

test("a step that has started is never taken back", () => {
  const record = recordWith("started", "not started", "unknown");
  record.advance(record.steps[0], "unknown");
  for (const step of record.steps) record.withdraw(step);
  assert.deepEqual(
    record.steps.map(({ state }) => state),
    ["started", "not started", "not started", "not started"],
  );
});

test("the facts are masked with secrets learnt later, and hold no query", () => {
  const record = recordWith("done");
  record.note({ address: "https://ada:pw@shop.test/u/hunter22?q=1#x" });
  record.noteSite("https://pay.test/form?card=1");
  record.noteSite("about:blank");
  record.secrets.learn({ id: "top", page: "top" }, { certain: ["hunter22"], likely: [] });
  const { url, sites, targets, steps } = record.facts(() => true);
  assert.equal(url, "https://shop.test/u/<hidden>");
  assert.deepEqual(sites, ["https://pay.test"]);
  assert.deepEqual(targets, ['button "Use <hidden>"']);
  assert.deepEqual(steps[0], { action: "click", state: "done", site: SHOP.origin, element: targets[0] });
});

test("of a blocked page the facts keep the site alone", () => {
  const record = recordWith("done");
  record.note({ address: "https://shop.test/private" });
  const { url, targets, steps } = record.facts(() => false);
  assert.deepEqual([url, targets, steps[0].site, steps[0].element], [SHOP.origin, [], SHOP.origin, undefined]);
});

test("a step's line holds neither its value nor a printable key", () => {
  const record = recordWith("done", "done", "done", "done");
  record.steps[1].note = "it is there";
  assert.deepEqual(doneLines(STEPS, record.steps), [
    '1. click button "Use hunter22": ok',
    "2. wait: it is there",
    "3. press: ok",
    '4. type textbox "Note": ok',
  ]);
});

test("a failure says exactly how far the batch got", () => {
  const lines = (index, ...states) => failureLines(STEPS, recordWith(...states).steps, index, "Paused");
  assert.deepEqual(lines(0), ["Step 1 (click ref_1): Paused.", "None of the 4 steps was completed."]);
  assert.deepEqual(lines(0, "started"), ["Step 1 (click ref_1): Paused.", "Step 1 had started."]);
  assert.deepEqual(lines(0, "unknown").slice(1), ["Step 1 may have run: check the page before repeating it."]);
  assert.deepEqual(lines(0, "done"), [
    "After step 1 (click ref_1): Paused.",
    "Steps that ran, of 4:",
    '1. click button "Use hunter22": ok',
  ]);
});

test("targets and keys are parsed", () => {
  const parsed = parseFields({ target: 'img " A  \\"B\\" \\[ref_1"', to: 'text "say "hi""', key: "Control+Shift++" });
  assert.deepEqual([parsed.target.role, parsed.target.name], ["image", 'A "B" [ref_1']);
  assert.deepEqual([parsed.to.kind, parsed.to.name], ["text", 'say "hi"']);
  assert.deepEqual([parsed.key.held, parsed.key.key], [["Control", "Shift"], "+"]);
});
