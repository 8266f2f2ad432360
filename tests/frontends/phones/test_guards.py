import contextlib
import gzip
import socket

import aiohttp
import pytest

from rigs.phone_stage import CODE, eventually
from rigs.phone_visitor import stalled_watcher
from voicegame.frontends.phones import guards
from voicegame.frontends.phones.guards import Lock, Recent, TurnedAway


def verdict(lock, address, guess):
    try:
        lock.check(address, guess)
    except TurnedAway as refusal:
        return refusal.answer["why"]
    return "in"


def test_an_address_that_guesses_is_held_off_even_with_the_right_code():
    now = 0
    lock = Lock(CODE, lambda: now)
    assert [verdict(lock, "a", "0000") for _ in range(6)] == ["code"] * 5 + ["guesses"]
    assert (verdict(lock, "a", CODE), verdict(lock, "b", CODE)) == ("guesses", "in")
    now = 30
    assert verdict(lock, "a", CODE) == "in"


def test_many_addresses_get_few_guesses_in_an_hour_and_keep_out_nobody_who_was_in():
    now = 0
    lock = Lock(CODE, lambda: now)
    assert verdict(lock, "tv", CODE) == "in"
    tried = 0
    for tick in range(36_000):
        now = tick / 10
        tried += verdict(lock, f"stranger {tick}", "0000") == "code"
    assert 200 < tried <= 260
    assert verdict(lock, "tv", CODE) == "in"


def test_what_is_remembered_of_visitors_is_bounded():
    recent = Recent()
    for number in range(5000):
        recent[str(number)] = None
    assert len(recent) == 1024 and "4999" in recent


def test_guesses_count_on_every_way_in_and_never_against_a_seated_player(stage, visitor):
    token = stage.seat("Ann")
    assert [visitor.token("0000").status for _ in range(3)] == [403] * 3
    assert [visitor.watch("no token", code="é").next()["why"] for _ in range(3)] == ["code", "code", "guesses"]
    held_off = visitor.token(CODE)
    assert held_off.status == 429 and 0 < int(held_off.headers["Retry-After"]) <= 30
    assert visitor.watch(token, code="0000").next()["seats"][0]["name"] == "Ann"
    answer = visitor.act(token, "start")
    stage.grant(stage.request())
    assert answer.result().status == 200


def test_nothing_of_the_game_is_had_without_the_code(stage, visitor):
    stage.seat("Ann")
    assert visitor.watch().next()["why"] == "code"
    assert visitor.act("a token of my own", "join", text="Eve").result().status == 401
    for path in ("/", "/tv", "/phone.js"):
        page = visitor.send("GET", path).result()
        assert page.status == 200 and CODE not in page.text
        assert "default-src 'none'" in page.headers["Content-Security-Policy"]
        assert "unsafe" not in page.headers["Content-Security-Policy"]
    assert {visitor.send("GET", path).result().status for path in ("/%2e%2e/site.py", "/site.py", "/act")} == {404}


def test_another_site_is_refused_by_host_and_by_origin(stage, visitor):
    bearer = {"Authorization": f"Bearer {stage.seat('Ann')}"}
    assert visitor.send("GET", "/", {"Host": f"rebound.example:{stage.port}", "Origin": None}).result().status == 421
    for origin in ("http://other.example", f"http://{stage.address}0", "null", None):
        assert (
            visitor.send("POST", "/act", bearer | {"Origin": origin}, json={"action": "start"}).result().status == 403
        )
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        visitor.watch(code=CODE, origin="http://other.example")
    assert not stage.server.requests()


def test_nonsense_is_refused_and_never_reaches_the_mod(stage, visitor):
    bearer = {"Authorization": f"Bearer {stage.seat('Ann')}"}
    fields = [b'"number":true', b'"number":-1', b'"number":1.5', b'"word":"1"', b'"word":%d' % 2**40, b'"text":[]']
    bodies = [b"", b"[]", b"\xff{", b"[" * 4000, b'{"action":{}}', b'{"action":"win"}']
    for body in bodies + [b'{"action":"vote",%s}' % field for field in fields]:
        assert visitor.send("POST", "/act", bearer, data=body).result().status == 400, body
    zipped = gzip.compress(b'{"action":"start"}')
    assert visitor.send("POST", "/act", bearer | {"Content-Encoding": "gzip"}, data=zipped).result().status == 400
    assert visitor.watch(7).next()["why"] == "malformed"
    assert visitor.watch(*"t" * (guards.TOKENS_PER_SCREEN + 1)).next()["why"] == "malformed"
    with socket.create_connection(("127.0.0.1", stage.port)) as raw:
        raw.sendall(b"\x1b[2J not HTTP\r\n\r\n")
        assert b" 400 " in raw.recv(100)
    assert not stage.server.requests()


