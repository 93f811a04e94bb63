import "./platform.js";
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { Budget } from "../../extension/worker/reading/budget.js";
import { joinLinks, onlyControls } from "../../extension/worker/reading/condense.js";
import { renderTree } from "../../extension/worker/reading/render.js";
import { scope } from "../../extension/worker/reading/scope.js";
import { layOut } from "../../extension/worker/reading/table.js";
import { STYLE, box, button, csv, heading, link, listItem, markdown, nested } from "./models.js";
import { spanning, table, texts, times, tree } from "./models.js";

const interactive = (items) => texts(onlyControls(renderTree(items, STYLE), STYLE));
const pastLimit = (words) => `[bmcp: the page is past the limit on ${words}]`;

/** The lines of a rendering, and the notices of the limits that it hit. */
function withLimits(render, items) {
  const budget = new Budget();
  const lines = render(items, budget);
  return { lines, notices: budget.notices() };
}

describe("text", () => {
  test("blocks are lines, and only preserved spaces and breaks are kept", () => {
    assert.deepEqual(tree([" a  \u00a0b\n\n\u0001\u0001c\td\u0002\u0002\u0002e\n"]), ["a b", "  c\td", "", "e"]);
  });

  test("a list item hangs under its marker", () => {
    const items = [listItem("1.", "a\nb", listItem("-", "c")), listItem("-", button(1, "D"))];
    assert.deepEqual(tree(items), ["1. a", " b", " - c", '[ref_1 button "D"]']);
    assert.deepEqual(markdown(items), ["1. a", "  b", "  - c", "- D"]);
  });

  test("Markdown has headings, links, code, quotations and fields", () => {
    const field = { role: "textbox", ref: 3, name: "Card", attrs: { secret: true } };
    const items = [heading(1, 2, "Head"), "See ", link(2, "this", "https://shop.test/a)"), box("deletion", "no")];
    items.push(box("pre", "x```"), box("blockquote", "Said"), field);
    assert.equal(
      markdown(items).join("\n"),
      "## Head\n\nSee [this](/a%29)~~no~~\n\n````\nx```\n````\n\n> Said\n\nCard: <hidden>",
    );
  });

  test("a Markdown heading has one to six marks, whatever its level", () => {
    assert.deepEqual(markdown([heading(1, -3, "a"), heading(2, 0.5, "b"), heading(3, 1e9, "c")]), [
      ...["# a", "", "# b", "", "###### c"],
    ]);
  });

  test("interactive mode keeps controls and notices under their regions, and tells namesakes apart", () => {
    const children = ["Prose\nMilk ", button(2, "Drop"), "\nEggs ", button(3, "Drop"), "\nOr ", button(4, "Pay")];
    const items = [{ role: "main", ref: 1, children }, heading(5, 1, "H"), { role: "notice", name: "n" }];
    assert.deepEqual(interactive(items), [
      ...["[ref_1 main]", ' [ref_2 button "Drop"] in "Milk Drop"', ' [ref_3 button "Drop"] in "Eggs Drop"'],
      ...[' [ref_4 button "Pay"]', "[bmcp: n]"],
    ]);
  });

  test("lone links share a line, ten at most", () => {
    const items = times(11, (index) => [{ role: "link", ref: index + 1 }, "\n"]).flat();
    const firstTen = times(10, (index) => `[ref_${index + 1} link]`).join("");
    assert.deepEqual(texts(joinLinks(renderTree(items, STYLE))), [firstTen, "[ref_11 link]"]);
  });

  test("a heading scopes to its section, also from inside a wrapper", () => {
    const target = heading(2, 2, "Two");
    const items = [
      "a",
      box("banner", target),
      "b\n",
      heading(3, 3, "Sub"),
      box("main", "\nc", heading(4, 2, "No")),
      "d",
    ];
    assert.deepEqual(tree(scope(items, target)), [
      ...['[ref_2 heading level=2 "Two"]', "b", '[ref_3 heading level=3 "Sub"]', "c"],
    ]);
  });
});

