"""The output of `bmcp up`, written by a thread of its own so that supervision never waits for a reader."""

import os
import sys
import threading
import time
from collections import deque
from contextlib import suppress
from typing import Any

from bmcp.text import cut, printable

BACKLOG_BYTES = 256_000
MESSAGE_CHARS = 10_000
LAST_LINES_SECONDS = 1.0


class Console:
    def __init__(self) -> None:
        self._backlog: deque[bytes] = deque()
        self._backlog_bytes = 0
        self._left_out = 0
        self._changed = threading.Condition()
        # Unbuffered, since a thread that is stuck in a buffered write aborts the interpreter at exit.
        buffer = getattr(sys.stdout, "buffer", None)
        self._stream: Any = getattr(buffer, "raw", buffer)
        threading.Thread(target=self._write_backlog, daemon=True).start()

    def say(self, text: str) -> None:
        """Returns at once, from any thread."""
        with self._changed:
            if self._left_out or self._backlog_bytes >= BACKLOG_BYTES:
                self._left_out += 1
            else:
                self._add(text)

    def close(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._backlog, LAST_LINES_SECONDS)

    def _add(self, text: str) -> None:
        line = printable(cut(text, MESSAGE_CHARS), keep="\n") + "\n"
        self._backlog.append(line.replace("\n", os.linesep).encode(sys.getfilesystemencoding(), "backslashreplace"))
        self._backlog_bytes += len(self._backlog[-1])
        self._changed.notify_all()

    def _write_backlog(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._backlog)
                line = self._backlog[0]
            with suppress(OSError, ValueError):  # nobody is listening any more
                self._write(line)
            with self._changed:
                self._backlog_bytes -= len(self._backlog.popleft())
                if self._left_out and not self._backlog:
                    self._add(f"{self._left_out:,} lines were left out here, since the output was not being read.")
                    self._left_out = 0
                self._changed.notify_all()

    def _write(self, line: bytes) -> None:
        while line and self._stream:
            written = self._stream.write(line)
            if written is None:  # full, and another program has made it non-blocking
                time.sleep(0.05)
            else:
                line = line[written:]
