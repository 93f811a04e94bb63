"""Who gets in, on both ports, and what an impostor on the gateway's port gets."""

import json
import threading
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect
from websockets.sync.server import serve

from bmcp import limits
from bmcp.extension import EXTENSION_ID
from bmcp.gateway.handshake import proof
from tests.harness.browser import Browser
from tests.harness.stack import Stack, free_port
from tests.harness.waiting import until
from tests.services.test_properties import JSON

ORIGIN = f"chrome-extension://{EXTENSION_ID}"
PING = '{"jsonrpc":"2.0","id":1,"method":"ping"}'


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("guards")) as stack:
        yield stack.start()
        assert "Traceback" not in stack.output and "restarting" not in stack.output, stack.output


def socket_to(stack, origin=ORIGIN):
    return connect(f"ws://127.0.0.1:{stack.port + 1}/ws", origin=origin, proxy=None, max_size=None)


def hello(socket, token, port, **changes):
    nonce = json.loads(socket.recv())["nonce"]
    message = {"type": "hello", "protocol": 1, "nonce": "0" * 64, "name": "mock", "version": "0"}
    socket.send(json.dumps({**message, "proof": proof(token, "extension", port, nonce, "0" * 64), **changes}))
    return json.loads(socket.recv())


@contextmanager
def mock_extension(stack):
    until(lambda: not stack.browsers())
    with socket_to(stack) as socket:
        hello(socket, stack.token, stack.port + 1)
        yield socket


def next_call(socket):
    while (message := json.loads(socket.recv()))["type"] != "call":
        socket.send(json.dumps({"type": "pong", "now": int(time.time() * 1000), "userScripts": False}))
    return message


@pytest.mark.parametrize(
    ("change", "status", "said"),
    [
        ({"Authorization": None}, 401, "No token"),
        ({"Authorization": "Bearer " + "é" * 64}, 401, "bmcp token"),
        ({"Host": "evil.test"}, 421, "127.0.0.1"),
        ({"Host": "127.0.0.1.evil.test"}, 421, "127.0.0.1"),
        ({"Origin": "http://localhost:3000"}, 403, "Origin"),
        ({"Origin": "null"}, 403, "Origin"),
    ],
)
def test_http_refusals_say_how_to_fix_them(running, change, status, said):
    headers = {name: value for name, value in {**running.headers(), **change}.items() if value}
    got, body = running.http("POST", "/mcp", PING, headers)
    assert got == status and said in json.loads(body)["error"]["message"]


def test_a_token_pasted_with_extras_works(running):
    headers = {**running.headers(), "Authorization": f'Bearer  "Bearer {running.token}"'}
    assert running.http("POST", "/mcp", PING, headers)[0] == 200


def test_the_endpoints_own_address_is_no_web_origin(running):
    for host, status in (("127.0.0.1", 200), ("localhost", 403)):
        headers = {**running.headers(), "Origin": f"http://{host}:{running.port}"}
        assert running.http("POST", "/mcp", PING, headers)[0] == status


def test_other_paths_give_hints(running):
    assert f"port {running.port + 1}" in running.http("GET", "/ws")[1]
    assert "No OAuth here" in running.http("POST", "/register")[1]
    assert running.http("GET", "/status")[0] == 401


@pytest.mark.parametrize("origin", [None, "http://localhost:3000", "chrome-extension://" + "a" * 32])
def test_the_websocket_takes_only_the_extensions_origin(running, origin):
    with pytest.raises(InvalidStatus) as refusal:
        socket_to(running, origin)
    assert refusal.value.response.status_code == 403 and b"bmcp extension" in refusal.value.response.body


def test_the_websocket_refuses_a_foreign_host(running):
    with closing(HTTPConnection("127.0.0.1", running.port + 1)) as connection:
        connection.request("GET", "/ws", headers={"Host": "evil.test", "Origin": ORIGIN})
        assert b"Wrong Host" in connection.getresponse().read()


@pytest.mark.parametrize(
    ("token", "port_offset", "changes", "said"),
    [("x" * 64, 1, {}, "bmcp token"), (None, 2, {}, "bmcp token"), (None, 1, {"protocol": 2}, "Reload")],
    ids=["wrong token", "relayed from another port", "other version"],
)
def test_a_failed_handshake_says_how_to_fix_it(running, token, port_offset, changes, said):
    with socket_to(running) as socket, pytest.raises(ConnectionClosed, match=said):
        hello(socket, token or running.token, running.port + port_offset, **changes)


