"""The HTTP routes, and the server that runs them."""

import asyncio
import time
from contextlib import suppress
from typing import Any

import mcp_types as types
import uvicorn
from mcp.server import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route, Router

from bmcp import __version__, limits
from bmcp.errors import CallError
from bmcp.frontend.calls import Calls
from bmcp.frontend.catalogue import INSTRUCTIONS, TOOLS
from bmcp.frontend.exchange import Exchanges
from bmcp.frontend.guard import Guard, rpc_error
from bmcp.recorder import Recorder
from bmcp.service import Service
from bmcp.sightings import Sightings


def mcp_endpoint(calls: Calls) -> StreamableHTTPSessionManager:
    listing = types.ListToolsResult(tools=[types.Tool.model_validate(tool.listing()) for tool in TOOLS.values()])

    async def list_tools(*_: Any) -> types.ListToolsResult:
        return listing

    server: Server[Any] = Server(
        "bmcp",
        version=__version__,
        instructions=INSTRUCTIONS,
        on_list_tools=list_tools,
        on_call_tool=calls.call_tool,
        get_tool_input_schema=lambda name: None,  # no argument travels in a header
    )
    server.middleware.clear()  # telemetry
    # Stateless, so that clients outlive a restart; JSON, since one client refuses large server-sent events.
    return StreamableHTTPSessionManager(server, json_response=True, stateless=True)


async def serve(service: Service) -> None:
    gateway = service.bus.peer("gateway")
    recorder = Recorder(service.bus.peer("audit"), "frontend")
    endpoint = mcp_endpoint(Calls(service.settings, gateway, recorder))
    sightings = Sightings()

    async def ping(request: Request) -> JSONResponse:
        browsers = []
        with suppress(CallError):
            browsers = await gateway.request("status", {"fresh": False}, time.time() + 1)
        return JSONResponse({"status": "ok", "extension": bool(browsers)})

    async def status(request: Request) -> Any:
        try:
            browsers = await gateway.request("status", {"fresh": True}, time.time() + 2)
            seen = await gateway.request("seen", None, time.time() + 2) | sightings.seconds_ago()
        except CallError as error:
            return rpc_error(503, error.message)
        return JSONResponse({"version": __version__, "browsers": browsers, "seen": seen})

    routes = [Route("/mcp", Exchanges(endpoint.handle_request)), Route("/ping", ping), Route("/status", status)]
    config = uvicorn.Config(
        Guard(Router(routes), recorder, service.settings["extension_port"], sightings),
        lifespan="off",
        ws="websockets-sansio",
        log_level="error",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        limit_concurrency=limits.HTTP_CONNECTIONS,
        timeout_keep_alive=600,  # longer than clients keep theirs, so that closing never races a request
        timeout_graceful_shutdown=1,
    )
    server = uvicorn.Server(config)
    async with endpoint.run():
        # The socket is listening already, so callers queue until uvicorn takes them.
        serving = asyncio.create_task(server.serve([service.listener()]))
        serving.add_done_callback(lambda _: service.stopping.set())
        service.ready()
        await service.stopping.wait()
        gateway.close()
        server.should_exit = True
        await asyncio.gather(serving, recorder.flush())
