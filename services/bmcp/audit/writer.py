"""Appending to the log: the chain, rotation, and recovery from a crash."""

import json
import os
from contextlib import suppress
from datetime import UTC, datetime
from io import FileIO
from pathlib import Path

from bmcp.audit.files import GENESIS, VERSION, Record, digest, file_for, lines_backward, log_files, parse
from bmcp.paths import private_dir


class Writer:
    def __init__(self, folder: Path, file_bytes: int, files: int) -> None:
        self._folder = private_dir(folder)
        self._file_bytes = file_bytes
        self._files = files
        self._unsynced = False
        paths = log_files(folder)
        self._file = _open(paths[-1] if paths else file_for(folder, 1))
        dropped = self._mend_tail()
        self._seq, self._prev = _chain_end(paths)
        if dropped:
            with suppress(OSError):
                self.append({"event": "recovered", "dropped_bytes": dropped})

    def append(self, fields: Record) -> None:
        """Hand one whole line to the OS, or raise OSError and leave the log as it was."""
        if self._file.seek(0, os.SEEK_END) >= self._file_bytes:
            self._rotate()
        now = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        head = {"v": VERSION, "seq": self._seq + 1, "time": now}
        line = json.dumps({**head, **fields, **head, "prev": self._prev}, separators=(",", ":")).encode() + b"\n"
        start, written = self._file.tell(), 0
        try:
            while written < len(line):
                written += self._file.write(line[written:])
        except OSError:
            if written:
                self._file.truncate(start)
            raise
        self._seq, self._prev, self._unsynced = self._seq + 1, digest(line), True

    def sync(self) -> None:
        if self._unsynced:
            self._unsynced = False
            os.fsync(self._file.fileno())

    def close(self) -> None:
        with self._file:
            self.sync()

    def _rotate(self) -> None:
        following = _open(file_for(self._folder, self._seq + 1))
        self.close()
        self._file = following
        for old in log_files(self._folder)[: -self._files]:
            with suppress(OSError):  # on Windows a reader may hold it; the next rotation tries again
                old.unlink()

    def _mend_tail(self) -> int:
        """End the file at a line break. A cut line was never acknowledged, so its call never ran."""
        tail = next(lines_backward(self._file))
        if parse(tail):
            self._file.write(b"\n")
            return 0
        if tail:
            self._file.truncate(self._file.seek(0, os.SEEK_END) - len(tail))
        return len(tail)


def _open(path: Path) -> FileIO:
    return FileIO(path, "a+", opener=lambda name, flags: os.open(name, flags, 0o600))


def _chain_end(paths: list[Path]) -> tuple[int, str]:
    """The last sequence number, and the hash of the last line even if that is damaged."""
    prev = None
    for path in reversed(paths):
        with path.open("rb") as file:
            for line in filter(None, lines_backward(file)):
                prev = prev or digest(line)
                if record := parse(line):
                    return record["seq"], prev
    return 0, prev or GENESIS
