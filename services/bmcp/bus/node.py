"""One service's place on the bus: its keys, and the sockets made with them."""

import asyncio
from collections.abc import Mapping
from contextlib import ExitStack, closing

import zmq
from zmq.auth.asyncio import AsyncioAuthenticator

from bmcp import limits
from bmcp.bus.keys import Keys
from bmcp.bus.requester import Requester
from bmcp.bus.responder import Handler, Responder


class AllowList:
    """CURVE alone admits anyone who knows the server's public key."""

    def __init__(self, keys: set[bytes]) -> None:
        self._keys = keys

    def callback(self, domain: str, key: bytes) -> bool:
        return key in self._keys


class Node:
    def __init__(self, keys: Keys) -> None:
        self._keys = keys
        self._context = zmq.Context()
        self._peers: dict[str, Requester] = {}
        self._serving = ExitStack()

    def peer(self, name: str) -> Requester:
        def connect(port: int) -> zmq.Socket[bytes]:
            socket = self._socket(zmq.DEALER)
            socket.curve_serverkey = self._keys["peers"][name].encode()
            socket.reconnect_ivl = -1  # a restarted peer must not be handed what waited for the old one
            socket.connect(f"tcp://127.0.0.1:{port}")
            return socket

        if name not in self._peers:
            self._peers[name] = Requester(name, connect)
        return self._peers[name]

    def serve(self, handlers: Mapping[str, Handler], callers: list[str]) -> Responder:
        allowed = AllowList({self._keys["peers"][name].encode() for name in callers})
        authenticator = AsyncioAuthenticator(self._context)  # the threaded one makes a loop that fails on Windows
        authenticator.start()
        authenticator.configure_curve_callback("bmcp", allowed)
        self._serving.callback(authenticator.stop)
        # `stop` leaves its closed socket in the loop for one more turn, which is an error on Windows.
        self._serving.callback(asyncio.get_running_loop().remove_reader, authenticator.zap_socket.fileno())
        socket = self._socket(zmq.ROUTER)
        socket.curve_server = True
        socket.zap_domain = b"bmcp"
        socket.zap_enforce_domain = 1  # with no authenticator running, admit nobody
        socket.maxmsgsize = limits.MESSAGE_BYTES + 1024  # room for CURVE's framing
        socket.bind("tcp://127.0.0.1:*")
        socket.linger = 100  # for the last replies
        return self._serving.enter_context(closing(Responder(socket, handlers)))

    def close(self) -> None:
        for peer in self._peers.values():
            peer.close()
        self._serving.close()
        self._context.term()

    def _socket(self, kind: int) -> zmq.Socket[bytes]:
        socket = self._context.socket(kind)
        socket.linger = 0
        socket.hwm = 0  # past a high-water mark ZeroMQ drops in silence; callers bound what is in flight
        socket.curve_secretkey = self._keys["secret"].encode()
        socket.curve_publickey = self._keys["public"].encode()
        return socket
