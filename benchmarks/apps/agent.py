"""All that a task's script is given: bmcp's tools on one tab, without those that would show it or run code in it."""

import json
import re
from pathlib import Path
from typing import Any

from benchmarks.miniwob.reading import Element, Reading, Stuck
from bmcp import session_ids
from tests.harness.world import World

REFUSED = {"inject_script", "focus_tab", "screenshot"}
# Long enough for an app to start on a busy machine.
WAIT_MS = 30_000
MOST_PARTS = 20

Step = dict[str, Any]


class Agent:
    def __init__(self, world: World, url: str, tab_id: int | None = None, verbose: bool = False) -> None:
        self._stack = world.stack
        self._session = session_ids.new("benchmark")  # a client keeps one, and replies leave out what it has seen
        self.url = url
        self._verbose = verbose
        self.uploads: Path = world.uploads
        self.tab_id = tab_id
        self.calls = 0
        self.characters = 0

    def call(self, tool: str, /, **arguments: Any) -> list[str]:
        """The reply's blocks of text."""
        if tool in REFUSED:
            raise Stuck(f"a task may not use {tool}")
        if self.tab_id is not None:
            arguments["tabId"] = self.tab_id
        reply = self._stack.call(tool, session=self._session, **arguments)
        self.calls += 1
        self.characters += len(reply.text)
        if self._verbose:
            print(f"> {tool} {json.dumps(arguments, ensure_ascii=False)}\n{reply.text}\n", flush=True)
        if reply.failed:
            raise Stuck(f"{tool}: {reply.text}")
        return reply.texts

    def _reading(self, tool: str, /, **arguments: Any) -> Reading:
        return Reading("\n".join(self.call(tool, **arguments)))

    def navigate(self, path: str, **arguments: Any) -> Reading:
        page = self._reading("navigate", url=self.url + path, **arguments)
        self.tab_id = int(page.match(r"^Tab: (\d+)"))
        return page

    def read(self, **arguments: Any) -> Reading:
        return self._reading("read_page", **arguments)

    def read_to_end(self, **arguments: Any) -> list[Reading]:
        """A reading, and those that its cursors lead to."""
        parts = [self.read(**arguments)]
        while cursor := re.search(r'\[bmcp: .*cursor="([^"]+)"', parts[-1].text):
            if len(parts) == MOST_PARTS:
                raise Stuck(f"the reading has not ended after {MOST_PARTS} parts")
            parts.append(self.read(cursor=cursor[1]))
        return parts

    def find(self, query: str, **arguments: Any) -> Reading:
        return self._reading("find", query=query, **arguments)

    def act(self, *steps: Step, **arguments: Any) -> Reading:
        return self._reading("act", steps=list(steps), **arguments)


def step(action: str, target: Element | str | None = None, **fields: Any) -> Step:
    """The target is an element of a reading, or a string in bmcp's own syntax."""
    aim = {"target": getattr(target, "ref", target)} if target else {}
    return {"action": action, **aim, **fields}


def click(target: Element | str, **fields: Any) -> Step:
    return step("click", target, **fields)


def fill(target: Element | str, value: str | list[str]) -> Step:
    return step("fill", target, values=value) if isinstance(value, list) else step("fill", target, value=value)


def type_text(value: str, target: Element | str | None = None) -> Step:
    return step("type", target, value=value)


def press(key: str, target: Element | str | None = None) -> Step:
    return step("press", target, key=key)


def wait(target: str | None = None, **fields: Any) -> Step:
    return step("wait", target, timeoutMs=WAIT_MS, **fields)


def path_in(reply: Reading, ending: str) -> Path:
    """The file that a reply says was saved."""
    if not (path := re.search(rf'(?:^|[\s"(])(/[^\s"]+{re.escape(ending)})', reply.text)):
        raise Stuck(f"the reply gives no path of a {ending} file")
    return Path(path[1])
