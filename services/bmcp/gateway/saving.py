"""Writing a reading or a screenshot to a file. Neither a page nor a client has a say in where it goes."""

import base64
import os
import re
import threading
import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from bmcp.errors import CallError
from bmcp.messages import Block
from bmcp.paths import default_save_dir, private_dir

ENDINGS = {"text/plain": "txt", "text/markdown": "md", "text/csv": "csv", "image/png": "png", "image/jpeg": "jpg"}
HOST_CHARS = 60
FILES_REMEMBERED = 100


@dataclass(frozen=True)
class Begun:
    """A file as it was left. A reading that takes several calls goes on in it, unless the user has changed it."""

    path: Path
    size: int
    changed_ns: int
    parts: frozenset[str]

    @property
    def is_untouched(self) -> bool:
        return self.path.is_file() and self == _as_it_is(self.path, self.parts)


def _as_it_is(path: Path, parts: frozenset[str]) -> Begun:
    status = path.stat()
    return Begun(path, status.st_size, status.st_mtime_ns, parts)


class Saver:
    def __init__(self, configured: str) -> None:
        self._configured = configured
        self._folder = Path(configured) if configured else default_save_dir()
        self._begun: dict[str, Begun] = {}
        self._lock = threading.Lock()

    def save(self, blocks: list[Block], url: str) -> tuple[list[Block], list[str]]:
        """The reply with a notice in place of each file, and their paths. All of them are written, or none."""
        try:
            with self._lock, ExitStack() as undo:
                files = dict(self._write(block, url, undo) for block in blocks if "save" in block)
                undo.pop_all()
                self._begun = dict(list((self._begun | files).items())[-FILES_REMEMBERED:])
        except OSError as error:
            advice = "The user can free space, create that folder, or set another under [save] in bmcp's config."
            raise CallError("save_failed", f"Cannot save in {self._folder}: {error.strerror}. {advice}") from None
        others = [block for block in blocks if "save" not in block]
        return [*map(_notice, files.values()), *others], [str(file.path) for file in files.values()]

    def _write(self, block: Block, url: str, undo: ExitStack) -> tuple[str, Begun]:
        id, _, part = block["save"].partition(" ")
        begun = self._begun.get(id)
        if begun and part in begun.parts:
            return id, begun
        if begun and begun.is_untouched:
            path, parts = begun.path, begun.parts
            undo.callback(os.utime, path, ns=(begun.changed_ns, begun.changed_ns))
            undo.callback(os.truncate, path, begun.size)
        else:
            path, parts = self._create(_stem(url), ENDINGS[block["mime"]]), frozenset()
            undo.callback(path.unlink)
        with path.open("ab") as file:
            file.write(_content(block, starts_file=not parts))
        return id, _as_it_is(path, parts | {part})

    def _create(self, stem: str, ending: str) -> Path:
        if not self._configured:
            private_dir(self._folder)
        number = 1
        while True:
            path = self._folder / (f"{stem}.{ending}" if number == 1 else f"{stem}-{number}.{ending}")
            with suppress(FileExistsError):
                path.touch(mode=0o600, exist_ok=False)
                return path
            number += 1


def _notice(file: Begun) -> Block:
    if len(file.parts) == 1:
        return Block(data=f"[bmcp: saved {file.size:,} bytes to {file.path}]")
    return Block(data=f"[bmcp: added to {file.path} ({file.size:,} bytes in all)]")


def _content(block: Block, starts_file: bool) -> bytes:
    if block["mime"].startswith("image/"):
        return base64.b64decode(block["data"])
    # Without the byte order mark, Excel reads CSV in the system's own code page.
    needs_mark = starts_file and block["mime"] == "text/csv"
    return block["data"].encode("utf-8-sig" if needs_mark else "utf-8", errors="replace")


def _stem(url: str) -> str:
    """The time comes first, so that no host can make a name that Windows reserves."""
    host = re.sub(r"[^a-z0-9]+", "-", urlsplit(url).netloc.partition(":")[0].lower())[:HOST_CHARS].strip("-")
    return f"{time.strftime('%Y%m%d-%H%M%S')}-{host or 'page'}"
