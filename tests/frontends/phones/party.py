"""The real mod and the real server, on a clock that runs only when the test says."""

import threading
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from unittest import mock

from rigs.parlour import sphinx_ear
from rigs.phone_stage import CARD, FAKES, SLIPS
from rigs.tabletop import Notebook, cards, terms
from tests.frontends.phones.chromium import expect
from voicegame.cli.speaking import open_narrator
from voicegame.dialogue.sitting import Sitting
from voicegame.dialogue.switchboard import Switchboard
from voicegame.frontends.phones.relay import digest
from voicegame.frontends.phones.server import PhoneServer
from voicegame.frontends.spoken.clashes import clash
from voicegame.frontends.spoken.spoken_table import SpokenTable
from voicegame.frontends.terminal import typed_table
from voicegame.game import facts
from voicegame.game.player import Player
from voicegame.game.scoring import Slip
from voicegame.mod.evening import Evening, Plan
from voicegame.simulation.room import Acoustics, Room
from voicegame.words.dealer import Dealer

CODE = "48213"
DRAWN = facts.Drawn(1, CARD, "Ann", 1)
WRITTEN = (DRAWN, *(facts.HandedIn(1, name, FAKES[name]) for name in ("Ann", "Bob")))
READ = (*WRITTEN, facts.Shuffled(1, (*SLIPS[:2], Slip(FAKES["Gran"]), SLIPS[3]), False))  # Bob, truth, house, Ann
VOTED = (*READ, facts.Voted(1, "Ann", 2), facts.Voted(1, "Bob", 4), facts.Closed(1))
PLAYED = (*VOTED, facts.Revealed(1))


class Abandoned(Exception):
    pass


class Bystander:
    """Follows the mod's lines, in the room or at the terminal, and says nothing but what it is given to type."""

    has_screen = True

    def __init__(self):
        self.lines, self.to_type, self._now = [], deque(), 0.0

    def saying(self, line, *, private=False):
        self.lines += [] if private else [line]

    show = saying

    def said(self, *_, **__):
        pass

    tone = understood = write = said

    def in_private(self):
        return nullcontext()

    def read_line(self, wait):
        self.sleep(wait)
        return self.to_type.popleft() if self.to_type else None

    def monotonic(self):
        return self._now

    def sleep(self, seconds):
        self._now += seconds


class Party(Switchboard):
    """Time runs faster than fingers, so it stands still at moments that the test picks. Phones are served meanwhile."""

    def __init__(self, stack, *, spoken, memory=None, room=None, guests=None):
        self.announced, self.guests = [], guests or Bystander()
        self.server = stack.enter_context(PhoneServer("127.0.0.1", 0, self.announced.append))
        super().__init__(Sitting(memory or Notebook(), Dealer(cards(), cards()), deque()), self.server, clash)
        if spoken:
            narrator, ear = stack.enter_context(open_narrator("espeak")), sphinx_ear(small=False)
            parts = room or Room(Acoustics(), seed=1), ear, narrator, self.guests, self.guests, self
            self.table = SpokenTable(*parts, live=False, notify=print)
        else:
            stack.enter_context(mock.patch.object(typed_table, "time", self.guests))
            self.table = typed_table.TypedTable(self.guests, self)
        self.evening = Evening(self.table, self)
        self._thread = stack.enter_context(ThreadPoolExecutor(1))
        self._moment, self._still, self._abandoned = lambda: True, threading.Event(), False
        stack.callback(setattr, self, "_abandoned", True)

    @property
    def game(self):
        return self.sitting.game

    @property
    def scene(self):
        return self.sitting.scene

    @property
    def url(self):
        return next(word for word in self.announced[0].split() if word.startswith("http://"))

    def begin(self, plan, host=None):
        self.playing = self._thread.submit(host or self.evening.host, plan)
        self._wait()

    def resume(self, *happenings, names=("Ann", "Bob"), agreed=None, resume=True, host=None):
        """A saved game in which everybody has a phone, and a token that is their name."""
        agreed = agreed or terms()
        seats = [fact for name in names for fact in (facts.Joined(Player(name)), facts.Seated(name, digest(name)))]
        self.sitting.memory.facts = [facts.Agreed(agreed), facts.PhonesOpened(CODE), *seats, *happenings]
        self.begin(Plan(agreed, resume=resume), host)

    def phone(self, devices, *names, **options):
        page = devices.open(f"{self.url}/#{self.game.phone_code}", tokens=names, **options)
        expect(page.locator(".caption, .poll").first).to_be_visible()
        return page

    def run_until(self, moment):
        self._moment = moment
        self._still.clear()
        self._wait()

    def run_to(self, phase):
        self.run_until(lambda: self.scene.phase is phase)

    def run_to_line(self, wording):
        self.run_until(lambda: self.guests.lines and self.guests.lines[-1].wording is wording)

    def run_for(self, seconds):
        end = self.table.now + seconds
        self.run_until(lambda: self.table.now >= end)

    def run_out(self):
        """To the end of the evening, when the server stops as it does with the program."""
        self._moment = lambda: False
        self._still.clear()
        self.playing.result()
        self.server.__exit__()

    def said(self, wording):
        return [line for line in self.guests.lines if line.wording is wording]

    def _wait(self):
        while not self._still.wait(0.01):
            assert not self.playing.done(), f"the game ended early: {self.playing.result()}"

    def attend(self):
        coming = super().attend()
        assert self.table.now < 1800, "the game is stuck:\n" + "\n".join(line.text for line in self.guests.lines)
        if self._moment():
            self._still.set()
        while self._still.is_set() or self._abandoned:
            if self._abandoned:
                raise Abandoned
            time.sleep(0.01)
            super().attend()
        return coming
