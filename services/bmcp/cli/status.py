"""`bmcp status`: each link from the token file to a tab, in order."""

import json
import socket
import time
from collections.abc import Iterator
from contextlib import suppress

import click

from bmcp import instance, system, tokens
from bmcp.cli import endpoint
from bmcp.errors import SetupError
from bmcp.messages import BrowserState
from bmcp.paths import token_file
from bmcp.text import printable

Finding = tuple[str, str]  # "ok" or "note", and what was found


def print_json() -> bool:
    running = instance.running()
    browsers: list[BrowserState] = []
    if running:
        with suppress(SetupError):
            browsers = endpoint.checked(endpoint.request("/status"))["browsers"]
    listed = [{"name": browser["name"], "version": browser["version"]} for browser in browsers]
    click.echo(json.dumps({"services": running["services"] if running else [], "browsers": listed}))
    if not running:
        raise endpoint.NotRunning
    return True


def diagnose() -> bool:
    def show(mark: str, text: str) -> None:
        colour = {"ok": "green", "note": "yellow", "FAIL": "red"}[mark]
        click.echo(f"{click.style(mark.ljust(4), fg=colour)}  {printable(text)}")

    try:
        for check in (_token, _services, _browsers):
            for finding in check():
                show(*finding)
    except SetupError as error:
        show("FAIL", str(error))
        return False
    return True


def _token() -> Iterator[Finding]:
    if tokens.load() is None:
        raise SetupError(f"There is no token in {token_file()} yet: run `bmcp up`, which makes one.")
    if system.HAS_FILE_MODES and token_file().stat().st_mode & 0o077:
        yield "note", f"Other users can read the token file: run `chmod 600 {token_file()}`."
    else:
        yield "ok", f"Token file {token_file()}"


def _services() -> Iterator[Finding]:
    running = instance.running()
    if running is None:
        if endpoint.find_port() is None:
            raise endpoint.NotRunning
        yield "note", "No bmcp runs under this user, so the port in MCP_PORT is tried."
        return
    for purpose, port in (("MCP", running["mcp_port"]), ("Extension", running["extension_port"])):
        try:
            socket.create_connection(("127.0.0.1", port), timeout=2).close()
        except OSError as error:
            raise SetupError(f"{purpose} port {port} takes no connection ({error}). Restart `bmcp up`.") from None
        yield "ok", f"{purpose} port {port}"
    for service in running["services"]:
        if service["pid"] is None:
            raise SetupError(f"The {service['name']} service is not running. The output of `bmcp up` says why.")
        yield "ok", f"Service {service['name']}: process {service['pid']}, {service['restarts']} restarts"


def _browsers() -> Iterator[Finding]:
    state = endpoint.checked(endpoint.request("/status"))
    if not state["browsers"]:
        raise SetupError(
            "No browser is connected. Load the folder from `bmcp extension` at chrome://extensions, paste `bmcp token` "
            "into its popup, check the port there and press Connect. The popup says what is wrong."
        )
    for browser in state["browsers"]:
        name = f'Browser "{browser["name"]}"'
        if browser["version"] != state["version"]:
            raise SetupError(
                f"{name} has extension {browser['version']}, and bmcp is {state['version']}. "
                "Reload the extension at chrome://extensions."
            )
        yield "ok", f"{name}: extension {browser['version']} matches"
        if browser["userScripts"]:
            yield "ok", f"{name}: Allow User Scripts is on"
        else:
            yield "note", f"{name}: Allow User Scripts is off. Only scripts on strict sites need it; see the popup."
        started = time.monotonic()
        result = endpoint.call("bmcp status", "list_tabs", {"browser": browser["name"]})
        if result.get("isError"):
            raise SetupError(f"{name} failed a call: {result['content'][0]['text']}")
        yield "ok", f"{name}: list_tabs answered in {(time.monotonic() - started) * 1000:.0f} ms"
