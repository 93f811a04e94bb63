"""The one running `bmcp up`: its locks, and what it tells other commands about itself."""

import json
import os
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import IO, TypedDict

from bmcp import system
from bmcp.errors import SetupError
from bmcp.paths import names_file, private_dir, state_dir, write_private

REPAIR_WAIT = 3.0  # for a running bmcp to write its details again


class ServiceState(TypedDict):
    name: str
    pid: int | None
    restarts: int


class Instance(TypedDict):
    pid: int
    mcp_port: int
    extension_port: int
    services: list[ServiceState]


class Claim:
    """What says that this process is the running bmcp, kept in place even if someone deletes it."""

    def __init__(self) -> None:
        self._locks: dict[Path, IO[bytes]] = {}
        self._details = b""
        self._was_damaged = False

    def lock(self, path: Path) -> bool:
        """False if another process holds it."""
        private_dir(path.parent)
        file = os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600), "wb")
        for _ in range(10):  # `is_running` holds it for an instant
            if _acquire(file):
                if path in self._locks:
                    self._locks[path].close()
                self._locks[path] = file
                return True
            time.sleep(0.03)
        file.close()
        return False

    def publish(self, instance: Instance) -> None:
        self._details = json.dumps(instance).encode()
        self._repair()

    def maintain(self) -> None:
        """Repairs at the second sight of damage, so as not to get in the way of an `rm -r` that is under way."""
        is_damaged = bool(self._lost_locks()) or _read_details() != self._details
        if is_damaged and self._was_damaged:
            self._repair()
        self._was_damaged = is_damaged

    def close(self) -> None:
        for file in self._locks.values():
            file.close()
        if _spare_lock() in self._locks:
            with suppress(OSError):
                _spare_lock().unlink()
        self._locks.clear()

    def _lost_locks(self) -> list[Path]:
        return [path for path, file in self._locks.items() if not names_file(path, file.fileno())]

    def _repair(self) -> None:
        # On a full disk, keep running so that calls are refused with that cause. `maintain` tries again, as it does
        # after Windows has refused to replace a file that another command was reading.
        for path in self._lost_locks():
            with suppress(OSError):
                self.lock(path)
        with suppress(OSError):
            write_private(state_dir() / "run.json", self._details, patience=0)


@contextmanager
def exclusive() -> Iterator[Claim]:
    with closing(Claim()) as claim:
        is_alone = True
        with suppress(OSError):  # a read-only home folder goes without the spare
            is_alone = claim.lock(_spare_lock())
        try:
            is_alone = is_alone and claim.lock(state_dir() / "lock")
        except OSError as error:
            cause = f"Cannot use {state_dir()}: {error.strerror}"
            raise SetupError(f"{cause}. Set BMCP_HOME to a writable folder.") from None
        if not is_alone:
            claim.close()
            other = running()
            who = f" (process {other['pid']}, port {other['mcp_port']})" if other else ""
            raise SetupError(f"bmcp is already running{who}. Use that one, or stop it first with Ctrl+C.")
        with suppress(OSError):  # absent, or being read on Windows; it is replaced in a moment
            (state_dir() / "run.json").unlink()
        yield claim


def is_running() -> bool:
    return _is_held(state_dir() / "lock") or _is_held(_spare_lock())


def running() -> Instance | None:
    """The live instance. The locks decide, so that the token is never sent to a port that a dead one left."""
    give_up = time.monotonic() + REPAIR_WAIT
    while is_running() and time.monotonic() < give_up:
        if _is_held(state_dir() / "lock"):
            with suppress(ValueError):
                instance: Instance = json.loads(_read_details())
                return instance
        time.sleep(0.05)
    return None


def _spare_lock() -> Path:
    """Outside the state folder, so that it still tells of a running bmcp the instant after that is deleted."""
    return Path.home() / f".bmcp-{zlib.crc32(os.fsencode(state_dir())):08x}.lock"


def _read_details() -> bytes:
    try:
        return (state_dir() / "run.json").read_bytes()
    except OSError:
        return b""


def _is_held(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return not _acquire(file)
    except OSError:
        return False


def _acquire(lock: IO[bytes]) -> bool:
    try:
        system.lock(lock)
    except OSError:
        return False
    return True
