"""supervisor.toml, merged with the environment and flags into the settings of one run."""

import os
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypedDict

from bmcp import limits
from bmcp.errors import SetupError
from bmcp.paths import packaged

VERSION = 1
RANGES = {
    "mcp": (1, 65534),
    "extension": (0, 65535),
    "timeout_seconds": (1, limits.CALL_SECONDS),
    "file_bytes": (1000, 10**12),
    "max_restarts": (0, 10**6),
}
KINDS = {dict: "a table", int: "a whole number", str: "text in quotes", list: "a list of paths in quotes"}


class ServiceSettings(TypedDict):
    module: str
    max_restarts: int
    window_seconds: int
    hang_seconds: int


class Settings(TypedDict):
    mcp_port: int
    extension_port: int
    call_seconds: int
    audit_file_bytes: int
    audit_files: int
    upload_folders: list[str]
    save_folder: str  # empty for the default
    services: dict[str, ServiceSettings]


def load(file: Path | None = None, port: int | None = None, upload_dirs: Sequence[Path] = ()) -> Settings:
    """A flag beats the environment, which beats the file."""
    values = _parse(packaged("supervisor.toml"))
    if file:
        _merge(values, _parse(file), file)
    mcp_port = port or port_from_environment() or values["ports"]["mcp"]
    extension_port = values["ports"]["extension"] or mcp_port + 1
    if extension_port == mcp_port:
        raise SetupError(f"The MCP and extension ports are both {mcp_port}. Change one of them.")
    base = file.parent if file else Path()
    folders = upload_dirs or [base / os.path.expanduser(name) for name in values["upload"]["folders"]]  # noqa: PTH111
    for folder in folders:
        if not folder.is_dir():
            raise SetupError(f"The upload folder {folder} is not a folder. Create it, or correct its path.")
    save_folder = values["save"]["folder"]
    return Settings(
        mcp_port=mcp_port,
        extension_port=extension_port,
        call_seconds=values["calls"]["timeout_seconds"],
        audit_file_bytes=values["audit"]["file_bytes"],
        audit_files=values["audit"]["files"],
        upload_folders=[str(folder.resolve()) for folder in folders],
        save_folder=save_folder and str((base / os.path.expanduser(save_folder)).absolute()),  # noqa: PTH111
        services=values["services"],
    )


def port_from_environment() -> int | None:
    value = os.environ.get("MCP_PORT", "").strip()
    low, high = RANGES["mcp"]
    if value and not (value.isdecimal() and low <= int(value) <= high):
        raise SetupError(f"MCP_PORT is {value!r}. Set it to a port from {low} to {high}, or unset it.")
    return int(value) if value else None


def _parse(file: Path) -> dict[str, Any]:
    try:
        values = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise SetupError(f"Cannot read the config {file}: {error.strerror}. Check its path.") from None
    except UnicodeDecodeError:
        raise SetupError(f"The config {file} is not UTF-8 text. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise SetupError(f"The config {file} is not valid TOML: {error}. Correct that line.") from None
    if values.get("version", VERSION) != VERSION:
        raise SetupError(
            f"The config {file} has version = {values['version']!r}, and this bmcp reads version {VERSION}. "
            "Correct it, or upgrade bmcp."
        )
    return values


def _merge(defaults: dict[str, Any], given: dict[str, Any], file: Path, prefix: str = "") -> None:
    """Lay `given` over `defaults`, which also say what keys and types there are."""
    for key, value in given.items():
        where = f"{prefix}{key} in {file}"
        if key not in defaults:
            raise SetupError(f"{where} is not a setting. The known ones there are: {', '.join(defaults)}.")
        kind = type(defaults[key])
        if type(value) is not kind or (kind is list and not all(isinstance(item, str) for item in value)):
            raise SetupError(f"{where} must be {KINDS[kind]}, not {value!r}.")
        low, high = RANGES.get(key, (1, 10**6))
        if kind is int and not low <= value <= high:
            raise SetupError(f"{where} must be from {low} to {high}, not {value}.")
        if kind is dict:
            _merge(defaults[key], value, file, f"{prefix}{key}.")
        else:
            defaults[key] = value
