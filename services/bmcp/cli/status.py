"""`bmcp status`: each link from the token file to a tab, in order."""

import json
import math
import socket
import time
from collections.abc import Iterator
from contextlib import suppress

import click

from bmcp import config, instance, limits, system, tokens
from bmcp.cli import endpoint
from bmcp.errors import SetupError
from bmcp.messages import BrowserState
from bmcp.paths import token_file
from bmcp.text import printable

Finding = tuple[str, str]  # "ok" or "note", and what was found

CLIENT_REFUSAL_SECONDS = 600  # unlike an extension, a client may not try again by itself
# By what a service saw.
REFUSED_BROWSERS = {
    "wrong_token": "it has a wrong token, or an old one. Paste `bmcp token` into its popup.",
    "name_taken": "its name is in use by another browser. Give it another in its popup.",
    "version_mismatch": "its extension does not match this bmcp. Reload it at chrome://extensions.",
    "extension_on_mcp_port": "it has the wrong port, the one for MCP clients. Set Port to {port} in its popup.",
}
REFUSED_CLIENTS = {
    "client_wrong_token": "it has a wrong token, or an old one. Run `bmcp config CLIENT --write`, and restart it.",
    "client_no_token": "it sent no token. Run `bmcp config CLIENT --write`, and restart it.",
    "client_foreign_host": "it used another host name. Its URL must have 127.0.0.1 or localhost.",
    "client_web_origin": "it is a web page, or sent an Origin as one does. Connect a client with --stdio instead.",
}
SITE_ACCESS_FIX = 'At chrome://extensions, open bmcp\'s Details and set Site access to "On all sites".'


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
        for check in (_token, _services, _callers):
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
    if (wanted := config.port_from_environment()) not in (None, running["mcp_port"]):
        yield "note", f"MCP_PORT is {wanted}, but bmcp was started on port {running['mcp_port']}."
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


def _callers() -> Iterator[Finding]:
    state = endpoint.checked(endpoint.request("/status"))
    seen: dict[str, float] = state.get("seen", {})
    running = instance.running()
    port = running["extension_port"] if running else "the extension's port that `bmcp up` prints"
    for kind, cause in REFUSED_CLIENTS.items():
        if seen.get(kind, math.inf) < CLIENT_REFUSAL_SECONDS:
            yield "note", f"A client was refused {seen[kind]:.0f} s ago: {cause}"
    for browser in state["browsers"]:
        yield from _browser(browser, state["version"])

    # One that has connected since is likely the same, put right.
    still_counts = min(limits.STILL_REFUSED_SECONDS, seen.get("connected", math.inf))
    lately = sorted((kind for kind in seen if seen[kind] < still_counts), key=seen.__getitem__)
    if "other_extension" in lately:
        yield "note", "An extension that is not this bmcp's tries to connect. Load the folder from `bmcp extension`."
    if cause := next((REFUSED_BROWSERS[kind] for kind in lately if kind in REFUSED_BROWSERS), ""):
        raise SetupError(f"A browser is being refused: {cause.format(port=port)}")
    if not state["browsers"]:
        raise SetupError(
            "No browser is connected. Start Chrome, load the folder from `bmcp extension` at "
            f"chrome://extensions, paste `bmcp token` into its popup, set Port to {port} and press Connect."
        )


def _browser(browser: BrowserState, version: str) -> Iterator[Finding]:
    name = f'Browser "{browser["name"]}"'
    if browser["version"] != version:
        raise SetupError(
            f"{name} has extension {browser['version']}, and bmcp is {version}. "
            "Reload the extension at chrome://extensions."
        )
    yield "ok", f"{name}: extension {browser['version']} matches"
    if browser.get("siteAccess") == "none":
        raise SetupError(f'{name} keeps the extension out of pages: its Site access is "On click". {SITE_ACCESS_FIX}')
    if browser.get("siteAccess") == "some":
        yield "note", f"{name} lets the extension into specific sites only. {SITE_ACCESS_FIX}"
    if browser.get("rulesDamaged"):
        raise SetupError(f"{name} cannot read its site rules, so every site is blocked. Reset them in its popup.")
    if browser["userScripts"]:
        yield "ok", f"{name}: Allow User Scripts is on"
    else:
        yield "note", f"{name}: Allow User Scripts is off. Only scripts on strict sites need it; see the options page."
    started = time.monotonic()
    result = endpoint.call("bmcp status", "list_tabs", {"browser": browser["name"]})
    if result.get("isError"):
        raise SetupError(f"{name} failed a call: {result['content'][0]['text']}")
    yield "ok", f"{name}: list_tabs answered in {(time.monotonic() - started) * 1000:.0f} ms"
