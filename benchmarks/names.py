"""Names against web-platform-tests' accname pages: `python -m benchmarks.names ACCNAME`."""

import argparse
import json
import tempfile
from pathlib import Path

from benchmarks.reading import saved_pages
from tests.harness.world import World

# Runs beside the reader, to pair each test element with its node in the model.
NAMES = """() => {
  const nodes = new Map();
  const collect = (item) => { if (item.ref) nodes.set(refs.element(item.ref), item); item.children?.forEach(collect); };
  model.read().items.forEach(collect);
  return [...document.querySelectorAll('[data-expectedlabel]')].map((el) =>
    [el.dataset.testname, el.dataset.expectedlabel, nodes.has(el) ? nodes.get(el).name ?? '' : null]);
}"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=saved_pages, metavar="FOLDER")
    pages, cases = parser.parse_args().pages, []
    with tempfile.TemporaryDirectory() as folder, World(Path(folder)) as world:
        for path in pages:
            tab = world.visit(world.site.file(path.read_bytes()))
            tab.read()
            injection = f"chrome.scripting.executeScript({{target: {{tabId: {tab.id}}}, func: {NAMES}}})"
            cases += world.popup.eval(injection)[0]["result"]
    shown = [case for case in cases if case[2] is not None]
    wrong = [case for case in shown if case[1].split() != case[2].split()]
    for test, expected, got in wrong:
        print(f"{test}: expected {json.dumps(expected)}, got {json.dumps(got)}")
    right = len(shown) - len(wrong)
    print(f"{right} of {len(shown)} names match ({right / len(shown):.1%}); {len(cases) - len(shown)} have no ref")


main()
