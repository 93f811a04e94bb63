"""Many clients, several browsers, and any process dying."""

import asyncio
import itertools
import json
import os
import re
import resource
import signal
import threading
from collections import Counter
from http.client import HTTPException
from pathlib import Path

import psutil

from bmcp import session_ids
from tests.harness.browser import Browser
from tests.harness.waiting import until
from tests.harness.world import click
from tests.services.test_end_to_end import official_client


def test_a_client_carries_on_across_a_restart_of_bmcp(own_world):
    stack = own_world.stack

    async def carry_on(mode):
        async with official_client(stack, mode) as client:
            assert not (await client.call_tool("list_tabs")).is_error
            await asyncio.to_thread(lambda: (stack.stop(), stack.start()))
            assert not (await client.call_tool("list_tabs")).is_error

    for mode in ("auto", "legacy"):
        asyncio.run(carry_on(mode))
        assert [r["client"] for r in stack.records() if r["event"] == "call"][-2:] == [f"py-{mode}"] * 2


def test_a_stopped_worker_comes_back_by_itself_with_its_refs(own_world):
    tab = own_world.open("<button onclick='this.after(`Hit`)'>Go</button>")
    ref = tab.ref("button")
    own_world.popup.close()  # an open popup would wake the worker
    own_world.browser.stop_worker()
    until(lambda: "disconnected" in own_world.stack.output)
    assert "Hit" in tab.act(click(ref))


def test_replies_never_cross_and_a_client_that_leaves_disturbs_no_other(world, background):
    tab = world.open("")
    leaver = world.stack.connection()
    forever = world.stack.message("wait_for", {"tabId": tab.id, "text": "never"}, id=1)
    leaver.request("POST", "/mcp", forever, world.stack.headers())

    def client(number):
        headers = world.stack.headers()
        for turn in range(10):  # every client uses the same request ids
            message = world.stack.message("inject_script", {"tabId": tab.id, "code": f"[{number}, {turn}]"}, turn + 1)
            answer = json.loads(world.stack.http("POST", "/mcp", message, headers)[1])
            assert answer["result"]["content"][0]["text"] == f"[{number},{turn}]"
            leaver.close()

    for done in [background(client, number) for number in range(12)]:
        done.result()


def test_a_stalled_tab_holds_up_no_other(world, background):
    stalled, other = world.open("", host="stalled.test"), world.open("Fine")
    started = world.site.file("", host="stalled.test")
    loop = f"const x = new XMLHttpRequest(); x.open('GET', '{started}', false); x.send(); for (;;);"
    stuck = background(stalled.call, "inject_script", code=loop)
    until(lambda: world.site.hits(started))
    assert other.read() == "Fine" and other.js("1") == 1
    assert stalled.call("read_page").code == "page_busy" and not stuck.done()
    world.chrome("tabs.remove", stalled.id)
    assert stuck.result().ran == "unknown"


def test_two_browsers_stay_under_their_own_names(own_world, tmp_path):
    stack = own_world.stack
    [first] = stack.browsers()
    own_world.open("First")
    with Browser(tmp_path / "second") as browser:
        browser.connect(stack)
        [second] = set(stack.browsers()) - {first}
        browser.open(own_world.site.page("Second"))
        assert {tab["browser"] for tab in stack.ok("list_tabs").value} == {first, second}
        unnamed = stack.call("read_page")
        assert unnamed.code == "browser_required" and first in unnamed.text and second in unnamed.text
        assert stack.ok("read_page", browser=first).text.endswith("First")
        assert stack.ok("read_page", browser=second).text.endswith("Second")

        own_world.order("setPaused", paused=True)
        assert f'browser "{first}" is left out: paused' in stack.ok("list_tabs").text
        own_world.order("setPaused", paused=False)

        popup = browser.popup()
        popup.eval("connection.open = true")
        popup.fill("Browser name", first)
        popup.click("Connect")
        popup.shows("Name in use")
        assert stack.browsers() == [first] and f'"{first}" disconnected' not in stack.output
        assert stack.ok("read_page").text.endswith("First")


