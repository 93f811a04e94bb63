"""The bus over real sockets."""

import asyncio
import time
from contextlib import asynccontextmanager

import pytest

from bmcp.bus import keys
from bmcp.bus.node import Node
from bmcp.errors import CallError


@asynccontextmanager
async def network():
    nodes = {name: Node(own) for name, own in keys.generate(["server", "friend", "stranger"]).items()}
    seen = []

    async def echo(request):
        seen.append(request.body)
        return request.body

    port = nodes["server"].serve({"echo": echo}, callers=["friend"]).port
    links = {name: nodes[name].peer("server") for name in ("friend", "stranger")}
    for link in links.values():
        link.moved(port)
    yield links, seen
    for node in nodes.values():
        node.close()


def test_knowing_the_servers_key_is_not_enough():
    async def check():
        async with network() as (links, seen):
            with pytest.raises(CallError):
                await links["stranger"].request("echo", "stranger", time.time() + 0.5)
            assert await links["friend"].request("echo", "friend", time.time() + 30) == "friend"
            assert seen == ["friend"]

    asyncio.run(check())


def test_a_request_past_its_deadline_never_starts():
    async def check():
        async with network() as (links, seen):
            with pytest.raises(CallError, match=r"timeout \(ran: no\)"):
                await links["friend"].request("echo", "late", time.time() - 1, grace=30)
            assert seen == []

    asyncio.run(check())
