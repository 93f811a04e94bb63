import json
import signal
import socket

import psutil
import pytest

from tests.harness.stack import free_port
from tests.harness.waiting import until

SERVICES = ["frontend", "gateway", "audit"]


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_service_outlives_the_supervisor(stack, how):
    stack.start()
    status = json.loads(stack.cli("status", "--json").stdout)
    children = psutil.Process(stack.process.pid).children()
    assert [(service["name"], service["restarts"]) for service in status["services"]] == [(n, 0) for n in SERVICES]
    assert {service["pid"] for service in status["services"]} == {child.pid for child in children}
    stack.process.send_signal(how)
    assert stack.wait() == (-how if how == signal.SIGKILL else 0)
    until(lambda: all(map(is_gone, children)), "the services to end")
    assert "Traceback" not in stack.output
    assert "run `bmcp up`" in stack.cli("call", "list_tabs").stderr
    assert stack.token not in stack.start().output  # shown on the first run only


@pytest.mark.parametrize("offset", [0, 1])
def test_a_port_in_use_is_an_error_that_leaves_its_holder_alone(stack, offset):
    with socket.create_server(("127.0.0.1", stack.port + offset)) as holder:
        assert stack.start(wait=False).wait() == 1
        assert f"Port {stack.port + offset}" in stack.output and "--port" in stack.output
        socket.create_connection(holder.getsockname()).close()
    assert stack.token_file.exists() is False  # so that the first good run still shows the token


def test_a_second_instance_is_refused(stack):
    stack.start()
    second = stack.cli("up", "--port", str(free_port()))
    assert second.returncode == 1 and f"already running (process {stack.process.pid}" in second.stderr
    assert stack.http("GET", "/ping")[0] == 200


def test_a_service_that_keeps_crashing_ends_bmcp_with_its_error(stack):
    stack.config.write_text('[services.audit]\nmodule = "no_such_module"\nmax_restarts = 2')
    assert stack.start(wait=False).wait() == 1
    assert stack.output.count("restarting it") == 2
    assert "failed 3 times" in stack.output and "No module named no_such_module" in stack.output.splitlines()[-1]


def test_the_current_folder_is_never_searched(stack):
    (stack.home / "zmq.py").write_text("raise SystemExit('imported from the current folder')")
    stack.command = [stack.command[0], "-P", *stack.command[1:]]
    assert "current folder" not in stack.start().output
