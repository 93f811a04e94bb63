"""The connected browsers, and which of them a call is for."""

import asyncio
import time
from contextlib import suppress

from bmcp import limits
from bmcp.errors import CallError
from bmcp.gateway.browser import Browser
from bmcp.messages import Call
from bmcp.text import cut


class Roster:
    def __init__(self) -> None:
        self.browsers: dict[str, Browser] = {}
        self._joined = asyncio.Event()

    def add(self, browser: Browser) -> None:
        self.browsers[browser.name] = browser
        self._joined.set()

    def remove(self, browser: Browser) -> None:
        if self.browsers.get(browser.name) is browser:
            del self.browsers[browser.name]

    async def choose(self, call: Call, deadline: float) -> list[Browser]:
        name = call["browser"]
        with suppress(TimeoutError):
            async with asyncio.timeout(min(limits.PEER_WAIT, deadline - time.time())):
                while not (name in self.browsers if name else self.browsers):
                    self._joined.clear()
                    await self._joined.wait()
        names = ", ".join(f'"{known}"' for known in sorted(self.browsers))
        if not self.browsers:
            raise CallError(
                "no_browser",
                "No browser is connected. Open Chrome and press Connect in the bmcp popup; `bmcp status` says more.",
            )
        if name:
            if name not in self.browsers:
                asked = cut(name, limits.NAME_CHARS)
                raise CallError("unknown_browser", f'No browser is named "{asked}". Use one of: {names}.')
            return [self.browsers[name]]
        if len(self.browsers) > 1 and not call["everywhere"]:
            raise CallError("browser_required", f"Several browsers are connected. Set browser to one of: {names}.")
        return [self.browsers[known] for known in sorted(self.browsers)]
