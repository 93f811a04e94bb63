"""`bmcp config CLIENT --write`, on files as people have them."""

import json
import os
import sys
import tomllib

import pytest
from click.testing import CliRunner

from bmcp import system, tokens
from bmcp.cli import main
from bmcp.cli.clients import CLIENTS

URL = "http://127.0.0.1:4000/mcp"
OTHER = {"command": "npx", "args": ["café", "日本"]}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME"):
        monkeypatch.delenv(name, raising=False)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    for name in ("APPDATA", "LOCAL_APPDATA"):
        monkeypatch.setenv(f"WIN_PD_OVERRIDE_{name}", str(tmp_path / name))
    monkeypatch.setenv("BMCP_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("MCP_PORT", "4000")
    assert all(client.user_file().is_relative_to(tmp_path) for client in CLIENTS.values())
    return tmp_path


def write(client, *flags):
    return CliRunner().invoke(main, ["config", client, "--write", *flags], catch_exceptions=False)


def given(client, content):
    path = CLIENTS[client].user_file()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def stored(client):
    return (tomllib.loads if client == "codex" else json.loads)(CLIENTS[client].user_file().read_text("utf-8"))


def backups(path):
    return [backup.read_bytes() for backup in sorted(path.parent.glob("*.bak"))]


@pytest.mark.parametrize("client", CLIENTS)
def test_each_client_gets_a_private_file_and_can_change_to_the_bridge(client):
    path, section = CLIENTS[client].user_file(), CLIENTS[client].section
    result = write(client)
    assert result.exit_code == 0 and str(path) in result.stdout and tokens.load() not in result.output
    assert client == "claude-desktop" or stored(client)[section]["browser"]["url"] == URL
    assert "already" in write(client).stdout and not backups(path)

    write(client, "--stdio")
    entry = stored(client)[section]["browser"]
    assert [entry["command"], entry["args"][-1]] == [sys.executable, "stdio"]
    assert "url" not in entry and tokens.load() not in path.read_text("utf-8")
    assert not system.HAS_FILE_MODES or {file.stat().st_mode & 0o777 for file in path.parent.glob(f"{path.name}*")} == {
        0o600
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_all_else_in_the_file_stays_and_is_backed_up(encoding):
    data = {"big": 2**70, "mcpServers": {"files": OTHER}, "history": ["cut \ud83d"]}
    content = json.dumps(data, indent="\t").replace("\n", "\r\n").encode(encoding)
    path = given("claude-code", content)
    assert ".bak" in write("claude-code").stdout
    after = stored("claude-code")
    assert after["mcpServers"].pop("browser")["url"] == URL and after == data
    write("claude-code", "--stdio")
    assert len(backups(path)) == 2 and backups(path)[0] == content


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "text",
    [
        '# Mine\nmodel = "o9" # the best\n\n[mcp_servers.files]\n# café\ncommand = "npx"\n\n[tui]\nbell = true',
        '[mcp_servers.a]\ncommand = "a"\n[tui] # between\n[mcp_servers.b]\ncommand = "b"\n',
        'mcp_servers = { a = { command = "a" } } # inline\n',
        '[mcp_servers.a]\ncommand = "a"\n\n# About the bell\n[tui]\nbell = true\n',
    ],
)
def test_toml_keeps_its_comments_and_line_ends(text, ending):
    path = given("codex", "\ufeff" + text.replace("\n", ending))
    assert [write("codex", *flags).exit_code for flags in ([], ["--stdio"], [])] == [0] * 3
    after = stored("codex")
    assert after["mcp_servers"].pop("browser")["url"] == URL and after == tomllib.loads(text)
    written = path.read_bytes().decode()
    assert all(line[line.index("#") :] in written for line in text.splitlines() if "#" in line)
    assert written.count("\n") == written.count(ending)


def test_the_users_own_keys_in_bmcps_entry_stay():
    old = {"httpUrl": "http://localhost:12307/mcp", "headers": {"Authorization": "old", "X": "1"}, "trust": True}
    given("gemini", json.dumps({"mcpServers": {"browser": old}}))
    write("gemini")
    headers = {"Authorization": f"Bearer {tokens.load()}", "X": "1"}
    assert stored("gemini")["mcpServers"] == {
        "browser": {"type": "http", "url": URL, "headers": headers, "trust": True}
    }


@pytest.mark.parametrize("other", [OTHER, {"url": "http://localhost:8931/mcp"}])
def test_another_server_named_browser_is_not_replaced(other):
    given("cursor", json.dumps({"mcpServers": {"browser": other}}))
    assert "another server" in write("cursor").stdout
    write("cursor", "--stdio")
    servers = stored("cursor")["mcpServers"]
    assert list(servers) == ["browser", "bmcp"] and servers["browser"] == other


@pytest.mark.parametrize(
    ("client", "content", "cause"),
    [
        ("vscode", '{\n// mine\n"servers": {}}', "comment would be lost"),
        ("gemini", '{"a": 1,}', "line 1"),
        ("cursor", '{"mcpServers": {"a": {}}, "mcpServers": {}}', "twice"),
        ("cursor", '{"mcpServers": []}', "not a table"),
        ("cursor", "[]", "not hold an object"),
        ("cursor", '{"a": 1e999}', "Out of range"),
        ("cursor", '{"a": "é"}'.encode("cp1252"), "decode"),
        ("codex", "[a]\n[a]", "twice"),
        ("codex", 'mcp_servers.a.command = "a"\nmodel = "o9"\n', "would be lost"),
        ("codex", '[mcp_servers.bmcp]\ncommand = "old" # mine\n', "would be lost"),
        ("codex", "a = 1".encode("utf-16"), "decode"),
    ],
)
def test_a_file_that_cannot_be_kept_whole_is_left_and_the_lines_are_printed(client, content, cause):
    path = given(client, content)
    before = path.read_bytes()
    result = write(client)
    assert result.exit_code == 1 and cause in result.stderr and URL in result.stdout
    assert path.read_bytes() == before and list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("content", ["", "\ufeff", "\r\n", '{"mcpServers": null}'])
def test_an_empty_file_is_filled(content):
    given("cursor", content)
    write("cursor")
    assert list(stored("cursor")["mcpServers"]) == ["browser"]


def test_a_failed_write_leaves_the_file_whole(monkeypatch):
    def no_room(_):
        raise OSError(28, "No space left on device")

    tokens.ensure()
    path = given("cursor", "{}")
    monkeypatch.setattr(os, "fsync", no_room)
    assert "No space left" in write("cursor").stderr
    assert path.read_text() == "{}" and list(path.parent.iterdir()) == [path]


@pytest.mark.skipif(not system.HAS_FILE_MODES, reason="making a link needs a privilege")
def test_a_link_stays_a_link(home):
    path = given("cursor", "{}")
    path.symlink_to(path.rename(home / "dotfile"))
    write("cursor")
    assert path.is_symlink() and URL in (home / "dotfile").read_text()
