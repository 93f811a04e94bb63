"""The browser is the judge: a few of the sequences that `python -m benchmarks.input` runs by the hundred."""

import pytest

from tests.oracle.sequences import difference, real_browser


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    with real_browser(tmp_path_factory.mktemp("real") / "profile") as browser:
        yield browser


@pytest.mark.usefixtures("shown_or_hidden")
def test_random_steps_do_what_real_input_does(world, real):
    # The last two press the edge of a slider's thumb, and select all after leaving an editor.
    seeds = [*range(6), 6134, 6484] if world.shows_tabs else range(6, 12)
    assert [found for seed in seeds if (found := difference(world, real, seed))] == []
