"""A first day with bmcp, from `bmcp up` to Ctrl+C, through all that differs between systems."""

import json
import re
import socket

import pytest

from tests.harness.browser import Browser
from tests.harness.site import Site
from tests.harness.waiting import until
from tests.harness.world import click, fill
from tests.portable.desks import Desk

FORM = """<title>訂單</title><h1>Café 中文</h1><label>Name <input id=who></label><label>Scan <input id=scan type=file></label>
<button onclick="scan.files[0].text().then((text) => this.after(`Sent ${who.value} with ${text}`))">Send</button>"""


@pytest.fixture
def desk(tmp_path):
    with Desk(tmp_path / "Zoë", "") as desk:
        desk.start("--upload-dir", desk.spell(desk.home))
        yield desk


def run(desk, *arguments, given=""):
    done = desk.cli(*arguments, input=given.encode(), text=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.decode(errors="replace")


def reads_and_acts(desk, url):
    reading = run(desk, "call", "navigate", json.dumps({"url": url}))
    assert '"Café 中文"' in reading
    tab = int(re.search(r"^Tab: (\d+)", reading, re.MULTILINE)[1])
    (desk.home / "résumé.txt").write_text("my scan")
    upload = {"action": "upload", "target": 'button "Scan"', "paths": [desk.spell(desk.home / "résumé.txt")]}
    steps = [fill("textbox", "café 中"), upload, click('button "Send"')]
    # With a BOM, as PowerShell pipes it.
    given = "\ufeff" + json.dumps({"tabId": tab, "steps": steps}, ensure_ascii=False)
    assert "Sent café 中 with my scan" in run(desk, "call", "act", "-", given=given)
    assert "saved" in desk.ok("read_page", tabId=tab, save=True).text
    [saved] = (desk.state / "files").iterdir()
    assert "Café 中文" in saved.read_text("utf-8")
    return tab


def bridges(desk, tab):
    reply = json.loads(run(desk, "stdio", given=desk.message("read_page", {"tabId": tab}) + "\n"))
    assert "Café 中文" in reply["result"]["content"][0]["text"]


def logs(desk):
    assert re.search(r"navigate .*\n(.*\n)*.*act .*app\.test", run(desk, "logs", "--no-follow", "--steps"))
    run(desk, "logs", "--verify")


def outlives_a_killed_service(desk, tab, service):
    killed = desk.pid(service)
    desk.kill(killed)
    until(lambda: desk.pid(service) not in (killed, None), f"{service} to restart")
    until(lambda: not desk.call("read_page", tabId=tab).failed, f"a call after {service} was killed", 90)


def rotates_the_token(desk, browser):
    old = desk.headers()
    run(desk, "token", "--rotate")
    until(lambda: desk.http("GET", "/status", headers=old)[0] == 401 and not desk.browsers())
    until(lambda: "wrong token" in desk.cli("status", errors="replace").stdout, "status to name the cause", 60)
    browser.connect(desk)


def test_a_first_day(desk, tmp_path):
    with Site() as site, Browser(tmp_path / "profile") as browser:
        browser.connect(desk)
        assert "list_tabs answered" in run(desk, "status")
        tab = reads_and_acts(desk, site.page(FORM))
        bridges(desk, tab)
        logs(desk)
        for service in ("frontend", "gateway", "audit"):
            outlives_a_killed_service(desk, tab, service)
        rotates_the_token(desk, browser)

        desk.press_ctrl_c()
        assert desk.wait() == 0
    assert "bmcp has stopped" in desk.output and "Traceback" not in desk.output
    for port in (desk.port, desk.port + 1):
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", port))
