"""One connected browser: the calls in flight to it, and its heartbeat."""

import asyncio
import json
import time
from contextlib import suppress
from typing import Any

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from bmcp import limits
from bmcp.errors import CallError
from bmcp.gateway import protocol
from bmcp.gateway.handshake import Hello
from bmcp.messages import BrowserState, Call


class Browser:
    def __init__(self, socket: ServerConnection, hello: Hello, token: str) -> None:
        self.state = BrowserState(name=hello.name, version=hello.version, userScripts=False)
        self.name = hello.name
        self.token = token
        self.socket = socket
        self._clock_offset = 0.0
        self._pong = asyncio.Event()
        self._waiting: dict[str, asyncio.Future[protocol.Result]] = {}

    async def call(self, id: str, call: Call, deadline: float) -> protocol.Result:
        reply = self._waiting[id] = asyncio.Future[protocol.Result]()
        message = {"type": "call", "id": id, "tool": call["tool"], "args": call["args"], "client": call["client"]}
        try:
            async with asyncio.timeout(deadline + limits.REPLY_GRACE - time.time()):
                if not await self.send({**message, "deadline": (deadline + self._clock_offset) * 1000}):
                    raise CallError("browser_lost", "The browser disconnected before the call. Try again.")
                return await reply
        except TimeoutError:
            raise CallError("timeout", "The browser did not answer in time. Read the page.", "unknown") from None
        except asyncio.CancelledError:
            await self.send({"type": "cancel", "id": id})
            raise
        finally:
            del self._waiting[id]

    async def responds(self, seconds: float) -> bool:
        self._pong.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                return await self.send({"type": "ping"}) and await self._pong.wait()
        return False

    async def listen(self) -> None:
        """Take messages until the connection ends, then fail the calls that it leaves unanswered."""
        heartbeat = asyncio.create_task(self._heartbeat())
        try:
            with suppress(ConnectionClosed):
                async for frame in self.socket:
                    self._receive(protocol.parse(frame))
        finally:
            heartbeat.cancel()
            lost = "The browser disconnected during the call. Check the page before trying again."
            for reply in self._waiting.values():
                if not reply.done():
                    reply.set_result(protocol.Result([], CallError("browser_lost", lost, "unknown"), {}))

    async def send(self, message: dict[str, Any]) -> bool:
        try:
            await self.socket.send(json.dumps(message))
        except ConnectionClosed:
            return False
        return True

    def _receive(self, message: dict[str, Any]) -> None:
        match message:
            case {"type": "result", "id": str(id)} if id in self._waiting and not self._waiting[id].done():
                self._waiting[id].set_result(protocol.parse_result(message))
            case {"type": "pong", "now": int(now), "userScripts": bool(user_scripts)} if 0 < now < 2**53:
                # Across WSL or SSH the clocks differ. Delay makes deadlines earlier here, never later.
                self._clock_offset = now / 1000 - time.time()
                self.state["userScripts"] = user_scripts
                self._pong.set()

    async def _heartbeat(self) -> None:
        """Traffic also keeps the extension's worker from being stopped as idle."""
        while await self.responds(limits.HEARTBEAT_SECONDS):  # noqa: ASYNC110
            await asyncio.sleep(limits.HEARTBEAT_SECONDS)
        self.socket.transport.abort()
