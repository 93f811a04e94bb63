"""The token file and the config, as people really save them."""

import json

import pytest

from bmcp import config, tokens
from bmcp.errors import SetupError

TOKEN = "0123456789abcdef" * 2


@pytest.fixture
def secrets(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    return tmp_path / ".browser-mcp-secrets.json"


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.delenv("MCP_PORT", raising=False)

    def load(text, **flags):
        (tmp_path / "my.toml").write_bytes(text.encode())
        return config.load(tmp_path / "my.toml", **flags)

    return load


@pytest.mark.parametrize(
    "saved",
    [
        f'\ufeff{{\r\n"token": "{TOKEN}"\r\n}}\r\n'.encode(),
        f'{{"token": "{TOKEN}"}}'.encode("utf-16"),
        json.dumps({"token": f' "Bearer {TOKEN}" '}).encode(),
    ],
)
def test_an_existing_token_is_kept(secrets, saved):
    secrets.write_bytes(saved)
    assert tokens.ensure() == TOKEN
    assert secrets.read_bytes() == saved and secrets.stat().st_mode & 0o777 == 0o600


def test_making_and_rotating_a_token_keeps_other_keys(secrets):
    secrets.write_text('{"other": {"key": 1}}')
    first, second = tokens.ensure(), tokens.rotate()
    assert len(bytes.fromhex(first)) == 32 and first != second
    assert json.loads(secrets.read_text()) == {"other": {"key": 1}, "token": second}


@pytest.mark.parametrize("saved", ["", "{", "[]", '{"token": "short"}', '{"token": 5}'])
def test_a_broken_token_file_is_reported_and_never_overwritten(stack, saved):
    stack.token_file.write_text(saved)
    for command in ("token", "up"):
        result = stack.cli(command)
        assert result.returncode == 1 and str(stack.token_file) in result.stderr and "Traceback" not in result.stderr
    assert stack.token_file.read_text() == saved


def test_a_config_holds_only_what_it_changes_and_may_come_from_windows(load, tmp_path):
    (tmp_path / "out").mkdir()
    settings = load('\ufeffversion = 1\r\n[ports]\r\nmcp = 5000\r\n[upload]\r\nfolders = ["out"]\r\n')
    assert (settings["mcp_port"], settings["extension_port"], settings["audit_files"]) == (5000, 5001, 20)
    assert settings["upload_folders"] == [str((tmp_path / "out").resolve())]


def test_a_flag_beats_the_environment_which_beats_the_file(load, monkeypatch):
    monkeypatch.setenv("MCP_PORT", "6000")
    assert load("ports.mcp = 5000")["mcp_port"] == 6000
    assert load("ports.mcp = 5000", port=7000)["mcp_port"] == 7000
    monkeypatch.setenv("MCP_PORT", "six")
    with pytest.raises(SetupError, match="MCP_PORT is 'six'"):
        load("")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[ports", "not valid TOML"),
        ("[port]", "not a setting. The known ones there are: version, ports"),
        ('ports.mcp = "80"', "ports.mcp .* must be a whole number"),
        ("ports.mcp = 70000", "from 1 to 65534"),
        ("ports.extension = 12307", "both 12307"),
        ("version = 2", "upgrade bmcp"),
        ('upload.folders = ["missing"]', "is not a folder"),
    ],
)
def test_a_broken_config_names_the_cause(load, text, said):
    with pytest.raises(SetupError, match=said):
        load(text)
