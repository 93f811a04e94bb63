"""One run of an app on loopback: its port, its scratch folder and its processes, and a judge's ways to its data."""

import http.client
import json
import mimetypes
import os
import sqlite3
import subprocess
from contextlib import ExitStack, closing, suppress
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import psutil

from tests.harness.site import Site
from tests.harness.stack import free_port
from tests.harness.waiting import until

HOST = "127.0.0.1"
SOURCES = Path(__file__).parent / "sources"
START_SECONDS = 90


class NotStarted(Exception):
    """The app's server, or a command that prepares its data, failed."""


class Server:
    def __init__(self, installed: Path) -> None:
        self.installed = installed
        self.port = free_port()
        self._parts = ExitStack()
        self.folder = Path(self._parts.enter_context(TemporaryDirectory(prefix="bmcp-app-")))
        # Nothing else is inherited, so that no app meets the user's settings or proxy.
        self.env = {
            "PATH": f"{installed / 'bin'}{os.pathsep}{os.environ['PATH']}",
            "HOME": str(self.folder),
            "TMPDIR": str(self.folder),
            "LANG": "C.UTF-8",
        }

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._parts.close()

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.port}"

    def write(self, name: str, text: str) -> Path:
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return file

    def read(self, name: str) -> str | None:
        file = self.folder / name
        return file.read_text() if file.exists() else None

    def query(self, database: str, sql: str) -> list[Any]:
        """The rows, or the values if there is one column."""
        with closing(sqlite3.connect(f"{(self.folder / database).as_uri()}?mode=ro", uri=True)) as connection:
            return [row if len(row) > 1 else row[0] for row in connection.execute(sql)]

    def request(self, method: str, path: str, body: object = None, **headers: str) -> tuple[int, str]:
        with closing(http.client.HTTPConnection(HOST, self.port, timeout=30)) as connection:
            content = None if body is None else json.dumps(body)
            connection.request(method, path, content, {"Content-Type": "application/json", **headers})
            response = connection.getresponse()
            return response.status, response.read().decode()

    def run(self, *command: str | Path, **options: Any) -> str:
        """Runs a command to its end, and gives its output."""
        result = subprocess.run(command, cwd=self.folder, env=self.env, capture_output=True, text=True, **options)
        if result.returncode:
            raise NotStarted(f"{Path(command[0]).name} failed: {(result.stdout + result.stderr)[-300:]}")
        return result.stdout

    def spawn(self, *command: str | Path, ready: str = "/", **options: Any) -> None:
        """Starts the app's server, and returns once it answers at the path `ready`."""
        log = self.folder / "server.log"
        with log.open("w") as output:
            streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
            process = psutil.Popen(command, cwd=self.folder, env=self.env, **streams, **options)
        self._parts.callback(end_with_children, process)

        def answers() -> bool:
            if process.poll() is not None:
                raise NotStarted(f"{Path(command[0]).name} ended: {log.read_text()[-300:]}")
            with suppress(OSError):
                return self.request("GET", ready)[0] < 400
            return False

        until(answers, "the app's server", START_SECONDS)

    @cached_property
    def site(self) -> Site:
        """For a library, which has no server of its own."""
        site = self._parts.enter_context(Site())
        self.port = site.port
        return site

    def publish(self, path: str, file: Path) -> None:
        self.site.file(file.read_bytes(), path=path, headers={"Content-Type": mimetypes.guess_type(file)[0]})


def end_with_children(process: psutil.Popen) -> None:
    """Kernels and workers would outlive their server. Their data is scratch, so none needs time to shut down."""
    family = [process]
    with suppress(psutil.NoSuchProcess):
        family += process.children(recursive=True)
    for member in family:
        with suppress(psutil.NoSuchProcess):
            member.kill()
    process.wait()
