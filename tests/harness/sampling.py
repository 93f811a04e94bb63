"""What is too much for one run is shared out by a seed."""

import os

SEED = int(os.environ.get("BMCP_SEED", 1))
# With this many seeds in a row, everything has had its turn.
STRIDE = 5


def is_visible_twin(test):
    """Whether it also runs in a hidden tab, which is the harder case."""
    return hasattr(test, "callspec") and test.callspec.params.get("shown_or_hidden") == "visible"


def twins_out_of_turn(tests):
    twins = filter(is_visible_twin, tests)
    return [test for number, test in enumerate(twins) if (number + SEED) % STRIDE]
