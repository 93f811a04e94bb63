"""bmcp beside its peers, with audit and policy on: `python -m benchmarks.speed FOLDER`, a folder of saved pages."""

import argparse
import json
import re
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from benchmarks import chart, footprint, reading
from benchmarks.contenders import Arena, Contender, arena, count_tokens
from tests.harness.world import click, fill

FIELDS = {"Name": "Ada Lovelace", "Mail": "ada@example.test", "Street": "12 St James", "City": "London", "Zip": "SW1"}
FORM = f"""<h1>Shop</h1><p>Clicks: <span id=n>0</span></p><button onclick="n.textContent++">Count</button>
<form onsubmit="out.textContent = [...new FormData(this).values()]; return false">
{"".join(f"<p><label>{name} <input name={name}></label>" for name in FIELDS)}<button>Send</button></form><p id=out>"""
Work = Callable[[Arena, Contender], float]


def refs(shared: Arena, contender: Contender) -> dict[str, str]:
    """Each control's handle, from a reading that is not timed."""
    text = shared.read(contender)[1]
    if contender is shared.playwright:
        return dict(re.findall(r'(?:textbox|button) "(\w+)".*?\[ref=(\w+)\]', text))
    return {name: ref for ref, name in re.findall(r'(?:uid=|\[)(\w+) (?:textbox|button) "(\w+)', text)}


def press_button(shared: Arena, contender: Contender, ref: str) -> float:
    if contender is shared.bmcp:
        return contender.timed("act", tabId=shared.tab.id, steps=[click(ref)])[0]
    if contender is shared.playwright:
        return contender.timed("browser_click", target=ref)[0]
    return contender.timed("click", uid=ref)[0]


def clicking(shared: Arena, contender: Contender) -> float:
    before = int(shared.page.eval("n.textContent"))
    milliseconds = press_button(shared, contender, refs(shared, contender)["Count"])
    assert int(shared.page.eval("n.textContent")) == before + 1
    return milliseconds


def filling(shared: Arena, contender: Contender) -> float:
    shared.page.eval("document.forms[0].reset(); out.textContent = ''")
    ref = refs(shared, contender)
    if contender is shared.bmcp:
        steps = [*(fill(ref[name], value) for name, value in FIELDS.items()), click(ref["Send"])]
        milliseconds = contender.timed("act", tabId=shared.tab.id, steps=steps)[0]
    elif contender is shared.playwright:
        fields = [
            {"name": name, "type": "textbox", "target": ref[name], "value": value} for name, value in FIELDS.items()
        ]
        milliseconds = contender.timed("browser_fill_form", fields=fields)[0] + press_button(
            shared, contender, ref["Send"]
        )
    else:
        elements = [{"uid": ref[name], "value": value} for name, value in FIELDS.items()]
        milliseconds = contender.timed("fill_form", elements=elements)[0] + press_button(shared, contender, ref["Send"])
    assert shared.page.eval("out.textContent") == ",".join(FIELDS.values())
    return milliseconds


def one_call(*calls: tuple[str, dict]) -> Work:
    """The tool and arguments for bmcp, Playwright MCP and DevTools MCP."""

    def work(shared: Arena, contender: Contender) -> float:
        tool, arguments = calls[shared.all.index(contender)]
        if "screenshot" in tool:
            time.sleep(0.2)  # three of these keep bmcp under Chrome's two captures a second
        return contender.timed(tool, **arguments)[0]

    return work


FUNCTION = {"function": "() => 6 * 7"}
WORK: dict[str, Work] = {
    "Click": clicking,
    "Form": filling,
    "Script": one_call(
        ("inject_script", {"code": "6 * 7"}), ("browser_evaluate", FUNCTION), ("evaluate_script", FUNCTION)
    ),
    "Tab list": one_call(("list_tabs", {}), ("browser_tabs", {"action": "list"}), ("list_pages", {})),
    "Screenshot": one_call(("screenshot", {}), ("browser_take_screenshot", {}), ("take_screenshot", {})),
}


def growth(shared: Arena) -> float:
    """How much longer a page ten times as large takes to read."""
    row = "<tr><td>Order {0}<td><a href=/o/{0}>Open <b>it</b></a><td><label><input type=checkbox> Done</label>"
    times = []
    for rows in (500, 5000):
        shared.load(
            shared.world.site.page(f"<table><tr><th>A<th>B<th>C{''.join(map(row.format, range(rows)))}</table>")
        )
        times.append(median(shared.read(shared.bmcp)[0] for _ in range(7)))
    return times[1] / times[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=reading.saved_pages, metavar="FOLDER", nargs="?", help="without it, no reading")
    parser.add_argument("--chart", type=Path, help="also draw the times in this SVG file")
    options = parser.parse_args()
    medians = {}
    with arena() as shared:
        names = [contender.name for contender in shared.all]
        if options.pages:
            totals = reading.measure(shared, options.pages, rounds=3)
            reading.report(totals)
            for title, key in (("Pages, first read", "first"), ("Pages, read again", "again")):
                medians[title] = [totals[name][key] for name in names]
        shared.load(shared.world.site.page(FORM))
        for title, work in WORK.items():
            rounds = [
                [work(shared, contender) for contender in shared.all] for _ in range(100 if title == "Tab list" else 17)
            ]
            medians[title] = [median(times[2:]) for times in zip(*rounds, strict=True)]
        schemas = count_tokens(
            [json.dumps(each.request("tools/list", {}), separators=(",", ":")) for each in shared.all]
        )
        tenfold = growth(shared)

    print(f"\n| | {' | '.join(names)} |\n|---|---|---|---|")
    for title, (ours, *theirs) in medians.items():
        print(
            f"| {title} | {ours:,.1f} ms | {' | '.join(f'{other:,.1f} ms ({other / ours:.1f}×)' for other in theirs)} |"
        )
    print(f"| `tools/list` | {' | '.join(f'{count:,} tokens' for count in schemas)} |")
    print(f"\nA page ten times as large takes bmcp {tenfold:.1f} times as long.")
    footprint.report()
    if options.chart:
        options.chart.write_text(chart.draw(names, medians))


if __name__ == "__main__":
    main()
