"""A listening socket for an event loop that can watch only so many connections."""

import socket
from typing import Any


class CappedListener(socket.socket):
    """Closes what comes past its cap. A server's own limit counts too late, since an idle connection asks nothing."""

    def __init__(self, listener: socket.socket, cap: int) -> None:
        super().__init__(listener.family, listener.type, listener.proto, listener.detach())
        self._cap = cap
        self._accepted: list[socket.socket] = []

    def accept(self) -> tuple[socket.socket, Any]:
        connection, address = super().accept()
        self._accepted = [each for each in self._accepted if each.fileno() != -1]
        if len(self._accepted) >= self._cap:
            connection.close()
            raise ConnectionAbortedError  # which asyncio takes for a caller that has left
        self._accepted.append(connection)
        return connection, address
