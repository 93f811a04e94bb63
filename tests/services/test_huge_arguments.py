"""No argument, however long, can push records out of the log or hold up the frontend."""

import json
from contextlib import suppress

import pytest

from bmcp import limits
from bmcp.errors import CallError
from bmcp.frontend import keys, log_rules, targets, urls
from bmcp.tokens import clean
from tests.harness.stack import Stack
from tests.harness.waiting import until
from tests.services.test_guards import mock_extension, next_call

HUGE = "x" * 3_900_000
LONGEST = "x" * (limits.ARGUMENT_CHARS - 7)


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("huge")) as stack:
        (stack.home / "empty").touch()
        yield stack.start("--upload-dir", str(stack.home))
        assert "Traceback" not in stack.output and "restarting" not in stack.output, stack.output


def act(**step):
    return "act", {"tabId": 1, "steps": [step]}


def log_size(stack):
    return sum(path.stat().st_size for path in stack.state.glob("audit/*"))


NONSENSE = {
    "target": (("read_page", {"target": f'text "{HUGE}"'}), "10,000"),
    "cursor": (("read_page", {"cursor": HUGE}), "10,000"),
    "browser": (("list_tabs", {"browser": HUGE}), "10,000"),
    "query": (("find", {"query": HUGE}), "10,000"),
    "role": (("find", {"query": "a", "role": HUGE}), "10,000"),
    "text": (("wait_for", {"text": "x" * 10_001}), "10,000"),
    "url": (("navigate", {"url": f"a.test/{HUGE}"}), "2,097,152"),
    "url, once encoded": (("navigate", {"url": "a.test/" + "é" * 400_000}), "2,097,152"),
    "to": (act(action="drag", target="ref_1", to=f'text "{HUGE}"'), "10,000"),
    "key": (act(action="press", key="alt+" * 900_000 + "Tab"), "10,000"),
    "paths": (act(action="upload", target="ref_1", paths=["a/" * 1_900_000]), "10,000"),
    "files": (act(action="upload", target="ref_1", paths=["empty"] * 400_000), "1,000"),
}


@pytest.mark.parametrize("name", NONSENSE)
def test_nonsense_is_refused_with_its_limit(running, name):
    (tool, arguments), limit = NONSENSE[name]
    before = log_size(running)
    reply = running.call(tool, **arguments)
    assert reply.ran == "no" and name in reply.text and f"the limit is {limit}" in reply.text and len(reply.text) < 200
    assert until(lambda: log_size(running) - before) < 1000


LONG = {
    "target": (("read_page", {"target": f'text "{LONGEST}"'}), "x…<10,000 characters>"),
    "role": (("find", {"query": "a", "role": LONGEST}), "x…<9,993 characters>"),
    "path": (("navigate", {"url": "http://a.test/" + "x" * 2_000_000}), "x…<2,000,014 characters>"),
    "query": (("navigate", {"url": "http://a.test/" + "?" * 2_000_000}), "/?<2000000 characters>"),
    "modifiers": (act(action="click", target="ref_1", modifiers=["Alt"] * 500_000), '"modifiers": ["Alt"]'),
    "value": (act(action="fill", target="ref_1", value=HUGE), '{"length": 3900000}'),
}


@pytest.mark.parametrize("name", LONG)
def test_what_may_be_long_reaches_the_browser_and_its_record_is_short(running, background, name):
    (tool, arguments), kept = LONG[name]
    with mock_extension(running) as socket:
        reply = background(running.ok, tool, **arguments)
        call = next_call(socket)
        socket.send(json.dumps({"type": "result", "id": call["id"], "blocks": []}))
        reply.result()
    assert call["args"] == arguments or name == "modifiers"
    record = json.dumps(next(r for r in running.records() if r.get("id") == call["id"]), ensure_ascii=False)
    assert kept in record and len(record) < 2500


def test_a_cut_inside_the_token_leaves_none_of_it(running, background):
    with mock_extension(running) as socket:
        reply = background(running.ok, "read_page", cursor="x" * (limits.LOGGED_CHARS - 60) + running.token)
        socket.send(json.dumps({"type": "result", "id": next_call(socket)["id"], "blocks": []}))
        reply.result()
    log = json.dumps(running.records(), ensure_ascii=False)
    assert "x<token>…<304 characters>" in log and running.token[:8] not in log


def test_a_long_list_is_logged_by_its_start():
    assert log_rules.whole(["a"] * 5000) == ["a"] * limits.LOGGED_ITEMS + ["…<5,000 items>"]


READERS = {
    "target": (targets.normalise, ["", "ref_1 ", 'text "', "text '"]),
    "url": (lambda text: log_rules.address(urls.normalise(text)), ["", "a:", "http://", "http://a.test/"]),
    "key": (keys.normalise, [""]),
    "token": (clean, [""]),
}


@pytest.mark.parametrize("name", READERS)
def test_client_text_is_read_in_linear_time(name):
    """At this length, a pattern that backtracks would take hours and run into the suite's timeout."""
    read, starts = READERS[name]
    for start in starts:
        for unit in [*"a1 \"'\\][=+.@/?<é", '\\"', "' ", '" ', "] a", "a.", "/..", "alt+", "bearer"]:
            text = start + unit * (500_000 // len(unit))
            for end in ("\n!", "'"):
                with suppress(CallError):
                    assert len(read(text + end)) <= len(text + end)