@pytest.mark.parametrize(
    "framing", ["Content-Length: 999999999\r\n\r\n", "Transfer-Encoding: chunked\r\n\r\nfffff\r\n"]
)
def test_a_large_body_is_refused_before_it_has_all_come(stage, framing):
    stage.show()
    with socket.create_connection(("127.0.0.1", stage.port), timeout=10) as raw:
        head = f"POST /act HTTP/1.1\r\nHost: {stage.address}\r\nOrigin: http://{stage.address}\r\n{framing}"
        raw.sendall(head.encode() + b"x" * (guards.LARGEST_BODY + 1))
        assert b" 413 " in raw.recv(100)


def test_a_flooding_seat_is_slowed_and_cannot_pile_up_work_or_slow_another(stage, visitor):
    ann, bob = stage.seat("Ann"), stage.seat("Bob")
    answers = [visitor.act(ann, "vote", number=1) for _ in range(60)]
    eventually(lambda: sum(answer.done() for answer in answers) == len(answers) - guards.UNSETTLED_PER_SEAT)
    assert {answer.result()["why"] for answer in answers if answer.done()} == {"busy", "rate"}
    answers.append(visitor.act(bob, "vote", number=2))
    requests = [stage.request() for _ in range(guards.UNSETTLED_PER_SEAT + 1)]
    assert [request.number for request in requests] == [1] * guards.UNSETTLED_PER_SEAT + [2]
    for request in requests:
        stage.grant(request)
    assert sum(answer.result().status == 200 for answer in answers) == len(requests)


def test_a_flooding_address_is_refused_while_a_seat_at_that_address_plays_on(stage, visitor):
    token = stage.seat("Ann")

    def refused():
        answers = [visitor.send("HEAD", "/") for _ in range(50)]
        return 429 in [answer.result().status for answer in answers]

    eventually(refused, seconds=60)
    assert visitor.watch(token).next()["seats"][0]["name"] == "Ann"


def test_watchers_are_limited_and_leave_room_for_a_full_table(stage, visitor):
    tokens = [stage.seat(f"Player {number}") for number in range(12)]
    watchers = [visitor.watch(code=CODE) for _ in range(guards.WATCHERS)]
    assert all("table" in watch.next() for watch in watchers)
    assert visitor.watch(code=CODE).next()["why"] == "full"
    phones = [visitor.watch(token) for token in tokens]
    stage.show(caption="Hello.")
    assert all(watch.until("Hello.") for watch in watchers + phones)


def test_a_seat_open_too_many_times_loses_its_oldest_screen(stage, visitor):
    token = stage.seat("Ann")
    oldest, *others = [(watch := visitor.watch(token), watch.next())[0] for _ in range(guards.SCREENS_PER_SEAT + 1)]
    assert oldest.next()["why"] == "elsewhere"
    stage.show(caption="Hello.")
    assert all(watch.until("Hello.") for watch in others)


def test_connections_past_the_limit_are_refused_until_some_close(stage, visitor):
    with contextlib.ExitStack() as idle:
        for _ in range(guards.CONNECTIONS_PER_ADDRESS + 1):
            last = idle.enter_context(socket.create_connection(("127.0.0.1", stage.port), timeout=10))
        assert b"Too many connections" in last.recv(1000)

    def served():
        with contextlib.suppress(aiohttp.ClientError):
            return visitor.send("GET", "/").result().status == 200

    assert eventually(served)


def test_a_stalled_reader_holds_nobody_up_and_has_little_kept_for_it(stage, visitor):
    stage.show()
    watch = visitor.watch(code=CODE)
    with stalled_watcher(stage.address, CODE) as stalled:
        for number in range(200):
            stage.show(caption=(caption := f"{number} " + "x" * 20_000))
            watch.until(caption)
        stage.show(caption="The end.")
        backlog = b""
        while b"The end." not in backlog:
            piece = stalled.recv(2**16)
            assert piece
            backlog += piece
    assert len(backlog) < 500_000  # of the 4 MB that were shown
