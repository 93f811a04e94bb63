"""The gateway process."""

import asyncio
import logging

from websockets.asyncio.server import serve as serve_websocket

from bmcp import limits
from bmcp.gateway.broker import Broker
from bmcp.gateway.door import Door
from bmcp.gateway.roster import Roster
from bmcp.gateway.saving import Saver
from bmcp.recorder import Recorder
from bmcp.service import Service, run


async def serve(service: Service) -> None:
    # It logs a traceback for every caller that does not speak WebSocket.
    logging.getLogger("websockets.server").addFilter(lambda record: "opening handshake" not in record.getMessage())
    roster = Roster()
    recorder = Recorder(service.bus.peer("audit"), "gateway")
    broker = Broker(roster, recorder, Saver(service.settings["save_folder"]))
    door = Door(service, roster, recorder)
    handlers = {"call": broker.call, "receipt": broker.receipt, "status": broker.status, "seen": door.seen}
    responder = service.bus.serve(handlers, callers=["frontend"])

    def lose_clients() -> None:
        """Their connections died with the frontend."""
        responder.cancel_all()
        broker.repeats.lose_all()

    service.bus.peer("frontend").on_down = lose_clients

    async with serve_websocket(
        door.admit,
        sock=service.listener(),
        process_request=door.screen,
        compression=None,  # doubles the time of a screenshot
        max_size=limits.HANDSHAKE_BYTES,  # until the token is proven
        open_timeout=limits.HANDSHAKE_SECONDS,
        close_timeout=limits.STOP_SECONDS / 3,
        ping_interval=None,
        server_header=None,
    ):
        watcher = asyncio.create_task(door.drop_old_tokens())
        service.ready(responder.port)
        await service.stopping.wait()
        watcher.cancel()
        broker.stop()
    await recorder.flush()


run(serve)
