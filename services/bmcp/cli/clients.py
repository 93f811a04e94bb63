"""How each MCP client wants to be told about bmcp, and where it keeps that for a user."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

KEY = "browser"  # as browser-mcp-lite had it, so that prompts and permissions naming it keep working
Entry = dict[str, Any]


class Client(NamedTuple):
    title: str
    user_file: Callable[[], Path]
    section: str = "mcpServers"
    project_file: str = ""
    is_toml: bool = False
    names_type: bool = True
    headers_key: str = "headers"
    speaks_http: bool = True
    caveat: str = ""
    http_caveat: str = ""

    def over_http(self, url: str, token: str) -> Entry:
        return {**self._type("http"), "url": url, self.headers_key: {"Authorization": f"Bearer {token}"}}

    def over_stdio(self) -> Entry:
        # Clients start it with neither the shell's PATH, its variables nor its current folder.
        folders = [name for name in ("BMCP_HOME", "XDG_STATE_HOME") if os.environ.get(name)]
        environment = {name: str(Path(os.environ[name]).expanduser().absolute()) for name in folders}
        if "MCP_PORT" in os.environ:
            environment["MCP_PORT"] = os.environ["MCP_PORT"]
        arguments = ["-P", "-m", "bmcp", "stdio"]
        return {**self._type("stdio"), "command": sys.executable, "args": arguments, "env": environment}

    def _type(self, transport: str) -> Entry:
        return {"type": transport} if self.names_type else {}


def _folder(variable: str, default: str = "~") -> Path:
    return Path(os.environ.get(variable) or default).expanduser().absolute()


def _app_folder(name: str) -> Path:
    return platformdirs.user_config_path(name, appauthor=False, roaming=True)


def _claude_desktop_folder() -> Path:
    """The build from the Windows Store has a private copy of the roaming folder."""
    packages = platformdirs.user_data_path("Packages", appauthor=False)
    return next(packages.glob("Claude_*/LocalCache/Roaming/Claude"), _app_folder("Claude"))


CLIENTS = {
    "claude-code": Client(
        "Claude Code",
        lambda: _folder("CLAUDE_CONFIG_DIR") / ".claude.json",
        project_file=".mcp.json",
        http_caveat="Start bmcp before Claude Code, which gives up on a server that is down. With --stdio it need not.",
    ),
    "cursor": Client("Cursor", lambda: Path.home() / ".cursor/mcp.json", names_type=False),
    "vscode": Client("VS Code", lambda: _app_folder("Code") / "User/mcp.json", "servers", ".vscode/mcp.json"),
    "codex": Client(
        "Codex",
        lambda: _folder("CODEX_HOME", "~/.codex") / "config.toml",
        "mcp_servers",
        is_toml=True,
        names_type=False,
        headers_key="http_headers",
        http_caveat="If you use a proxy, Codex sends the token through it. Use --stdio then.",
    ),
    "gemini": Client(
        "Gemini CLI",
        lambda: _folder("GEMINI_CLI_HOME") / ".gemini/settings.json",
        caveat="Gemini CLI uses servers in trusted folders only.",
    ),
    "claude-desktop": Client(
        "Claude Desktop",
        lambda: _claude_desktop_folder() / "claude_desktop_config.json",
        names_type=False,
        speaks_http=False,
    ),
}
