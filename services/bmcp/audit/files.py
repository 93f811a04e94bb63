"""The log on disk: JSON lines in files named for their first record, each line naming the hash of the one before."""

import fnmatch
import hashlib
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

VERSION = 1
GENESIS = "0" * 64
Record = dict[str, Any]


def log_files(folder: Path) -> list[Path]:
    return [folder / name for name in sorted(log_names(folder))]


def log_names(folder: Path) -> set[str]:
    try:
        return set(fnmatch.filter(os.listdir(folder), "audit-[0-9]*.jsonl"))  # noqa: PTH208 (quicker, and runs for each record)
    except (FileNotFoundError, NotADirectoryError, PermissionError):
        return set()


def file_for(folder: Path, seq: int) -> Path:
    return folder / f"audit-{seq:012}.jsonl"


def digest(line: bytes) -> str:
    """The hash of a line, without its line break."""
    return hashlib.sha256(line.removesuffix(b"\n")).hexdigest()


def parse(line: bytes) -> Record | None:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        return None
    match record:
        case {"seq": int(), "time": str(), "event": str(), "prev": str()}:
            return dict(record)
    return None


def lines_backward(file: IO[bytes], end: int | None = None) -> Iterator[bytes]:
    """Lines from last to first, in constant memory. The first is what follows the last line break, often nothing."""
    position = file.seek(0, os.SEEK_END) if end is None else end
    rest = b""
    while position:
        size = min(position, 65536)
        position = file.seek(position - size)
        rest, *lines = (file.read(size) + rest).split(b"\n")
        yield from reversed(lines)
    yield rest
