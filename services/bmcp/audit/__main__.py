"""The audit process: appends what the other services send, and acknowledges it once the OS has it."""

import asyncio
import errno
from contextlib import suppress
from typing import Any

from bmcp.audit.files import Record
from bmcp.audit.writer import Writer
from bmcp.bus.envelope import Request
from bmcp.errors import CallError, SetupError
from bmcp.paths import audit_dir
from bmcp.service import Service, run
from bmcp.tokens import LiveToken

UPKEEP_SECONDS = 0.25
TELLING_CHARS = 8  # fewer could match the token's start by chance


def without(token: str, value: Any) -> Any:
    """Scripts, names and paths are kept whole, and any of them could quote the token."""
    match value:
        case str():
            return _without_start(token, value.replace(token, "<token>"))
        case list():
            return [without(token, item) for item in value]
        case dict():
            return {without(token, key): without(token, item) for key, item in value.items()}
    return value


def _without_start(token: str, text: str) -> str:
    """A long text is cut with an ellipsis, and the cut can fall inside the token."""
    cut_at = text.rfind("…")
    for start in range(max(0, cut_at - len(token)), cut_at - TELLING_CHARS + 1):
        if token.startswith(text[start:cut_at]):
            return f"{text[:start]}<token>{text[cut_at:]}"
    return text


async def serve(service: Service) -> None:
    token = LiveToken()
    try:
        writer = Writer(audit_dir(), service.settings["audit_file_bytes"], service.settings["audit_files"])
    except OSError as error:
        raise SetupError(f"Cannot open the audit log in {audit_dir()}: {error.strerror}. Mend that.") from None

    async def append(request: Request) -> None:
        try:
            writer.append(without(token.get(), request.body))
        except OSError as error:
            cause = "the disk is full" if error.errno in (errno.ENOSPC, errno.EDQUOT) else error.strerror
            fix = f"Make room for it, and check {audit_dir()}."
            message = f"The audit log cannot be written ({cause}), and no call runs unrecorded. {fix}"
            raise CallError("audit_unavailable", message) from None

    def append_for_supervisor(record: Record) -> None:
        with suppress(OSError):
            writer.append(record)

    service.on_record = append_for_supervisor
    service.ready(service.bus.serve({"append": append}, callers=["frontend", "gateway"]).port)
    was_damaged = False
    while not service.stopping.is_set():
        with suppress(TimeoutError):
            await asyncio.wait_for(service.stopping.wait(), UPKEEP_SECONDS)
        with suppress(OSError):  # the next append reports a failing disk to someone who can act on it
            # At the second sight of a loss, so as not to get in the way of an `rm -r` that is under way.
            if was_damaged or service.stopping.is_set():
                writer.record_loss()
            was_damaged = bool(writer.lost_files())
            writer.sync()


run(serve)
