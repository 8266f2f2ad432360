"""Simulated players in a room: when they speak, and how they get in each other's way."""

import random
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import partial

from voicegame.audio.samples import RATE
from voicegame.language import lines
from voicegame.language.heard import Heard
from voicegame.language.wording import Line
from voicegame.simulation.minds import Minds, Remark
from voicegame.simulation.room import Room
from voicegame.simulation.talkers import Voice
from voicegame.simulation.whispers import SOFTLY

# Seconds.
_BEFORE_THE_END, _WITHOUT_THE_TONE, _AFTER_THE_TONE, _AFTER_A_LINE = (0.1, 0.6), (0.0, 0.3), (0.15, 0.9), (0.35, 0.9)
_INTO_THE_NEXT, _TOGETHER = (0.2, 0.9), (0.0, 0.3)
_REACTION = 0.25  # nobody can hold back for a voice that began less than this ago
_POLITENESS = 0.7  # the probability of waiting for one that began earlier
# The mod sounds no tone after these.
_UNPROMPTED = {
    lines.HEARD, lines.VOTE, lines.MOVES, lines.ABSTAINS, lines.LAST_CHANCE, lines.PAUSED, lines.NOBODY_THERE,
    lines.WRITE_ON_PAPER, lines.PHONES_READY, lines.THINK, lines.WHO_IS_NEXT, lines.WHO_IS_READY,
}  # fmt: skip
_WAITED_ON = {
    lines.PAUSED, lines.NOBODY_THERE, lines.WRITE_ON_PAPER, lines.PHONES_READY, lines.WHO_PLAYS,
    lines.WELCOME_AND_NEXT, lines.THINK, lines.WHO_IS_NEXT,
}  # fmt: skip
_PUNCHLINES, _AT_A_PUNCHLINE = {lines.AUTHOR, lines.THE_HOUSE}, (0.0, 0.35)
_REPEAT_AFTER = 6.0
_LONGEST_BLURT = 20  # letters; nobody begins a whole sentence over the question
LAUGH = "ha ha ha"


@dataclass(frozen=True)
class Habits:
    """Probabilities. Whoever is not early, prompt or late waits for the tone."""

    early: float = 0.2  # over the end of the line
    prompt: float = 0.35  # as soon as it ends
    late: float = 0.1  # of votes by name, over the start of the next definition
    together: float = 0.6  # that those who agree all call at once
    laughter: float = 0.1  # at a definition
    insistence: float = 0.7  # that whoever was not said back calls again as the next definition starts
    mirth: float = 0.3  # that a punchline gets a laugh


PEOPLE, PATIENT = Habits(), Habits(0, 0, 0, 0, 0, 0, 0)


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
        habits: Habits = PEOPLE,
    ) -> None:
        """Private answers go to the `booth`, if there is one."""
        self.minds, self._habits = minds, habits
        self._room, self._voices, self._transcribe, self._booth = room, voices, transcribe, booth
        self._rng = random.Random(seed)
        # Each is a chorus of one or more, waiting for its moment.
        self._at_the_end: list[list[Remark]] = []
        self._at_the_tone: list[list[Remark]] = []
        self._at_the_next: list[list[Remark]] = []
        self._unfinished = False
        self._moment = 0  # counts the mod's lines: what was not said in time is not said
        self._private = False
        self._talking = (0.0, 0.0)  # start and end of the latest voice
        self._typed: str | None = None
        self._waited_on = False

    def saying(self, line: Line, *, private: bool) -> None:
        self._moment += 1
        if self._unfinished:
            self.minds.broken_off()
        self._private, self._waited_on, self._unfinished = private, line.wording in _WAITED_ON, True
        if line.wording is lines.DEFINITION:
            self._answer(self._at_the_next + self._insisting(line), _INTO_THE_NEXT)
        self._plan(line, self.minds.follow(line))
        if not private:
            self._transcribe(f"Mod: {line.text}")

    def said(self, line: Line) -> None:
        self._unfinished = False
        self._answer(self._at_the_end, _WITHOUT_THE_TONE)
        if line.wording in _UNPROMPTED:
            self._answer(self._at_the_tone, _AFTER_A_LINE)
        if line.wording is lines.DEFINITION and self._rng.random() < self._habits.laughter:
            self._answer([[(self._rng.choice(self.minds.names), LAUGH)]], _AFTER_THE_TONE)
        if line.wording in _PUNCHLINES and self._rng.random() < self._habits.mirth:
            self._answer([[(name, LAUGH) for name in self.minds.names[:2]]], _AT_A_PUNCHLINE)

    def tone(self) -> None:
        self._answer(self._at_the_tone, _AFTER_THE_TONE)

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

    def _insisting(self, definition: Line) -> list[list[Remark]]:
        late = [remark for chorus in self._at_the_next for remark in chorus]
        passed_over = [remark for remark in self.minds.raised_hands(definition) if remark not in late]
        return [[remark] for remark in passed_over if self._rng.random() < self._habits.insistence]

    def _plan(self, line: Line, remarks: list[Remark]) -> None:
        habits = self._habits
        early: list[list[Remark]] = []
        self._at_the_end, self._at_the_tone, self._at_the_next = [], [], []
        together = len(remarks) > 1 and self._rng.random() < habits.together
        for chorus in [remarks] if together else [[remark] for remark in remarks]:
            blurts = len(chorus[0][1]) <= _LONGEST_BLURT and line.wording not in _UNPROMPTED
            odds = [habits.early * blurts, habits.prompt, habits.late * (line.wording is lines.DEFINITION)]
            moments = [early, self._at_the_end, self._at_the_next, self._at_the_tone]
            self._rng.choices(moments, [*odds, 1 - sum(odds)])[0].append(chorus)
        if early:
            self._after(0, lambda: self._answer_early(early))

    def _answer_early(self, choruses: list[list[Remark]]) -> None:
        """Only once the line has begun is it known when it will end."""
        left = self._air.plays_until - self._air.now
        least, most = (min(seconds, left / 4) for seconds in _BEFORE_THE_END)
        self._answer(choruses, (left - most, left - least))

    def _answer(self, choruses: list[list[Remark]], delay: tuple[float, float]) -> None:
        for chorus in choruses:
            seconds = self._rng.uniform(*delay)
            self._after(seconds, partial(self._say, chorus[0]))
            for remark in chorus[1:]:
                self._after(seconds + self._rng.uniform(*_TOGETHER), partial(self._speak, remark))

    def _after(self, seconds: float, event: Callable[[], None]) -> None:
        moment = self._moment
        self._air.after(seconds, lambda: event() if moment == self._moment else None)

    def _say(self, remark: Remark) -> None:
        now, (began, ends) = self._room.now, self._talking
        if began + _REACTION < now < ends and self._rng.random() < _POLITENESS:
            self._after(ends - now + self._rng.uniform(0.0, 0.3), partial(self._say, remark))
        else:
            self._speak(remark)

    def _speak(self, remark: Remark) -> None:
        (name, text), now, (_, ends) = remark, self._room.now, self._talking
        samples = self._voices[self.minds.names.index(name)](text)
        leaning_in = self._private and not self._booth
        self._air.speak(samples * SOFTLY if leaning_in else samples, close=leaning_in)
        self._talking = (now, max(ends, now + len(samples) / RATE))
        if not self._private:
            self._transcribe(f"{name}: {text[:1].upper()}{text[1:]}.")
        if self._waited_on:
            self._after(_REPEAT_AFTER, partial(self._say, remark))
