"""Other clients: through `bmcp stdio`, and the official TypeScript and Python 1.x ones."""

import asyncio
import json
import subprocess
import sys
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters
from mcp_types import Implementation

from bmcp.frontend.catalogue import TOOLS
from tests.harness.waiting import until

APPS = Path(__file__).parents[1] / "apps"
OLD_SDK = Path(sys.prefix) / "mcp-1.x"  # scripts/setup installs it there, since it cannot share a place with 2.x


def bridge(stack, mode):
    server = StdioServerParameters(command=stack.command[0], args=[*stack.command[1:], "stdio"], env=stack.env)
    return Client(server, mode=mode, client_info=Implementation(name="desktop", version="1"))


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_a_client_works_through_stdio_across_a_restart(own_world, mode):
    stack = own_world.stack
    own_world.open("<p>Hello")

    async def use():
        async with bridge(stack, mode) as client:
            assert (await client.call_tool("screenshot")).content[0].mime_type == "image/png"
            await asyncio.to_thread(lambda: (stack.stop(), stack.start()))
            assert (await client.call_tool("read_page")).content[0].text.endswith("Hello")

    asyncio.run(use())
    assert {record["client"] for record in stack.records() if "client" in record} == {"desktop"}


def test_stdio_starts_nothing_and_says_to_run_bmcp_up(stack):
    async def use():
        async with bridge(stack, "auto") as client:
            assert len((await client.list_tools()).tools) == len(TOOLS)
            result = await client.call_tool("list_tabs")
            assert result.is_error and "run `bmcp up`" in result.content[0].text
            assert not stack.state.exists()
            await asyncio.to_thread(stack.start)
            assert "unknown_tool" in (await client.call_tool("nothing")).content[0].text

    asyncio.run(use())


def test_stdio_survives_garbage_and_exits_with_its_stdin_cancelling_its_calls(world):
    tab = world.open("")
    result = world.stack.cli(
        "stdio", input=f"oops\n[]\n{world.stack.message('wait_for', {'text': 'x', 'tabId': tab.id})}\n"
    )
    assert result.returncode == 0
    assert [json.loads(line)["error"]["code"] for line in result.stdout.splitlines()] == [-32700] * 2
    until(lambda: world.stack.records()[-1].get("outcome") == "cancelled")


@pytest.mark.parametrize(
    ("name", "command"),
    [("typescript", ["node", APPS / "client.js"]), ("python1", [sys.executable, APPS / "client1.py"])],
)
def test_official_clients_carry_on_across_a_restart(own_world, name, command):
    stack = own_world.stack
    environment = {**stack.env, "PYTHONPATH": str(OLD_SDK), "URL": stack.url, "TOKEN": stack.token}
    with subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as client:
        assert client.stdout.readline() == f"{len(TOOLS)} tools, 1 tab\n"
        stack.stop()
        stack.start()
        assert client.communicate("again\n")[0] == f"{len(TOOLS)} tools, 1 tab\n"
    assert [record["client"] for record in stack.records() if record["event"] == "call"] == [name] * 2
