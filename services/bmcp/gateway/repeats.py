"""MCP has a client send a request again when its connection breaks. This keeps that from acting twice unnoticed."""

import asyncio
import hashlib
import json
import time
from contextlib import suppress

from bmcp import limits
from bmcp.errors import CallError
from bmcp.gateway.ledger import Entry
from bmcp.messages import Call, Receipt


class Repeats:
    def __init__(self) -> None:
        self._unconfirmed: dict[str, tuple[Call, Entry]] = {}  # by ticket
        self._lost: dict[bytes, Entry] = {}  # by fingerprint

    def expect_receipt(self, call: Call, entry: Entry) -> None:
        if call["ticket"]:
            self._unconfirmed[call["ticket"]] = (call, entry)

    def take(self, receipt: Receipt) -> None:
        known = self._unconfirmed.pop(receipt["ticket"], None)
        if known and receipt["is_lost"]:
            self._remember(*known)

    def lose_all(self) -> None:
        while self._unconfirmed:
            self._remember(*self._unconfirmed.popitem()[1])

    async def refuse_once(self, call: Call) -> None:
        earlier = self._lost.pop(_fingerprint(call), None) if call["ticket"] and self._lost else None
        if earlier is None:
            return
        with suppress(TimeoutError):
            async with asyncio.timeout(limits.LAST_WORD_SECONDS):
                await asyncio.gather(*(delivery.wait() for delivery in earlier.deliveries.values()))
        if earlier.ran != "no":
            raise CallError(
                "repeated_call",
                f"The same call was sent {time.monotonic() - earlier.started:.0f} s ago and lost its connection. "
                f"That one {'ran, at least in part' if earlier.ran == 'yes' else 'may have run'}. "
                "Check the page. If it is still needed, send it again.",
            )

    def _remember(self, call: Call, entry: Entry) -> None:
        fingerprint = _fingerprint(call)

        def forget() -> None:
            if self._lost.get(fingerprint) is entry:
                del self._lost[fingerprint]

        self._lost[fingerprint] = entry
        asyncio.get_running_loop().call_later(limits.REPEAT_WINDOW, forget)


def _fingerprint(call: Call) -> bytes:
    """Without the session, since a client that connects again may start another."""
    same = [call["client"], call["browser"], call["tool"], call["args"]]
    return hashlib.sha256(json.dumps(same, sort_keys=True).encode()).digest()
