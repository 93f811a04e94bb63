"""The life of a service under the supervisor. They talk in JSON lines over its stdin and stdout.

Down: a `Boot`, then `ping`, `peer` (another service's bus port, null while it is down) and `record`.
Up: `ready` (with the service's bus port), `pong` and `notice`. The end of stdin means stop.
"""

import asyncio
import gc
import json
import os
import socket
import sys
import threading
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from typing import Any, TypedDict

from bmcp import limits, system
from bmcp.bus.keys import Keys
from bmcp.bus.node import Node
from bmcp.config import Settings
from bmcp.errors import SetupError
from bmcp.listener import CappedListener


class Boot(TypedDict):
    settings: Settings
    keys: Keys
    listener: str | None


class Service:
    def __init__(self, boot: Boot) -> None:
        self.settings = boot["settings"]
        self.bus = Node(boot["keys"])
        self.stopping = asyncio.Event()
        self.on_record: Callable[[dict[str, Any]], None] = lambda record: None
        self._listener = boot["listener"]

    def listener(self) -> socket.socket:
        assert self._listener is not None
        listener = system.adopt_socket(self._listener)
        return CappedListener(listener, system.MAX_SOCKETS) if system.MAX_SOCKETS else listener

    def ready(self, bus_port: int | None = None) -> None:
        gc.freeze()  # what start-up loaded is never garbage
        self._report({"type": "ready", "port": bus_port})

    def notice(self, text: str) -> None:
        """Show a line in the terminal of `bmcp up`."""
        self._report({"type": "notice", "text": text})

    def obey(self, order: dict[str, Any]) -> None:
        match order["type"]:
            case "ping":  # answered from the event loop, so that hung code is noticed
                self._report({"type": "pong"})
            case "peer":
                self.bus.peer(order["name"]).moved(order["port"])
            case "record":
                self.on_record(order["record"])

    def _report(self, message: dict[str, Any]) -> None:
        with suppress(OSError):  # the supervisor is gone, and stdin is about to say so
            os.write(1, json.dumps(message).encode() + b"\n")


def run(serve: Callable[[Service], Awaitable[None]]) -> None:
    orders = _orders(system.take_stdin())
    boot = next(orders, None)

    async def main(boot: Boot) -> None:
        service = Service(boot)
        threading.Thread(target=_relay, args=(orders, service, asyncio.get_running_loop()), daemon=True).start()
        await serve(service)
        service.bus.close()

    try:
        if boot:
            # The faster loop takes 2 MB, and gains nothing in a service that only the bus reaches.
            loop_factory = system.loop_factory() if boot["listener"] else asyncio.SelectorEventLoop
            with asyncio.Runner(loop_factory=loop_factory) as runner:
                runner.run(main(boot))
    except SetupError as error:
        sys.exit(str(error))


def _orders(descriptor: int) -> Iterator[Any]:
    # os.read, since a daemon thread blocked in a buffered read aborts the interpreter at exit.
    rest = b""
    while chunk := os.read(descriptor, 65536):
        *lines, rest = (rest + chunk).split(b"\n")
        yield from map(json.loads, lines)


def _relay(orders: Iterator[Any], service: Service, loop: asyncio.AbstractEventLoop) -> None:
    with suppress(RuntimeError):  # the loop has closed already
        for order in orders:
            loop.call_soon_threadsafe(service.obey, order)
        loop.call_soon_threadsafe(service.stopping.set)
    time.sleep(limits.STOP_SECONDS)
    os._exit(1)  # even hung code must not outlive the supervisor
