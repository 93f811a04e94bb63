"""Installs packages once, each set into its own folder of the user's cache. Nothing is installed system-wide."""

import hashlib
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

CACHE = user_cache_path("bmcp-benchmarks") / "apps"


class NotInstalled(Exception):
    """The app cannot be installed on this machine."""


@dataclass(frozen=True)
class Packages:
    installer: Callable[[Path, list[str]], None]
    pins: list[str]

    def install(self, name: str) -> Path:
        """The folder that holds them. Other pins get another folder."""
        digest = hashlib.sha256(" ".join(self.pins).encode()).hexdigest()[:8]
        folder = CACHE / f"{name}-{digest}"
        # Environments cannot be moved into place, so a mark tells a whole one from an interrupted one.
        mark = folder / ".installed"
        if not mark.exists():
            print(f"Installing {' '.join(self.pins)}", file=sys.stderr, flush=True)
            shutil.rmtree(folder, ignore_errors=True)
            CACHE.mkdir(parents=True, exist_ok=True)
            self.installer(folder, self.pins)
            mark.touch()
        return folder


def run(*command: str | Path, cwd: Path | None = None) -> str:
    program = Path(command[0]).name
    try:
        result = subprocess.run(command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    except FileNotFoundError:
        raise NotInstalled(f"it needs {program}, which is not on the PATH") from None
    if result.returncode:
        lines = (result.stderr or result.stdout).strip().splitlines()
        raise NotInstalled(f"{program} failed: {' '.join(lines[-3:])}")
    return result.stdout


def pypi(folder: Path, pins: list[str]) -> None:
    run(sys.executable, "-m", "venv", folder)
    run(folder / "bin/pip", "install", "--quiet", "--disable-pip-version-check", *pins)


def npm(folder: Path, pins: list[str]) -> None:
    folder.mkdir()
    quiet = ["--no-audit", "--no-fund", "--no-update-notifier", "--loglevel=error"]
    run("npm", "install", "--prefix", folder, "--ignore-scripts", *quiet, *pins)


def conda_forge(folder: Path, pins: list[str]) -> None:
    run(
        "micromamba",
        "create",
        "--yes",
        "--quiet",
        "--prefix",
        folder,
        "--override-channels",
        "-c",
        "conda-forge",
        *pins,
    )


def debian(folder: Path, pins: list[str]) -> None:
    """Unpacks the packages and the shared libraries that the machine lacks, which needs no root and starts no service."""
    plan = run("apt-get", "install", "--simulate", "--no-install-recommends", *pins)
    libraries = re.findall(r"^Inst (lib(?!apache)\S+)", plan, re.MULTILINE)
    folder.mkdir()
    run("apt-get", "download", *pins, *libraries, cwd=folder)
    for archive in list(folder.glob("*.deb")):
        run("dpkg-deb", "--extract", archive, folder)
        archive.unlink()
    # Absolute links assume that the packages were unpacked at the root.
    for link in [path for path in folder.rglob("*") if path.is_symlink()]:
        if (target := link.readlink()).is_absolute():
            link.unlink()
            link.symlink_to(folder / target.relative_to("/"))
