import { browser, fakePort } from "./fake-chrome.js";
import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { performStep } from "../../extension/worker/acting/perform.js";
import { joinLease } from "../../extension/worker/control/lease.js";
import { METHODS } from "../../extension/worker/control/methods.js";
import { callOn, setPolicy } from "./calling.js";

const SHOP = "https://shop.test/cart";
const asking = (access, method) => ({ access, run: async (_, tab) => (await tab.open()).ask(method, {}) });

beforeEach(() => {
  browser.obey = () => ({ kind: "value" });
  return setPolicy("full");
});

test("a tool that declares no access class is refused", async () => {
  assert.equal((await callOn(SHOP, { run: () => "ran" })).code, "not_allowed");
});

test("a tool that was admitted to read cannot use a method that does more", async () => {
  await setPolicy("ask");
  const changing = Object.keys(METHODS).filter((method) => METHODS[method].access !== "read");
  assert.ok(changing.includes("steps.start") && changing.includes("script.run"));
  browser.obey = () => assert.fail("the order reached the page");
  for (const method of changing) assert.equal((await callOn(SHOP, asking("read", method))).code, "not_allowed");
});

test("an answer is masked with the secrets that it brings, and its site is noted", async () => {
  browser.obey = () => ({
    kind: "value",
    value: { title: "Hi hunter22" },
    secrets: { certain: ["hunter22"], likely: [] },
  });
  const { call, value } = await callOn(SHOP, asking("read", "model.read"));
  assert.match(value.title, /^Hi <hidden>.$/);
  assert.deepEqual(call.record.facts(() => true).sites, ["https://shop.test"]);
});

test("neither an answer nor an error leaves a page that was blocked meanwhile", async () => {
  const answers = [
    { kind: "value", value: "Vault" },
    { kind: "refused", refusal: { code: "target_covered", message: "Vault" } },
  ];
  for (const answer of answers) {
    await setPolicy("full");
    browser.obey = () => setPolicy("blocked").then(() => answer);
    const { code, message } = await callOn(SHOP, asking("read", "model.read"));
    assert.equal(code, "blocked");
    assert.doesNotMatch(message, /Vault/);
  }
});

test("a lease's port is closed when its call ends, and at once if it comes later", async () => {
  let port;
  browser.obey = ({ lease }) => {
    port = fakePort(lease.token);
    joinLease(port);
    return { kind: "value", value: port.isOpen };
  };
  assert.equal((await callOn(SHOP, asking("read", "leaving.watch"))).value, true);
  assert.equal(port.isOpen, false);
  const late = fakePort(port.name);
  joinLease(late);
  assert.equal(late.isOpen, false);
});

const DONE = { kind: "value", value: { kind: "done", began: true, note: "" } };
const outcome = (value) => ({ kind: "value", value });
const failure = (message) => () => Promise.reject(new Error(message));
const refusal = { code: "target_covered", message: "covered" };
function decidingThenGone({ lease }) {
  const port = fakePort(lease.token);
  joinLease(port);
  port.onMessage.fire({ kind: "deciding", index: 0 });
  throw new Error("Frame with ID 5 was removed.");
}

const STORIES = {
  "is answered": [[DONE], "ok", "done", "yes"],
  "comes too late, and is sent anew": [[{ kind: "expired" }, DONE], "ok", "done", "yes"],
  "never comes in time": [Array(6).fill({ kind: "expired" }), "page_busy", "not started", "no"],
  "finds its document replaced": [[failure("No document with id X")], "page_changed", "not started", "no"],
  "loses its frame without a word": [[failure("Frame with ID 5 was removed.")], "page_changed", "unknown", "unknown"],
  "loses its frame while giving its last input": [[decidingThenGone], "ok", "done", "yes"],
  "is refused before any input": [
    [outcome({ kind: "refused", began: false, refusal })],
    "target_covered",
    "not started",
    "no",
  ],
  "is refused after some input": [
    [outcome({ kind: "refused", began: true, refusal })],
    "target_covered",
    "started",
    "yes",
  ],
  "loses its frame between keys": [
    [outcome({ kind: "betweenKeys", began: true, sent: 3, total: 9 }), failure("No document with id X")],
    ...["page_changed", "started", "yes"],
  ],
};

for (const [story, [answers, ...expected]] of Object.entries(STORIES)) {
  test(`the record of a step that ${story}`, async () => {
    const pending = [...answers];
    browser.obey = (order) => {
      const answer = pending.shift();
      return typeof answer === "function" ? answer(order) : answer;
    };
    const helpers = {
      permits: {},
      observer: { watch() {}, noteEvents() {} },
      encounters: { missingChecksOf() {}, noteTurn() {} },
    };
    const run = async (call, tab) =>
      performStep(
        { call, records: call.record.steps, ...helpers },
        { doc: await tab.open(), docs: [] },
        { index: 0, step: { action: "click" } },
      );
    const { call, code } = await callOn(SHOP, { access: "act", run });
    assert.deepEqual([code, call.record.steps[0].state, call.record.ran], expected);
    assert.deepEqual(pending, []);
  });
}
