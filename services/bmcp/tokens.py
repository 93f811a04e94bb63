"""The token file, shared with browser-mcp-lite."""

import json
import os
import re
from contextlib import suppress
from typing import Any

from bmcp.errors import SetupError
from bmcp.paths import FileInUse, token_file, write_private

VALID = re.compile(r"[!-~]{32,}")


def clean(pasted: str) -> str:
    """Drop the spaces, quotes and `Bearer` that come along when a token is pasted."""
    return re.sub(r"""^(?:[\s"'`]|bearer\s)+""", "", pasted, flags=re.IGNORECASE).rstrip("\"'` \t\r\n")


def load() -> str | None:
    """The stored token, or None if none has been made."""
    token = _read().get("token")
    if token is None:
        return None
    if not isinstance(token, str) or not VALID.fullmatch(clean(token)):
        raise SetupError(
            f'"token" in {token_file()} must be 32 or more ASCII characters without spaces. '
            "Correct it, or run `bmcp token --rotate` for a new one."
        )
    return clean(token)


def ensure() -> str:
    """The stored token, made on first use."""
    token = load()
    if token is None:
        return rotate()
    if token_file().stat().st_mode & 0o077:
        with suppress(OSError):  # a read-only file still works; `bmcp status` points out its mode
            token_file().chmod(0o600)
    return token


def rotate() -> str:
    token = os.urandom(32).hex()  # what `secrets` does, without loading OpenSSL into the supervisor
    try:
        write_private(token_file(), json.dumps({**_read(), "token": token}, indent=2).encode() + b"\n")
    except OSError as error:
        fix = "Close it there and try again" if isinstance(error, FileInUse) else "Make its folder writable"
        raise SetupError(f"Cannot write {token_file()}: {error.strerror}. {fix}.") from None
    return token


def _read() -> dict[str, Any]:
    fix = "bmcp has left it as it is: correct it, or move it away to get a new token."
    try:
        stored = json.loads(token_file().read_bytes())
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise SetupError(f"Cannot read {token_file()}: {error.strerror}. Check its owner and mode.") from None
    except (ValueError, RecursionError) as error:
        raise SetupError(f"{token_file()} is not valid JSON ({error}). {fix}") from None
    if not isinstance(stored, dict):
        raise SetupError(f'{token_file()} must hold an object like {{"token": "…"}}. {fix}')
    return stored


class LiveToken:
    """The token as the file has it now, which is how a rotation reaches running services."""

    def __init__(self) -> None:
        self._stamp: tuple[int, int, int] | None = None
        self._token = ensure()
        self._file = token_file()

    def get(self) -> str:
        # While the file is missing or half edited, the last good token stands.
        with suppress(OSError, SetupError):
            stat = self._file.stat()
            stamp = (stat.st_ino, stat.st_mtime_ns, stat.st_size)
            if stamp != self._stamp:
                self._token = load() or self._token
                self._stamp = stamp
        return self._token
