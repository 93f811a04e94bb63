"""`bmcp config`: printing a client's config, or merging it into the client's own file."""

import itertools
import os
import re
from pathlib import Path
from typing import Any

import click
from tomlkit.exceptions import TOMLKitError

from bmcp import config, tokens
from bmcp.cli import endpoint
from bmcp.cli.client_files import JsonFile, TomlFile
from bmcp.cli.clients import KEY, Client, Entry
from bmcp.errors import SetupError
from bmcp.paths import write_private
from bmcp.text import printable

SPARE_KEY = "bmcp"  # where another server has the usual name
# What says how to reach a server, in any client.
TRANSPORT_KEYS = {
    *("type", "url", "httpUrl", "headers", "http_headers", "env_http_headers", "bearer_token_env_var"),
    *("command", "args", "env", "env_vars", "cwd"),
}
USUAL_URL = re.compile(r"http://(127\.0\.0\.1|localhost):12307/mcp/?")


def show(client: Client, stdio: bool) -> None:
    entry = _entry(client, stdio)
    _print_alone(client, entry)
    in_project = f", or in a project's {client.project_file}" if client.project_file else ""
    _advise(client, entry, f"This goes in {client.user_file()}{in_project}. --write adds it there, and keeps the rest.")


def write(client: Client, stdio: bool) -> None:
    entry, path = _entry(client, stdio), client.user_file()
    try:
        done = _merge_into(path, client, entry)
    except (OSError, ValueError, RecursionError, TOMLKitError) as error:
        _print_alone(client, entry)
        cause = error.strerror if isinstance(error, OSError) else error
        raise SetupError(f"{path} is left as it was: {cause}. Add the lines above to it yourself.") from None
    click.echo(printable(done, keep="\n"))
    _advise(client, entry, f"Restart {client.title} if it is running.")


def _entry(client: Client, stdio: bool) -> Entry:
    token = tokens.ensure()
    if stdio or not client.speaks_http:
        return client.over_stdio()
    return client.over_http(endpoint.mcp_url(endpoint.find_port() or config.load()["mcp_port"]), token)


def _parse(client: Client, content: bytes) -> JsonFile | TomlFile:
    return TomlFile(content) if client.is_toml else JsonFile(content)


def _print_alone(client: Client, entry: Entry) -> None:
    click.echo(_parse(client, b"").with_server(client.section, KEY, entry), nl=False)


def _advise(client: Client, entry: Entry, first: str) -> None:
    over_http = ["It holds your token: do not commit it or share it.", client.http_caveat]
    lines = [first, *(over_http if "url" in entry else ["Keep `bmcp up` running."]), client.caveat]
    click.echo(printable("\n".join(filter(None, lines)), keep="\n"), err=True)


def _merge_into(path: Path, client: Client, entry: Entry) -> str:
    before = _read(path)
    file = _parse(client, before or b"")
    servers = _servers_in(file.data, client.section)
    is_usual_free = KEY not in servers or _is_bmcp(servers[KEY], entry)
    key = KEY if is_usual_free and SPARE_KEY not in servers else SPARE_KEY
    wanted = _laid_over(servers.get(key), entry)
    server = f'"{key}" ({entry.get("url", "through `bmcp stdio`")})'
    if wanted == servers.get(key):
        return f"{path} has {server} already."
    after = file.with_server(client.section, key, wanted)
    if before is not None and not os.access(path, os.W_OK):
        raise ValueError("it is read-only")

    done = [f"Wrote {server} to {path}."]
    if not is_usual_free:
        done.append(f'It has this name so as not to replace another server named "{KEY}".')
    path.parent.mkdir(parents=True, exist_ok=True)
    if before is not None:
        done.append(f"The file as it was is in {_back_up(path, before)}.")
    if _read(path) != before:
        raise ValueError("another program has just changed it")
    write_private(path, after)
    return "\n".join(done)


def _read(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _back_up(path: Path, content: bytes) -> Path:
    names = (path.with_name(f"{path.name}.bmcp-{number}.bak") for number in itertools.count(1))
    backup = next(name for name in names if not os.path.lexists(name))
    write_private(backup, content)
    return backup


def _servers_in(data: Any, section: str) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise ValueError("it does not hold an object")
    servers = data.get(section)
    if not isinstance(servers, dict | None):
        raise ValueError(f'its "{section}" is not a table of names')
    return servers or {}


def _laid_over(known: Any, entry: Entry) -> Entry:
    """The user's own keys, headers and variables in bmcp's entry stay."""
    old = known if isinstance(known, dict) else {}
    new = {name: value for name, value in old.items() if name in entry or name not in TRANSPORT_KEYS}
    for name, value in entry.items():
        are_tables = isinstance(value, dict) and isinstance(old.get(name), dict)
        new[name] = old[name] | value if are_tables else value
    return new


def _is_bmcp(known: Any, entry: Entry) -> bool:
    """Also true of browser-mcp-lite, whose port and token bmcp takes over."""
    if not isinstance(known, dict):
        return False
    url = str(known.get("url") or known.get("httpUrl"))
    is_bridge = re.search(r"\bbmcp\b.*\bstdio\b", f"{known.get('command')} {known.get('args')}")
    return bool(is_bridge or USUAL_URL.fullmatch(url)) or url == entry.get("url") or tokens.ensure() in str(known)
