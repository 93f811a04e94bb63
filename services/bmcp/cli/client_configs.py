"""How each MCP client wants to be told about bmcp."""

import json
import os
import sys
from collections.abc import Callable
from typing import NamedTuple

from bmcp import system

KEY = "browser"  # as browser-mcp-lite had it, so that prompts and permissions naming it keep working


class Client(NamedTuple):
    where: str
    render: Callable[[str, str], str]
    holds_token: bool = True

    def advice(self) -> str:
        warning = "It holds your token: do not commit it or share it."
        return f"This goes in {self.where}.\n{warning if self.holds_token else 'Keep `bmcp up` running.'}"


def _http(section: str, **extra: str) -> Callable[[str, str], str]:
    def render(url: str, token: str) -> str:
        server = {**extra, "url": url, "headers": {"Authorization": f"Bearer {token}"}}
        return json.dumps({section: {KEY: server}}, indent=2)

    return render


def _codex(url: str, token: str) -> str:
    return f'[mcp_servers.{KEY}]\nurl = "{url}"\nhttp_headers = {{ Authorization = {json.dumps(f"Bearer {token}")} }}'


def _stdio(url: str, token: str) -> str:
    # Desktop apps have neither the shell's PATH nor its variables.
    environment = {name: os.environ[name] for name in ("BMCP_HOME", "XDG_STATE_HOME", "MCP_PORT") if name in os.environ}
    server = {"command": sys.executable, "args": ["-P", "-m", "bmcp", "stdio"], "env": environment}
    return json.dumps({"mcpServers": {KEY: server}}, indent=2)


CLIENTS = {
    "claude-code": Client(".mcp.json in your project", _http("mcpServers", type="http")),
    "cursor": Client("~/.cursor/mcp.json", _http("mcpServers")),
    "vscode": Client(".vscode/mcp.json in your project", _http("servers", type="http")),
    "codex": Client("~/.codex/config.toml", _codex),
    "gemini": Client("~/.gemini/settings.json (it works in trusted folders only)", _http("mcpServers", type="http")),
    "claude-desktop": Client(f"{system.APP_CONFIG_DIR}/Claude/claude_desktop_config.json", _stdio, holds_token=False),
}
