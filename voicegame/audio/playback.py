"""What is queued for the speaker, and when each clip was audible. No device: times come from the caller."""

import math
import threading
from collections import deque
from dataclasses import dataclass

import numpy as np
import soxr

from voicegame.audio.samples import BLOCK, RATE, REACH, VOICE_RATE, Block, Samples, between

_DOZE = 2.0  # seconds of silence after which a speaker may have gone to sleep
_WAKING_HISS = 0.001  # digital silence wakes nothing
_JITTER = RATE // 40  # samples by which the clock may be wrong
_UNSTAMPED = 256  # clips; only reached while nobody captures


@dataclass
class _Clip:
    ticket: int
    speech: bool
    samples: Samples  # at the speaker's rate
    echo: Samples  # at RATE
    sent: int = 0
    frame: int = 0  # of its first sample, counted in all that the speaker has been given
    began: float | None = None  # the earliest it can have been audible
    ended: float | None = None  # the latest
    start: int | None = None  # of `echo`, counted in captured samples


class Playback:
    def __init__(self, lead_in: float = 0.0, tickets: int = 0) -> None:
        """`tickets` have been given out before, by a process that has since been replaced."""
        self._lead_in = lead_in
        self._lock = threading.Lock()  # never held for longer than a copy
        self.rate = VOICE_RATE
        self._queued: deque[_Clip] = deque()
        self._unstamped: deque[_Clip] = deque(maxlen=_UNSTAMPED)
        self.tickets = self._finished = tickets
        self._unbroken = False
        self._frames = 0  # given to the speaker
        self._offset: int | None = None  # of the captured samples from those, both counted at RATE
        self.audible_until = -np.inf

    def played(self, now: float) -> int:
        """The last ticket once everything has been heard, and until then 0."""
        with self._lock:
            return 0 if self._queued or now <= self.audible_until else self.tickets

    def add(self, samples: Samples, speech: bool, now: float) -> int:
        if self._lead_in and not self._queued and now > self.audible_until + _DOZE:
            hiss = np.random.default_rng(0).normal(0, _WAKING_HISS, round(self._lead_in * VOICE_RATE))
            self._queued.append(self._clip(hiss.astype(np.float32), speech=False))
        clip = self._clip(samples, speech)
        with self._lock:
            clip.ticket = self.tickets = self.tickets + 1
            self._queued.append(clip)
            return clip.ticket

    def hush(self) -> None:
        with self._lock:
            for clip in self._queued:
                if clip.began is None:
                    self._unstamped.append(clip)
                clip.echo = clip.echo[: clip.sent * RATE // self.rate]
                clip.ended = self.audible_until
            self._queued.clear()
            self._unbroken = False

    def fill(self, out: Samples, earliest: float, latest: float, *, gap: bool = False) -> bool:
        """Fill a buffer whose first sample will be audible between two times. True if a `gap` before it was heard."""
        filled = 0
        with self._lock:
            broken = gap and self._unbroken and bool(self._queued)
            self._unbroken &= not gap
            while self._queued and filled < len(out):
                clip = self._queued[0]
                if clip.began is None:
                    clip.began, clip.frame = earliest + filled / self.rate, self._frames + filled
                    self._unstamped.append(clip)
                part = clip.samples[clip.sent : clip.sent + len(out) - filled]
                out[filled : filled + len(part)] = part
                filled += len(part)
                clip.sent += len(part)
                self._unbroken, self.audible_until = True, latest + filled / self.rate
                if clip.sent == len(clip.samples):
                    self._queued.popleft().ended = self.audible_until
            self._unbroken &= filled == len(out)
            self._frames += len(out)
        out[filled:] = 0
        return broken

    def stamp(self, samples: Samples, position: int, time: float) -> Block:
        """The block that starts `position` samples into the capture and was in the air at `time`."""
        end = time + BLOCK / RATE
        played, speaking = None, False
        with self._lock:
            for clip in self._unstamped:
                if clip.began is None:
                    continue
                if clip.start is None and not self._place(clip, position, position + round((clip.began - time) * RATE)):
                    break
                assert clip.start is not None
                first, last = max(clip.start, position), min(clip.start + len(clip.echo), position + BLOCK)
                audible = clip.start < position + BLOCK and (clip.ended is None or clip.ended > time)
                if audible or first < last:
                    played = np.zeros(BLOCK, np.float32) if played is None else played
                    speaking |= clip.speech
                    if first < last:
                        played[first - position : last - position] += clip.echo[first - clip.start : last - clip.start]
            while self._unstamped and (ended := self._unstamped[0].ended) is not None and ended <= end:
                self._finished = max(self._finished, self._unstamped.popleft().ticket)
            return Block(samples, played, speaking, self._finished)

    def _place(self, clip: _Clip, position: int, by_the_clock: int) -> bool:
        """The echo canceller needs one steady delay, so clips are placed by the speaker's count, not by the clock."""
        counted = clip.frame * RATE / self.rate
        offset = self._offset
        if offset is None or not min(position, by_the_clock - _JITTER) <= counted + offset <= by_the_clock + _JITTER:
            offset = by_the_clock - round(counted)  # drift has put it in a block that has gone, or after its echo
        if counted + offset >= position + BLOCK:
            return False
        clip.start, self._offset = math.floor(counted) + offset, offset
        clip.echo = _later(clip.echo, counted % 1)
        return True

    def _clip(self, samples: Samples, speech: bool) -> _Clip:
        samples = np.ascontiguousarray(samples, np.float32)
        for_speaker = np.clip(soxr.resample(samples, VOICE_RATE, self.rate), -1, 1)
        return _Clip(self.tickets, speech, for_speaker, soxr.resample(samples, VOICE_RATE, RATE))


def _later(samples: Samples, fraction: float) -> Samples:
    """By a fraction of a sample."""
    return np.convolve(samples, between(fraction))[REACH:-REACH] if fraction and len(samples) else samples