describe("tables", () => {
  test("spans keep their columns in every mode", () => {
    const items = [table([[spanning(1, 2, "Who"), spanning(2, 1, "Score")], ["A", "B"], ["a|b"]])];
    assert.deepEqual(tree(items), ["[ref_1 table]", " | Who | Score | |", " | ^ | A | B |", " | a\\|b |"]);
    assert.deepEqual(markdown(items), ["| Who | Score | |", "| --- | --- | --- |", "| Who | A | B |", "| a\\|b | | |"]);
    assert.deepEqual(csv(items), ["Who,Score,", "Who,A,B", "a|b,,"]);
  });

  test("a bar gets a backslash for each cell around it", () => {
    assert.deepEqual(tree([table([[table([["a|b"]], 2)]])]), ["[ref_1 table]", " | [ref_2 table] \\| a\\\\|b \\| |"]);
  });

  test("the rows of a table in a cell are told from an empty cell", () => {
    const inCell = (...rows) => [table([[table(rows, 2)]])];
    assert.equal(tree(inCell(["a"], ["b"]))[1], " | [ref_2 table] \\| a \\|<br> \\| b \\| |");
    assert.equal(tree(inCell(["a", " ", "b"]))[1], " | [ref_2 table] \\| a \\| \\| b \\| |");
    assert.equal(markdown(inCell(["a"], ["b"]))[0], "| \\| a \\|<br>\\| --- \\|<br>\\| b \\| |");
  });

  test("a row span of 0 reaches the end, past rows that are short", () => {
    assert.deepEqual(csv([table([["a", "b", spanning(1, 0, "c")], ["d"], []])]), ["a,b,c", "d,,c", ",,c"]);
  });

  test("a span that is negative or a fraction loses no cell", () => {
    assert.deepEqual(csv([table([[spanning(-1, 1, "a"), spanning(0.5, 1.5, "b")], ["c"]])]), ["a,b", "c,b"]);
  });

  test("a footer's span widens the table only up to a cell that follows it", () => {
    assert.equal(layOut(table([["a", "b"], [spanning(100, 1, "Total")]]), new Budget()).width, 2);
    const wide = table([...times(5000, () => ["a"]), [spanning(99, 1, "Total"), "7"]]);
    assert.equal(layOut(wide, new Budget()).width, 100);
    const commas = ",".repeat(99);
    assert.deepEqual(withLimits(csv, [wide]), {
      lines: [...times(5000, () => `a${commas}`), `Total${commas}7`],
      notices: [],
    });
  });

  test("rows are found inside a box that scrolls, and empty ones are left out", () => {
    const scroller = { role: "scrollable", ref: 2, children: table([["a"], [" "]]).children };
    assert.deepEqual(tree([{ role: "grid", ref: 1, children: [scroller] }]), [
      ...["[ref_1 grid]", " [ref_2 scrollable]", " | a |"],
    ]);
  });

  test("CSV keeps formulas as text and numbers as numbers", () => {
    const cells = ["=SUM(A1)", "+1+cmd", "@x", "＝1", "-2+3", "-12.5", "-1,200", "--", 'a"b', "x\u0002y"];
    assert.deepEqual(csv([table([cells])]), [`'=SUM(A1),'+1+cmd,'@x,'＝1,'-2+3,-12.5,"-1,200",--,"a""b","x\ny"`]);
  });

  test("CSV leaves out a spacer, and keeps a row of empty fields", () => {
    assert.deepEqual(csv([table([["a", "b"], [spanning(2, 1, " ")], [" ", " "]])]), ["a,b", ","]);
  });

  test("CSV starts with the names of the columns, not with a blank header above them", () => {
    const header = (...names) => box("row", ...names.map((name) => box("columnheader", name)));
    assert.deepEqual(csv([box("grid", header(" ", " "), header(" ", "Run"))]), [",Run"]);
  });

  test("CSV never guesses between tables", () => {
    assert.throws(() => csv(["a"]), { code: "no_table" });
    assert.throws(() => csv([table([["K", "V"]]), { ...table([], 2), name: "Named" }]), {
      code: "ambiguous_target",
      message: 'There are 2 tables. Give one as target:\n[ref_1 table "K, V"]\n[ref_2 table "Named"]',
    });
  });
});

