"""A real server and a real game, with the test in the mod's chair."""

import time
from dataclasses import replace

from voicegame.frontends.phones.relay import digest
from voicegame.game import facts
from voicegame.game.card import Card
from voicegame.game.player import Player
from voicegame.game.scene import Phase, Scene
from voicegame.game.scoring import Slip
from voicegame.game.state import Game
from voicegame.game.views import own_view, public_view

CODE = "4821"
CARD = Card("gongoozler", "someone who idly watches boats on a canal", "noun")
FAKES = {
    "Ann": "a felt hammer for striking a dinner gong",
    "Bob": "a wading bird that hums while it feeds",
    "Gran": "the last person to leave a wedding",
}
SLIPS = (
    Slip(FAKES["Bob"], ("Bob",)),
    Slip(CARD.definition, real=True),
    Slip(FAKES["Gran"], ("Gran",)),
    Slip(FAKES["Ann"], ("Ann",)),
)


def eventually(probe, seconds=20):
    """The first true value of `probe()`."""
    deadline = time.monotonic() + seconds
    while not (value := probe()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return value


class Stage:
    def __init__(self, server):
        self.server = server
        self.game, self.scene = Game(), Scene()
        self.address = server.open(CODE)
        self.port = int(self.address.rpartition(":")[2])
        self._requests = []

    def show(self, *happenings, **scene):
        for fact in happenings:
            self.game.apply(fact)
        vars(self.scene).update(scene)
        self.server.show(*self.views())

    def views(self):
        public = public_view(self.game, self.scene)
        owns = {seat: own_view(self.game, self.scene, name) for name, seat in self.game.seats.items()}
        return public, {seat: replace(public, own=own) for seat, own in owns.items()}

    def seat(self, name, on_phone=True):
        """Seat a player as a resumed game would, and return their token."""
        token = f"token of {name}"
        self.show(facts.Joined(Player(name)), facts.Seated(name, digest(token) if on_phone else None))
        return token

    def draw(self, card=CARD):
        number = self.game.draws + 1
        self.game.apply(facts.Drawn(number, card, self.game.present[0], 1))
        self.show(phase=Phase.WRITING, word=self.game.words[number], read=0, unmasked=[], current=None)

    def read_out(self, slips=SLIPS):
        self.show(facts.Shuffled(self.game.draws, slips, False), phase=Phase.VOTING, read=len(slips))

    def request(self):
        """The next thing that a phone asks."""
        eventually(lambda: self._requests.extend(self.server.requests()) or self._requests)
        return self._requests.pop(0)

    def grant(self, request, *happenings):
        self.show(*happenings)
        request.settle("")

    def grant_join(self, request=None):
        request = request or self.request()
        self.grant(request, facts.Joined(Player(request.text)), facts.Seated(request.text, request.seat))
