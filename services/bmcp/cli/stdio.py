"""`bmcp stdio`: passes each JSON-RPC line on stdin to the running frontend, and its answer to stdout."""

import json
import sys
import threading
import time
from typing import Any

from bmcp import __version__, limits, session_ids
from bmcp.cli import endpoint
from bmcp.errors import CallError, SetupError
from bmcp.frontend.catalogue import INSTRUCTIONS, TOOLS

HANDSHAKE_VERSIONS = ("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25")
VERSION_KEY = "io.modelcontextprotocol/protocolVersion"
Message = dict[str, Any]


class Bridge:
    def __init__(self) -> None:
        self._session = session_ids.new("stdio")
        self._output = threading.Lock()
        self._cancelled: dict[str, threading.Event] = {}

    def run(self) -> None:
        threads: list[threading.Thread] = []
        for line in filter(bytes.strip, sys.stdin.buffer):
            try:
                message = json.loads(line)
            except (ValueError, RecursionError):
                message = None
            match message:
                case {"method": "initialize", "params": {"clientInfo": {"name": str(name)}}}:
                    self._session = session_ids.new(name)
                case {"method": "notifications/cancelled", "params": {"requestId": id}}:
                    self._cancelled.get(str(id), threading.Event()).set()
                case {"method": str()} if isinstance(message.get("params", {}), dict):
                    pass
                case _:
                    self._write(None, {"error": {"code": -32700, "message": "Send one JSON-RPC request a line."}})
                    continue
            threads = [*filter(threading.Thread.is_alive, threads), self._start(message)]
        # A moment for last answers, as in a shell pipe. Exiting then drops the connections, which cancels their calls.
        leave_at = time.monotonic() + limits.STOP_SECONDS
        for thread in threads:
            thread.join(max(0, leave_at - time.monotonic()))
        self._output.acquire()  # no thread may be writing as the interpreter ends

    def _start(self, message: Message) -> threading.Thread:
        cancelled = self._cancelled[str(message.get("id"))] = threading.Event()
        thread = threading.Thread(target=self._relay, args=(message, cancelled), daemon=True)
        thread.start()
        return thread

    def _relay(self, message: Message, cancelled: threading.Event) -> None:
        try:
            answer = self._forward(message, cancelled)
        except SetupError as error:
            print(error, file=sys.stderr, flush=True)
            answer = _stand_in(message, error)
        self._cancelled.pop(str(message.get("id")), None)
        if "id" in message and answer and not cancelled.is_set():
            self._write(message["id"], answer)

    def _forward(self, message: Message, cancelled: threading.Event) -> Any:
        headers = {"Mcp-Session-Id": self._session}
        match message:
            case {"method": method, "params": {"_meta": dict(meta), **params}} if VERSION_KEY in meta:
                # Revisions from 2026 on repeat these in headers.
                routing = {
                    "MCP-Protocol-Version": meta[VERSION_KEY],
                    "Mcp-Method": method,
                    "Mcp-Name": params.get("name"),
                }
                headers |= {name: str(value) for name, value in routing.items() if value}
        give_up = time.monotonic() + (limits.PEER_WAIT if message["method"] == "tools/call" else 0)
        while True:
            try:
                return endpoint.request("/mcp", message, headers)
            except endpoint.NotRunning:  # it may be restarting
                if time.monotonic() > give_up or cancelled.wait(0.1):
                    raise

    def _write(self, id: Any, answer: Message) -> None:
        with self._output:
            print(json.dumps({"jsonrpc": "2.0", **answer, "id": id}), flush=True)


def _stand_in(message: Message, error: SetupError) -> Message:
    """Answer for a bmcp that is down. A client whose handshake fails would stay broken until it is restarted."""
    params = message.get("params", {})
    result: Message
    match message["method"]:
        case "initialize":
            asked = params.get("protocolVersion")
            result = {
                "protocolVersion": asked if asked in HANDSHAKE_VERSIONS else HANDSHAKE_VERSIONS[-1],
                "capabilities": {"tools": {}},
                "serverInfo": {"name": "bmcp", "version": __version__},
                "instructions": INSTRUCTIONS,
            }
        case "ping":
            result = {}
        case "tools/list":
            tools = [tool.listing() for tool in TOOLS.values()]
            result = {"tools": tools, "resultType": "complete", "ttlMs": 0, "cacheScope": "private"}
        case "tools/call":
            failure = CallError(
                "service_down", str(error), "no" if isinstance(error, endpoint.NotRunning) else "unknown"
            )
            result = {"content": [{"type": "text", "text": str(failure)}], "isError": True, "resultType": "complete"}
        case _:
            return {"error": {"code": -32601, "message": str(error)}}
    return {"result": result}
