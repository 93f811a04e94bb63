"""Does one task, with a server and a browser of its own, and has it judged."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.apps.agent import Agent
from benchmarks.apps.serving import Server
from benchmarks.apps.tasks import App, Task, Wrong
from benchmarks.miniwob.reading import Stuck
from tests.harness.world import World

# A laptop's. In a smaller window the editors fold their toolbars away.
WINDOW = "--window-size=1440,900"
# An app may write its data a moment after its page says so.
JUDGE_SECONDS = 3


@dataclass
class Result:
    failure: str | None
    calls: int = 0
    characters: int = 0
    seconds: float = 0


@contextmanager
def new_world() -> Iterator[World]:
    with tempfile.TemporaryDirectory() as folder, World(Path(folder), WINDOW, permission="downloads") as world:
        yield world


def verdict(task: Task, server: Server, answer: object) -> str | None:
    give_up = time.monotonic() + JUDGE_SECONDS
    while True:
        try:
            task.judge(server, answer)
            return None
        except Wrong as error:
            if time.monotonic() > give_up:
                return str(error)
        time.sleep(0.1)


def attempt(app: App, task: Task, installed: Path, visible: bool, verbose: bool) -> Result:
    with Server(installed) as server, new_world() as world:
        app.start(server)
        # Given no tab, navigate opens a hidden one. In about:blank the address bar would keep the focus.
        tab_id = world.open("<title>Start</title>").id if visible else None
        agent = Agent(world, server.url, tab_id, verbose)
        answer = failure = None
        started = time.monotonic()
        try:
            answer = task.script(agent)
        except Stuck as error:
            failure = str(error)
        except (LookupError, ValueError) as error:
            failure = f"the script did not expect this reply: {error!r}"
        seconds = time.monotonic() - started
        if not visible and world.active_tab() == agent.tab_id:
            failure = "the tab was brought to the front"
        return Result(failure or verdict(task, server, answer), agent.calls, agent.characters, seconds)
