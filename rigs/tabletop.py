"""A table in words alone, for testing the order of play: simulated players, with a script laid over them."""

import itertools
from collections import deque
from contextlib import nullcontext
from dataclasses import replace
from functools import cache

from voicegame.dialogue.sitting import Sitting
from voicegame.dialogue.switchboard import Switchboard
from voicegame.dialogue.table import Privacy
from voicegame.game.facts import Ended
from voicegame.game.player import Player
from voicegame.game.rules import RULES, Entry, Terms
from voicegame.language.heard import Heard
from voicegame.language.typed import understand_typed
from voicegame.mod.evening import Evening, Plan
from voicegame.simulation.minds import Minds
from voicegame.words.dealer import Dealer
from voicegame.words.decks.loading import load_cards

NAMES = ("Ann", "Bob", "Cy")


@cache
def cards():
    return load_cards(None)[::8]


class PowerCut(Exception):
    pass


class Notebook:
    """Keeps facts in a list, and can cut the power straight after saving one."""

    def __init__(self, facts=(), cut_after=None, last=()):
        self.facts, self.cut_after, self.last = list(facts), cut_after, list(last)

    def unfinished(self):
        return [] if Ended() in self.facts else list(self.facts)

    def begin(self):
        self.facts = []

    def record(self, fact):
        self.facts.append(fact)
        if self.cut_after and self.cut_after(self.facts):
            raise PowerCut

    def played(self):
        return {}

    def regulars(self):
        return {}

    def last_game(self):
        return self.last


class Tabletop:
    """`script` is a list of (wording, reply), used in order: the reply replaces the players' own to that line.

    A reply is text or something heard, a list of those, "" for silence, or a function of the line that gives one.
    Wordings in `always` get their reply every time.
    """

    muted = False
    spoken = True

    def __init__(self, names=NAMES, script=(), always=(), seed=1, privacy=Privacy.WHISPER, clashes=()):
        self.minds = Minds(names, cards(), seed)
        self.script, self.always, self.clashes = deque(script), dict(always), dict(clashes)
        self.privacy = privacy
        self.watch = lambda: None
        self.now = self.began = 0.0
        self.public, self.private, self.adjustments = [], [], []
        self.voices_learnt, self.votes_learnt = [], []
        self._replies, self._more = deque(), []
        self._idle = itertools.count()

    def say(self, line, meanwhile=None, heard_by=None):
        (self.public if heard_by is None else heard_by).append(line)
        assert len(self.public) + len(self.private) < 20_000, "the mod is going round in circles"
        self.began = self.now = self.now + 1
        reply = [text for _, text in self.minds.follow(line)]
        if self.script and self.script[0][0] is line.wording:
            reply = self.script.popleft()[1]
        elif line.wording in self.always:
            reply = self.always[line.wording]
        reply = reply(line) if callable(reply) else reply
        self._replies = deque(filter(None, [reply] if isinstance(reply, str | Heard) else reply))
        self.attend()

    def listen(self, expect, seconds, until, *, tone):
        self.attend()
        if until():
            return None
        if not self._replies:
            self.now += seconds or 0
            assert next(self._idle) < 20_000, "the mod is waiting for ever"
            return None
        reply = self._replies.popleft()
        heard, *self._more = (
            [reply] if isinstance(reply, Heard) else understand_typed(reply, expect, self.backstage.seated)
        )
        return replace(heard, start=self.now + 0.9)  # after the line, which takes a second

    def waiting(self):
        return self._more.pop(0) if self._more else None

    def aside(self, *, typed):
        return nullcontext(_Aside(self))

    def attend(self):
        self.backstage.attend()
        self.watch()

    def prepare(self, lines, **_):
        list(lines)

    def cue(self, cue):
        pass

    def adjust(self, command):
        self.adjustments.append(command)

    def take_down(self, draft):
        self.draft = draft

    def learn(self, player):
        self.voices_learnt.append(player.name)
        return replace(player, heard_as=("learnt",))

    def knows_voice(self, player):
        return player.name in self.voices_learnt

    def vote_stood(self, vote):
        self.votes_learnt.append(vote.name)

    def clash(self, player, others):
        return self.clashes.get(player.call or player.name)

    def said(self, wording):
        return [line for line in self.public + self.private if line.wording is wording]

    @property
    def transcript(self):
        return "\n".join(line.text for line in self.public)


class _Aside:
    began = 0.0

    def __init__(self, table):
        self._table, self.privacy, self.listen = table, table.privacy, table.listen
        self.spoken = table.privacy in (Privacy.COVER, Privacy.WHISPER, Privacy.HEADSET)

    def say(self, line, meanwhile=None):
        self._table.say(line, meanwhile, self._table.private)


def terms(rules="fictionary", **changes):
    usual = Terms(rules, RULES[rules].voting, RULES[rules].goal, entry=Entry.VOICE, seed=1)
    return replace(usual, **changes)


def play(table, agreed=None, *, memory=None, players=None, phones=None, resume=True, deck=None, given=()):
    """Play an evening, and give its last game. Every scripted reply must have been used."""
    seated = [Player(name) for name in table.minds.names] if players is None else players
    table.sitting = Sitting(memory or Notebook(), Dealer(deck or cards(), cards()), deque())
    table.backstage = Switchboard(table.sitting, phones)
    game = Evening(table, table.backstage).host(Plan(agreed or terms(), seated, resume, phones is not None, given))
    assert not table.script, f"{len(table.script)} replies were never needed:\n{table.transcript}"
    return game


def intended_votes(table, game):
    return [{name: table.minds.intentions[word.card.word][name] for name in game.voters(word)} for word in game.scored]
