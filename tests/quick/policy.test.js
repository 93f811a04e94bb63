import "./platform.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { levelOf, levelsInUse, parseSite } from "../../extension/worker/control/policy.js";

test("a rule names the host and port that were meant", () => {
  const meant = {
    "https://Bank.example/login ": ["bank.example", null],
    "*.bank.example": ["bank.example", null],
    "bänk.example.": ["xn--bnk-qla.example", null],
    "localhost:3000": ["localhost", 3000],
    "bank.example:80": ["bank.example", 80],
    "[::1]": ["[::1]", null],
    "::1": ["[::1]", null],
  };
  for (const [typed, [host, port]] of Object.entries(meant)) assert.deepEqual(parseSite(typed), { host, port });
});

test("a rule that cannot be understood is refused with the reason", () => {
  const reasons = {
    "": /Enter a site/,
    "a.test b.test": /one site at a time/,
    "ba*k.test": /Leave out the \*/,
    "file:///x": /not file:/,
    3000: /not a site/,
    "a.test:99999": /not a site/,
    "me@a.test": /without a name/,
  };
  for (const [typed, reason] of Object.entries(reasons)) assert.throws(() => parseSite(typed), reason);
});

const policy = {
  otherSites: "ask",
  rules: [
    { host: "bank.example", port: null, access: "blocked" },
    { host: "www.bank.example", port: null, access: "read" },
    { host: "bank.example", port: 443, access: "act" },
    { host: "1.2.3.4", port: null, access: "read" },
  ],
};

test("the longest host wins, then the port, on label boundaries", () => {
  const levels = {
    "http://BANK.example./x": "blocked",
    "http://a.bank.example": "blocked",
    "https://bank.example": "act",
    "https://www.bank.example": "read",
    "http://notbank.example": "ask",
    "http://bank.example.evil": "ask",
    "http://bank.example@evil.test": "ask",
    "http://bank.example\\@evil.test": "blocked",
    "http://1.2.3.4:8": "read",
    "http://11.2.3.4": "ask",
  };
  for (const [url, level] of Object.entries(levels)) assert.equal(levelOf(policy, url), level, url);
});

test("what is no web page, and everything under rules that cannot be read, is blocked", () => {
  for (const url of ["about:blank", "file:///etc/passwd", "http://1.2.3.4.5/", ""])
    assert.equal(levelOf(policy, url), "blocked");
  assert.equal(levelOf(null, "https://shop.example/"), "blocked");
  assert.deepEqual(levelsInUse(null), ["blocked"]);
});
