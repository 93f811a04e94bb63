"""Keeps CI within its time on slow cores. Spare cases of parametrized tests run last, and are skipped once time is up."""

import os
import random
import re
import time
from collections import defaultdict

import pytest

from tests.harness.sampling import SEED

# In seconds since 1970.
DEADLINE = float(os.environ.get("BMCP_TEST_DEADLINE", "inf"))
CASES_ALWAYS_RUN = 2
ALWAYS_WHOLE = re.compile("^tests/control/|secret|password|mask")
IS_SPARE = pytest.StashKey[bool]()


def spare_cases_last(tests):
    """In rounds of one case from each test, so those with the most cases are the first to lose some."""
    tables = defaultdict(list)
    for test in tests:
        name = test.nodeid.partition("[")[0]
        if "shared_world" in test.fixturenames and not ALWAYS_WHOLE.search(name):
            tables[name].append(test)
    turns = {}
    for name, cases in tables.items():
        random.Random(f"{SEED} {name}").shuffle(cases)
        for turn, case in enumerate(cases[CASES_ALWAYS_RUN:], 1):
            turns[case] = turn
            case.stash[IS_SPARE] = True
    return sorted(tests, key=lambda test: turns.get(test, 0))


def skip_if_too_late(test):
    if IS_SPARE in test.stash and time.time() > DEADLINE:
        pytest.skip("out of time; scripts/test runs these cases too")
