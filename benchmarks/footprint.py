"""Start-up time, memory and command latency: `python -m benchmarks.footprint`."""

import json
import os
import signal
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil

from tests.harness.stack import Stack
from tests.harness.waiting import until
from tests.harness.world import World


def seconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def megabytes(stack: Stack) -> dict[str, float]:
    pids = {"supervisor": stack.process.pid} | {name: stack.pid(name) for name in ("frontend", "gateway", "audit")}
    return {name: psutil.Process(pid).memory_info().rss / 1e6 for name, pid in pids.items()}


def recovery(stack: Stack, fault: Callable[[], object], is_done: Callable[[], object]) -> float:
    """From a fault to the next call that succeeds."""

    def succeeds() -> bool:
        with suppress(OSError):
            return not stack.call("list_tabs").failed
        return False

    return seconds(lambda: (fault(), until(is_done), until(succeeds)))


def report() -> None:
    with tempfile.TemporaryDirectory() as folder, World(Path(folder)) as world:
        stack = world.stack
        tab = world.open("<p>Text <a href=/>link</a>" * 500)
        world.popup.close()
        starts = [(stack.stop(), seconds(stack.start))[1] for _ in range(5)]
        for _ in range(20):
            tab.read()
        memory = megabytes(stack)
        print(f"Start to ready: {median(starts):.2f} s")
        print(f"Memory: {sum(memory.values()):.0f} MB ({', '.join(f'{n} {mb:.0f}' for n, mb in memory.items())})")

        for name in ("frontend", "gateway", "audit"):
            pid = stack.pid(name)
            took = recovery(stack, lambda p=pid: os.kill(p, signal.SIGKILL), lambda p=pid: not psutil.pid_exists(p))
            print(f"Calls succeed {took:.2f} s after {name} is killed")
        left = stack.output.count("disconnected")
        took = recovery(stack, world.browser.stop_worker, lambda: stack.output.count("disconnected") > left)
        print(f"Calls succeed {took:.2f} s after the worker is stopped")

        stack.stop()
        result = next(record for record in stack.records() if record["event"] == "result")
        (stack.state / "audit/audit-000000009999.jsonl").write_text((json.dumps(result) + "\n") * 1_000_000)
        for command, note in (("--help", ""), ("logs", ", on a million records")):
            print(f"bmcp {command}{note}: {median(seconds(lambda c=command: stack.cli(c)) for _ in range(7)):.2f} s")


if __name__ == "__main__":
    report()
