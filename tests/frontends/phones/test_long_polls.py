"""`/poll` has the guards of `/watch`."""

import time

import pytest

from rigs.phone_stage import CODE, eventually
from rigs.phone_visitor import Visitor
from voicegame.frontends.phones import guards
from voicegame.game import facts
from voicegame.game.scene import Question


@pytest.fixture
def stage(threaded_stage, monkeypatch):
    monkeypatch.setattr(guards, "FAREWELL_SECONDS", 0)
    return threaded_stage


def test_a_poll_brings_what_a_socket_brings_and_only_the_latest(stage, visitor):
    token = stage.seat("Ann")
    watch, poll = visitor.watch(token, "no token"), visitor.poll(token, "no token")
    assert poll.greeting["welcome"]["code"] == CODE and poll.next() == watch.next()
    for caption in ("One.", "Two."):
        stage.show(caption=caption)
        latest = watch.until(caption)
    assert poll.next() == latest
    stage.show(facts.Left("Ann"))
    assert [poll.next()["why"] for _ in range(2)] == ["seat", "lapsed"]


def test_a_poll_needs_the_code_the_games_own_page_and_sense(stage, visitor):
    stage.show()
    assert [visitor.poll(**hello).next()["why"] for hello in ({}, {"screen": "mine"})] == ["code", "lapsed"]
    nonsense = [{"screen": 7}, {"tokens": [7]}, {"code": CODE, "attempt": 7}, []]
    assert {visitor.send("POST", "/poll", json=body).result().status for body in nonsense} == {400}
    assert visitor.poll(code="4" * guards.LARGEST_BODY).greeting.status == 413
    for origin in ("http://other.example", None):
        assert visitor.send("POST", "/poll", {"Origin": origin}, json={"code": CODE}).result().status == 403


def test_a_wrong_code_counts_once_for_each_attempt_and_an_attempt_buys_no_other_guess(stage, visitor):
    stage.show()
    for attempt in "abc":
        assert visitor.watch(code="0000", attempt=attempt).next()["why"] == "code"
        assert visitor.poll(code="0000", attempt=attempt).next()["why"] == "code"
    whys = [visitor.poll(code=code, attempt="c").next()["why"] for code in ("0001", "0002", "0003", CODE)]
    assert whys == ["code", "code", "guesses", "guesses"]


def test_polls_and_sockets_share_the_limits_on_screens(stage, visitor, monkeypatch):
    monkeypatch.setattr(guards, "WATCHERS", 2)
    token = stage.seat("Ann")
    watchers = visitor.watch(code=CODE), visitor.poll(code=CODE)
    assert all("table" in each.next() for each in watchers)
    assert visitor.poll(code=CODE).next()["why"] == visitor.watch(code=CODE).next()["why"] == "full"
    oldest, *others = [visitor.poll(token)] + [visitor.watch(token) for _ in range(guards.SCREENS_PER_SEAT)]
    assert all("table" in each.next() for each in others)
    assert oldest.next()["why"] == "elsewhere"


def test_a_page_that_hangs_up_or_stops_asking_loses_its_place(stage, visitor, monkeypatch):
    monkeypatch.setattr(guards, "WATCHERS", 1)
    stage.show()
    with Visitor(stage.address) as leaver:
        poll = leaver.poll(code=CODE)
        poll.next()
        both = poll.ask(), poll.ask()
        [second] = eventually(lambda: [each for each in both if each.done()])
        assert second.result()["why"] == "lapsed"  # a screen has one poll at a time
    monkeypatch.setattr(guards, "STALL_SECONDS", 0.1)
    idle = eventually(lambda: (poll := visitor.poll(code=CODE)).greeting.status == 200 and poll, seconds=3)
    eventually(lambda: visitor.poll(code=CODE).greeting.status == 200)
    assert idle.next()["why"] == "lapsed"


def test_polling_is_not_throttled_and_costs_a_seat_no_requests(monkeypatch, stage, visitor):
    monkeypatch.setattr(guards, "SETTLE_SECONDS", 0)
    monkeypatch.setattr(guards, "REQUESTS_PER_ADDRESS", (1, 0.001))
    monkeypatch.setattr(guards, "REQUESTS_PER_SEAT", (1, 0.001))
    token = stage.seat("Ann")
    screens = visitor.poll(token), visitor.poll(code=CODE)
    for number in range(30):
        stage.show(caption=str(number))
        assert all(screen.until(str(number)) for screen in screens)
    assert [visitor.act(token, "start").result()["why"] for _ in range(2)] == ["unsettled", "rate"]
    assert visitor.poll(token).next()["why"] == visitor.poll(screen="mine").next()["why"] == "rate"


def test_a_change_to_anothers_private_view_ends_no_poll(stage, visitor):
    ann, bob = visitor.poll(stage.seat("Ann")), visitor.watch(stage.seat("Bob"))
    screens = ann, visitor.poll(code=CODE)
    stage.show(caption="Ready.")
    assert all(screen.until("Ready.") for screen in (*screens, bob))
    waiting = [screen.ask() for screen in screens]
    stage.show(questions={"Bob": Question(1, "A secret?")})
    assert bob.next()["seats"][0]["question"]
    time.sleep(0.1)
    stage.show(caption="Next.")
    for answer in waiting:
        assert answer.result().text == "{}" or answer.result()["table"]["caption"] == "Next."
        assert "secret" not in answer.result().text
