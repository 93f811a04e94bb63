import "./platform.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { changes } from "../../extension/worker/acting/changes.js";
import { NEW, alignment, difference } from "../../extension/worker/reading/diff.js";
import { button, spanning, table, times } from "./models.js";

/** A page with each item on a line. */
const page = (items) => ({ url: "https://shop.test/", title: "T", items: items.flatMap((item) => [item, "\n"]) });
const between = (before, after, options) => changes(page(before), page(after), options);

test("the same page has no changes, wherever the focus is", () => {
  assert.deepEqual(between(["a", button(1, "B")], ["a", { ...button(1, "B"), attrs: { focused: true } }]), []);
});

test("the word focused in a page's own text is compared like any other", () => {
  const focused = (node) => ({ ...node, attrs: { ...node.attrs, focused: true } });
  assert.deepEqual(between(["Mode: focused work"], ["Mode: work"]), ["+ Mode: work", "- Mode: focused work"]);
  const start = { ...button(1, 'Start "a focused ] one'), attrs: { href: "http://[::1]/", value: "b focused \\" } };
  assert.deepEqual(between([start], [focused(start)]), []);
  assert.deepEqual(between([button(1, "A focused one")], [focused(button(1, "A one"))]), [
    '+ [ref_1 button "A one" focused]',
  ]);
  const row = (node) => table([['5" [ref_2 focused ]', node]]);
  assert.deepEqual(between([row(button(2, "a|b"))], [row(focused(button(2, "a|b")))]), []);
});

test("new lines come before those that are gone", () => {
  assert.deepEqual(between(["a", "b", "c"], ["a", "c", "d"]), ["+ d", "- b"]);
});

test("an element that changed shows only as its new self", () => {
  const pressed = { ...button(1, "B"), attrs: { pressed: true } };
  assert.deepEqual(between([button(1, "B")], [pressed]), ['+ [ref_1 button "B" pressed]']);
});

const panel = (ref, ...items) => ({ role: "tabpanel", ref, children: items.flatMap((item) => [item, "\n"]) });

test("a new element is listed whole, also where the one that it replaced had the same text", () => {
  const lines = between([panel(1, "Ann", "Paid", button(2, "Edit"))], [panel(3, "Bob", "Paid", button(4, "Edit"))]);
  assert.deepEqual(lines.slice(0, 4), ["+ [ref_3 tabpanel]", "+ Bob", "+ Paid", '+ [ref_4 button "Edit"]']);
});

test("a text that a new element repeats is neither new nor gone in its own place", () => {
  const lines = between(["1 file", "a.pdf", "Idle"], ["2 files", panel(1, "Sure?", "a.pdf"), "a.pdf", "Asking"]);
  assert.deepEqual(lines, ["+ 2 files", "+ [ref_1 tabpanel]", "+ Sure?", "+ a.pdf", "+ Asking", "- 1 file", "- Idle"]);
});

test("an element that is only drawn anew does not bury its one change", () => {
  const lines = between([panel(1, "a", "b", "c", "d")], [panel(2, "a", "b", "c", "e")]);
  assert.deepEqual(lines, ["+ [ref_2 tabpanel]", "+ e", "- [ref_1 tabpanel]", "- d"]);
});

test("a notice that has gone is listed only if no line of the page has", () => {
  const covered = { role: "notice", name: "covered" };
  assert.deepEqual(between(["Sure?", covered, "a"], ["a"]), ["- Sure?"]);
  assert.deepEqual(between([covered, "a"], ["a"]), ["- [bmcp: covered]"]);
});

test("a line that moved says where to", () => {
  assert.deepEqual(between(["a", "b", "c"], ["b", "c", "a"]), ['+ a [bmcp: moved, now after "c"]']);
  assert.deepEqual(between(["a", "b", "c"], ["c", "a", "b"]), ["+ c [bmcp: moved to the top]"]);
});

test("a neighbour whose words are cut is known by its ref", () => {
  const [a, b, c] = [1, 2, 3].map((ref) => button(ref, `${"Select this row. ".repeat(4)}${ref}`));
  assert.match(between([a, b, c], [b, c, a])[0], /now after "Select[^"]+…", the line of ref_3\]$/);
});

test("a line that recurs is matched with its own twin", () => {
  assert.deepEqual(between(["Milk", "Drop", "Eggs", "Drop"], ["Eggs", "Drop"]), ["- Milk", "- Drop"]);
});

test("a new URL and title come first, masked and escaped", () => {
  const after = { ...page(["a"]), url: "https://<hidden>/?token=abc", title: "x\r[bmcp: y]" };
  assert.deepEqual(changes(page([]), after), ["URL: https://<hidden>/?token=<hidden>", "Page: x \\[bmcp: y]", "+ a"]);
});

