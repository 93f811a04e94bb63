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
from bmcp.gateway.delivery import Delivery
from bmcp.gateway.handshake import Hello
from bmcp.messages import BrowserState, Call


class Browser:
    def __init__(self, socket: ServerConnection, hello: Hello, token: str) -> None:
        self.state = BrowserState(
            name=hello.name, version=hello.version, userScripts=False, siteAccess="all", rulesDamaged=False
        )
        self.name = hello.name
        self.token = token
        self.socket = socket
        self._clock_offset = 0.0
        self._pong = asyncio.Event()
        self._deliveries: dict[str, Delivery] = {}

    def expect(self, id: str) -> Delivery:
        """Keep what the browser says of this call, until `forget`."""
        self._deliveries[id] = Delivery()
        return self._deliveries[id]

    def forget(self, id: str) -> None:
        del self._deliveries[id]

    async def call(self, id: str, call: Call, deadline: float) -> protocol.Result:
        delivery = self._deliveries[id]
        message = protocol.call_message(id, call, deadline + self._clock_offset)
        try:
            async with asyncio.timeout(deadline + limits.REPLY_GRACE - time.time()):
                if not await self.send(message):
                    delivery.fail(CallError("browser_lost", "The browser disconnected before the call. Try again."))
                return await delivery.wait()
        except TimeoutError:
            late = CallError("timeout", "The browser did not answer in time. Read the page.", "unknown")
            return protocol.Result([], late)

    async def cancel(self, id: str) -> None:
        """Stop a call, and wait for the browser to say how far it got."""
        delivery = self._deliveries[id]
        if delivery.result is None:
            await self.send({"type": "cancel", "id": id})
            await delivery.wait()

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
            self.fail_calls()

    def fail_calls(self) -> None:
        lost = "The browser disconnected during the call. Check the page before trying again."
        for delivery in self._deliveries.values():
            delivery.fail(CallError("browser_lost", lost, "unknown"))

    async def send(self, message: dict[str, Any]) -> bool:
        try:
            await self.socket.send(json.dumps(message))
        except ConnectionClosed:
            return False
        return True

    def _receive(self, message: dict[str, Any]) -> None:
        match message:
            case {"type": "facts", "id": str(id)} if id in self._deliveries:
                self._deliveries[id].learn(message.get("facts"))
            case {"type": "result", "id": str(id)} if id in self._deliveries:
                self._deliveries[id].learn(message.get("facts"))
                self._deliveries[id].end(protocol.parse_result(message))
            case {"type": "pong", "now": int(now), "userScripts": bool(user_scripts)} if 0 < now < 2**53:
                # Across WSL or SSH the clocks differ. Delay makes deadlines earlier here, never later.
                self._clock_offset = now / 1000 - time.time()
                self.state["userScripts"] = user_scripts
                self.state["siteAccess"] = str(message.get("siteAccess", "all"))
                self.state["rulesDamaged"] = bool(message.get("rulesDamaged"))
                self._pong.set()

    async def _heartbeat(self) -> None:
        """Traffic also keeps the extension's worker from being stopped as idle."""
        while await self.responds(limits.HEARTBEAT_SECONDS):  # noqa: ASYNC110
            await asyncio.sleep(limits.HEARTBEAT_SECONDS)
        self.socket.transport.abort()
