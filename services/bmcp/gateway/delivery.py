"""One call at one browser, and what the browser has said of it so far."""

import asyncio
from typing import Any

from bmcp.errors import CallError, Ran
from bmcp.gateway import facts
from bmcp.gateway.protocol import Result


class Delivery:
    def __init__(self) -> None:
        self.facts: facts.Facts = {}
        self.result: Result | None = None
        self._ended = asyncio.Event()

    @property
    def ran(self) -> Ran:
        if self.result is None:
            return "unknown"
        return self.result.error.ran if self.result.error else "yes"

    def learn(self, given: Any) -> None:
        """Facts come whole each time, and replace the earlier ones."""
        if self.result is None and isinstance(given, dict):
            self.facts = facts.parse(given)

    def end(self, result: Result) -> None:
        if self.result is None:
            self.result = result
            self._ended.set()

    def fail(self, error: CallError) -> None:
        self.end(Result([], error))

    async def wait(self) -> Result:
        await self._ended.wait()
        assert self.result is not None
        return self.result
