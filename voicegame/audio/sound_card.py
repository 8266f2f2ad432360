"""A real microphone and speaker, in a process of their own.

PortAudio can spin for ever, wait for ever or abort when a sound server dies or freezes, and only killing its process
ends that. So it is never loaded in this one, and no wait on that one is without a limit.
"""

import os
import socket
import struct
import subprocess
import sys
import time
from collections import deque
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from multiprocessing.connection import Connection
from typing import Any, Self

from voicegame.audio.devices import Device, Kind
from voicegame.audio.samples import Block, DeviceLost, Samples
from voicegame.errors import Refusal

MUTED_AFTER = 5.0  # seconds of digital silence
_PATIENCE_AT_START = 20  # seconds; Python has to load from an SD card
_PATIENCE = 5  # for a process that reports ten times a second
_LONGEST_LAST_WORDS = 15.0
_NO_ANSWER = "the sound system has stopped"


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


class _Process:
    def __init__(self) -> None:
        ours, theirs = socket.socketpair()
        for option in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):  # a message may be cut off halfway
            ours.setsockopt(socket.SOL_SOCKET, option, struct.pack("ll", _PATIENCE, 0))
        with theirs:
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-m", "voicegame.audio.streams"],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,  # ALSA, JACK and PortAudio all complain there
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
                start_new_session=True,  # Ctrl-C is for the game, which may still want to say goodbye
            )
        self._line = Connection(ours.detach())

    def send(self, *message: object) -> None:
        try:
            self._line.send(message)
        except OSError:
            self.close()  # which the next `receive` reports

    def receive(self, patience: float) -> Any:
        """None if it has died, or has just been killed for its silence."""
        with suppress(OSError, EOFError):
            if self._line.poll(patience):
                return self._line.recv()
        self.close()
        return None

    def close(self) -> None:
        self._child.kill()
        self._line.close()
        with suppress(subprocess.TimeoutExpired):  # stuck in a driver
            self._child.wait(_PATIENCE)


def list_devices() -> dict[Kind, list[Device]]:
    """The default of each kind first. Raises Refusal."""
    with closing(_Process()) as process:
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


class SoundCard:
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

    def __enter__(self) -> Self:
        return self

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
        self._process = _Process()
        self._process.send("open", self._choices, self._lead_in, self._tickets)
        self._receive(_PATIENCE_AT_START)
        self._choices |= self.latest.choices
        return self.latest.trouble

    def _receive(self, patience: float) -> None:
        report = self._process.receive(patience)
        self.latest = report or replace(self.latest, block=None, trouble=_NO_ANSWER, played=self._tickets)
        if self.latest.block:
            self._blocks.append(self.latest.block)
