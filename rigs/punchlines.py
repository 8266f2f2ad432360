"""The mod tells a reveal's lines to a room, through its real ear, and the room laughs or does not."""

from functools import partial

import numpy as np
import soundfile
import soxr

from rigs.parlour import sphinx_ear
from voicegame.audio.samples import RATE
from voicegame.dialogue.table import FOR_A_LAUGH, Meanwhile, never
from voicegame.frontends.spoken.captions import Captions
from voicegame.frontends.spoken.station import Station
from voicegame.game.player import Player
from voicegame.language import lines
from voicegame.language.heard import Expect
from voicegame.simulation.room import Room
from voicegame.simulation.talkers import LEVEL, at_the_table, synthetic

PUNCHLINE = lines.AUTHOR(authors=[Player("Alice")])
FAKE = lines.READ_AGAIN(position=2, text="a little brass hook that keeps a sailor's hat from blowing away")


def noise(folder, name, decibels):
    """So many decibels under a player's voice."""
    samples = soundfile.read(next((folder / "noise").glob(f"{name}*")), dtype="float32")[0]
    return samples * np.float32(LEVEL / samples.std() / 10 ** (decibels / 20))


def laughter(laugh, seconds, rng):
    """Three people's, made from one laugh at other pitches."""
    laugh, together = at_the_table(laugh), np.zeros(round(seconds * RATE), np.float32)
    for pitch in (1.0, 1.25, 1.5):
        one = np.pad(soxr.resample(laugh, RATE * pitch * rng.uniform(0.95, 1.05), RATE), (0, RATE // 5))
        together += np.resize(np.roll(one, -rng.integers(RATE // 3)), len(together)) * np.float32(rng.uniform(0.5, 1))
    return together * np.linspace(1, 0.4, len(together), dtype=np.float32)


class Telling(Captions):
    def __init__(self, narrator, acoustics, **listening):
        super().__init__(len)
        self.room, self._answer, self._ended = Room(acoustics), None, 0.0
        self.station = Station(self.room, sphinx_ear(**listening), narrator, self, lambda: None, live=False)
        for seat in range(3):  # by the time of a reveal, the room and its voices have been heard
            self.station.say(FAKE)
            self.room.after(1.0, partial(self.room.speak, synthetic(seat)("number three")))
            self.station.listen(Expect.NUMBER, 3.0, never, tone=True)

    def said(self, line):
        self._ended = self.room.now
        if line is PUNCHLINE and self._answer is not None:
            after, sound = self._answer
            self.room.after(after, lambda: self.room.speak(sound))

    def tell(self, sound=None, after=0.3):
        """Seconds from the end of the punchline until the mod would go on, and what stopped it, if anything."""
        self._answer = None if sound is None else (after, sound)
        self.station.say(FAKE)
        cut = self.station.say(PUNCHLINE, Meanwhile(hold=FOR_A_LAUGH))
        return self.room.now - self._ended, cut
