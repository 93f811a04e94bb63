"""The `result` record that each call is owed: written once, however the call ends."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from bmcp import limits
from bmcp.errors import Ran
from bmcp.gateway import facts
from bmcp.gateway.browser import Browser
from bmcp.gateway.delivery import Delivery
from bmcp.recorder import Recorder


@dataclass(eq=False)
class Entry:
    identity: dict[str, str]
    deliveries: dict[Browser, Delivery] = field(default_factory=dict)
    outcome: str | None = None
    size: int | None = None
    saved: list[str] = field(default_factory=list)
    started: float = field(default_factory=time.monotonic)
    answered: float | None = None

    @property
    def ran(self) -> Ran:
        said = {delivery.ran for delivery in self.deliveries.values()}
        if "yes" in said:
            return "yes"
        return "unknown" if "unknown" in said else "no"

    def record(self) -> dict[str, Any]:
        record: dict[str, Any] = {"event": "result", **self.identity, "outcome": self.outcome, "ran": self.ran}
        if self.deliveries:
            record["browser"] = ", ".join(browser.name for browser in self.deliveries)
        record |= facts.merge([delivery.facts for delivery in self.deliveries.values()])
        if self.size is not None:
            record["size"] = self.size
        if self.saved:
            record["saved"] = self.saved
        record["duration_ms"] = round(((self.answered or time.monotonic()) - self.started) * 1000)
        return record


class Ledger:
    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        self._open: set[Entry] = set()
        self._listening: set[asyncio.Task[None]] = set()

    def open(self, identity: dict[str, str]) -> Entry:
        entry = Entry(identity)
        self._open.add(entry)
        return entry

    def close(self, entry: Entry, outcome: str) -> None:
        """The caller has its answer. A browser that is still at work gets a moment to say how far it got."""
        entry.outcome = outcome
        entry.answered = time.monotonic()
        if all(delivery.result for delivery in entry.deliveries.values()):
            self._finish(entry)
            return
        task = asyncio.create_task(self._write_after_last_word(entry))
        self._listening.add(task)
        task.add_done_callback(self._listening.discard)

    def write_all(self) -> None:
        """Record every open call with what is known of it now, and as its caller is about to be told."""
        for entry in list(self._open):
            entry.outcome = entry.outcome or ("browser_lost" if entry.deliveries else "service_down")
            self._write(entry)

    async def _write_after_last_word(self, entry: Entry) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(limits.LAST_WORD_SECONDS):
                await asyncio.gather(*(browser.cancel(entry.identity["id"]) for browser in entry.deliveries))
        self._finish(entry)

    def _finish(self, entry: Entry) -> None:
        for browser in entry.deliveries:
            browser.forget(entry.identity["id"])
        self._write(entry)

    def _write(self, entry: Entry) -> None:
        if entry in self._open:
            self._open.remove(entry)
            self._recorder.note(entry.record())
