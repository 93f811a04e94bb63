"""A wait step does not pass off what was already there as the effect of the step before it."""

import re

import pytest

from tests.harness.world import click

LAUNCH = (
    """<button onclick="setTimeout(() => out.innerHTML = '<h2>Run done</h2>', 50)">Launch</button><div id=out></div>"""
)
CAVEAT = "but it was there before step 1 too"
WANTED = [{"text": "run done"}, {"target": 'text "Run done"'}, {"target": 'heading "Run done"'}]


@pytest.mark.parametrize("wanted", WANTED)
@pytest.mark.parametrize(
    ("page", "is_old"), [("", False), ("<h2>Run done</h2>", True), ("<h2 hidden>Run done</h2>", False)]
)
def test_a_wait_says_if_what_it_found_was_there_before(world, wanted, page, is_old):
    reply = world.open(page + LAUNCH).act(click('button "Launch"'), {"action": "wait", **wanted})
    assert " is there, after " in reply
    assert (CAVEAT in reply) == is_old


def test_what_the_page_before_showed_does_not_count(world):
    address = world.site.page("<h2>Run done</h2>")
    tab = world.open(f"<h2>Run done</h2><a href='{address}'>Launch</a>")
    reply = tab.act(click('link "Launch"'), {"action": "wait", "text": "Run done"})
    assert re.search(r'2. wait: "Run done" is there, after \d+ ms\n', reply)


@pytest.mark.parametrize(("log", "shown"), [("", r'\[ref_\d+ image "run_success"]'), ("RUN_SUCCESS", '"RUN_SUCCESS"')])
def test_a_wait_names_the_picture_that_alone_has_its_words(world, log, shown):
    tab = world.open(f"<svg role=img aria-label=run_success width=16 height=16></svg> Latest run<p>{log}")
    assert re.match(f"1. wait: {shown} is there", tab.act({"action": "wait", "text": "RUN_SUCCESS"}))
