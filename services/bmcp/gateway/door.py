"""The WebSocket server: takes a connection from its upgrade request to a place on the roster."""

import asyncio
import json
from contextlib import suppress
from http import HTTPStatus

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from bmcp import limits
from bmcp.gateway.browser import Browser
from bmcp.gateway.handshake import CLOSE_CODES, Handshake, Refused, check_upgrade
from bmcp.gateway.roster import Roster
from bmcp.recorder import Recorder
from bmcp.service import Service
from bmcp.sightings import Sightings
from bmcp.tokens import LiveToken

TOKEN_POLL_SECONDS = 0.2


class Door:
    def __init__(self, service: Service, roster: Roster, recorder: Recorder) -> None:
        self._service = service
        self._roster = roster
        self._recorder = recorder
        self._port = service.settings["extension_port"]
        self._token = LiveToken()
        self._strangers = 0
        self._sightings = Sightings()

    async def seen(self, _: object) -> dict[str, float]:
        return self._sightings.seconds_ago()

    def screen(self, socket: ServerConnection, request: Request) -> Response | None:
        try:
            check_upgrade(request.headers.get_all("Host"), request.headers.get_all("Origin"), self._port)
        except Refused as refusal:
            self._recorder.refused(refusal.reason)
            if refusal.reason == "foreign_origin" and "chrome-extension:" in str(request.headers.get_all("Origin")):
                self._sightings.note("other_extension")
            return socket.respond(HTTPStatus.FORBIDDEN, refusal.advice + "\n")
        if request.path != "/ws":
            return socket.respond(HTTPStatus.NOT_FOUND, "The extension's WebSocket is at /ws.\n")
        if self._strangers >= limits.UNAUTHENTICATED_SOCKETS:
            self._recorder.refused("too_many_connections")
            return socket.respond(HTTPStatus.SERVICE_UNAVAILABLE, "Too many unauthenticated connections. Try again.\n")
        return None

    async def admit(self, socket: ServerConnection) -> None:
        self._strangers += 1
        try:
            browser = await self._authenticate(socket)
        except Refused as refusal:
            self._recorder.refused(refusal.reason)
            self._sightings.note(refusal.reason)
            await socket.close(CLOSE_CODES[refusal.reason], refusal.advice)
            return
        except ConnectionClosed:
            return
        finally:
            self._strangers -= 1
        self._sightings.note("connected")
        self._announce("connected", browser)
        try:
            await browser.listen()
        finally:
            self._roster.remove(browser)
            self._announce("disconnected", browser)

    async def drop_old_tokens(self) -> None:
        while True:
            await asyncio.sleep(TOKEN_POLL_SECONDS)
            token = self._token.get()
            for browser in [browser for browser in self._roster.browsers.values() if browser.token != token]:
                self._roster.remove(browser)
                self._sightings.note("wrong_token")
                await browser.socket.close(CLOSE_CODES["wrong_token"], "The token was rotated. Paste the new one.")

    async def _authenticate(self, socket: ServerConnection) -> Browser:
        token = self._token.get()
        handshake = Handshake(token, self._port)
        await socket.send(json.dumps(handshake.challenge()))
        frame: str | bytes = ""
        with suppress(TimeoutError):
            frame = await asyncio.wait_for(socket.recv(), limits.HANDSHAKE_SECONDS)
        hello = handshake.verify(frame)

        # The name's holder may be this same browser's last connection, dead but not yet noticed.
        while holder := self._roster.browsers.get(hello.name):
            if await holder.responds(2):
                raise Refused("name_taken", "Another browser is connected under this name. Choose another.")
            holder.socket.transport.abort()
            self._roster.remove(holder)

        socket.protocol.max_message_size = limits.MESSAGE_BYTES
        browser = Browser(socket, hello, token)
        self._roster.add(browser)
        await browser.send(hello.welcome)
        return browser

    def _announce(self, event: str, browser: Browser) -> None:
        self._recorder.note({"event": event, "browser": browser.name})
        self._service.notice(f'Browser "{browser.name}" {event}.')
