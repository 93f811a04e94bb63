"""A call's way through the gateway: recorded, sent once, and recorded again."""

import asyncio
import time

from bmcp import limits
from bmcp.bus.envelope import Request
from bmcp.errors import CallError
from bmcp.gateway.ledger import Entry, Ledger
from bmcp.gateway.repeats import Repeats
from bmcp.gateway.roster import Roster
from bmcp.gateway.saving import Saver
from bmcp.messages import Block, BrowserState, Call
from bmcp.recorder import Recorder


class Broker:
    def __init__(self, roster: Roster, recorder: Recorder, saver: Saver) -> None:
        self._saver = saver
        self._roster = roster
        self._recorder = recorder
        self._ledger = Ledger(recorder)
        self._stopping = False
        self.repeats = Repeats()

    async def call(self, request: Request) -> list[list[Block]]:
        """The blocks from each browser that was asked."""
        self._check_running()
        call: Call = request.body
        entry = self._ledger.open({"id": request.id, "client": call["client"], "tool": call["tool"]})
        outcome = "cancelled"
        self.repeats.expect_receipt(call, entry)
        try:
            recorded_by = min(request.deadline, time.time() + limits.PEER_WAIT)
            await self._recorder.write({"event": "call", **entry.identity, "args": call["logged"]}, recorded_by)
            await self.repeats.refuse_once(call)
            answers = await self._send(request, call, entry)
            if any("save" in block for block in answers[0]):
                url = entry.record().get("url", "")
                answers[0], entry.saved = await asyncio.to_thread(self._saver.save, answers[0], url)
        except CallError as error:
            outcome = error.code
            raise
        else:
            outcome = "ok"
            entry.size = sum(len(block["data"]) for blocks in answers for block in blocks)
            return answers
        finally:
            self._ledger.close(entry, outcome)

    async def receipt(self, request: Request) -> None:
        self.repeats.take(request.body)

    async def status(self, request: Request) -> list[BrowserState]:
        browsers = list(self._roster.browsers.values())
        if request.body["fresh"]:
            await asyncio.gather(*(browser.responds(1) for browser in browsers))
        return [browser.state for browser in browsers]

    def stop(self) -> None:
        """Send no more calls, and record those in flight while there is time."""
        self._stopping = True
        for browser in self._roster.browsers.values():
            browser.fail_calls()
        self._ledger.write_all()

    def _check_running(self) -> None:
        if self._stopping:
            raise CallError("service_down", "bmcp's gateway is stopping. Try again, or run `bmcp status`.")

    async def _send(self, request: Request, call: Call, entry: Entry) -> list[list[Block]]:
        browsers = await self._roster.choose(call, request.deadline)
        self._check_running()
        entry.deliveries = {browser: browser.expect(request.id) for browser in browsers}
        results = await asyncio.gather(*(browser.call(request.id, call, request.deadline) for browser in browsers))
        answers, errors = [], []
        for browser, result in zip(browsers, results, strict=True):
            if result.error:
                errors.append((browser.name, result.error))
            else:
                answers.append(result.blocks)
        if not answers:
            raise errors[0][1]
        # One paused or lost browser does not spoil the answers of the others.
        answers[-1] += [Block(data=f'[bmcp: browser "{name}" is left out: {error}]') for name, error in errors]
        return answers
