"""The real mod and the real server: the bytes that one phone and the TV receive owe nothing to others' secrets."""

import json
import time
from contextlib import ExitStack
from dataclasses import asdict

import pytest

from rigs.phone_visitor import Visitor
from rigs.tabletop import NAMES, Notebook, PowerCut, Tabletop, play
from voicegame.frontends.phones.relay import digest
from voicegame.frontends.phones.server import PhoneServer
from voicegame.game import facts
from voicegame.game.card import Card
from voicegame.game.scene import Phase
from voicegame.language import lines

HAT, LADDER, BELLS, CAKE = "a hat for a horse", "a small green ladder", "the sound of distant bells", "a turnip cake"


class Wiretap(PhoneServer):
    """Waits for each view to arrive. Otherwise chance would decide which views a later one overtakes."""

    def __init__(self):
        super().__init__("127.0.0.1", 0, announce=lambda text: None)
        self.watches, self._views = {}, {}

    def open(self, code):
        self.code, self.address = code, super().open(code)
        return self.address

    def show(self, public, seats):
        super().show(public, seats)
        self._views = {None: public, **seats}
        self.catch_up()

    def catch_up(self):
        for seat, watch in self.watches.items():
            owns = [asdict(self._views[seat].own)] if seat else []
            shown = json.loads(json.dumps({"table": asdict(self._views[None]), "seats": owns}))
            while not watch.received or json.loads(watch.received[-1]) != shown:
                assert watch.next()


def received(truth, bobs, cys):
    """What Ann's phone and the TV were sent, as (before the reveal, from then on). All three vote for number one."""
    table, tokens, answers = Tabletop(), {}, []

    def ask(name, action, **details):
        table.attend()  # so that the view from before the request is shown, however fast the request is
        answer = visitor.act(tokens[name], action, **details)
        while not answer.done():
            table.attend()
            time.sleep(0.002)
        assert answer.result().status == 200, answer.result().text
        if name == "Ann":
            answers.append((answer.result().text, answer.result().headers["Content-Length"]))

    def sit_down(_):
        nonlocal visitor
        table.attend()
        visitor = stack.enter_context(Visitor(server.address))
        for name in NAMES:
            tokens[name] = visitor.token(server.code)["token"]
            ask(name, "join", text=name)
        server.watches = {digest(tokens["Ann"]): visitor.watch(tokens["Ann"]), None: visitor.watch(code=server.code)}
        server.catch_up()
        for watch in server.watches.values():
            del watch.received[:-1]  # whether a view from before it connected got in first is chance
        return ""

    def everyone(action, details):
        def reply(_):
            for name, each in zip(NAMES, details, strict=True):
                ask(name, action, word=1, **each)
            return ""

        return reply

    table.script += [
        (lines.PHONES_READY, sit_down),
        (lines.WRITE_ON_PHONES, everyone("hand_in", [{"text": text} for text in (HAT, bobs, cys)])),
        (lines.VOTE_BY_NAME, everyone("vote", [{"number": 1}] * 3)),
    ]
    table.always = dict.fromkeys((lines.DEFINITION, lines.HEARD, lines.VOTE, lines.LAST_CHANCE), "")
    memory = Notebook(cut_after=lambda saved: isinstance(saved[-1], facts.Revealed))
    visitor = None
    with ExitStack() as stack, pytest.raises(PowerCut):
        server = stack.enter_context(Wiretap())
        play(table, memory=memory, phones=server, deck=[Card("snood", truth, "noun")])
    streams = [watch.received for watch in server.watches.values()]
    cuts = [next(n for n, frame in enumerate(stream) if f'"phase":"{Phase.REVEAL}"' in frame) for stream in streams]
    before = [stream[:cut] for stream, cut in zip(streams, cuts, strict=True)]
    assert all(truth in frames[-1] for frames in before)
    return (answers, before), [stream[cut:] for stream, cut in zip(streams, cuts, strict=True)]


@pytest.mark.parametrize(
    "worlds",
    [
        pytest.param([(LADDER, BELLS, CAKE), (BELLS, LADDER, CAKE), (LADDER, CAKE, BELLS)], id="truth or author moves"),
        pytest.param([(LADDER, BELLS, LADDER), (LADDER, BELLS, BELLS)], id="a fake matches the truth or a fake"),
    ],
)
def test_no_byte_differs_until_the_reveal(worlds):
    (before, after), *others = [received(*world) for world in worlds]
    for other_before, other_after in others:
        assert other_before == before
        assert other_after != after
