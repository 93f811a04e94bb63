"""What the log knows of a call, however it ends. A mock stands in for the extension, on the real WebSocket."""

import json
import os
import signal
from contextlib import closing

import pytest

from bmcp import limits, session_ids
from tests.harness.stack import Stack
from tests.harness.waiting import PATIENCE, until
from tests.services.test_guards import mock_extension, next_call

SHOP, BANK = "http://shop.test:8080", "https://pay.bank.test"
EARLY = {
    "url": f"{SHOP}/cart",
    "approval": "timed",
    "targets": ['button "Buy"'],
    "sites": [SHOP],
    "steps": [
        {"action": "click", "state": "started", "site": SHOP, "element": 'button "Buy"'},
        {"action": "click", "state": "not started"},
    ],
}
FINAL = {
    **EARLY,
    "sites": [SHOP, BANK],
    "steps": [{**EARLY["steps"][0], "state": "done"}, {"action": "click", "state": "done", "site": BANK}],
}
BLOCKS = {"blocks": [{"data": "ok"}]}


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("facts")) as stack:
        yield stack.start()
        assert "Traceback" not in stack.output, stack.output


def tell(socket, type, id, **fields):
    socket.send(json.dumps({"type": type, "id": id, **fields}))


def stopped(ran):
    return {"error": {"code": "cancelled", "message": "Stopped.", "ran": ran}}


def next_cancel(socket):
    while (message := json.loads(socket.recv(PATIENCE)))["type"] != "cancel":
        assert message["type"] == "ping"
    return message["id"]


def begin(stack, socket):
    """A call that the gateway has heard the early facts of. Closing the connection cancels it."""
    connection = stack.connection()
    connection.request("POST", "/mcp", stack.message("read_page", {}), stack.headers())
    id = next_call(socket)["id"]
    tell(socket, "facts", id, facts={"url": "http://replaced.test/", "sites": ["http://replaced.test"]})
    tell(socket, "facts", id, facts=EARLY)
    assert socket.ping().wait(PATIENCE)
    return connection, id


def results(stack, id):
    return [record for record in stack.records() if record["event"] == "result" and record["id"] == id]


def summary(stack, id):
    [record] = until(lambda: results(stack, id), "the result record")
    return record["outcome"], record["ran"], {name: record[name] for name in EARLY if name in record}


@pytest.mark.parametrize(("said", "kept"), [({"facts": FINAL}, FINAL), ({}, EARLY), ({"facts": "junk"}, EARLY)])
def test_a_result_has_the_latest_facts(running, said, kept):
    with mock_extension(running) as socket:
        connection, id = begin(running, socket)
        with closing(connection):
            tell(socket, "result", id, **BLOCKS, **said)
            tell(socket, "facts", id, facts={})
            assert summary(running, id) == ("ok", "yes", kept)


@pytest.mark.parametrize(("last_word", "ran"), [(stopped("yes"), "yes"), (stopped("no"), "no"), (BLOCKS, "yes")])
def test_a_cancelled_call_is_recorded_with_the_browsers_last_word(running, last_word, ran):
    with mock_extension(running) as socket:
        connection, id = begin(running, socket)
        connection.close()
        assert next_cancel(socket) == id
        tell(socket, "result", id, **last_word, facts=FINAL)
        assert summary(running, id) == ("cancelled", ran, FINAL)


def test_with_no_last_word_the_latest_facts_stand_and_a_late_one_adds_no_record(running):
    with mock_extension(running) as socket:
        connection, id = begin(running, socket)
        connection.close()
        assert summary(running, id) == ("cancelled", "unknown", EARLY)
        tell(socket, "result", id, **BLOCKS, facts=FINAL)
    until(lambda: running.records()[-1]["event"] == "disconnected")
    assert summary(running, id) == ("cancelled", "unknown", EARLY)


def test_a_lost_browser_leaves_its_facts(running):
    with mock_extension(running) as socket:
        waiting, waiting_id = begin(running, socket)
        cancelled, cancelled_id = begin(running, socket)
        cancelled.close()
        next_cancel(socket)
    with closing(waiting):
        assert b"browser_lost (ran: unknown)" in waiting.getresponse().read()
    assert summary(running, waiting_id) == ("browser_lost", "unknown", EARLY)
    assert summary(running, cancelled_id) == ("cancelled", "unknown", EARLY)


