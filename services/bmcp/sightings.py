"""When a service last met each kind of caller, by which `bmcp status` says why one is not getting through."""

import time


class Sightings:
    def __init__(self) -> None:
        self._last: dict[str, float] = {}

    def note(self, kind: str) -> None:
        self._last[kind] = time.monotonic()

    def seconds_ago(self) -> dict[str, float]:
        return {kind: time.monotonic() - when for kind, when in self._last.items()}
