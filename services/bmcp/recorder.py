"""How a service gets its records into the audit log."""

import asyncio
import time
from collections import Counter
from contextlib import suppress
from typing import Any

from bmcp import limits
from bmcp.bus.requester import Requester
from bmcp.errors import CallError

BACKLOG = 10_000


class Recorder:
    def __init__(self, audit: Requester, source: str) -> None:
        self._audit = audit
        self._source = source
        self._backlog: set[asyncio.Task[None]] = set()
        self._refusals: Counter[str] = Counter()
        self._quiet = False

    async def write(self, record: dict[str, Any], deadline: float) -> None:
        """Return once the record is in the log, or raise."""
        while time.time() < deadline:
            try:
                await self._audit.request("append", record, deadline, grace=0)
                return
            except CallError as error:
                # Unlike a call, a record may be sent again: at worst it stands twice.
                if error.code not in ("service_down", "timeout") or self._audit.closed:
                    raise
        raise CallError(
            "audit_unavailable", "The audit log is not answering, and no call runs unrecorded. Run `bmcp status`."
        )

    def note(self, record: dict[str, Any]) -> None:
        """Write a record in the background, outwaiting a restart of the audit service."""

        async def write() -> None:
            with suppress(CallError):
                await self.write(record, time.time() + limits.CALL_SECONDS)

        if len(self._backlog) < BACKLOG:
            task = asyncio.create_task(write())
            self._backlog.add(task)
            task.add_done_callback(self._backlog.discard)

    def refused(self, reason: str) -> None:
        """Count an unauthenticated caller: one record a minute at most, so that none can flood the log."""
        self._refusals[reason] += 1
        if not self._quiet:
            self._note_refusals()

    async def flush(self) -> None:
        self._note_refusals()
        if self._backlog:
            await asyncio.wait(self._backlog, timeout=limits.STOP_SECONDS / 3)

    def _note_refusals(self) -> None:
        self._quiet = bool(self._refusals)
        if self._refusals:
            count, reasons = self._refusals.total(), dict(self._refusals)
            self.note({"event": "refused", "service": self._source, "count": count, "reasons": reasons})
            self._refusals.clear()
            asyncio.get_running_loop().call_later(limits.REFUSAL_WINDOW, self._note_refusals)
