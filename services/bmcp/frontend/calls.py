"""A tool call's way through the frontend: validated, handed to the gateway, and turned into MCP content."""

import asyncio
import hashlib
import secrets
import time
from typing import Any

import mcp_types as types
from mcp.server import ServerRequestContext

from bmcp import limits, session_ids
from bmcp.bus.requester import Requester
from bmcp.config import Settings
from bmcp.errors import CallError
from bmcp.frontend import replies
from bmcp.frontend.exchange import Exchange
from bmcp.frontend.redaction import redact
from bmcp.frontend.uploads import attach_files
from bmcp.frontend.validation import find_tool, validate
from bmcp.messages import Block, Call, Receipt
from bmcp.recorder import Recorder
from bmcp.text import cut


class Calls:
    def __init__(self, settings: Settings, gateway: Requester, recorder: Recorder) -> None:
        self._settings = settings
        self._gateway = gateway
        self._recorder = recorder
        self._in_flight = 0

    async def call_tool(
        self, context: ServerRequestContext[Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        assert context.request is not None
        exchange: Exchange = context.request.scope["exchange"]
        declared = context.session.client_params
        client = declared.client_info.name if declared else session_ids.client_of(exchange.session)
        self._in_flight += 1
        try:
            deadline = time.time() + self._settings["call_seconds"]
            client = cut(client or "unknown", limits.NAME_CHARS)
            call = await self._prepare(params.name, params.arguments or {}, client, exchange.session)
            return replies.reply(replies.join(await self._forward(call, deadline, exchange)))
        except CallError as error:
            return replies.reply([Block(data=str(error))], is_error=True)
        finally:
            self._in_flight -= 1

    async def _prepare(self, name: str, given: dict[str, Any], client: str, session: str) -> Call:
        try:
            if self._in_flight > limits.CALLS_IN_FLIGHT:
                raise CallError("busy", f"{limits.CALLS_IN_FLIGHT} calls are running already. Wait for some to end.")
            tool = find_tool(name)
            args = validate(tool, given)
            if any("paths" in step for step in args.get("steps", ())):
                await asyncio.to_thread(attach_files, args["steps"], self._settings["upload_folders"])
        except CallError as error:
            # Without its arguments: until they are valid, nothing says which are safe to keep.
            tool_name = cut(name, limits.NAME_CHARS)
            self._recorder.note({"event": "refused", "client": client, "tool": tool_name, "outcome": error.code})
            raise
        logged = redact(tool, args)
        browser = args.pop("browser", None)
        return Call(
            tool=name,
            args=args,
            logged=logged,
            client=client,
            session=hashlib.sha256(session.encode()).hexdigest()[:32] if session else "",
            browser=browser,
            everywhere=tool.everywhere,
            ticket="" if tool.is_safe_to_repeat else secrets.token_hex(8),
        )

    async def _forward(self, call: Call, deadline: float, exchange: Exchange) -> list[list[Block]]:
        answer = asyncio.create_task(self._gateway.request("call", call, deadline, grace=2 * limits.REPLY_GRACE))
        given_up = asyncio.create_task(exchange.abandoned.wait())
        try:
            await asyncio.wait((answer, given_up), return_when=asyncio.FIRST_COMPLETED)
            if not answer.done():
                raise CallError("cancelled", "The client cancelled the call.", "unknown")
            answers: list[list[Block]] = answer.result()
            return answers
        finally:
            answer.cancel()
            given_up.cancel()
            if call["ticket"]:
                is_lost = exchange.abandoned.is_set() and not exchange.is_cancelled
                self._gateway.tell("receipt", Receipt(ticket=call["ticket"], is_lost=is_lost))
