"""A real microphone and speaker, in a process of their own.

PortAudio can spin for ever, wait for ever or abort when a sound server dies or freezes, and only killing its process
ends that. So it is never loaded in this one.
"""

import time
from collections import deque
from contextlib import AbstractContextManager, closing, suppress
from dataclasses import dataclass, field, replace

from voicegame.audio.devices import Device, Kind
from voicegame.audio.samples import Block, DeviceLost, Samples
from voicegame.children import Child
from voicegame.errors import Refusal

MUTED_AFTER = 5.0  # seconds of digital silence
_PATIENCE_AT_START = 20  # seconds; Python has to load from an SD card
_PATIENCE = 5  # for a process that reports ten times a second
_LONGEST_LAST_WORDS = 60.0
_NO_ANSWER = "the sound system has stopped"
_STREAMS = "voicegame.audio.streams"


@dataclass(frozen=True)
class Choice:
    name: str | None  # part of it, or None for the default
    passed_over: frozenset[str] = frozenset()  # so that a webcam does not inherit a lost microphone's job


@dataclass(frozen=True)
class Report:
    """What the card's process sends, with each block and when there is none."""

    block: Block | None = None
    trouble: str | None = None
    played: int = 0  # the ticket of the last clip, once the speaker has nothing more to play
    silent_for: float = 0.0
    dropped: int = 0
    underruns: int = 0
    names: dict[Kind, str] = field(default_factory=dict)  # of the open devices
    choices: dict[Kind, Choice] = field(default_factory=dict)  # with which to open them again


def list_devices() -> dict[Kind, list[Device]]:
    """The default of each kind first. Raises Refusal."""
    with closing(Child(_STREAMS)) as process:
        process.send("list")
        listed: dict[Kind, list[Device]] | str = process.receive(_PATIENCE_AT_START) or _NO_ANSWER
    if isinstance(listed, str):
        raise Refusal(listed)
    return listed


def has_sound_card() -> bool:
    """Whether there is both a microphone and a speaker."""
    with suppress(Refusal):
        return all(list_devices().values())
    return False


class SoundCard(AbstractContextManager["SoundCard"]):
    def __init__(
        self, mic: str | None = None, speaker: str | None = None, lead_in: float = 0.0, *, listens: bool = True
    ) -> None:
        """Open the devices whose names contain `mic` and `speaker`, or the defaults. Raises Refusal.

        `lead_in` is the seconds that a sleepy speaker gets to wake in, before the first clip after a silence.
        """
        self._choices: dict[Kind, Choice] = {"microphone": Choice(mic)} if listens else {}
        self._choices["speaker"] = Choice(speaker)
        self._lead_in, self._tickets = lead_in, 0
        self._blocks: deque[Block] = deque()
        self.latest = Report()
        if trouble := self._start():
            self.close()
            raise Refusal(trouble)

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._process.close()

    @property
    def dropped(self) -> int:
        """Blocks that were lost before they could be captured, since the devices were last opened."""
        return self.latest.dropped

    @property
    def muted(self) -> bool:
        return self.latest.silent_for >= MUTED_AFTER

    def capture(self) -> Block:
        """When a device goes, what was queued to play is hushed."""
        while not self._blocks:
            if self.latest.trouble:
                raise DeviceLost(self.latest.trouble)
            self._receive(_PATIENCE)
        return self._blocks.popleft()

    def play(self, samples: Samples, *, speech: bool = True) -> int:
        self._process.send("play", samples, speech)
        self._tickets += 1
        return self._tickets

    def hush(self) -> None:
        self._process.send("hush")

    def drain(self) -> None:
        """Wait until what is queued has been heard, with or without a microphone. For a last line or two."""
        deadline = time.monotonic() + _LONGEST_LAST_WORDS
        while self.latest.played < self._tickets and time.monotonic() < deadline:
            self._receive(_PATIENCE)

    def reconnect(self) -> bool:
        """Try once to get both devices back. A line that is being said about the loss is heard out first."""
        self.drain()
        self.close()
        self._blocks.clear()  # the game was paused
        return self._start() is None

    def _start(self) -> str | None:
        """PortAudio lists devices only as it starts, so each try has a new process."""
        self._process = Child(_STREAMS)
        self._process.send("open", self._choices, self._lead_in, self._tickets)
        self._receive(_PATIENCE_AT_START)
        self._choices |= self.latest.choices
        return self.latest.trouble

    def _receive(self, patience: float) -> None:
        report = self._process.receive(patience)
        self.latest = report or replace(self.latest, block=None, trouble=_NO_ANSWER, played=self._tickets)
        if self.latest.block:
            self._blocks.append(self.latest.block)
