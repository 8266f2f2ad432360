"""A phone without a browser: it sends what the page sends, and keeps what comes back as it came."""

import asyncio
import json
import socket
import threading
from dataclasses import dataclass

import aiohttp


@dataclass
class Answer:
    status: int
    headers: dict
    text: str

    def __getitem__(self, name):
        return json.loads(self.text)[name]


class Watch:
    def __init__(self, visitor, link):
        self._visitor, self._link = visitor, link
        self.received, self.welcome = [], None

    def next(self):
        """The next view or refusal, or None once the server has hung up."""
        while (frame := self._visitor.run(self._link.receive(20)).result()).type is aiohttp.WSMsgType.TEXT:
            message = json.loads(frame.data)
            self.welcome = message.get("welcome", self.welcome)
            if message and "welcome" not in message:
                self.received.append(frame.data)
                return message
        return None

    def until(self, caption):
        while (message := self.next())["table"]["caption"] != caption:
            pass
        return message


class Poll(Watch):
    """As a watch, but nothing is asked for until the test wants the next message."""

    def __init__(self, visitor, hello):
        self._visitor, self.received = visitor, []
        self.greeting = visitor.send("POST", "/poll", json=hello).result()

    def ask(self):
        return self._visitor.send("POST", "/poll", json={"screen": self.greeting["screen"]})

    def next(self):
        while (answer := self.ask().result() if self.greeting.status == 200 else self.greeting).text == "{}":
            pass
        self.received.append(answer.text)
        return json.loads(answer.text)


class Visitor:
    def __init__(self, address):
        self._origin = f"http://{address}"
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._session = self.run(self._connect()).result()

    async def _connect(self):
        return aiohttp.ClientSession(self._origin, connector=aiohttp.TCPConnector(limit=0))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.run(self._session.close()).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop)

    def send(self, method, path, headers=None, **options):
        """A future, since an answer may wait for the mod. A header that is None is left out."""

        async def exchange():
            sent = {name: value for name, value in ({"Origin": self._origin} | (headers or {})).items() if value}
            async with self._session.request(method, path, headers=sent, **options) as response:
                return Answer(response.status, dict(response.headers), await response.text())

        return self.run(exchange())

    def token(self, code):
        return self.send("POST", "/token", json={"code": code}).result()

    def act(self, token, action, **details):
        return self.send("POST", "/act", {"Authorization": f"Bearer {token}"}, json={"action": action, **details})

    def watch(self, *tokens, code="", origin=None, **hello):
        async def greet():
            link = await self._session.ws_connect("/watch", origin=origin or self._origin)
            await link.send_json({"code": code, "tokens": tokens, **hello})
            return link

        return Watch(self, self.run(greet()).result())

    def poll(self, *tokens, code="", **hello):
        return Poll(self, {"code": code, "tokens": tokens, **hello})


def stalled_watcher(address, code):
    """A socket that has asked for views, and reads none."""
    host, port = address.split(":")
    stalled = socket.socket()
    stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    stalled.settimeout(20)
    stalled.connect((host, int(port)))
    stalled.sendall(
        f"GET /watch HTTP/1.1\r\nHost: {address}\r\nOrigin: http://{address}\r\nConnection: Upgrade\r\n"
        f"Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
    )
    assert b" 101 " in stalled.recv(1024)
    hello = json.dumps({"code": code}).encode()
    stalled.sendall(bytes([0x81, 0x80 | len(hello), 0, 0, 0, 0]) + hello)  # a text frame, masked with zeros
    return stalled
