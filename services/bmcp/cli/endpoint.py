"""The running frontend, as other commands reach it. Plain HTTP, since the MCP SDK takes a second to load."""

import http.client
import json
from typing import Any

from bmcp import config, instance, limits, session_ids, tokens
from bmcp.errors import SetupError
from bmcp.paths import state_dir


class NotRunning(SetupError):
    """Nothing was sent, so trying again is safe."""

    def __init__(self) -> None:
        if instance.is_running():
            super().__init__(f"bmcp is running, but cannot be found through {state_dir()}. Is that disk full?")
        else:
            super().__init__("bmcp is not running: run `bmcp up` in a terminal and leave it open.")


def find_port() -> int | None:
    """The running instance's port; MCP_PORT can name one that is forwarded from elsewhere."""
    running = instance.running()
    return running["mcp_port"] if running else config.port_from_environment()


def mcp_url(port: int) -> str:
    return f"http://127.0.0.1:{port}/mcp"


def request(path: str, message: Any = None, headers: dict[str, str] | None = None) -> Any:
    """GET the path, or POST a message to it. Gives the JSON answer, or None if there is none."""
    port = find_port()
    if port is None:
        raise NotRunning
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=limits.CALL_SECONDS + 2 * limits.PEER_WAIT)
    try:
        connection.connect()
    except OSError:
        raise NotRunning from None
    headers = {
        "Authorization": f"Bearer {tokens.load() or ''}",
        "Content-Type": "application/json",
        "Accept": "application/json, text/event-stream",
        **(headers or {}),
    }
    try:
        body = None if message is None else json.dumps(message).encode()
        connection.request("POST" if body else "GET", path, body, headers)
        return json.loads(connection.getresponse().read() or "null")
    except (OSError, http.client.HTTPException, ValueError) as error:
        raise SetupError(f"No answer from bmcp on port {port} ({error}). A call may have run; check first.") from None
    finally:
        connection.close()


def checked(answer: Any) -> Any:
    match answer:
        case {"error": {"message": str(message)}}:
            raise SetupError(message)
        case {"result": _} | {"browsers": _}:
            return answer
    raise SetupError("The program on the MCP port is not bmcp. Check MCP_PORT.")


def call(client: str, tool: str, arguments: dict[str, Any]) -> dict[str, Any]:
    message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments}}
    headers = {"Mcp-Session-Id": session_ids.new(client), "MCP-Protocol-Version": "2025-11-25"}
    return dict(checked(request("/mcp", message, headers))["result"])
