"""Writing a reading or a screenshot to a file. Neither a page nor a client has a say in where it goes."""

import base64
import os
import re
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import urlsplit

from bmcp.errors import CallError
from bmcp.messages import Block
from bmcp.paths import default_save_dir, private_dir

ENDINGS = {"text/plain": "txt", "text/markdown": "md", "text/csv": "csv", "image/png": "png", "image/jpeg": "jpg"}
HOST_CHARS = 60
FILES_REMEMBERED = 100


class Saver:
    def __init__(self, configured: str) -> None:
        self._configured = configured
        self._folder = Path(configured) if configured else default_save_dir()
        # A reading that takes several calls goes on in the file that it began, if that is as it was left.
        self._begun: dict[str, tuple[Path, int]] = {}

    def save(self, blocks: list[Block], url: str) -> tuple[list[Block], list[str]]:
        """The reply with a notice in place of each file, and their paths. All of them are written, or none."""
        notices, paths = [], []
        try:
            with ExitStack() as undo:
                for block in (block for block in blocks if "save" in block):
                    path, is_new = self._write(block, url, undo)
                    size = path.stat().st_size
                    self._begun[block["save"]] = (path, size)
                    said = f"saved {size:,} bytes to {path}" if is_new else f"added to {path} ({size:,} bytes in all)"
                    notices.append(Block(data=f"[bmcp: {said}]"))
                    paths.append(str(path))
                undo.pop_all()
        except OSError as error:
            advice = "The user can free space, create that folder, or set another under [save] in bmcp's config."
            raise CallError("save_failed", f"Cannot save in {self._folder}: {error.strerror}. {advice}") from None
        self._begun = dict(list(self._begun.items())[-FILES_REMEMBERED:])
        return [*notices, *(block for block in blocks if "save" not in block)], paths

    def _write(self, block: Block, url: str, undo: ExitStack) -> tuple[Path, bool]:
        path, size = self._begun.get(block["save"], (None, 0))
        is_new = not (path and path.is_file() and path.stat().st_size == size)
        if path and not is_new:
            undo.callback(os.truncate, path, size)
        else:
            path = self._create(_stem(url), ENDINGS[block["mime"]])
            undo.callback(path.unlink)
        with path.open("ab") as file:
            file.write(_content(block, is_new))
        return path, is_new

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
