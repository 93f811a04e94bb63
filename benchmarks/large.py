"""What steps, parts and waits cost on a page of 20,000 elements: `python -m benchmarks.large`."""

import re
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from tests.harness.world import Tab, World, click, fill

ROW = """<tr><td>Order {0}<td><a href=/o/{0}>Open <b>it</b></a><td><label><input type=checkbox> Done</label>
<td><button onclick="this.parentNode.previousSibling.previousSibling.append('.'); clicks.textContent++">Mark</button>"""
FORM = "<form aria-label=Filter><label>Order <input></label><button>Search</button></form>"
PAGE = f"""<p id=clicks>0</p><p id=clock></p>{FORM}<table><tr><th>A<th>B<th>C<th>D{"".join(map(ROW.format, range(2000)))}</table>
<script>blocked = 0; beat = performance.now();
setInterval(() => {{ const gap = -beat + (beat = performance.now()); if (gap > 30) blocked += gap - 10 }}, 10)</script>"""
ROUNDS = 5
CLICKS = 20
WAIT_MS = 20_000
OPTIONS = 5_000


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def clicks_in_readings(tab: Tab) -> float:
    read = lambda: tab.read(maxBytes=1_000_000)  # noqa: E731
    steps = [click(ref) for ref in re.findall(r'(ref_\d+) button "Mark"', read())[:CLICKS]]
    rounds = [(seconds(lambda: tab.act(*steps)), seconds(read)) for _ in range(ROUNDS)]
    assert tab.js("clicks.textContent") == str(ROUNDS * CLICKS)
    clicking, reading = map(median, zip(*rounds, strict=True))
    return clicking / reading


def part_in_readings(tab: Tab) -> float:
    form = tab.ref("form")
    rounds = [
        (seconds(lambda: tab.read(target=form)), seconds(lambda: tab.read(maxBytes=1_000_000))) for _ in range(ROUNDS)
    ]
    part, whole = map(median, zip(*rounds, strict=True))
    return part / whole


def clearing_in_fills(tab: Tab) -> float:
    """A fill of a select in which every option is chosen, over one in which only one is."""
    select = tab.ref("listbox")
    rounds = []
    for _ in range(ROUNDS):
        tab.js("for (const option of choices.options) option.selected = true")
        tab.read()
        clearing = seconds(lambda: tab.act(fill(select, ["Choice 1"])))
        rounds.append((clearing, seconds(lambda: tab.act(fill(select, ["Choice 2"])))))
    all_chosen, one_chosen = map(median, zip(*rounds, strict=True))
    return all_chosen / one_chosen


def share_blocked(tab: Tab) -> float:
    tab.js("blocked = 0")
    waited = seconds(lambda: tab.call("wait_for", text="Never", timeoutMs=WAIT_MS))
    return tab.js("blocked") / 1000 / waited


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, World(Path(folder)) as world:
        tab = world.open(PAGE)
        print(f"{CLICKS} clicks by ref take as long as {clicks_in_readings(tab):.1f} readings")
        print(f"Reading one form by its ref takes as long as {part_in_readings(tab):.2f} readings")
        print(f"A wait blocks a still page {share_blocked(tab):.0%} of the time")
        tab.js("setInterval(() => clock.textContent = Date(), 1000)")
        print(f"A wait blocks a page with a clock {share_blocked(tab):.0%} of the time")
        tab.js("setInterval(() => clock.classList.toggle('lit'), 1000)")
        print(f"A wait blocks a page that is restyled each second {share_blocked(tab):.0%} of the time")
        tab.js("setInterval(() => clicks.append(' more'), 1000)")
        print(f"A wait blocks a page that gains a word each second {share_blocked(tab):.0%} of the time")
        tab.call("close_tab")
        sheet = world.site.file("b { color: navy }", host="other.test", headers={"Content-Type": "text/css"})
        tab = world.open(f"<link rel=stylesheet href={sheet}>{PAGE}")
        print(f"With a style sheet of another origin, the clicks take {clicks_in_readings(tab):.1f} readings")
        tab.call("close_tab")
        options = "".join(f"<option>Choice {number}" for number in range(OPTIONS))
        tab = world.open(f"<select id=choices multiple>{options}</select>")
        print(f"With {OPTIONS:,} options chosen, a fill takes {clearing_in_fills(tab):.1f} times as long as with one")


if __name__ == "__main__":
    main()
