import json
import shutil

import pytest

from bmcp import config
from tests.harness.browser import Browser
from tests.harness.site import Site
from tests.harness.waiting import until
from tests.released import RELEASED

TOKEN = "deadbeef" * 8
LOG = b"".join(path.read_bytes() for path in sorted(RELEASED.glob("audit/*")))
RECORDS = [json.loads(line) for line in LOG.splitlines()]


@pytest.fixture
def upgraded(stack):
    """A home folder as the release left it."""
    shutil.copy(RELEASED / "token.json", stack.token_file)
    shutil.copy(RELEASED / "supervisor.toml", stack.config)
    shutil.copytree(RELEASED / "audit", stack.state / "audit")
    return stack


def shown(stack, *options):
    return [json.loads(line) for line in stack.cli("logs", "--json", "-n", "100", *options).stdout.splitlines()]


def test_the_config_means_what_it_did(monkeypatch):
    monkeypatch.delenv("MCP_PORT", raising=False)
    restarts = {"max_restarts": 5, "window_seconds": 30, "hang_seconds": 5}
    expected = {
        "mcp_port": 12307,
        "extension_port": 12308,
        "call_seconds": 50,
        "audit_file_bytes": 10_000_000,
        "audit_files": 20,
        "upload_folders": [],
        "services": {name: {"module": f"bmcp.{name}", **restarts} for name in ("frontend", "gateway", "audit")},
    }
    settings = config.load(RELEASED / "supervisor.toml")
    assert {name: settings[name] for name in expected} == expected


def test_the_log_is_shown_whole_and_as_it_was(upgraded):
    events = {"started", "connected", "disconnected", "call", "result", "refused", "restart", "recovered"}
    assert {record["event"] for record in RECORDS} == events
    assert shown(upgraded) == RECORDS
    lines = upgraded.cli("logs", "-n", "100", env={**upgraded.env, "TZ": "UTC"}).stdout
    assert lines == (RELEASED / "logs.txt").read_text()


@pytest.mark.parametrize(
    ("options", "outcomes"),
    [
        (["--site", "bank.test"], ["blocked"]),
        (["--site", "mail.test"], ["approval_denied", "ok", "ok"]),
        (["--tool", "inject_script"], ["ok", "script_error"]),
        (["--tool", "act", "--errors"], ["target_not_found", "upload_refused", "approval_denied"]),
        (["--tool", "list_tabs", "--since", RECORDS[8]["time"]], ["ok", "ok"]),
    ],
)
def test_the_log_is_filtered(upgraded, options, outcomes):
    assert [record["outcome"] for record in shown(upgraded, *options) if "outcome" in record] == outcomes


def test_the_token_lets_a_client_in_and_the_log_goes_on(upgraded):
    assert f"intact: {len(RECORDS)} records." in upgraded.cli("logs", "--verify").stdout
    upgraded.start()
    assert upgraded.cli("token").stdout == f"{TOKEN}\n"
    assert upgraded.call("focus_tab").code == "invalid_argument"
    until(lambda: len(upgraded.records()) == len(RECORDS) + 2)
    assert upgraded.records()[:-2] == RECORDS
    assert f"intact: {len(RECORDS) + 2} records." in upgraded.cli("logs", "--verify").stdout
    assert upgraded.token_file.read_bytes() == (RELEASED / "token.json").read_bytes()


def test_the_extensions_settings_pair_it_and_their_rules_hold(upgraded, tmp_path, background):
    def verdict(tool, **arguments):
        call = background(upgraded.call, tool, **arguments)
        until(lambda: call.done() or browser.is_asking())
        if not call.done():
            browser.answer("Deny")
        return {"approval_denied": "asks"}.get(call.result().code, call.result().code)

    def verdicts(host):
        url = site.page("<button>Go</button>", host=host)
        browser.open(url)
        tabs = popup.eval("chrome.tabs.query({})")
        [id] = [tab["id"] for tab in tabs if tab["url"] == url]
        return (
            verdict("read_page", tabId=id),
            verdict("act", tabId=id, steps=[{"action": "click", "target": "button"}]),
            verdict("inject_script", tabId=id, code="1"),
        )

    stored = json.loads((RELEASED / "extension-settings.json").read_text())
    stored["pairing"]["port"] = upgraded.port + 1  # the one that it was paired on may be taken
    upgraded.start()
    with Site() as site, Browser(tmp_path / "profile") as browser:
        browser.popup().eval(f"chrome.storage.local.set({json.dumps(stored)})")
        browser.reload_extension()
        until(lambda: upgraded.browsers() == ["work"], "the browser to connect")
        popup = browser.popup()
        expected = {
            "www.bank.test": ("blocked", "blocked", "blocked"),
            "news.bank.test": ("ok", "not_allowed", "not_allowed"),
            "mail.test": ("ok", "asks", "asks"),
            "shop.test": ("ok", "ok", "asks"),
            "app.test": ("ok", "ok", "ok"),
            "other.test": ("ok", "not_allowed", "not_allowed"),
        }
        assert {host: verdicts(host) for host in expected} == expected
        assert popup.eval("chrome.storage.local.get('policy')")["policy"]["rules"] == stored["policy"]["rules"]
