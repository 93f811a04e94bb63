"""A ZeroMQ socket driven by the event loop. Unlike `zmq.asyncio`'s `recv`, a callback cannot lose a message."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import zmq

READABLE = int(zmq.POLLIN)


class Channel:
    def __init__(self, socket: zmq.Socket[bytes], receive: Callable[[list[bytes]], None]) -> None:
        self._socket = socket
        self._receive = receive
        self._loop = asyncio.get_running_loop()
        self._loop.add_reader(socket.fileno(), self._drain)
        self._loop.call_soon(self._drain)

    def send(self, *frames: bytes) -> None:
        if not self._socket.closed:
            with suppress(zmq.Again):  # the peer is gone, which the supervisor is about to say
                self._socket.send_multipart(frames, zmq.NOBLOCK)
            self._loop.call_soon(self._drain)  # the descriptor signals changes only, and a send can swallow one

    def close(self) -> None:
        self._loop.remove_reader(self._socket.fileno())
        self._socket.close()

    def _drain(self) -> None:
        while not self._socket.closed and int(self._socket.get(zmq.EVENTS)) & READABLE:
            self._receive(self._socket.recv_multipart(zmq.NOBLOCK))
