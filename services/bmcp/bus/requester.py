"""The asking side: a DEALER that sends each request once and waits for its reply."""

import asyncio
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import zmq
import zmq.asyncio

from bmcp import limits
from bmcp.bus.envelope import Cancel, Failure, MalformedEnvelope, Reply, Request, decode, encode
from bmcp.errors import CallError


class Requester:
    def __init__(self, name: str, connect: Callable[[int], zmq.asyncio.Socket]) -> None:
        self.closed = False
        self.on_down: Callable[[], None] = lambda: None
        self._name = name
        self._connect = connect
        self._port: int | None = None
        self._link: tuple[zmq.asyncio.Socket, asyncio.Task[None]] | None = None
        self._changed = asyncio.Event()
        self._waiting: dict[str, asyncio.Future[Any]] = {}

    def moved(self, port: int | None) -> None:
        """The peer now listens on `port`, or is down. Nothing sent to the old one reaches the new."""
        if self._link:
            socket, reader = self._link
            reader.cancel()
            socket.close()
        self._link, self._port = None, port
        message = f"bmcp's {self._name} stopped during the call. Check what happened, then try again."
        for reply in self._waiting.values():
            if not reply.done():
                reply.set_exception(CallError("service_down", message, "unknown"))
        if port is None:
            self.on_down()
        self._changed.set()

    def close(self) -> None:
        self.closed = True
        self.moved(None)

    async def request(self, method: str, body: Any, deadline: float, grace: float = limits.REPLY_GRACE) -> Any:
        socket = await self._socket(min(deadline - time.time(), limits.PEER_WAIT))
        request = Request(secrets.token_hex(8), method, deadline, body)
        reply = self._waiting[request.id] = asyncio.get_running_loop().create_future()
        try:
            socket.send(encode(request), zmq.NOBLOCK)
            async with asyncio.timeout(deadline + grace - time.time()):
                return await reply
        except TimeoutError:
            message = f"bmcp's {self._name} did not answer in time. Check what happened, then try again."
            raise CallError("timeout", message, "unknown") from None
        finally:
            del self._waiting[request.id]
            if reply.cancelled() and not socket.closed:
                socket.send(encode(Cancel(request.id)), zmq.NOBLOCK)

    async def _socket(self, patience: float) -> zmq.asyncio.Socket:
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                while self._port is None and not self.closed:
                    self._changed.clear()
                    await self._changed.wait()
        if self._port is None or self.closed:
            raise CallError("service_down", f"bmcp's {self._name} is not running. Try again, or run `bmcp status`.")
        if not self._link:
            socket = self._connect(self._port)
            self._link = socket, asyncio.create_task(self._read(socket))
        return self._link[0]

    async def _read(self, socket: zmq.asyncio.Socket) -> None:
        # One lasting reader: a cancelled `recv` can lose a message.
        while True:
            with suppress(MalformedEnvelope):
                envelope = decode(await socket.recv())
                reply = self._waiting.get(envelope.id)
                if reply is None or reply.done():
                    continue
                if isinstance(envelope, Reply):
                    reply.set_result(envelope.body)
                elif isinstance(envelope, Failure):
                    reply.set_exception(CallError(envelope.code, envelope.message, envelope.ran))
