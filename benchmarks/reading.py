"""What each tool keeps of saved pages, and at what cost: `python -m benchmarks.reading FOLDER`."""

import argparse
import re
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean, median

from benchmarks.contenders import Arena, arena, count_tokens

CONTROLS = {"button", "checkbox", "combobox", "link", "listbox", "menuitem", "radio", "searchbox", "slider"}
CONTROLS |= {"spinbutton", "switch", "tab", "textbox"}
NO_URLS = "bmcp urls=none"


def words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def squeezed(text: str) -> str:
    return re.sub(r"\W", "", text.lower())


def oracle(shared: Arena) -> tuple[set[str], Counter]:
    """The words in both innerText and Chromium's accessibility tree, and that tree's named controls."""
    nodes = [node for node in shared.page.send("Accessibility.getFullAXTree")["nodes"] if not node["ignored"]]
    named = [(node["role"]["value"], node.get("name", {}).get("value", "")) for node in nodes]
    text = words(shared.page.eval("document.body.innerText")) & words(" ".join(name for _, name in named))
    return text, Counter((role, squeezed(name)) for role, name in named if role in CONTROLS and squeezed(name))


def controls_in(reading: str) -> Counter:
    """All three write an element as its role and then its name in quotes."""
    return Counter((role, squeezed(name)) for role, name in re.findall(r'\b([a-z]+) "((?:[^"\\\n]|\\.)*)"', reading))


def measure(shared: Arena, pages: list[Path], rounds: int, verbose: bool = False) -> dict[str, dict[str, float]]:
    """For each tool: the mean shares kept, and tokens and median times summed over the pages."""
    figures = defaultdict(lambda: defaultdict(list))
    for path in pages:
        url = shared.world.site.file(path.read_bytes())
        first, again, readings = defaultdict(list), defaultdict(list), {}
        for _ in range(rounds):
            for contender in shared.all:
                shared.load(url)  # anew for each, so that none gains from another's work
                first[contender.name].append(shared.read(contender)[0])
                milliseconds, readings[contender.name] = shared.read(contender)
                again[contender.name].append(milliseconds)
        readings[NO_URLS] = shared.read(shared.bmcp, urls="none")[1]
        text, controls = oracle(shared)
        for (name, reading), tokens in zip(readings.items(), count_tokens(list(readings.values())), strict=True):
            lost_words, lost_controls = text - words(reading.replace("\\n", " ")), controls - controls_in(reading)
            row = {"text": 1 - len(lost_words) / max(len(text), 1), "tokens": tokens}
            row["controls"] = 1 - lost_controls.total() / max(controls.total(), 1)
            row |= {"first": median(first[name]), "again": median(again[name])} if name in first else {}
            for key, value in row.items():
                figures[name][key].append(value)
            if verbose and name == "bmcp":
                print(path.name, {key: round(value, 3) for key, value in row.items()})
                print("  lost:", sorted(lost_words)[:25], list(lost_controls.items())[:12])
    return {
        name: {key: (mean if key in ("text", "controls") else sum)(values) for key, values in columns.items()}
        for name, columns in figures.items()
    }


def report(totals: dict[str, dict[str, float]]) -> None:
    print("| | Text kept | Controls kept | Tokens | Of Playwright's | First read | Read again |\n" + "|---" * 7 + "|")
    for name, row in totals.items():
        times = " | ".join(f"{row[key]:,.0f} ms" if key in row else "" for key in ("first", "again"))
        share = row["tokens"] / totals["Playwright MCP"]["tokens"]
        print(f"| {name} | {row['text']:.1%} | {row['controls']:.1%} | {row['tokens']:,} | {share:.2f} | {times} |")


def saved_pages(folder: str) -> list[Path]:
    if pages := sorted(Path(folder).glob("*.htm*")):
        return pages
    raise argparse.ArgumentTypeError(f"there is no HTML file in {folder}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=saved_pages, metavar="FOLDER")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--verbose", action="store_true", help="show what bmcp lost of each page")
    options = parser.parse_args()
    with arena() as shared:
        report(measure(shared, options.pages, options.rounds, options.verbose))
