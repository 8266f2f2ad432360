"""The web server in a thread of the test, where its limits and its ways can be changed."""

import asyncio
import json
import socket
import threading
from contextlib import AbstractContextManager

from voicegame.frontends.phones.site import serve


class ThreadedServer(AbstractContextManager):
    """Enough of a `PhoneServer` for a `Stage`. It shows views, and never settles a request."""

    def open(self, code):
        self._line, theirs = socket.socketpair()
        self._listener = socket.create_server(("127.0.0.1", 0))
        address = "{}:{}".format(*self._listener.getsockname())
        self._write(address=address, code=code)
        self._thread = threading.Thread(target=lambda: asyncio.run(serve(self._listener, theirs)), daemon=True)
        return address

    def show(self, public, seats):
        self._write(public=public, seats={seat: view.own for seat, view in seats.items()}, settled=[])
        if not self._thread.ident:  # only now, so that no visitor is told that the game is starting
            self._thread.start()

    def __exit__(self, *_):
        self._line.close()
        self._thread.join()
        self._listener.close()

    def _write(self, **news):
        self._line.sendall(json.dumps(news, default=vars).encode() + b"\n")
