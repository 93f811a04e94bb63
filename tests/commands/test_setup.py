"""From nothing to a first answer: `up --browser`, `status`, `config`, `extension`, `call` and the wheel."""

import base64
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

import bmcp
from bmcp.cli.clients import CLIENTS
from bmcp.extension import EXTENSION_ID
from tests.harness.browser import Browser
from tests.harness.site import Site
from tests.harness.stack import Stack
from tests.harness.waiting import until

ROOT = Path(__file__).parents[2]
MANIFEST = json.loads((ROOT / "extension/manifest.json").read_text())


def test_the_wheel_gives_a_working_system_outside_the_checkout(tmp_path):
    run = [sys.executable, "-m"]
    subprocess.run([*run, "build", "--no-isolation", "--outdir", tmp_path, ROOT], check=True, capture_output=True)
    [wheel] = tmp_path.glob("*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    assert {name.split("/")[0] for name in names} == {"bmcp", f"bmcp-{bmcp.__version__}.dist-info"}
    assert {"bmcp/_data/supervisor.toml", "bmcp/_data/extension/manifest.json"} <= set(names)
    target = tmp_path / "installed"
    subprocess.run(
        [*run, "pip", "install", "--no-deps", "--no-index", "-t", target, wheel], check=True, capture_output=True
    )

    with Site() as site, Stack(tmp_path / "home", command=[sys.executable, target / "bin/bmcp"]) as stack:
        stack.env["PYTHONPATH"] = str(target)
        (target / "bmcp/_data/extension/marker").touch()
        stack.start("--browser", "--headless", "--access", "full")
        assert (stack.state / "extension/marker").exists()
        url = site.page("<h1>Hello</h1>", headers={"Content-Security-Policy": "script-src 'self'"})
        tab = re.search(r"Tab: (\d+)", stack.cli("call", "navigate", json.dumps({"url": url})).stdout)[1]
        assert '"Hello"' in stack.cli("call", "read_page").stdout
        assert stack.cli("call", "inject_script", "-", input=f'{{"tabId": {tab}, "code": "6 * 7"}}').stdout == "42\n"

        status = stack.cli("status")
        assert status.returncode == 0 and "Allow User Scripts is on" in status.stdout
        stack.cli("token", "--rotate")
        until(lambda: stack.output.count('" connected') == 2, "the browser to be paired again")
        assert stack.cli("call", "list_tabs").returncode == 0


@pytest.mark.parametrize(
    ("arguments", "environment", "status", "said"),
    [
        (["up", "--browser"], {"BMCP_BROWSER": "/no/such"}, 1, "BMCP_BROWSER is '/no/such'"),
        (["up", "--browser"], {"BMCP_BROWSER": "", "PATH": ""}, 1, "Found no Chrome"),
        (["up", "--browser"], {"DISPLAY": "", "WAYLAND_DISPLAY": ""}, 1, "Add --headless"),
        (["up", "--browser", "--access", "all"], {}, 2, "'read', 'ask', 'act', 'full'"),
        (["up", "--headless"], {}, 2, "need --browser"),
        (["config", "emacs"], {}, 2, "'claude-code', 'cursor'"),
        (["call", "list_tabs", "{tabId: 1}"], {}, 2, "not valid JSON"),
        (["status"], {}, 1, "run `bmcp up`"),
    ],
)
def test_a_command_that_cannot_run_says_what_to_do(stack, arguments, environment, status, said):
    result = stack.cli(*arguments, env={**stack.env, **environment})
    assert result.returncode == status and said in result.stdout + result.stderr


def test_a_profile_in_use_says_so(stack):
    stack.state.mkdir()
    with Browser(stack.state / "profile"):
        assert stack.start("--browser", "--headless", wait=False).wait() == 1
    assert "is using the profile" in stack.output


def test_status_names_the_first_broken_link(stack):
    lines = stack.start().cli("status").stdout.splitlines()
    assert [line.split()[0] for line in lines] == ["ok"] * 6 + ["FAIL"] and "No browser is connected" in lines[-1]


def test_call_saves_images_and_fails_on_a_tool_error(world, tmp_path):
    world.open("Hi")
    shot = world.stack.cli("call", "screenshot", env={**world.stack.env, "TMPDIR": str(tmp_path)})
    assert Path(shot.stdout.strip()).read_bytes().startswith(b"\x89PNG")
    failed = world.stack.cli("call", "focus_tab", '{"tabId": 1}')
    assert (failed.returncode, failed.stdout) == (1, "") and failed.stderr.startswith("no_tab")


@pytest.mark.parametrize("client", CLIENTS)
def test_config_is_alone_on_stdout(stack, client):
    result = stack.cli("config", client, env={**stack.env, "MCP_PORT": "4000"})
    [section] = (tomllib.loads if client == "codex" else json.loads)(result.stdout).values()
    if client == "claude-desktop":
        assert section["browser"]["args"][-1] == "stdio" and stack.token not in result.stdout
    else:
        assert section["browser"]["url"] == "http://127.0.0.1:4000/mcp" and f"Bearer {stack.token}" in result.stdout
        assert "do not commit" in result.stderr


def test_the_extension_folder_is_reachable_kept_current_and_never_someone_elses(stack):
    environment = {name: value for name, value in stack.env.items() if name != "BMCP_HOME"}
    folder = stack.home / "bmcp-extension"
    assert stack.cli("extension", env=environment).stdout == f"{folder}\n"
    (folder / "manifest.json").write_text("old")
    (folder / "dropped.js").touch()
    stack.cli("extension", env=environment)
    assert json.loads((folder / "manifest.json").read_text()) == MANIFEST and not (folder / "dropped.js").exists()
    (folder / ".made-by-bmcp").unlink()
    assert "did not put there" in stack.cli("extension", env=environment).stderr


def test_the_manifest_asks_for_no_more_than_is_promised():
    digest = hashlib.sha256(base64.b64decode(MANIFEST["key"])).hexdigest()[:32]
    assert digest.translate(str.maketrans("0123456789abcdef", "abcdefghijklmnop")) == EXTENSION_ID
    assert MANIFEST["version"] == bmcp.__version__
    assert MANIFEST["permissions"] == ["tabs", "activeTab", "scripting", "alarms", "storage"]
    assert MANIFEST["optional_permissions"] == ["userScripts", "downloads", "tabGroups"]
    assert not MANIFEST.keys() & {"web_accessible_resources", "content_scripts"}


def test_version_and_completion(stack):
    assert stack.cli("--version").stdout == f"bmcp {bmcp.__version__}\n"
    request = {"_BMCP_COMPLETE": "bash_complete", "COMP_WORDS": "bmcp st", "COMP_CWORD": "1"}
    assert stack.cli(env={**stack.env, **request}).stdout.split() == ["plain,status", "plain,stdio"]


def test_a_path_is_printed_as_the_system_spells_it(stack, tmp_path):
    compile_locale = ["localedef", "-i", "de_DE", "-f", "ISO-8859-1", tmp_path / "latin1"]
    if not shutil.which("localedef") or subprocess.run(compile_locale, capture_output=True).returncode:
        pytest.skip("there are no sources of locales here")
    home = os.fsencode(tmp_path) + "/José".encode("latin-1")
    os.mkdir(home)  # noqa: PTH102
    latin = {"LOCPATH": str(tmp_path), "LC_ALL": "latin1", "HOME": os.fsdecode(home), "BMCP_HOME": ""}
    options = {"env": {**stack.env, **latin}, "text": False}
    assert stack.cli("extension", **options).stdout == home + b"/bmcp-extension\n"
    assert home + b"/.cursor/mcp.json" in stack.cli("config", "cursor", "--write", **options).stdout
    assert home + b"/.browser-mcp-secrets.json" in stack.cli("status", **options).stdout
