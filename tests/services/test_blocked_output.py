"""Supervision goes on whatever becomes of its output and its disk."""

import json
import os
import resource
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import psutil
import pytest

from bmcp.cli.console import BACKLOG_BYTES, Console
from tests.harness.waiting import PATIENCE, until


@contextmanager
def full_pipe():
    """Gives its two ends, and the number of bytes in it."""
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    filling = 0
    with suppress(BlockingIOError):
        while True:
            filling += os.write(writer, b"." * 4096)
    os.set_blocking(writer, True)
    with os.fdopen(reader, "rb") as reading, os.fdopen(writer, "w") as writing:
        yield reading, writing, filling


@contextmanager
def up(stack, output, redirect=""):
    command = [*stack.command, "up", "--port", str(stack.port), "--config", str(stack.config)]
    shell = ["/bin/sh", "-c", f'exec "$@" {redirect}', "sh"]
    with subprocess.Popen([*shell, *command], env=stack.env, stdout=output, stderr=output) as process:
        try:
            yield process
        finally:
            process.kill()


def events(stack):
    return [record["event"] for record in stack.records()]


@pytest.mark.parametrize("output", ["full", "broken", ">&-", "<&- >&- 2>&-"])
def test_services_are_restarted_and_sigterm_is_obeyed(stack, output):
    with full_pipe() as (reading, writing, _):
        if output == "broken":
            reading.close()
        with up(stack, writing, output if "&" in output else "") as process:
            until(lambda: "started" in events(stack))
            for restarts, service in enumerate(["frontend", "gateway"], 1):
                assert stack.http("GET", "/status", headers=stack.headers())[0] in (200, 503)
                os.kill(stack.pid(service), signal.SIGKILL)
                until(lambda restarts=restarts: events(stack).count("restart") == restarts, "a restart")
            until(lambda: stack.http("GET", "/status", headers=stack.headers())[0] == 200)
            process.terminate()
            assert process.wait(PATIENCE) == 0


def test_a_last_error_that_waits_on_a_full_pipe_yields_to_sigterm(stack):
    stack.config.write_text('[services.gateway]\nmodule = "no_such_module"\nmax_restarts = 0')
    with full_pipe() as (_, writing, _), up(stack, writing) as process:
        until(lambda: (stack.state / "run.json").exists() and not list(stack.home.glob(".bmcp-*")), "bmcp to give up")
        until(lambda: process.terminate() or process.poll() is not None, "bmcp to end")
        assert process.returncode == -signal.SIGTERM


def test_unread_output_is_bounded_and_what_was_left_out_is_counted(monkeypatch):
    with full_pipe() as (reading, writing, filling):
        monkeypatch.setattr(sys, "stdout", writing)
        console = Console()
        for number in range(100_000):
            console.say(f"{number:099}")
        reading.read(filling)
        kept = BACKLOG_BYTES // 100
        assert [int(reading.readline()) for _ in range(kept)] == list(range(kept))
        assert reading.readline().startswith(f"{100_000 - kept:,} lines were left out".encode())
        console.say("And on.")
        assert reading.readline() == b"And on.\n"


def test_status_is_right_once_a_full_disk_has_room(stack):
    """A limit of 0 on the size of files stands in for the full disk."""
    stack.cli("token")
    stack.cli("extension")
    plain = stack.command
    stack.command = ["/bin/sh", "-c", 'ulimit -S -f 0; exec "$@"', "sh", *plain]
    stack.start()
    stack.command = plain
    assert "Is that disk full?" in stack.cli("status").stdout
    supervisor = psutil.Process(stack.process.pid)
    for process in (supervisor, *supervisor.children()):
        process.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
    services = json.loads(stack.cli("status", "--json").stdout)["services"]
    assert {service["pid"] for service in services} == {child.pid for child in supervisor.children()}
