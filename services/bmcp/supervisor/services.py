"""Keeping the three services running, and telling each where the others are."""

import errno
import os
import queue
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from bmcp import __version__, instance, limits, system
from bmcp.bus import keys
from bmcp.config import Settings
from bmcp.errors import SetupError
from bmcp.supervisor.child import Child, Report

Say = Callable[[str], None]  # shows a line to the user, without ever waiting

TICK_SECONDS = 0.1
# The gateway first, so that the frontend can still deliver its last answers and audit still record them.
STOP_ORDER = ("gateway", "frontend", "audit")


class Supervisor:
    def __init__(
        self, settings: Settings, listeners: dict[str, socket.socket], claim: instance.Claim, say: Say
    ) -> None:
        self._claim = claim
        self._settings = settings
        self._say = say
        # Not SimpleQueue, whose timed `get` can wait for good if a signal comes just as its time runs out.
        self._reports: queue.Queue[tuple[Child, Report]] = queue.Queue()
        self._records: list[Report] = [{"event": "started", "version": __version__}]
        self._next_tick = 0.0
        self._children = {
            name: Child(name, settings, own_keys, listeners.get(name), self._receive)
            for name, own_keys in keys.generate(settings["services"]).items()
        }

    @property
    def ready(self) -> bool:
        return all(child.ready for child in self._children.values())

    def step(self) -> None:
        """Handle one report or one tick."""
        if time.monotonic() >= self._next_tick:
            self._next_tick = time.monotonic() + TICK_SECONDS
            self._tick()
        try:
            self._handle(*self._reports.get(timeout=TICK_SECONDS))
        except queue.Empty:
            return
        while self._records and self._children["audit"].ready:
            self._children["audit"].send({"type": "record", "record": self._records.pop(0)})

    def stop(self) -> None:
        for name in STOP_ORDER:
            self._children[name].stop()

    def _receive(self, child: Child, report: Report) -> None:
        """Runs in the threads that read the services. Notices skip the queue, which a flood of them would swell."""
        match report:
            case {"type": "notice", "text": str(text)}:
                self._say(text)
            case _:
                self._reports.put((child, report))

    def _tick(self) -> None:
        for child in self._children.values():
            if child.process is None:
                if time.monotonic() >= child.start_at:
                    child.start()
                    self._publish()
                continue
            # Counted in ticks, not by the clock, so that waking from sleep is not taken for a hang.
            child.silent_seconds += TICK_SECONDS
            if child.is_hung():
                child.process.kill()
            elif child.ready and round(child.silent_seconds / TICK_SECONDS) == 5:
                child.send({"type": "ping"})
        self._claim.maintain()

    def _handle(self, child: Child, report: Report) -> None:
        match report:
            case {"type": "pong"}:
                child.silent_seconds = 0
            case {"type": "ready", "port": port}:
                child.ready, child.bus_port, child.silent_seconds = True, port, 0
                for other in self._others(child):
                    if other.bus_port:
                        child.send({"type": "peer", "name": other.name, "port": other.bus_port})
                    if port and other.ready:
                        other.send({"type": "peer", "name": child.name, "port": port})
            case {"type": "exit", "status": status}:
                cause = "stopped answering" if child.is_hung() else f"exited with status {status}"
                for other in self._others(child):
                    other.send({"type": "peer", "name": child.name, "port": None})
                child.plan_restart(f"it {cause}.")
                self._say(f"The {child.name} service {cause}; restarting it.")
                self._records.append({"event": "restart", "service": child.name, "cause": cause})
                self._next_tick = 0

    def _others(self, child: Child) -> list[Child]:
        return [other for other in self._children.values() if other is not child]

    def _publish(self) -> None:
        services = [
            instance.ServiceState(name=child.name, pid=child.pid, restarts=child.restarts)
            for child in self._children.values()
        ]
        mcp_port, extension_port = self._settings["mcp_port"], self._settings["extension_port"]
        self._claim.publish(
            instance.Instance(pid=os.getpid(), mcp_port=mcp_port, extension_port=extension_port, services=services)
        )


@contextmanager
def supervise(settings: Settings, say: Say) -> Iterator[Supervisor]:
    system.allow_open_files(2 * limits.HTTP_CONNECTIONS)
    with ExitStack() as stack:
        claim = stack.enter_context(instance.exclusive())
        # Held here, so that a restart is only a delay to callers and no other program can take a port meanwhile.
        listeners = {
            "frontend": stack.enter_context(_listen(settings["mcp_port"], "MCP")),
            "gateway": stack.enter_context(_listen(settings["extension_port"], "extension")),
        }
        supervisor = Supervisor(settings, listeners, claim, say)
        stack.callback(supervisor.stop)
        yield supervisor


def _listen(port: int, purpose: str) -> socket.socket:
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        listener.setsockopt(socket.SOL_SOCKET, system.LISTEN_OPTION, 1)
        listener.bind(("127.0.0.1", port))
        listener.listen(limits.HTTP_CONNECTIONS)
    except OSError as error:
        listener.close()
        cause = "is in use by another program" if error.errno == errno.EADDRINUSE else f"is closed to bmcp ({error})"
        raise SetupError(f"Port {port} ({purpose}) {cause}. Free it, or choose others: `bmcp up --port N`.") from None
    return listener
