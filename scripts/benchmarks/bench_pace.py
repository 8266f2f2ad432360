"""How long a word takes with five players, and how promptly the mod speaks, in real time with a slow voice.

The peer is the same game with nothing rendered ahead.
"""

import argparse
import statistics
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial

from rigs.parlour import Parlour
from rigs.tabletop import Notebook, PowerCut, terms
from voicegame.audio.samples import BLOCK, RATE, VOICE_RATE
from voicegame.cli.speaking import open_narrator
from voicegame.frontends.spoken.spoken_table import SpokenTable
from voicegame.game import facts
from voicegame.game.rules import Entry
from voicegame.game.scene import Phase
from voicegame.language import lines
from voicegame.language.heard import Named, Unclear
from voicegame.voices.voice import Voice

NAMES = ["Alice", "Bruno", "Chloe", "Victor", "Maggie"]
SLOWED_TO = 0.6  # of real time
SECONDS_TO_WRITE = 12
COMMANDS = ["what's the score", "spell the word", "take a break", "what can I say"]  # one a word, while writing


def slow_every_voice():
    render = Voice.render

    def slowly(voice, *arguments):
        began = time.monotonic()
        samples = render(voice, *arguments)
        time.sleep(max(0.0, began + SLOWED_TO * len(samples) / VOICE_RATE - time.monotonic()))
        return samples

    Voice.render = slowly


class Stopwatch:
    """Listens in on the room, the guests and the facts."""

    def __init__(self, parlour, words):
        self.figures = defaultdict(list)
        self._parlour, self._room, self._words = parlour, parlour.room, words
        self._playing, self._gap, self._decided, self._silent_since, self._writes_until = 0.0, 0.0, None, None, 0.0
        self._commands, self._stage, self._staged_at = list(COMMANDS), None, None
        room, guests = parlour.room, parlour.guests
        self._play, self._capture, self._said = room.play, room.capture, guests.said
        self._show, self._read_line = guests.show, guests.read_line
        room.play, room.capture, guests.understood, guests.said = self.play, self.capture, self.understood, self.said
        guests.show, guests.read_line = self.show, self.read_line

    def capture(self):
        block, scene = self._capture(), self._parlour.sitting.scene
        self._playing += BLOCK / RATE * (scene.phase is not Phase.WRITING)
        inside_a_reading = scene.phase is Phase.READING and scene.current is not None
        if inside_a_reading and not block.speaking:  # planned pauses are part of the clips
            self._gap += BLOCK / RATE
        elif inside_a_reading:
            self.figures["silence inside a reading"].append(self._gap)
            self._gap = 0.0
        self._follow_the_screen(scene, block)
        return block

    def _follow_the_screen(self, scene, block):
        stage = scene.phase is Phase.REVEAL and scene.current and (scene.current, scene.told)
        if stage != self._stage:
            self._stage, self._staged_at = stage, stage and self._room.now
        if self._staged_at and block.speaking:
            self.figures["screen ahead of the voice in a reveal"].append(self._room.now - self._staged_at)
            self._staged_at = None

    def understood(self, heard, *, private):
        if not isinstance(heard, Unclear) and self._parlour.sitting.game.draws:
            self._decided = self._silent_since = time.monotonic()
            self._answers_in_words = not isinstance(heard, Named)  # after a name the window stays open for others

    def play(self, samples, *, speech=True):
        if self._decided:
            self.figures["decision to first sound"].append(time.monotonic() - self._decided)
        if self._silent_since and speech and self._answers_in_words:
            self.figures["command or number to first words"].append(time.monotonic() - self._silent_since)
        self._decided, self._silent_since = None, None if speech else self._silent_since
        return self._play(samples, speech=speech)

    def said(self, line):
        self._said(line)
        if line.wording is lines.TAKE_KEYBOARD and line.about["name"].name == NAMES[2] and self._commands:
            sound = self._parlour.voices[0](self._commands.pop(0))
            self._room.after(4.0, lambda: self._room.speak(sound))

    def show(self, line):
        self._show(line)
        self._writes_until = self._room.now + SECONDS_TO_WRITE

    def read_line(self, wait):
        return self._read_line(wait) if self._room.now >= self._writes_until else None

    def note(self, saved):
        """True when enough has been played."""
        if isinstance(saved[-1], facts.Drawn):
            self._playing = 0.0
        if isinstance(saved[-1], facts.Revealed):
            self.figures["word"].append(self._playing)
        return len(self.figures["word"]) == self._words


def measure(voice, words, ahead):
    slow_every_voice()
    narrator = open_narrator(voice)
    with Parlour(NAMES, narrator=narrator, paced=True) as parlour, suppress(PowerCut):
        if not ahead:
            narrator.ahead = SpokenTable.prepare = lambda *_, **__: None
        watch = Stopwatch(parlour, words)
        parlour.play(terms(entry=Entry.KEYBOARD), memory=Notebook(cut_after=watch.note))
    return dict(watch.figures)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--voice", default="ljspeech")
    parser.add_argument("--words", type=int, default=4)
    arguments = parser.parse_args()
    with ProcessPoolExecutor(2) as pool:
        results = list(pool.map(partial(measure, arguments.voice, arguments.words), [True, False]))
    for title, figures in zip(["voicegame", "nothing rendered ahead"], results, strict=True):
        print(title)
        print("  seconds a word, writing aside:", ", ".join(f"{seconds:.0f}" for seconds in figures.pop("word")))
        for name, seconds in sorted(figures.items()):
            print(f"  {name}: median {statistics.median(seconds):.2f} s, longest {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
