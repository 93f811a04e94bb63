import "./platform.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import * as syntax from "../../extension/worker/text/syntax.js";
import { STYLE, link, times } from "./models.js";

const { bareUrl, counted, cut, defuse, defuseHeaders, element, header, label, quote, showUrl, styleOf } = syntax;

test("text that looks like an element or a notice gets a backslash", () => {
  assert.equal(
    defuse("[ref_1 x] [ BMCP: y] ［ref_2 [ref] [bmcpx]"),
    "\\[ref_1 x] \\[ BMCP: y] \\［ref_2 [ref] [bmcpx]",
  );
});

test("a line that looks like a header gets one backslash", () => {
  assert.equal(defuseHeaders("Page: a\n\n  URL : b\nmy Tab: c"), "\\Page: a\n\n  \\URL : b\nmy Tab: c");
});

test("long runs of blank lines and spaces pass through the escaping", () => {
  for (const blank of ["\n".repeat(1_000_000), " ".repeat(1_000_000)]) {
    assert.equal(defuseHeaders(`${blank}x`), `${blank}x`);
    assert.equal(defuse(`[${blank}bmcp:`), `\\[${blank}bmcp:`);
  }
});

test("quoted text is JSON on one line, whatever breaks it holds", () => {
  const text = 'a"\n\r\t\f\v\u0085\u2028\u2029';
  assert.equal(quote(text), String.raw`"a\"\n\r\t\f\u000b\u0085\u2028\u2029"`);
  assert.equal(JSON.parse(quote(text)), text);
});

test("cutting counts the ellipsis and keeps characters whole", () => {
  assert.deepEqual([cut("abc", 3), cut("abcd", 3), cut("a😀b", 3)], ["abc", "ab…", "a…"]);
});

test("a count has separators and its noun's number", () => {
  assert.deepEqual([counted(1, "line"), counted(1200, "line")], ["1 line", "1,200 lines"]);
});

test("a visible title has no breaks or invisible characters", () => {
  assert.equal(syntax.visible("a\r\n\u2028b\u200bc"), "a bc");
});

test("a URL cannot end its element or start another", () => {
  assert.equal(bareUrl('/a b"|]//[bmcp:\u0085'), "/a%20b%22%7C%5D//%5Bbmcp:%C2%85");
  assert.equal(bareUrl("http://[::1]:80/?a[0]=1"), "http://[::1]:80/?a[0]=1");
});

test("a URL loses its credentials and secret parameters", () => {
  assert.equal(bareUrl("https://me:pw@shop.test/?token=abc&n=1"), "https://shop.test/?token=<hidden>&n=1");
});

test("a huge URL is cut", () => {
  const start = "https://shop.test/?q=";
  for (const [character, shown] of Object.entries({ "?": "?", "[": "%5B", "]": "%5D", a: "a", "@": "@" })) {
    const url = start + character.repeat(200_000);
    const expected = start + shown.repeat(2000);
    assert.equal(header({ title: "", url, tabId: 1 })[1], `URL: ${expected.slice(0, 1999)}…`);
    assert.equal(showUrl(url, STYLE), `${expected.slice(17, 44)}…`);
  }
});

test("a short URL is a path, an anchor or another site's host", () => {
  const shown = {
    "https://shop.test/a?b": "/a?b",
    "https://shop.test/orders#top": "#top",
    "https://shop.test/orders#a-long-section": "#…",
    "https://shop.test/orders#/inbox/unread": "#/inbox/unread",
    "https://shop.test.evil.test/": "shop.test.evil.test",
    "https://me:pw@other.test/a": "other.test/…",
    "mailto:a@b.test": "mailto:a@b.test",
  };
  for (const [url, expected] of Object.entries(shown)) assert.equal(showUrl(url, STYLE), expected);
});

test("a page's style is found though its URL is masked", () => {
  const masked = styleOf({ url: "https://<hidden>.test:<hidden>/u/<hidden>?a#b" });
  assert.deepEqual(masked, { urls: "short", origin: "https://<hidden>.test:<hidden>", path: "/u/<hidden>?a" });
  assert.equal(showUrl("https://<hidden>.test:<hidden>/u/<hidden>?a#c", masked), "#c");
  assert.deepEqual(styleOf({ url: "<hidden>://shop.test/" }, "none"), { urls: "none", origin: "null", path: "" });
});

test("an element has its level, name, states and values in order", () => {
  const attrs = { checked: true, expanded: "false", value: "1", level: 2, secret: true, type: "a]\rb" };
  assert.equal(
    element({ ref: 1, role: "heading", name: "[ref_2", attrs }, STYLE),
    String.raw`[ref_1 heading level=2 "\[ref_2" checked expanded=false value="1" value=<hidden> type="a]\rb"]`,
  );
});

test("an element's URL follows the style", () => {
  const node = link(1, "A", "https://shop.test/a");
  assert.deepEqual(
    ["short", "full", "none"].map((urls) => element(node, { ...STYLE, urls })),
    ['[ref_1 link "A" href=/a]', '[ref_1 link "A" href=https://shop.test/a]', '[ref_1 link "A"]'],
  );
});

test("a long select is cut, unless all its options are asked for", () => {
  const node = { ref: 1, role: "combobox", options: times(302, () => "a|b") };
  const listed = (count) => times(count, () => "a¦b").join("|");
  assert.equal(
    element(node, STYLE),
    `[ref_1 combobox options="${listed(300)}|…"] [bmcp: 2 more options: read with this target]`,
  );
  assert.equal(element(node, { ...STYLE, allOptions: true }), `[ref_1 combobox options="${listed(302)}"]`);
});

test("a label falls back on the hint, then on the role alone", () => {
  assert.equal(label({ role: "button", attrs: { hint: "trash" } }), 'button "trash"');
  assert.equal(label({ role: "button" }), "button");
});

test("a title stays on its line and cannot pass for a notice", () => {
  const page = { title: "a\rTab: 9\n[bmcp: b]", url: "https://shop.test/", tabId: 1 };
  assert.deepEqual(header(page), ["Page: a Tab: 9 \\[bmcp: b]", "URL: https://shop.test/", "Tab: 1"]);
});
