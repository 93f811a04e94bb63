"""jQuery UI's sliders, which have no ARIA role or value: a handle, with its number as the text after it."""

import re

from benchmarks.miniwob.agent import SUBMIT, click, step

MAX_STEPS = 50


def slide(agent, page, wanted, index=0):
    """Moves one slider with the arrow keys, and gives a new reading."""
    handle, shown = re.findall(r"\[(ref_\d+) [^\]]*slider-handle[^\]]*\]\s+(-?\d+)", page.text)[index]
    distance = int(wanted) - int(shown)
    key = "ArrowRight" if distance > 0 else "ArrowLeft"
    # The first press focuses the handle, and the rest go to the focus.
    presses = [{"action": "press", "key": key} if n else step("press", handle, key=key) for n in range(abs(distance))]
    for start in range(0, len(presses), MAX_STEPS):
        agent.act(*presses[start : start + MAX_STEPS])
    return agent.read()


def use_slider(agent, page):
    slide(agent, page, page.match(r"Select (-?\d+) with"))
    agent.act(SUBMIT)


def use_slider_2(agent, page):
    for index, wanted in enumerate(page.match(r"combination \[(\d+),(\d+),(\d+)\]")):
        page = slide(agent, page, wanted, index)
    agent.act(SUBMIT)


def form_sequence(agent, page):
    wanted, position = page.match(r"Select (-?\d+) with the slider, click the (\d)")
    page = slide(agent, page, wanted)
    agent.act(click(page.all("checkbox")[int(position) - 1]), SUBMIT)


SOLVERS = [use_slider, use_slider_2, form_sequence]