def test_a_call_that_died_with_the_gateway_is_not_listed_as_running(stack):
    outcome = lambda: stack.cli("logs", "--tool", "read_page").stdout.strip()  # noqa: E731
    with mock_extension(stack.start()) as socket, closing(begin(stack, socket)[0]):
        assert outcome().endswith("running")
        os.kill(stack.pid("gateway"), signal.SIGKILL)
        until(lambda: any(record["event"] == "restart" for record in stack.records()))
        assert outcome().endswith("no result")


def test_a_timeout_is_answered_before_the_last_word_and_recorded_after_it(stack):
    stack.config.write_text("calls.timeout_seconds = 2")
    with mock_extension(stack.start()) as socket:
        connection, id = begin(stack, socket)
        with closing(connection):
            assert b"timeout (ran: unknown)" in connection.getresponse().read()
        tell(socket, "result", id, **stopped("yes"), facts=FINAL)
        assert summary(stack, id) == ("timeout", "yes", FINAL)


def test_a_call_whose_frontend_died_is_cancelled_and_recorded(stack):
    with mock_extension(stack.start()) as socket:
        connection, id = begin(stack, socket)
        with closing(connection):
            os.kill(stack.pid("frontend"), signal.SIGKILL)
            assert next_cancel(socket) == id
        tell(socket, "result", id, **stopped("yes"), facts=FINAL)
        assert summary(stack, id) == ("cancelled", "yes", FINAL)


def test_a_stopping_gateway_records_every_call(stack):
    with mock_extension(stack.start()) as socket:
        waiting, waiting_id = begin(stack, socket)
        cancelled, cancelled_id = begin(stack, socket)
        unsent = stack.connection()
        unsent.request("POST", "/mcp", stack.message("read_page", {"browser": "absent"}), stack.headers())
        [unsent_id] = until(lambda: [r["id"] for r in stack.records() if r.get("args") == {"browser": "absent"}])
        cancelled.close()
        next_cancel(socket)
        with closing(waiting), closing(unsent):
            stack.stop()
    assert summary(stack, waiting_id) == ("browser_lost", "unknown", EARLY)
    assert summary(stack, cancelled_id) == ("cancelled", "unknown", EARLY)
    assert summary(stack, unsent_id) == ("service_down", "no", {})
    assert "Traceback" not in stack.output


def test_facts_are_checked_and_bounded(running, background):
    sites = [5, "nonsense", "http://ada:pw@a.test", f"{SHOP}/path", *(f"http://s{n}.test" for n in range(250))]
    odd = {"action": "click", "state": "great", "site": f"{SHOP}/?q=1", "element": "x" * 100_000, "value": "typed"}
    with mock_extension(running) as socket:
        call = background(running.ok, "read_page")
        id = next_call(socket)["id"]
        tell(socket, "result", id, **BLOCKS, facts={"sites": sites, "steps": [None, *[odd] * 60], "outcome": "x"})
        call.result()
    [record] = until(lambda: results(running, id))
    assert (record["outcome"], record["sites"], record["sites_left_out"]) == ("ok", sites[4:204], 50)
    cut = {"action": "click", "state": "unknown", "element": "x" * (limits.LOGGED_CHARS - 1) + "…"}
    assert record["steps"] == [{"action": "unknown", "state": "unknown"}, *[cut] * 49]


def test_a_call_names_its_session_opaquely_and_the_log_never_does(running, background):
    def session_sent(session):
        headers = {**running.headers(), "Mcp-Session-Id": session}
        headers = {name: value for name, value in headers.items() if value}
        answer = background(running.http, "POST", "/mcp", running.message("read_page", {}), headers)
        call = next_call(socket)
        tell(socket, "result", call["id"], **BLOCKS)
        answer.result()
        until(lambda: results(running, call["id"]))
        return call["session"]

    ours, theirs = session_ids.new("same name"), session_ids.new("same name")
    with mock_extension(running) as socket:
        first, again, other, none = map(session_sent, [ours, ours, theirs, ""])
    assert first == again != other and none == ""
    log = json.dumps(running.records())
    assert ours[:16] not in first + log and first not in log
