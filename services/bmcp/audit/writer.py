"""Appending to the log: the chain, rotation, and recovery from a crash or from the loss of its files."""

import json
import os
from contextlib import suppress
from datetime import UTC, datetime
from io import FileIO
from pathlib import Path

from bmcp.audit.files import GENESIS, VERSION, Record, digest, file_for, lines_backward, log_files, log_names, parse
from bmcp.paths import names_file, private_dir


class Writer:
    def __init__(self, folder: Path, file_bytes: int, files: int) -> None:
        self._folder = folder
        self._file_bytes = file_bytes
        self._files = files
        self._unsynced = False
        self._size = 0
        paths = log_files(folder)
        self._kept = {path.name for path in paths}  # the files that should be there
        self._lost: set[str] = set()  # those that went, until a record says so
        dropped = self._open(paths[-1] if paths else file_for(folder, 1))
        self._seq, self._prev = _chain_end(paths)
        if dropped:
            with suppress(OSError):
                self.append({"event": "recovered", "dropped_bytes": dropped})

    def append(self, fields: Record) -> None:
        """Hand one whole line to the OS, or raise OSError without it."""
        self.record_loss()
        if self._size >= self._file_bytes:
            self._rotate()
        self._write(fields)

    def lost_files(self) -> set[str]:
        """The files that someone else has deleted, replaced or cut, and that no record tells of yet."""
        lost = self._lost | (self._kept - log_names(self._folder))
        descriptor = self._file.fileno()
        if not names_file(self._path, descriptor) or os.fstat(descriptor).st_size != self._size:
            lost.add(self._path.name)
        return lost

    def record_loss(self) -> None:
        """If files were lost, go on in a new one that starts by saying so."""
        self._lost = self.lost_files()
        if self._lost:
            self._kept -= self._lost
            self._rotate()
            self._write({"event": "lost", "files": sorted(self._lost)})
            self._lost = set()

    def sync(self) -> None:
        if self._unsynced:
            self._unsynced = False
            os.fsync(self._file.fileno())

    def close(self) -> None:
        with self._file:
            self.sync()

    def _write(self, fields: Record) -> None:
        now = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        head = {"v": VERSION, "seq": self._seq + 1, "time": now}
        line = json.dumps({**head, **fields, **head, "prev": self._prev}, separators=(",", ":")).encode() + b"\n"
        written = 0
        try:
            while written < len(line):
                written += self._file.write(line[written:])
        except OSError:
            if written:
                self._file.truncate(self._size)
            raise
        self._size += len(line)
        self._seq, self._prev, self._unsynced = self._seq + 1, digest(line), True

    def _rotate(self) -> None:
        self.sync()
        earlier = self._file
        self._open(file_for(self._folder, self._seq + 1))
        earlier.close()
        for old in log_files(self._folder)[: -self._files]:
            with suppress(OSError):  # on Windows a reader may hold it; the next rotation tries again
                if old != self._path:
                    old.unlink()
                    self._kept.discard(old.name)

    def _open(self, path: Path) -> int:
        """Go on in this file. Gives the size of the cut line that it ended in, if any."""
        private_dir(self._folder.parent)
        private_dir(self._folder)
        self._file = FileIO(path, "a+", opener=lambda name, flags: os.open(name, flags, 0o600))
        self._path = path
        self._kept.add(path.name)
        dropped = self._mend_tail()
        self._size = self._file.seek(0, os.SEEK_END)
        return dropped

    def _mend_tail(self) -> int:
        """End the file at a line break. A cut line was never acknowledged, so its call never ran."""
        tail = next(lines_backward(self._file))
        if parse(tail):
            self._file.write(b"\n")
            return 0
        if tail:
            self._file.truncate(self._file.seek(0, os.SEEK_END) - len(tail))
        return len(tail)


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
