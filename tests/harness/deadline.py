"""Keeps CI within its time on slow cores. The later cases of each table run last, and are skipped once time is up."""

import os
import random
import time
from collections import defaultdict

import pytest

from tests.harness.sampling import SEED

# In seconds since 1970.
DEADLINE = float(os.environ.get("BMCP_TEST_DEADLINE", "inf"))
CASES_ALWAYS_RUN = 2
# What protects the user's sites and secrets always runs whole.
GUARDS = ("tests/control/", "tests/reading/test_secrets.py")
IS_SPARE = pytest.StashKey[bool]()


def spare_cases_last(tests):
    """The tables take turns, so the longest are the first to lose cases."""
    tables = defaultdict(list)
    for test in tests:
        if "shared_world" in test.fixturenames and not test.nodeid.startswith(GUARDS):
            tables[test.nodeid.partition("[")[0]].append(test)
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
