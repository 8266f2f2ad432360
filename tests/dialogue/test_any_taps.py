"""Whatever phones ask, at whatever moment, the evening ends and its journal tells the same story."""

import random

import pytest

from rigs.tabletop import Notebook, Tabletop, play, terms
from voicegame.dialogue.remote import Action, Request
from voicegame.game import facts
from voicegame.game.rules import Entry, Voting
from voicegame.game.scene import Phase
from voicegame.game.state import Game
from voicegame.language import lines

NAMES = ("Ann", "Bob", "Dee", "Eve")
TEXTS = ("a hat for a horse", "a small green ladder", "a wet sock", "zarf", "")
WAYS = {
    "plain": {},
    "in turn": {"voting": Voting.IN_TURN, "favourite": True, "finale": True},
    "rotating": {"rotating": True, "batch": 2},
    "paper": {"rotating": True, "entry": Entry.PAPER},
    "house": {"entry": Entry.HOUSE},
}


class Fidgets:
    """Stands in for the server. Its phones mostly do what their screens offer, and now and then anything at all."""

    named_address = ""

    def __init__(self, seed):
        self._rng, self._public, self._seats = random.Random(seed), None, {}
        self.sent, self.answers = 0, []

    def open(self, code):
        return "192.168.1.20:8642"

    def show(self, public, seats):
        self._public, self._seats = public, seats
        for view in seats.values():
            assert not view.own.question or view.own.name == public.consulting
            assert all(blank.heading.mod != view.own.name for blank in view.own.blanks)

    def requests(self):
        rng = self._rng
        if self._public is None or rng.random() < 0.5:
            return []
        seat = rng.choice(NAMES)
        action, details = self._wish(self._seats[seat]) if seat in self._seats else (Action.JOIN, {"text": seat})
        if action is Action.JOIN and rng.random() < 0.8:
            return []
        self.sent += 1
        return [Request(action, seat, self.answers.append, **details)]

    def _wish(self, view):
        rng, word = self._rng, view.heading.number if view.heading else 0
        if rng.random() < 0.2:
            return rng.choice(list(Action)), {"word": word, "number": rng.randrange(4), "text": rng.choice(TEXTS)}
        if question := view.own.question or view.question:
            choices = question.choices or TEXTS
            text = choices[0] if rng.random() < 0.5 else rng.choice(choices)
            return Action.ANSWER, {"number": question.number, "text": "" if "more round" in text else text}
        if view.own.blanks:
            return Action.HAND_IN, {"word": rng.choice(view.own.blanks).heading.number, "text": rng.choice(TEXTS)}
        if view.phase in (Phase.JOINING, Phase.OVER):
            return Action.START if view.phase is Phase.JOINING else Action.FINISH, {}
        return Action.VOTE, {"word": word, "number": rng.randint(1, len(view.definitions) or 1)}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("seed", range(6))
def test_no_tap_goes_unanswered_or_spoils_the_game(way, seed):
    phones, memory = Fidgets(seed), Notebook()
    table = Tabletop(seed=seed, always={lines.LAST_CHANCE: ""})  # or a voice objects for ever to its own phone's vote
    game = play(table, terms(words=2, seed=seed, **WAYS[way]), memory=memory, phones=phones)
    assert len(phones.answers) == phones.sent and "" in phones.answers
    assert memory.facts[-1] == facts.Ended() and Game(memory.facts).scores == game.scores
