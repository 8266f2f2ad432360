"""The web server in a thread of the test, where its time limits can be shortened."""

import socket

from rigs.phone_stage import CODE, eventually
from rigs.phone_visitor import Visitor, stalled_watcher
from voicegame.frontends.phones import guards


def test_an_answer_does_not_wait_for_ever_and_the_request_still_counts(threaded_stage, monkeypatch):
    monkeypatch.setattr(guards, "SETTLE_SECONDS", 0.01)
    token = threaded_stage.seat("Ann")
    with Visitor(threaded_stage.address) as visitor:
        whys = [visitor.act(token, "start").result()["why"] for _ in range(guards.UNSETTLED_PER_SEAT + 1)]
    assert whys == ["unsettled"] * guards.UNSETTLED_PER_SEAT + ["busy"]


def test_a_request_that_never_ends_is_cut_off_but_a_watcher_stays(threaded_stage, monkeypatch):
    monkeypatch.setattr(guards, "REQUEST_SECONDS", 1)
    threaded_stage.show()
    with Visitor(threaded_stage.address) as visitor, socket.socket() as dawdler:
        watch = visitor.watch(code=CODE)
        watch.next()
        dawdler.settimeout(20)
        dawdler.connect(("127.0.0.1", threaded_stage.port))
        dawdler.sendall(b"GET / HT")
        assert dawdler.recv(1) == b""
        threaded_stage.show(caption="Still here.")
        assert watch.until("Still here.")


def test_a_stalled_reader_loses_its_place(threaded_stage, monkeypatch):
    monkeypatch.setattr(guards, "STALL_SECONDS", 0.2)
    monkeypatch.setattr(guards, "WATCHERS", 1)
    threaded_stage.show()
    with stalled_watcher(threaded_stage.address, CODE) as stalled, Visitor(threaded_stage.address) as visitor:
        stalled.recv(1)
        assert visitor.watch(code=CODE).next()["why"] == "full"
        threaded_stage.show(caption="x" * 900_000)
        eventually(lambda: "table" in visitor.watch(code=CODE).next(), seconds=10)
