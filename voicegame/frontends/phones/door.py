"""Accepts connections, so that their number and their lifetime are limited before any HTTP is parsed."""

import asyncio
import contextlib
import socket
from collections.abc import Callable
from dataclasses import dataclass

from voicegame.frontends.phones import guards

_SEND_BUFFER = 64 * 1024  # left alone, the kernel keeps megabytes for a reader that has stalled
_FULL = (
    b"HTTP/1.1 503 Service Unavailable\r\nContent-Type: application/json\r\nConnection: close\r\n"
    b"Content-Length: %d\r\n\r\n%s"
) % (len(_BODY := b'{"refused":"Too many connections. Try again in a moment.","why":"full","wait":1}'), _BODY)


@dataclass(frozen=True)
class _Visit:
    address: str
    connection: socket.socket
    deadline: asyncio.TimerHandle


class Door:
    def __init__(self) -> None:
        self._visits: dict[asyncio.BaseTransport, _Visit] = {}

    async def admit(self, listener: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
        """One connection for each turn of the event loop, so a flood takes turns with the screens' updates."""
        loop = asyncio.get_running_loop()
        listener.setblocking(False)
        while True:
            try:
                connection, (address, _) = await loop.sock_accept(listener)
                if self._has_room(address):
                    connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
                    transport, _ = await loop.connect_accepted_socket(protocol, connection)
                    deadline = loop.call_later(guards.REQUEST_SECONDS, transport.abort)
                    self._visits[transport] = _Visit(address, connection, deadline)
                else:
                    _refuse(connection)
                    await asyncio.sleep(0)
            except OSError:  # the visitor has gone already, or the system is out of descriptors
                await asyncio.sleep(0.01)

    def let_stay(self, transport: asyncio.BaseTransport) -> None:
        """Lift the deadline. The caller sees to it that the connection ends."""
        if visit := self._visits.get(transport):
            visit.deadline.cancel()

    def _has_room(self, address: str) -> bool:
        for transport in [transport for transport, visit in self._visits.items() if visit.connection.fileno() < 0]:
            self._visits.pop(transport).deadline.cancel()
        theirs = sum(visit.address == address for visit in self._visits.values())
        return len(self._visits) < guards.CONNECTIONS and theirs < guards.CONNECTIONS_PER_ADDRESS


def _refuse(connection: socket.socket) -> None:
    with connection, contextlib.suppress(OSError):
        connection.send(_FULL)
        connection.recv(guards.LARGEST_BODY)  # closing on an unread request would reset the answer away
