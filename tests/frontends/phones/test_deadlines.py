"""The web server in a thread of the test, where its time limits can be shortened."""

import asyncio
import json
import socket
import threading

import pytest

from rigs.phone_stage import CODE, eventually
from rigs.phone_visitor import Visitor, stalled_watcher
from voicegame.frontends.phones import guards
from voicegame.frontends.phones.relay import digest
from voicegame.frontends.phones.site import serve


class SilentMod:
    """Shows views, and never settles a request."""

    def __init__(self, address, line):
        self.address, self._line = address, line
        self._write(address=address, code=CODE)
        self.show("")

    def show(self, caption):
        self._write(public={"caption": caption}, seats={digest("token"): {}}, settled=[])

    def _write(self, **news):
        self._line.sendall(json.dumps(news).encode() + b"\n")


@pytest.fixture
def mod():
    ours, theirs = socket.socketpair()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=lambda: asyncio.run(serve(listener, theirs)), daemon=True)
        with ours:
            mod = SilentMod("{}:{}".format(*listener.getsockname()), ours)
            thread.start()
            yield mod
        thread.join()


def test_an_answer_does_not_wait_for_ever_and_the_request_still_counts(mod, monkeypatch):
    monkeypatch.setattr(guards, "SETTLE_SECONDS", 0.01)
    with Visitor(mod.address) as visitor:
        whys = [visitor.act("token", "start").result()["why"] for _ in range(guards.UNSETTLED_PER_SEAT + 1)]
    assert whys == ["unsettled"] * guards.UNSETTLED_PER_SEAT + ["busy"]


def test_a_request_that_never_ends_is_cut_off_but_a_watcher_stays(mod, monkeypatch):
    monkeypatch.setattr(guards, "REQUEST_SECONDS", 1)
    with Visitor(mod.address) as visitor, socket.socket() as dawdler:
        watch = visitor.watch(code=CODE)
        watch.next()
        dawdler.settimeout(20)
        dawdler.connect(("127.0.0.1", int(mod.address.split(":")[1])))
        dawdler.sendall(b"GET / HT")
        assert dawdler.recv(1) == b""
        mod.show("Still here.")
        assert watch.until("Still here.")


def test_a_stalled_reader_loses_its_place(mod, monkeypatch):
    monkeypatch.setattr(guards, "STALL_SECONDS", 0.2)
    monkeypatch.setattr(guards, "WATCHERS", 1)
    with stalled_watcher(mod.address, CODE) as stalled, Visitor(mod.address) as visitor:
        stalled.recv(1)
        assert visitor.watch(code=CODE).next()["why"] == "full"
        mod.show("x" * 900_000)
        eventually(lambda: "table" in visitor.watch(code=CODE).next(), seconds=10)
