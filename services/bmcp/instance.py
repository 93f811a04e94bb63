"""The one running `bmcp up`: its lock, and what it tells other commands about itself."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, TypedDict

from bmcp import system
from bmcp.errors import SetupError
from bmcp.paths import private_dir, state_dir, write_private


class ServiceState(TypedDict):
    name: str
    pid: int | None
    restarts: int


class Instance(TypedDict):
    pid: int
    mcp_port: int
    extension_port: int
    services: list[ServiceState]


@contextmanager
def exclusive() -> Iterator[None]:
    try:
        lock = (private_dir(state_dir()) / "lock").open("ab")
    except OSError as error:
        raise SetupError(f"Cannot use {state_dir()}: {error.strerror}. Set BMCP_HOME to a writable folder.") from None
    with lock:
        for _ in range(10):  # `running` holds the lock for an instant
            if _acquire(lock):
                break
            time.sleep(0.03)
        else:
            other = running()
            who = f" (process {other['pid']}, port {other['mcp_port']})" if other else ""
            raise SetupError(f"bmcp is already running{who}. Use that one, or stop it first with Ctrl+C.")
        (state_dir() / "run.json").unlink(missing_ok=True)
        yield


def publish(instance: Instance) -> None:
    with suppress(OSError):  # on a full disk, keep running so that calls are refused with that cause
        write_private(state_dir() / "run.json", json.dumps(instance))


def running() -> Instance | None:
    """The live instance. The lock decides, so that the token is never sent to a port that a dead one left."""
    try:
        with (state_dir() / "lock").open("rb") as lock:
            if _acquire(lock):
                return None
        instance: Instance = json.loads((state_dir() / "run.json").read_bytes())
    except (OSError, ValueError):
        return None
    return instance


def _acquire(lock: IO[bytes]) -> bool:
    try:
        system.lock(lock)
    except OSError:
        return False
    return True
