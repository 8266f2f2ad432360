"""Simulated players in a room: when they speak, and how they get in each other's way."""

import random
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext

from voicegame.audio.samples import RATE
from voicegame.language import lines
from voicegame.language.heard import Heard
from voicegame.language.wording import Line
from voicegame.simulation.minds import Minds, Remark
from voicegame.simulation.room import Room
from voicegame.simulation.talkers import Voice

_AFTER_THE_TONE = (0.15, 0.9)  # seconds
_AFTER_A_LINE = (0.35, 0.9)
_REACTION = 0.25  # nobody can hold back for a voice that began less than this ago
_POLITENESS = 0.7  # the probability of waiting for one that began earlier
# The mod sounds no tone after these.
_UNPROMPTED = {
    lines.HEARD, lines.VOTE, lines.MOVES, lines.ABSTAINS, lines.LAST_CHANCE, lines.PAUSED, lines.NOBODY_THERE,
    lines.WRITE_ON_PAPER, lines.PHONES_READY,
}  # fmt: skip
_WAITED_ON = {
    lines.PAUSED, lines.NOBODY_THERE, lines.WRITE_ON_PAPER, lines.PHONES_READY, lines.WHO_PLAYS, lines.WHO_ELSE,
}  # fmt: skip
_REPEAT_AFTER = 6.0


class Guests:
    """An audience that answers with sound alone, and a keyboard on which it types its fakes."""

    has_screen = False

    def __init__(
        self,
        room: Room,
        minds: Minds,
        voices: Sequence[Voice],
        seed: int,
        transcribe: Callable[[str], None],
        booth: Room | None = None,
    ) -> None:
        """Private answers go to the `booth`, if there is one."""
        self.minds = minds
        self._room, self._voices, self._transcribe, self._booth = room, voices, transcribe, booth
        self._rng = random.Random(seed)
        self._remarks: list[Remark] = []
        self._moment = 0  # counts the mod's lines: what was not said in time is not said
        self._private = False
        self._talking = (0.0, 0.0)  # start and end of the latest voice
        self._typed: str | None = None
        self._waited_on = False

    def saying(self, line: Line, *, private: bool) -> None:
        self._moment += 1
        self._private, self._waited_on = private, line.wording in _WAITED_ON
        self._remarks = self.minds.follow(line)
        if not private:
            self._transcribe(f"Mod: {line.text}")

    def said(self, line: Line) -> None:
        if line.wording in _UNPROMPTED:
            self._answer(_AFTER_A_LINE)

    def tone(self) -> None:
        self._answer(_AFTER_THE_TONE)

    def understood(self, heard: Heard, *, private: bool) -> None:
        """Players cannot see what the mod has understood. They wait to hear it said back."""

    def show(self, line: Line) -> None:
        self._typed = next((text for _, text in self.minds.follow(line)), "")

    def read_line(self, wait: float) -> str | None:
        return self._typed

    def in_private(self) -> AbstractContextManager[None]:
        return nullcontext()

    @property
    def _air(self) -> Room:
        return self._booth if self._private and self._booth else self._room

    def _answer(self, delay: tuple[float, float]) -> None:
        for remark in self._remarks:
            self._say_after(self._rng.uniform(*delay), remark)

    def _say_after(self, seconds: float, remark: Remark) -> None:
        moment = self._moment
        self._air.after(seconds, lambda: self._say(remark) if moment == self._moment else None)

    def _say(self, remark: Remark) -> None:
        name, text = remark
        now, (began, ends) = self._room.now, self._talking
        if began + _REACTION < now < ends and self._rng.random() < _POLITENESS:
            self._say_after(ends - now + self._rng.uniform(0.0, 0.3), remark)
            return
        samples = self._voices[self.minds.names.index(name)](text)
        self._air.speak(samples)
        self._talking = (now, max(ends, now + len(samples) / RATE))
        if not self._private:
            self._transcribe(f"{name}: {text[:1].upper()}{text[1:]}.")
        if self._waited_on:
            self._say_after(_REPEAT_AFTER, remark)
