"""One service's process, across its restarts. The other end of its pipes is bmcp/service.py."""

import json
import socket
import subprocess
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

from bmcp import limits, system
from bmcp.bus.keys import Keys
from bmcp.config import Settings
from bmcp.errors import SetupError

Report = dict[str, Any]
LINE_BYTES = 8192  # a longer line of errors is passed on in parts


class Child:
    def __init__(
        self,
        name: str,
        settings: Settings,
        keys: Keys,
        listener: socket.socket | None,
        report: Callable[["Child", Report], None],
    ) -> None:
        self.name = name
        self.process: subprocess.Popen[bytes] | None = None
        self.ready = False
        self.bus_port: int | None = None
        self.restarts = 0
        self.start_at = 0.0
        self.silent_seconds = 0.0
        self._settings = settings
        self._own = settings["services"][name]
        self._keys = keys
        self._listener = listener
        self._report = report
        self._failures: deque[float] = deque()
        self._last_words = ""

    @property
    def pid(self) -> int | None:
        return self.process.pid if self.process else None

    def start(self) -> None:
        # -P: a file in the current folder must not stand in for a module.
        process = self.process = system.spawn_service(["-P", "-m", self._own["module"]], self._listener)
        self.silent_seconds, self._last_words = 0, ""
        with suppress(OSError):  # it has died already, and its watcher is about to say so
            listener = system.share_socket(self._listener, process.pid) if self._listener else None
            self.send({"settings": self._settings, "keys": self._keys, "listener": listener})
        threading.Thread(target=self._watch, args=(process,), daemon=True).start()

    def send(self, order: dict[str, Any]) -> None:
        if self.process and self.process.stdin:
            with suppress(OSError, ValueError):  # it has died, and its watcher is about to say so
                self.process.stdin.write(json.dumps(order).encode() + b"\n")
                self.process.stdin.flush()

    def is_hung(self) -> bool:
        return self.silent_seconds > (self._own["hang_seconds"] if self.ready else limits.START_SECONDS)

    def plan_restart(self, cause: str) -> None:
        """Restart at once the first time, then ever later, and give up past the limit."""
        self.stop()
        now = time.monotonic()
        self._failures.append(now)
        while self._failures[0] < now - self._own["window_seconds"]:
            self._failures.popleft()
        count = len(self._failures)
        if count > self._own["max_restarts"]:
            raise SetupError(
                f"The {self.name} service failed {count} times within {self._own['window_seconds']} s, so bmcp has "
                f"stopped. Its last error: {self._last_words or cause}"
            )
        self.restarts += 1
        self.start_at = now + min(0.1 * (2 ** min(count - 1, 5) - 1), 2)

    def stop(self) -> None:
        """Ask by closing its stdin, then insist."""
        process, self.process, self.ready, self.bus_port = self.process, None, False, None
        if process and process.stdin:
            with suppress(OSError):
                process.stdin.close()
            try:
                process.wait(limits.STOP_SECONDS + 0.5)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()

    def _watch(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdout and process.stderr
        errors = threading.Thread(target=self._relay_errors, args=(process.stderr,), daemon=True)
        errors.start()
        with process.stdout:
            for line in process.stdout:
                with suppress(ValueError):  # something else printed
                    self._report(self, json.loads(line))
        errors.join(1)
        self._report(self, {"type": "exit", "status": process.wait()})

    def _relay_errors(self, stderr: IO[bytes]) -> None:
        with stderr:
            while line := stderr.readline(LINE_BYTES):
                if text := line.decode(errors="replace").rstrip():
                    self._last_words = text
                    self._report(self, {"type": "notice", "text": f"{self.name}: {text}"})
