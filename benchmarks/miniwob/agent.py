"""All that a solver is given: bmcp's reading and acting tools on one tab."""

import json

from benchmarks.miniwob.reading import Reading, Stuck


class Agent:
    def __init__(self, tab, verbose=False):
        self._tab = tab
        self._verbose = verbose
        self.calls = 0

    def _call(self, tool, **arguments):
        self.calls += 1
        reply = self._tab.call(tool, **arguments)
        if self._verbose:
            print(f"> {tool} {json.dumps(arguments)}\n{reply.text}\n")
        if reply.failed:
            raise Stuck(f"{tool}: {reply.text}")
        return reply.text

    def read(self, **arguments):
        return Reading(self._call("read_page", **arguments).partition("\n\n")[2])

    def act(self, *steps):
        return Reading(self._call("act", steps=list(steps)))


def step(action, target, **fields):
    """The target is an element of a reading, or a string in bmcp's own syntax."""
    return {"action": action, "target": getattr(target, "ref", target), **fields}


def click(target):
    return step("click", target)


def fill(target, value):
    return step("fill", target, value=value)


def text(words):
    return f"text {json.dumps(words)}"


SUBMIT = click('button "Submit"')
