"""The answering side: a ROUTER that runs each request in a task of its own."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

import zmq

from bmcp.bus.channel import Channel
from bmcp.bus.envelope import Cancel, Failure, MalformedEnvelope, Reply, Request, decode, encode
from bmcp.errors import CallError

Handler = Callable[[Request], Awaitable[Any]]
log = logging.getLogger(__name__)


class Responder:
    def __init__(self, socket: zmq.Socket[bytes], handlers: Mapping[str, Handler]) -> None:
        self.port = int(socket.getsockopt_string(zmq.LAST_ENDPOINT).rpartition(":")[2])
        self._handlers = handlers
        self._running: dict[str, asyncio.Task[None]] = {}
        self._channel = Channel(socket, self._receive)

    def cancel_all(self) -> None:
        for task in self._running.values():
            task.cancel()

    def close(self) -> None:
        self._channel.close()

    def _receive(self, frames: list[bytes]) -> None:
        try:
            envelope = decode(frames[-1])
        except MalformedEnvelope as error:
            log.warning("Dropped a bus message: %s", error)
            return
        if isinstance(envelope, Request) and envelope.id not in self._running:
            self._start(frames[0], envelope)
        elif isinstance(envelope, Cancel) and envelope.id in self._running:
            self._running[envelope.id].cancel()

    def _start(self, caller: bytes, request: Request) -> None:
        task = self._running[request.id] = asyncio.create_task(self._answer(caller, request))
        task.add_done_callback(lambda _: self._running.pop(request.id))

    async def _answer(self, caller: bytes, request: Request) -> None:
        try:
            # A request can wait in a frozen process long after its caller has given up.
            if not time.time() < request.deadline:
                raise CallError("timeout", "The call's time ran out before it started. Try again.")
            frame = encode(Reply(request.id, await self._handlers[request.method](request)))
        except CallError as error:
            frame = encode(Failure(request.id, error.code, error.message, error.ran))
        except Exception:
            log.exception("Request %r failed", request.method)
            frame = encode(Failure(request.id, "internal", "A bug in bmcp: see the output of `bmcp up`.", "unknown"))
        self._channel.send(caller, frame)