def test_the_popup_tells_connection_troubles_apart(own_world):
    stack, popup = own_world.stack, own_world.popup
    old = stack.headers()
    new = stack.cli("token", "--rotate").stdout.strip()
    assert stack.http("GET", "/status", headers=old)[0] == 401
    popup.shows("Wrong token")
    assert stack.browsers() == []
    popup.fill("Token", new)
    popup.click("Connect")
    popup.shows("Connected")
    stack.ok("list_tabs")
    stack.stop()
    popup.shows("bmcp is not running")


def test_a_log_that_cannot_grow_refuses_calls_with_the_cause_and_loses_nothing(own_world):
    stack, tab = own_world.stack, own_world.open("<script>runs = 0</script>")
    [log] = stack.state.glob("audit/*.jsonl")
    audit = psutil.Process(stack.pid("audit"))
    audit.rlimit(resource.RLIMIT_FSIZE, (log.stat().st_size + 20, resource.RLIM_INFINITY))
    reply = tab.call("inject_script", code="++runs")
    assert (reply.code, reply.ran) == ("audit_unavailable", "no") and "File too large" in reply.text
    audit.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
    assert tab.js("runs") == 0
    assert stack.cli("logs", "--verify").returncode == 0


def test_a_full_disk_is_named(stack):
    (stack.state / "audit").mkdir(parents=True)
    (stack.state / "audit/audit-000000000001.jsonl").symlink_to(Path("/dev/full"))
    reply = stack.start().call("list_tabs")
    assert reply.code == "audit_unavailable" and "the disk is full" in reply.text


def test_killing_and_freezing_everything_under_load(own_world, background):
    stack = own_world.stack
    tab = own_world.open("<script>ran = []</script>")
    own_world.popup.close()
    outcomes, stop = {}, threading.Event()
    successes = Counter()

    def client(number):
        session = session_ids.new(f"client{number}")
        for turn in itertools.takewhile(lambda _: not stop.wait(0.02), itertools.count()):
            mark = f"m{number}x{turn}"
            try:
                reply = stack.call("inject_script", session=session, tabId=tab.id, code=f"ran.push('{mark}'), '{mark}'")
            except (ConnectionError, HTTPException):  # the frontend died with the call in it; a timeout would raise
                outcomes[mark] = "unknown"
                continue
            outcomes[mark] = reply.ran
            assert reply.failed or reply.value == mark
            successes[number] += not reply.failed

    def all_carry_on():
        before = successes.copy()
        until(lambda: all(successes[n] > before[n] + 1 for n in range(8)) or any(c.done() for c in clients), seconds=60)

    clients = [background(client, number) for number in range(8)]
    try:
        all_carry_on()
        for fault, service in itertools.product([signal.SIGKILL, signal.SIGSTOP], ["audit", "gateway", "frontend"]):
            pid = stack.pid(service)
            os.kill(pid, fault)
            until(lambda service=service, pid=pid: stack.pid(service) not in (pid, None), f"a new {service}")
            all_carry_on()
        own_world.browser.stop_worker()
        all_carry_on()
    finally:
        stop.set()
    for done in clients:
        done.result()

    ran = tab.js("ran")
    assert len(ran) == len(set(ran))
    assert {mark for mark, said in outcomes.items() if said == "yes"} <= set(ran)
    assert not {mark for mark, said in outcomes.items() if said == "no"} & set(ran)
    recorded = re.findall(r"m\d+x\d+", json.dumps([r["args"] for r in stack.records() if r["event"] == "call"]))
    assert set(ran) <= set(recorded)
    assert stack.cli("logs", "--verify").returncode == 0
    assert [service["restarts"] for service in json.loads(stack.cli("status", "--json").stdout)["services"]] == [2] * 3
    assert "Traceback" not in stack.output