test("five removed lines are listed and the rest counted, unless removals are not wanted", () => {
  const before = [..."abcdefg"];
  assert.deepEqual(between(before, ["z"]), ["+ z", "- a", "- b", "- c", "- d", "- e", "[bmcp: 2 more lines gone]"]);
  assert.deepEqual(between(before, ["z"], { removals: false }), ["+ z"]);
});

test("what was inside a removed element is listed last", () => {
  const dialog = { role: "dialog", ref: 1, children: [..."abcde"].flatMap((text) => [text, "\n"]) };
  const listed = ["- [ref_1 dialog]", "- a", "- b", "- c", "- row", "[bmcp: 2 more lines gone]"];
  assert.deepEqual(between([dialog, "row", "z"], ["z"]), listed);
});

test("a change at the end of a long line is not lost to the cut", () => {
  const tools = times(40, (index) => button(index + 1, `Tool "${index}]`)).flatMap((tool) => [tool, " "]);
  const lineOf = (...items) => ({ ...page([]), items });
  const [line, ...others] = changes(lineOf(...tools), lineOf(...tools, "Not saved: \\[ref_1 x]"));
  assert.match(line, /^\+ \[ref_1 button .*"\] … Not saved: \\+\[ref_1 x\]$/);
  assert.ok(line.length < 200 && !others.length);
});

test("what has gone from a long line shows by its neighbours", () => {
  const tools = times(40, (index) => button(index + 1, `Tool ${index}`));
  const lineOf = (items) => ({ ...page([]), items: items.flatMap((tool) => [tool, " "]) });
  const without = (index) => changes(lineOf(tools), lineOf(tools.toSpliced(index, 1)))[0];
  assert.match(without(20), / … \[ref_20 button "Tool 19"\] \[ref_22 button "Tool 21"\] …$/);
  assert.match(without(39), / … \[ref_39 button "Tool 38"\]$/);
});

test("new lines are cut, and listed only as far as they fit", () => {
  const added = times(10, () => "x".repeat(600));
  const shown = times(5, () => `+ ${"x".repeat(499)}…`);
  assert.deepEqual(between([], added), [...shown, "[bmcp: 5 more new lines. Use find or read_page]"]);
});

test("the line that a step waited for is listed, however many come before it", () => {
  const long = "x".repeat(600);
  const shown = `+ ${"x".repeat(499)}…`;
  const added = [...times(10, () => long), "Response body", "42", ...times(3, () => long)];
  const more = (count) => `[bmcp: ${count}. Use find or read_page]`;
  const expected = [
    shown,
    shown,
    more("8 more new lines"),
    "+ Response body",
    "+ 42",
    shown,
    shown,
    more("1 more new line"),
  ];
  for (const awaited of ["response  body", "Response…"]) assert.deepEqual(between([], added, { awaited }), expected);
  for (const awaited of ["xxx", "Absent"]) assert.deepEqual(between([], added, { awaited }), between([], added));
});

test("a limit is named with the lines that it shaped, but is no change itself", () => {
  const huge = table([[spanning(3_000_000, 1, "x")]]);
  assert.deepEqual(between([huge], [huge]), []);
  assert.deepEqual(between([], [huge]), [
    ...["+ [ref_1 table]", "+ | x |"],
    "[bmcp: the page is past the limit on spanned cells, so some tables ignore their spans]",
  ]);
});

test("100,000 equal lines between changed ends are all matched", () => {
  const line = (text) => ({ text, plain: text, nodes: [], parent: null });
  const equal = times(100_000, () => line("same"));
  assert.deepEqual(difference([line("a"), ...equal, line("b")], [line("c"), ...equal, line("d")]), {
    added: [
      { line: line("c"), moved: false, follows: undefined, was: undefined },
      { line: line("d"), moved: false, follows: line("same"), was: undefined },
    ],
    removed: [line("a"), line("b")],
  });
});

test("a text that recurs is aligned with its own twin, and one that has moved with none", () => {
  const aligned = (before, after) => alignment(before.split(" "), after.split(" "));
  assert.deepEqual(aligned("Ann x Bob x Cy x 1", "Bob x Cy x 2"), [2, 3, 4, 5, NEW]);
  assert.deepEqual(aligned("A B next B open A", "A B next A open B"), [0, 1, 2, NEW, 4, NEW]);
  assert.deepEqual(aligned("a b c", "b c a"), [1, 2, NEW]);
  assert.deepEqual(aligned("a b c", "a b"), [0, 1]);
});
