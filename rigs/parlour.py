"""The spoken game in a simulated room, wired as the demo is, for tests and benchmarks to reach into."""

from collections import deque
from contextlib import nullcontext

from rigs.tabletop import Notebook, cards
from voicegame.cli.listening import open_ear
from voicegame.cli.speaking import open_narrator
from voicegame.dialogue.host import Host
from voicegame.frontends.spoken.spoken_table import Booth, SpokenTable
from voicegame.game.player import Player
from voicegame.mod.evening import Evening, Plan
from voicegame.simulation.guests import Guests
from voicegame.simulation.minds import Minds
from voicegame.simulation.room import Acoustics, Room
from voicegame.simulation.talkers import synthetic
from voicegame.words.dealer import Dealer


class _Witnesses(Guests):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.begun, self.finished, self.whispering = [], [], False

    def saying(self, line, *, private):
        super().saying(line, private=private)
        self.begun.append(line)
        self.whispering = private

    def said(self, line):
        super().said(line)
        self.finished.append(line)


class Parlour:
    def __init__(self, names, acoustics=None, *, seed=1, voices=None, narrator=None, paced=False, booth=False, **ear):
        self.room = Room(acoustics or Acoustics(), seed, paced=paced)
        self.minds = Minds(names, cards(), seed)
        self.voices = voices or [synthetic(seat, seed) for seat in range(len(names))]
        self.guests = _Witnesses(self.room, self.minds, self.voices, seed)
        self.ear = open_ear(notify=lambda _: None, **ear)
        self.narrator = narrator or open_narrator("espeak")
        self.booth = self.guests.booth = Room(Acoustics(echo=0.0), seed) if booth else None
        self.transcript = []
        self.guests.transcribe = self.transcript.append
        headset = Booth(lambda: nullcontext(self.booth), open_ear(notify=lambda _: None)) if booth else None
        self.table = SpokenTable(
            self.room, self.ear, self.narrator, self.guests, self.guests, live=paced, notify=print, booth=headset
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.narrator.close()

    def play(self, terms, *, players=None, memory=None, phones=None, deck=None, most_minutes=20):
        def give_up():
            raise AssertionError("the game is stuck:\n" + "\n".join(self.transcript[-40:]))

        self.room.after(60 * most_minutes, give_up)
        seated = [Player(name) for name in self.minds.names] if players is None else players
        self.host = Host(self.table, memory or Notebook(), Dealer(deck or cards(), cards()), deque())
        return Evening(self.host, phones).host(Plan(terms, seated, False, phones is not None))

    def said(self, wording):
        return [line for line in self.guests.begun if line.wording is wording]