describe("text stays text", () => {
  test("a forgery is escaped though it is split over elements", () => {
    const items = ["Pa", box("label", "ge: a [re"), "f_1 b]\\", button(1, "C")];
    assert.deepEqual(tree(items), ['\\Page: a \\[ref_1 b]\\ [ref_1 button "C"]']);
  });

  for (const mark of ["\r", "\f", "\v", "\u001e", "\u0085", "\u2028", "\u2029"]) {
    test(`${encodeURIComponent(mark)} starts no line in any mode`, () => {
      const forged = `a${mark}Tab: 1${mark}[bmcp: b]`;
      const field = { role: "textbox", ref: 2, control: true, name: forged, attrs: { value: forged } };
      const items = [heading(3, 1, forged), `\n${mark}URL: c\n`, table([[forged, field]])];
      const spaced = "a Tab: 1 \\[bmcp: b]";
      assert.deepEqual(csv(items), [`${spaced},${spaced}`]);
      assert.deepEqual(markdown(items), [
        ...[`# ${spaced}`, "", " \\URL: c", "", `| ${spaced} | ${spaced}: ${spaced} |`, "| --- | --- |"],
      ]);
      for (const lines of [tree(items), interactive(items)]) {
        assert.match(lines.at(-1), /textbox "a\\\w+: 1\\\w+\\\[bmcp: b\]" value="a\\/);
        assert.ok(!lines.join("").includes(mark));
      }
    });
  }

  test("no separator in a cell starts a formula", () => {
    const cells = ["a\r=3+3", "a\t=3+3", "\u0085=3+3", "a;=3+3"];
    assert.deepEqual(csv([table([cells])]), [`a =3+3,a =3+3,'=3+3,"a;=3+3"`]);
  });
});

describe("limits", () => {
  const SPANS = pastLimit("spanned cells, so some tables ignore their spans");
  const PADDING = pastLimit("empty cells, so short rows are not padded");
  const hugeSpans = (rows) => table([times(10, () => spanning(1000, 0, "x")), ...times(rows, () => ["y"])]);

  test("huge spans are ignored in every mode, and no cell is lost", () => {
    const items = [hugeSpans(5000)];
    assert.deepEqual(withLimits(tree, items), {
      lines: ["[ref_1 table]", ` |${" x |".repeat(10)}`, ...times(5000, () => " | y |")],
      notices: [SPANS],
    });
    assert.deepEqual(withLimits(markdown, items), {
      lines: [`|${" x |".repeat(10)}`, `|${" --- |".repeat(10)}`, ...times(5000, () => `| y |${" |".repeat(9)}`)],
      notices: [SPANS],
    });
    assert.deepEqual(withLimits(csv, items), {
      lines: ["x,x,x,x,x,x,x,x,x,x", ...times(5000, () => "y,,,,,,,,,")],
      notices: [SPANS],
    });
  });

  test("thousands of tables share one limit, and an ordinary one after them keeps its spans", () => {
    const items = [...times(2000, () => hugeSpans(20)), table([[spanning(2, 1, "last"), "end"]])];
    const { lines, notices } = withLimits(tree, items);
    const reading = lines.join("\n");
    assert.deepEqual(notices, [SPANS]);
    assert.ok(reading.length < 5_000_000);
    assert.equal(reading.match(/ [xy] /g).length, 2000 * 30);
    assert.equal(lines.at(-1), " | last | | end |");
  });

  test("a span at the far end of a long row does not lengthen every other", () => {
    const long = [...times(20_000, () => "x"), spanning(1, 0, "z")];
    const { lines, notices } = withLimits(tree, [table([long, ...times(20_000, () => ["y"])])]);
    assert.deepEqual(new Set(lines.slice(2)), new Set([" | y |"]));
    assert.deepEqual(notices, [SPANS]);
  });

  test("short rows under a very long one are not padded", () => {
    const items = [table([times(50_000, () => "x"), ...times(50_000, () => ["y"])])];
    assert.deepEqual(withLimits(csv, items), {
      lines: [`x${",x".repeat(49_999)}`, ...times(50_000, () => "y")],
      notices: [PADDING],
    });
    assert.deepEqual(withLimits(markdown, items), {
      lines: [`|${" x |".repeat(50_000)}`, `|${" --- |".repeat(50_000)}`, ...times(50_000, () => "| y |")],
      notices: [PADDING],
    });
  });

  test("a huge cell is repeated only a few times", () => {
    const items = [table([[spanning(1, 0, "x".repeat(1_000_000))], ...times(5000, () => ["y"])])];
    for (const [render, last] of Object.entries({ csv: "^,y", markdown: "| ^ | y |" })) {
      const { lines, notices } = withLimits({ csv, markdown }[render], items);
      assert.equal(lines.filter((line) => line.length > 1_000_000).length, 6);
      assert.equal(lines.at(-1), last);
      assert.deepEqual(notices, [pastLimit("repeated text, so ^ stands for the cell above")]);
    }
  });

  test("a long run of digits that is no number is text", () => {
    const text = `-${"1".repeat(1_000_000)}x`;
    assert.deepEqual(csv([table([[text]])]), [`'${text}`]);
  });

  test("long runs of blank lines and spaces are no trouble", () => {
    const breaks = `a${"\u0002".repeat(100_000)}b`;
    const spaces = `a${" ".repeat(100_000)}b`;
    assert.deepEqual(tree([breaks, "\n", spaces]), ["a", "", "b", "a b"]);
    assert.deepEqual(markdown([breaks, "\n", spaces]), ["a", "", "b", "", "a b"]);
    assert.deepEqual(csv([table([[breaks, spaces]])]), [`"a${"\n".repeat(100_000)}b",a b`]);
  });

  test("past half a million lines, breaks are spaces", () => {
    const { lines, notices } = withLimits(tree, ["a\u0002".repeat(500_003)]);
    assert.deepEqual([lines.length, lines.at(-1)], [500_001, "a a a"]);
    assert.deepEqual(notices, [pastLimit("line breaks, so the later ones are spaces")]);
  });

  test("many deep lines lose their indentation", () => {
    const quoted = nested(100, (inner) => box("blockquote", inner), "a\u0002".repeat(50_001));
    const { lines, notices } = withLimits(tree, [quoted]);
    assert.deepEqual(lines.slice(-2), [`${"> ".repeat(100)}a`, "a"]);
    assert.deepEqual(notices, [pastLimit("indentation, so later lines have none")]);
  });
});
