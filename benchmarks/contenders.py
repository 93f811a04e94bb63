"""bmcp, Playwright MCP and Chrome DevTools MCP on one Chromium, each behind the thinnest client for its transport."""

import itertools
import json
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.harness.stack import Reply, free_port
from tests.harness.world import World

PEERS = Path(__file__).parent / "peers"


def npm_program(name: str) -> Path:
    if not (PEERS / "node_modules").exists():
        subprocess.run(["npm", "ci", "--ignore-scripts", "--loglevel=error"], cwd=PEERS, check=True)
    return PEERS / "node_modules/.bin" / name


def count_tokens(texts: list[str]) -> list[int]:
    return json.loads(subprocess.check_output(["node", PEERS / "count-tokens.js"], input=json.dumps(texts).encode()))


class Contender:
    name = ""

    def request(self, method: str, params: dict) -> dict:
        raise NotImplementedError

    def call(self, tool: str, **arguments: object) -> str:
        result = self.request("tools/call", {"name": tool, "arguments": arguments})
        assert not result.get("isError"), f"{self.name} {tool}: {result}"
        return Reply(result).text

    def timed(self, tool: str, **arguments: object) -> tuple[float, str]:
        started = time.perf_counter()
        text = self.call(tool, **arguments)
        return (time.perf_counter() - started) * 1000, text


class Bmcp(Contender):
    name = "bmcp"

    def __init__(self, world: World) -> None:
        self._connection = world.stack.connection()
        self._headers = {**world.stack.headers(), "MCP-Protocol-Version": "2025-11-25"}

    def request(self, method: str, params: dict) -> dict:
        message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        self._connection.request("POST", "/mcp", json.dumps(message).encode(), self._headers)
        return json.loads(self._connection.getresponse().read())["result"]


class Peer(Contender):
    def __init__(self, name: str, process: subprocess.Popen) -> None:
        self.name = name
        self._process = process
        self._ids = itertools.count(1)
        client = {"name": "benchmark", "version": "1"}
        self.request("initialize", {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client})
        self._send({"method": "notifications/initialized"})

    def _send(self, message: dict) -> None:
        self._process.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
        self._process.stdin.flush()

    def request(self, method: str, params: dict) -> dict:
        id = next(self._ids)
        self._send({"id": id, "method": method, "params": params})
        return next(reply for reply in map(json.loads, self._process.stdout) if reply.get("id") == id)["result"]


class Arena:
    """One tab, which all three work on."""

    def __init__(self, world: World, playwright: Peer, devtools: Peer) -> None:
        self.world = world
        self.bmcp, self.playwright, self.devtools = self.all = Bmcp(world), playwright, devtools
        self.tab = world.open("<title>arena</title>")
        self.page = world.browser.attach(self.tab.url)
        index = re.search(r"(\d+):.*arena", playwright.call("browser_tabs", action="list"))[1]
        playwright.call("browser_tabs", action="select", index=int(index))
        page_id = re.search(rf"(\d+):.*{self.tab.url}", devtools.call("list_pages"))[1]
        devtools.call("select_page", pageId=int(page_id))

    def load(self, url: str) -> None:
        self.page.eval("window.left = true")
        self.page.send("Page.navigate", url=url)
        self.page.wait("!window.left && document.readyState == 'complete'")
        self.page.eval("new Promise((done) => requestAnimationFrame(() => requestIdleCallback(done)))")

    def read(self, contender: Contender, **options: object) -> tuple[float, str]:
        if contender is self.bmcp:
            return contender.timed("read_page", tabId=self.tab.id, maxBytes=1_000_000, **options)
        return contender.timed("browser_snapshot" if contender is self.playwright else "take_snapshot")


@contextmanager
def arena() -> Iterator[Arena]:
    port = free_port()
    endpoint = f"http://127.0.0.1:{port}"
    quiet = ["--no-usage-statistics", "--no-performance-crux", "--no-page-id-routing"]
    commands = {
        "Playwright MCP": [npm_program("playwright-mcp"), "--cdp-endpoint", endpoint],
        "DevTools MCP": [npm_program("chrome-devtools-mcp"), "--browserUrl", endpoint, *quiet],
    }
    with ExitStack() as parts:
        folder = Path(parts.enter_context(tempfile.TemporaryDirectory()))
        world = parts.enter_context(World(folder, f"--remote-debugging-port={port}", "--window-size=1280,800"))
        environment = {**os.environ, "HOME": str(folder), "CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS": "1"}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        peers = []
        for name, command in commands.items():
            process = parts.enter_context(subprocess.Popen(command, cwd=folder, env=environment, **pipes))
            parts.callback(process.terminate)
            peers.append(Peer(name, process))
        shared = Arena(world, *peers)
        world.popup.close()  # a user's popup is shut, and an open one redraws on every call
        yield shared
