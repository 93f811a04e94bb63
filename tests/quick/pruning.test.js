import "./platform.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { prune } from "../../extension/worker/reading/prune.js";
import { nodesIn } from "../../extension/worker/reading/tree.js";
import { box, button, csv, heading, markdown, nested, table, times, tree } from "./models.js";

const TOO_DEEP = "[bmcp: the page is past the limit on nesting, so its deepest parts are shown flat]";
const read = (...items) => tree(prune(items));
const holding = (node, ...children) => ({ ...node, children });
const clickable = (ref, name) => ({ role: "clickable", ref, name, control: true });

test("wrappers give way to their content, which joins the text around it", () => {
  const items = ["a", box("label", "b"), box("list", box("layer", "c")), holding({ role: "region", ref: 1 }, "d")];
  assert.deepEqual(prune(items), ["abcd"]);
});

test("what is empty goes, unless it is a control or has a name to show", () => {
  const decoration = { role: "image", ref: 1 };
  const logo = { role: "image", ref: 2, name: "Logo" };
  const status = holding({ role: "status", ref: 3, name: "Errors" }, " ");
  assert.deepEqual(prune([decoration, logo, status, button(4)]), [logo, " ", button(4)]);
});

test("a box that holds only controls is not a control itself", () => {
  assert.deepEqual(read(holding(clickable(1), button(2, "A"))), ['[ref_2 button "A"]']);
});

test("content that is the name is said once, and keeps the spaces around it", () => {
  assert.deepEqual(read("a", holding(button(1, "Save all"), " Save\nall "), "b"), ['a [ref_1 button "Save all"] b']);
});

test("content that is not the name becomes text", () => {
  assert.deepEqual(read(holding(button(1, "Close"), "x")), ['[ref_1 button "Close" text="x"]']);
});

test("a clickable box with much text is read as content", () => {
  const text = "a".repeat(301);
  assert.deepEqual(read(holding(clickable(1, "aaa"), text)), ["[ref_1 clickable]", ` ${text}`]);
});

test("a heading and the controls in it do not repeat each other", () => {
  assert.deepEqual(read(holding(heading(1, 2, "News"), button(2, "News"))), [
    '[ref_1 heading level=2] [ref_2 button "News"]',
  ]);
  assert.deepEqual(read(holding(heading(1, 2, "News edit"), "News ", button(2, "edit"))), [
    '[ref_1 heading level=2 "News edit"] [ref_2 button "edit"]',
  ]);
});

test("an editor's and a hand-made select's content is their value", () => {
  const editor = holding({ role: "textbox", ref: 1, control: true, editor: true }, "\na\n\n\u0001b\u0002c\u0002\n");
  const select = holding({ role: "combobox", ref: 2, control: true }, " Red ");
  assert.deepEqual(read(editor, select), ['[ref_1 textbox value="a\\n b\\nc"][ref_2 combobox value="Red"]']);
});

test("a legend that names its group is said once", () => {
  const group = holding({ role: "group", ref: 1, name: "Size" }, "\nSize\nPick one");
  assert.deepEqual(read(group), ['[ref_1 group "Size"]', " Pick one"]);
});

test("an article is marked only if the main region has others", () => {
  const article = (ref) => holding({ role: "article", ref }, "a");
  const main = { role: "main", ref: 1 };
  assert.deepEqual(read(holding(main, article(2))), ["[ref_1 main]", " a"]);
  assert.deepEqual(read(holding(main, article(2), article(3))), [
    ...["[ref_1 main]", " [ref_2 article]", "  a", " [ref_3 article]", "  a"],
  ]);
});

test("a modal dialog comes first in its own document", () => {
  const dialog = holding({ role: "dialog", ref: 2, front: "modal" }, "Sure?");
  assert.deepEqual(read("Top", holding({ role: "iframe", ref: 1 }, "Behind", dialog)), [
    ...["Top", "[ref_1 iframe]", " [ref_2 dialog]", "  Sure?"],
    ...[" [bmcp: what follows is covered by the dialog or overlay above]", " Behind"],
  ]);
});

test("nodes are edited in place, so that refs still find them", () => {
  const node = holding(button(1, "A"), "A");
  assert.equal(prune([box("label", node)])[0], node);
});

test("a lone article may have more children than a call has arguments", () => {
  const article = { role: "article", ref: 2, children: times(200_000, (index) => button(index + 3, "A")) };
  const [main] = prune([holding({ role: "main", ref: 1 }, article)]);
  assert.equal(main.children.length, 200_000);
});

test("nesting deeper than the call stack is flattened, with every control and a notice", () => {
  const items = prune([nested(50_000, (inner, ref) => holding(button(ref, "A"), inner), "Deep")]);
  const refs = [...nodesIn(items)].flatMap((node) => node.ref ?? []);
  assert.deepEqual(
    refs,
    times(50_000, (index) => index + 1),
  );
  const lines = tree(items);
  assert.equal(lines.length, 258);
  assert.ok(lines.at(-2).endsWith('[ref_50000 button "A" text="Deep"]'));
  assert.equal(lines.at(-1), TOO_DEEP);
});

test("tables within tables are flattened far sooner, and keep their text", () => {
  const tables = (depth) => prune([nested(depth, (inner, ref) => table([[` t${ref} `, inner]], ref), "end")]);
  assert.ok(!tree(tables(8)).includes(TOO_DEEP));
  const items = tables(60);
  assert.equal(tree(items).at(-1), TOO_DEEP);
  const words = [...times(60, (index) => `t${index + 1}`), "end"];
  for (const render of [tree, markdown, csv]) {
    const reading = render(items).join("\n");
    assert.deepEqual(reading.match(/\bt\d+|end/g), words);
  }
});

test("a huge blank in empty boxes still parts the text around it", () => {
  const blank = nested(200, (inner) => box("article", inner), " ".repeat(1_000_000));
  assert.deepEqual(prune(["a", blank, "b"]), ["a b"]);
});
