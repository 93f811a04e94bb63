"""What stateless MCP leaves out of an HTTP exchange: who is asking, and whether they still want the answer."""

import asyncio
import json
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bmcp import limits, session_ids
from bmcp.frontend.guard import rpc_error


@dataclass
class Exchange:
    session: str
    abandoned: asyncio.Event
    is_cancelled: bool = False  # by a notification, and not by the end of its connection


class Exchanges:
    """ASGI middleware that leaves an `Exchange` in the scope."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._open: dict[tuple[str, str], Exchange] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        body = bytearray()
        try:
            async for chunk in request.stream():
                body += chunk
                if len(body) > limits.REQUEST_BYTES:
                    refusal = rpc_error(413, f"The request is over {limits.REQUEST_BYTES:,} bytes. Send less at once.")
                    return await refusal(scope, receive, send)
        except ClientDisconnect:
            return None

        exchange = Exchange(request.headers.get("mcp-session-id", ""), asyncio.Event())
        scope["exchange"] = exchange
        key = None
        match _parse(body):
            case {"method": "initialize", "params": {"clientInfo": {"name": str(name)}}}:
                send = _with_session(send, session_ids.new(name))
            case {"method": "notifications/cancelled", "params": {"requestId": id}}:
                self._cancel((exchange.session, str(id)))
            case {"method": "tools/call", "id": id} if exchange.session:  # without one, ids are not the client's own
                key = (exchange.session, str(id))
                self._open[key] = exchange

        async def until_disconnect() -> Message:
            message = await receive()
            exchange.abandoned.set()
            return message

        disconnect = asyncio.create_task(until_disconnect())
        unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

        async def replay() -> Message:
            return unread.pop() if unread else await asyncio.shield(disconnect)

        try:
            await self._app(scope, replay, send)
        finally:
            disconnect.cancel()
            if key:
                self._open.pop(key, None)

    def _cancel(self, key: tuple[str, str]) -> None:
        exchange = self._open.get(key)
        if exchange:
            exchange.is_cancelled = True
            exchange.abandoned.set()


def _parse(body: bytearray) -> Any:
    with suppress(ValueError, RecursionError):  # the SDK explains these
        return json.loads(body)


def _with_session(send: Send, session: str) -> Send:
    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            message["headers"] = [*message["headers"], (b"mcp-session-id", session.encode())]
        await send(message)

    return sending
