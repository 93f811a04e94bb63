"""Where bmcp keeps things, and how it writes a file that only the user can read."""

import os
import tempfile
import time
from pathlib import Path

import platformdirs

from bmcp import limits


class FileInUse(OSError):
    pass


def state_dir() -> Path:
    home = os.environ.get("BMCP_HOME")
    return Path(home).expanduser().absolute() if home else platformdirs.user_state_path("bmcp", appauthor=False)


def audit_dir() -> Path:
    return state_dir() / "audit"


def default_save_dir() -> Path:
    return state_dir() / "files" if os.environ.get("BMCP_HOME") else platformdirs.user_downloads_path() / "bmcp"


def token_file() -> Path:
    return Path.home() / ".browser-mcp-secrets.json"


def packaged(name: str) -> Path:
    """A file or folder that ships with bmcp: inside the wheel, or at the root of a checkout."""
    package = Path(__file__).resolve().parent
    return (package / "_data" if (package / "_data").is_dir() else package.parents[1]) / name


def private_dir(path: Path) -> Path:
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


def names_file(path: Path, descriptor: int) -> bool:
    """Whether an open file is still at its path. One that was deleted or replaced takes writes without complaint."""
    try:
        return os.path.samestat(path.stat(), os.fstat(descriptor))
    except OSError:
        return False


def write_private(path: Path, content: bytes, patience: float = limits.FILE_IN_USE_SECONDS) -> None:
    """Replace a file in one step, so that a reader or a crash never meets half of it."""
    path = path.resolve()  # keep a link to it, as dotfile managers make
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=path.name)
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        _replace(path, draft, time.monotonic() + patience)
    finally:
        draft.unlink(missing_ok=True)


def _replace(path: Path, draft: Path, give_up: float) -> None:
    while True:
        try:
            draft.replace(path)
            return
        except PermissionError as error:  # not the folder's doing, since the draft was made in it
            if time.monotonic() >= give_up:
                raise FileInUse(error.errno, "another program has it open, or it is protected") from None
            time.sleep(0.02)
