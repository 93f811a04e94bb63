"""A call's way through the gateway: recorded, sent once, and recorded again."""

import asyncio
import time
from typing import Any

from bmcp import limits
from bmcp.bus.envelope import Request
from bmcp.errors import CallError
from bmcp.gateway.roster import Roster
from bmcp.messages import Block, BrowserState, Call
from bmcp.recorder import Recorder


class Broker:
    def __init__(self, roster: Roster, recorder: Recorder) -> None:
        self._roster = roster
        self._recorder = recorder

    async def call(self, request: Request) -> list[list[Block]]:
        """The blocks from each browser that was asked."""
        call: Call = request.body
        started = time.monotonic()
        identity = {"id": request.id, "client": call["client"], "tool": call["tool"]}
        result: dict[str, Any] = {"event": "result", **identity, "outcome": "cancelled", "ran": "unknown"}
        try:
            recorded_by = min(request.deadline, time.time() + limits.PEER_WAIT)
            await self._recorder.write({"event": "call", **identity, "args": call["logged"]}, recorded_by)
            answers = await self._send(request, call, result)
        except CallError as error:
            result.update(outcome=error.code, ran=error.ran)
            raise
        else:
            result.update(outcome="ok", ran="yes", size=sum(len(b["data"]) for blocks in answers for b in blocks))
            return answers
        finally:
            self._recorder.note({**result, "duration_ms": round((time.monotonic() - started) * 1000)})

    async def status(self, request: Request) -> list[BrowserState]:
        browsers = list(self._roster.browsers.values())
        if request.body["fresh"]:
            await asyncio.gather(*(browser.responds(1) for browser in browsers))
        return [browser.state for browser in browsers]

    async def _send(self, request: Request, call: Call, record: dict[str, Any]) -> list[list[Block]]:
        browsers = await self._roster.choose(call, request.deadline)
        record["browser"] = ", ".join(browser.name for browser in browsers)
        results = await asyncio.gather(
            *(browser.call(request.id, call, request.deadline) for browser in browsers), return_exceptions=True
        )
        answers, errors = [], []
        for browser, result in zip(browsers, results, strict=True):
            if isinstance(result, BaseException):
                errors.append((browser.name, result))
                continue
            record.update(result.facts)
            if result.error:
                errors.append((browser.name, result.error))
            else:
                answers.append(result.blocks)
        if not answers:
            raise errors[0][1]
        # One paused or lost browser does not spoil the answers of the others.
        answers[-1] += [Block(data=f'[bmcp: browser "{name}" is left out: {error}]') for name, error in errors]
        return answers
