"""Which files `upload` may read."""

import base64
import hashlib
import mimetypes
from collections.abc import Sequence
from pathlib import Path, PurePath, PureWindowsPath
from typing import Any

from bmcp import limits
from bmcp.errors import CallError
from bmcp.paths import state_dir, token_file


def attach_files(steps: list[dict[str, Any]], folders: list[str]) -> None:
    """Replace each upload step's `paths` with the `files` that they name."""
    if (count := sum(len(step.get("paths", ())) for step in steps)) > limits.UPLOAD_FILES:
        raise CallError("upload_refused", f"{count:,} files are too many: the limit is {limits.UPLOAD_FILES:,} a call.")
    room = limits.UPLOAD_BYTES
    for number, step in enumerate(steps, 1):
        for given in step.pop("paths", ()):
            try:
                path = _allowed(given, [Path(folder) for folder in folders])
                with path.open("rb") as file:
                    content = file.read(room + 1)
                if (room := room - len(content)) < 0:
                    raise ValueError(f"uploads are limited to {limits.UPLOAD_BYTES // limits.MB} MB a call")
            except (OSError, ValueError, RuntimeError) as error:
                cause = error.strerror if isinstance(error, OSError) else error
                raise CallError("upload_refused", f"Step {number}: cannot upload {given!r}: {cause}.") from None
            step.setdefault("files", []).append(
                {
                    "path": str(path),
                    "name": Path(given).name,
                    "type": mimetypes.guess_type(given)[0] or "",
                    "size": len(content),
                    "sha256": hashlib.sha256(content).hexdigest(),
                    "data": base64.b64encode(content).decode(),
                }
            )


def is_safe_to_resolve(path: PurePath, folders: Sequence[PurePath]) -> bool:
    """By its text alone. Resolving a Windows share's path signs in to that host, and a device's opens the device."""
    is_share_or_device = isinstance(path, PureWindowsPath) and str(path).startswith(("\\\\", "\\??\\"))
    return not is_share_or_device or any(map(path.is_relative_to, folders))


def _allowed(given: str, folders: list[Path]) -> Path:
    if not folders:
        raise ValueError("no upload folder is set. The user can restart with `bmcp up --upload-dir FOLDER`")
    named = Path(given).expanduser()
    candidates = [(folder / named).resolve() for folder in folders if is_safe_to_resolve(named, folders)]
    inside = [path for path in candidates if any(path.is_relative_to(folder) for folder in folders)]
    if not inside:  # said before looking, so that the reply does not tell what exists elsewhere
        raise ValueError(f"it is outside the upload folders ({', '.join(map(str, folders))}). Ask the user to move it")
    path = next((path for path in inside if path.is_file()), None)
    if path is None:
        raise ValueError("there is no regular file there")
    # By identity, since names differ with hard links and on file systems that ignore case.
    private = [own for own in (token_file(), state_dir()) if own.exists()]
    if any(part.samefile(own) for part in (path, *path.parents) for own in private):
        raise ValueError("bmcp never uploads its token file or state")
    return path