def test_silent_sockets_are_limited_in_number_and_dropped(running):
    with ExitStack() as held:
        sockets = [held.enter_context(socket_to(running)) for _ in range(limits.UNAUTHENTICATED_SOCKETS)]
        assert all(socket.recv() for socket in sockets)
        with pytest.raises(InvalidStatus, match="503"):
            socket_to(running)
        for socket in sockets:
            with pytest.raises(ConnectionClosed, match="4000"):
                socket.recv()


def test_refusals_are_recorded_as_counts(stack):
    stack.start()
    for _ in range(50):
        stack.http("POST", "/mcp", PING)
        with suppress(InvalidStatus):
            socket_to(stack, "http://localhost")
    until(lambda: len([r for r in stack.records() if r["event"] == "refused"]) == 2)
    stack.stop()
    refusals = [(r["service"], r["reasons"]) for r in stack.records() if r["event"] == "refused"]
    assert sorted(refusals, key=str) == [
        *(("frontend", {"no_token": 1}), ("frontend", {"no_token": 49})),
        *(("gateway", {"foreign_origin": 1}), ("gateway", {"foreign_origin": 49})),
    ]


def test_an_oversize_request_is_refused(running):
    status, body = running.http("POST", "/mcp", " " * (limits.REQUEST_BYTES + 1), running.headers())
    assert status == 413 and "4,000,000 bytes" in body


def test_with_no_browser_a_call_says_what_to_do(running):
    reply = running.call("list_tabs")
    assert (reply.code, reply.ran) == ("no_browser", "no") and "Connect" in reply.text


def test_an_oversize_reply_is_bounded_and_repaired(running, background):
    with mock_extension(running) as socket:
        call = background(running.ok, "read_page")
        blocks = [{"data": "\ud800" + "é" * 2_000_000}, {"data": "A" * 1_000_004, "mime": "image/png"}]
        socket.send(json.dumps({"type": "result", "id": next_call(socket)["id"], "blocks": blocks}))
        reply = call.result()
        assert len(reply.texts[0].encode()) <= 1_000_003 and not reply.images and "left out" in reply.texts[1]


def test_calls_in_flight_are_limited(running):
    with mock_extension(running) as socket:
        connections = [running.connection() for _ in range(limits.CALLS_IN_FLIGHT)]
        for connection in connections:
            connection.request("POST", "/mcp", running.message("read_page", {}), running.headers())
            next_call(socket)
        assert running.call("read_page").code == "busy"
        for connection in connections:
            connection.close()


def test_malformed_input_never_takes_a_service_down(running, background):
    @settings(max_examples=60)
    @given(st.binary(max_size=40) | JSON.map(json.dumps), JSON)
    def feed(frame, value):
        with socket_to(running) as stranger, pytest.raises(ConnectionClosed):
            stranger.recv()
            stranger.send(frame)
            stranger.recv()
        for body in (frame, json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": value})):
            assert running.http("POST", "/mcp", body, running.headers())[0] < 500
        call = background(running.call, "read_page")
        socket.send(frame)
        result = {"type": "result", "id": next_call(socket)["id"], "blocks": value, "error": value, "facts": value}
        socket.send(json.dumps(result))
        assert call.result().code in ("ok", "internal")

    with mock_extension(running) as socket:
        feed()


@pytest.mark.parametrize("forged", [None, "0" * 64, "reflected"])
def test_an_impostor_on_the_gateways_port_learns_no_token_and_runs_no_tool(tmp_path, forged):
    token, port, heard = "t" * 64, free_port(), []
    call = {"type": "call", "id": "1", "tool": "list_tabs", "args": {}, "client": "x", "deadline": 1e15}

    def impostor(socket):
        with suppress(ConnectionClosed):
            socket.send(json.dumps({"type": "challenge", "protocol": 1, "nonce": "0" * 64}))
            heard.append(socket.recv())
            if forged:
                theirs = json.loads(heard[-1])["proof"]
                socket.send(json.dumps({"type": "welcome", "proof": theirs if forged == "reflected" else forged}))
            socket.send(json.dumps(call))
            heard.extend(socket)

    with serve(impostor, "127.0.0.1", port) as server, Browser(tmp_path / "profile") as browser:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser.pair(token, port, "full")
        popup = browser.popup()
        popup.shows("Not bmcp")
        until(lambda: len(heard) > 1, "a second attempt")
        assert "None since" in popup.text
    assert all(json.loads(message)["type"] == "hello" and token not in message for message in heard)
