"""Random sequences of clicks and keys, through bmcp and as real input, compared. Odd seeds run in a hidden tab."""

import argparse
import sys
import tempfile
from pathlib import Path

from tests.harness.world import World
from tests.oracle.sequences import difference, real_browser


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.input", description=__doc__)
    parser.add_argument("seeds", nargs="*", type=int, metavar="SEED", help="run only these")
    parser.add_argument("--first", type=int, default=0, metavar="SEED")
    parser.add_argument("--count", type=int, default=500)
    arguments = parser.parse_args()
    seeds = arguments.seeds or range(arguments.first, arguments.first + arguments.count)
    agreed = 0
    with (
        tempfile.TemporaryDirectory() as folder,
        World(Path(folder)) as world,
        real_browser(Path(folder, "real")) as browser,
    ):
        for seed in seeds:
            world.shows_tabs = seed % 2 == 0
            if found := difference(world, browser, seed):
                print(found, flush=True)
            agreed += not found
    print(f"{agreed} of {len(seeds)} sequences agree with real input.")
    return 0 if agreed == len(seeds) else 1


if __name__ == "__main__":
    sys.exit(main())
