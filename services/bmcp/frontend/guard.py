"""Who may use the HTTP port: a local program that holds the token, and never a web page."""

import hmac
import re

from starlette.datastructures import Headers
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from bmcp import tokens
from bmcp.extension import EXTENSION_ORIGIN
from bmcp.recorder import Recorder
from bmcp.sightings import Sightings

# Any port, so that a forwarded one works. DNS rebinding arrives under another name.
LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?", re.IGNORECASE)
NEEDS_TOKEN = ("/mcp", "/status")
WRONG_PORT = 4004  # after the close codes in gateway/handshake.py
SEND_TOKEN = 'Send the header "Authorization: Bearer <token>"; `bmcp config` prints a ready client config.'


def rpc_error(status: int, message: str) -> Response:
    """Some clients show a refusal's message only if it is a JSON-RPC error."""
    body = {"jsonrpc": "2.0", "id": None, "error": {"code": -32001, "message": message}}
    return JSONResponse(body, status, {"WWW-Authenticate": 'Bearer realm="bmcp"'} if status == 401 else None)


class Guard:
    def __init__(self, app: ASGIApp, recorder: Recorder, extension_port: int, sightings: Sightings) -> None:
        self._sightings = sightings
        self._app = app
        self._recorder = recorder
        self._extension_port = extension_port
        self._token = tokens.LiveToken()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        if scope["type"] == "websocket" and headers.get("origin") == EXTENSION_ORIGIN:
            # A close code is all that an extension can learn of a refusal.
            self._sightings.note("extension_on_mcp_port")
            await send({"type": "websocket.accept"})
            await send({"type": "websocket.close", "code": WRONG_PORT})
            return
        refusal = self._refusal(scope["path"].rstrip("/"), headers)
        await (refusal or self._app)(scope, receive, send)

    def _refusal(self, path: str, headers: Headers) -> Response | None:
        if not LOOPBACK.fullmatch(headers.get("host", "")):
            return self._refuse("foreign_host", 421, "Wrong Host. Address bmcp as 127.0.0.1 or localhost.")
        if path == "/ws":
            hint = f"Load bmcp's own extension (`bmcp extension`); it connects on port {self._extension_port}."
            return rpc_error(404, f"The extension's WebSocket is not on this port. {hint}")
        # bmcp serves no page, so its own address is no web page's origin. Some clients send it, as MCP allows.
        if any(origin != f"http://{headers['host']}" for origin in headers.getlist("origin")):
            return self._refuse("web_origin", 403, "Web pages may not call bmcp. Use a client that sends no Origin.")
        if path == "/ping":
            return None
        if path not in NEEDS_TOKEN:  # a client with no token looks for OAuth, and shows this body
            return JSONResponse({"error": "invalid_request", "error_description": f"No OAuth here. {SEND_TOKEN}"}, 404)
        given = tokens.clean(headers.get("authorization", ""))
        if not given:
            return self._refuse("no_token", 401, f"No token. {SEND_TOKEN}")
        if not hmac.compare_digest(given.encode(), self._token.get().encode()):
            return self._refuse("wrong_token", 401, f"Wrong token; `bmcp token` prints the right one. {SEND_TOKEN}")
        return None

    def _refuse(self, reason: str, status: int, message: str) -> Response:
        self._recorder.refused(reason)
        self._sightings.note(f"client_{reason}")
        return rpc_error(status, message)
