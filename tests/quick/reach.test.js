import "./platform.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { unblockedSites } from "../../extension/worker/control/reach.js";

const rule = (host, access, port = null) => ({ host, port, access });

test("blocked sites are left out, but for what a closer rule opens", () => {
  const rules = [
    rule("bank.test", "blocked"),
    rule("help.bank.test", "read"),
    rule("my.help.bank.test", "blocked", 8443),
  ];
  assert.deepEqual(unblockedSites({ otherSites: "ask", rules: [...rules, rule("shop.test", "act")] }), [
    { matches: ["*://*/*"], excludeMatches: ["*://*.bank.test/*", "*://*.my.help.bank.test:8443/*"] },
    { matches: ["*://*.help.bank.test/*"], excludeMatches: ["*://*.my.help.bank.test:8443/*"] },
  ]);
});

test("where other sites are blocked, only the rules reach anything", () => {
  assert.deepEqual(unblockedSites({ otherSites: "blocked", rules: [rule("127.0.0.1", "full", 3000)] }), [
    { matches: ["*://127.0.0.1:3000/*"], excludeMatches: [] },
  ]);
  assert.deepEqual(unblockedSites(null), []);
});
