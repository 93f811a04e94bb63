"""The asking side: a DEALER that sends each request once and waits for its reply."""

import asyncio
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import zmq

from bmcp import limits
from bmcp.bus.channel import Channel
from bmcp.bus.envelope import Cancel, Failure, MalformedEnvelope, Reply, Request, decode, encode
from bmcp.errors import CallError


class Requester:
    def __init__(self, name: str, connect: Callable[[int], zmq.Socket[bytes]]) -> None:
        self.closed = False
        self.on_down: Callable[[], None] = lambda: None
        self._name = name
        self._connect = connect
        self._port: int | None = None
        self._channel: Channel | None = None
        self._changed = asyncio.Event()
        self._waiting: dict[str, asyncio.Future[Any]] = {}

    def moved(self, port: int | None) -> None:
        """The peer now listens on `port`, or is down. Nothing sent to the old one reaches the new."""
        if self._channel:
            self._channel.close()
        self._channel, self._port = None, port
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
        channel = self._channel or await self._open(min(deadline - time.time(), limits.PEER_WAIT))
        request = Request(secrets.token_hex(8), method, deadline, body)
        reply = self._waiting[request.id] = asyncio.get_running_loop().create_future()
        try:
            channel.send(encode(request))
            async with asyncio.timeout(deadline + grace - time.time()):
                return await reply
        except TimeoutError:
            message = f"bmcp's {self._name} did not answer in time. Check what happened, then try again."
            raise CallError("timeout", message, "unknown") from None
        finally:
            del self._waiting[request.id]
            if reply.cancelled():
                channel.send(encode(Cancel(request.id)))

    def tell(self, method: str, body: Any) -> None:
        """Send a request whose reply does not matter, if the peer is connected."""
        if self._channel:
            self._channel.send(encode(Request(secrets.token_hex(8), method, time.time() + limits.CALL_SECONDS, body)))

    async def _open(self, patience: float) -> Channel:
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                while self._port is None and not self.closed:
                    self._changed.clear()
                    await self._changed.wait()
        if self._port is None or self.closed:
            raise CallError("service_down", f"bmcp's {self._name} is not running. Try again, or run `bmcp status`.")
        self._channel = self._channel or Channel(self._connect(self._port), self._receive)
        return self._channel

    def _receive(self, frames: list[bytes]) -> None:
        with suppress(MalformedEnvelope):
            envelope = decode(frames[-1])
            reply = self._waiting.get(envelope.id)
            if reply is None or reply.done():
                return
            if isinstance(envelope, Reply):
                reply.set_result(envelope.body)
            elif isinstance(envelope, Failure):
                reply.set_exception(CallError(envelope.code, envelope.message, envelope.ran))
