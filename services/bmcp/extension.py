"""The extension's identity, and the copy of it that browsers load."""

import os
from pathlib import Path

from bmcp.errors import SetupError
from bmcp.paths import packaged, state_dir

EXTENSION_ID = "ppfkldphmmdjeeomcohknhnjlbbmkbgg"  # follows from "key" in its manifest
EXTENSION_ORIGIN = f"chrome-extension://{EXTENSION_ID}"


def folder() -> Path:
    """Outside the installation, which an upgrade may move, and not hidden from a file dialog."""
    return state_dir() / "extension" if os.environ.get("BMCP_HOME") else Path.home() / "bmcp-extension"


def install() -> Path:
    """Bring the copy up to date with this version of bmcp."""
    source, target = packaged("extension"), folder()
    marker = target / ".made-by-bmcp"
    try:
        if target.exists() and any(target.iterdir()) and not marker.exists():
            raise SetupError(f"{target} holds files that bmcp did not put there. Move it away.")
        target.mkdir(mode=0o700, parents=True, exist_ok=True)
        marker.touch()
        wanted = {target / path.relative_to(source): path.read_bytes() for path in source.rglob("*") if path.is_file()}
        for path in target.rglob("*"):
            if path.is_file() and path not in wanted and path != marker:
                path.unlink()
        for path, content in wanted.items():
            if not path.exists() or path.read_bytes() != content:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
    except OSError as error:
        raise SetupError(f"Cannot copy the extension to {target}: {error.strerror}. Make it writable.") from None
    return target
